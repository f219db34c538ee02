"""What a slider's tick makes must go at once: cycles pile up, and collecting them is a stall."""

import gc

import pytest

from tests.benchmarks.data import frame
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.structure import fit
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.workspace.classifier import ClassifierDocument


@pytest.mark.parametrize("family", ["naive", "tan", "aode"])
def test_a_worked_case_and_its_words_leave_no_cycles(family):
    table, state = as_table(frame(200, 6, numeric=1)), ClassifierDocument()
    found = finish(fit(table, state.design(table, family)))
    model = Model(found, state.tuning(found.training.classes.labels))

    def tick():
        why = finish(model.explain(dict(state.case_in(table))).worked_out())
        return [str(term.sentence) for term in why.posterior.values()]

    tick()
    gc.collect()
    gc.disable()
    try:
        assert tick() and gc.collect() == 0
    finally:
        gc.enable()
