"""The model and the case, which all the views share."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse

from workbench.engine.classifier.attributes import is_numeric
from workbench.engine.classifier.explanation import Explanation
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.prediction import changed_by_losses
from workbench.engine.classifier.selection import Selection, select
from workbench.engine.classifier.settings import Design, Losses
from workbench.engine.classifier.structure import check_design, fit
from workbench.engine.classifier.tempering import fit_exponent
from workbench.engine.classifier.training import classes_of
from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Table
from workbench.engine.term import Term
from workbench.engine.words import is_text
from workbench.engine.work import Work
from workbench.results.action import Action, setting
from workbench.results.colors import series
from workbench.results.grid import Cell, CellLike, TermGrid, fitted
from workbench.results.inputs import Inputs
from workbench.results.memo import Pending
from workbench.results.parts import Panel
from workbench.results.result import NO_RESULT, Remark, Result, failure
from workbench.results.secrets import secret, secretly
from workbench.workspace.classifier import ClassifierDocument, ClassifierViewState, Named

from .wording import marked, verdict

ClassifierInputs = Inputs[ClassifierDocument, ClassifierViewState]

_FIRST_ROWS = 3
"""A shorter table that gives no model is still being typed, which is no fault."""
_PROSE = 5
"""A column that was set aside is offered as words if it has more of them than names do."""


def model_of(inputs: ClassifierInputs) -> Model:
    """The steps of `Recipe.learn`, each remembered by itself, so that λ counts nothing again."""
    state, (table, design) = inputs.document, _design(inputs)
    if path := selection_of(inputs):
        design = design.keeping(path.chosen)
    found = inputs.work(Message("Counting the rows"), fit, table, design)
    tuning = state.tuning(found.training.classes.labels)
    if state.temper:
        given, label = (table, found.training.classes, design), Message("Fitting the exponent")
        exponent = inputs.work(label, fit_exponent, *given, tuning.as_counted, subject=found)
        tuning = replace(tuning, exponent=exponent)
    return inputs.recall(Model, found, tuning)


def selection_of(inputs: ClassifierInputs) -> Selection | None:
    if not inputs.document.select:
        return None
    table, design = _design(inputs)
    classes, tuning = inputs.recall(classes_of, table, design.target), inputs.document.tuning(())
    check_design(design)
    label, given = Message("Choosing the columns"), (table, classes, design)
    return inputs.work(
        label, select, *given, tuning.as_counted, inputs.document.temper, subject=given
    )


def _design(inputs: ClassifierInputs) -> tuple[Table, Design]:
    state, table = inputs.document, inputs.table
    if table is None:
        raise Problem("There is no table to learn from. Open one, or choose an example.")
    return table, inputs.recall(ClassifierDocument.design, state, table, state.family)


def features_of(inputs: ClassifierInputs) -> tuple[str, ...]:
    """The columns that are switched on or, once it has chosen, those that the model uses."""
    if inputs.document.select and (model := model_at_hand(inputs)):
        return model.fit.design.features
    table = inputs.table
    return inputs.recall(ClassifierDocument.features_in, inputs.document, table) if table else ()


def offers_of_words(inputs: ClassifierInputs) -> list[Remark]:
    """For the first text column about which the user has not decided."""
    state, table = inputs.document, inputs.table
    decided = {*dict(state.switched), state.target_in(table)} if table else set()
    texts = inputs.recall(_texts, table) if table else []
    return [
        Remark(
            Message("{name} holds text, whose words may tell about the class.", name=name),
            remedies=[
                (Message("Read it as words"), Action("read_as_words", name)),
                (Message("Leave it out"), Action("switch_column", name, False)),
            ],
        )
        for name in texts
        if name not in decided
    ][:1]


def _texts(table: Table) -> list[str]:
    return [c.name for c in table.columns if is_text(c, 2 if c.usable else _PROSE)]


def model_at_hand(inputs: ClassifierInputs) -> Model | None:
    """For the controls. None while it is being fitted, and when it cannot be."""
    with suppress(Pending, Problem):
        return model_of(inputs)
    return None


def with_model(view: Callable[[ClassifierInputs, Model], Result]) -> Callable[..., Result]:
    def result(inputs: ClassifierInputs) -> Result:
        held, table = inputs.memo.held, inputs.table
        try:
            try:
                model = model_of(inputs)
            except Problem as problem:
                failed = failure(problem)
                failed = replace(failed, remarks=[*failed.remarks, *offers_of_words(inputs)])
                if table is None or held.get("results of") == inputs.document.table:
                    return failed
                # Another table's numbers would mislead, however faded. The remedy is in the grid.
                held["results of"] = None
                if len(table) >= _FIRST_ROWS:
                    return replace(failed, status="empty")
                advice = Message("Type some rows. The last column is taken as the class.")
                return Result(NO_RESULT, remarks=[Remark(advice)], status="empty")
            held["results of"] = inputs.document.table
            return view(inputs, model)
        except Pending:
            return Result(NO_RESULT, status="pending")

    return result


def losses_of(inputs: ClassifierInputs, model: Model) -> Losses | None:
    return inputs.document.loss_matrix(model.classes)


def case_of(inputs: ClassifierInputs) -> Named[str]:
    if (table := inputs.table) is None:
        return ()
    known = inputs.recall(ClassifierDocument.known_in, inputs.document, table)
    used = set(features_of(inputs)) if inputs.document.select else None
    return known if used is None else tuple(pair for pair in known if pair[0] in used)


def predicted_table(inputs: ClassifierInputs) -> str | None:
    """Until the user opens a file to predict, the model's own table stands in."""
    name = inputs.document.predict_table
    return name if inputs.whole.digest_of(name) else inputs.document.table


def preferred(inputs: ClassifierInputs, *wanted: str | None) -> list[str]:
    """The attributes that can be drawn: the wanted ones, then the numeric, which draw best."""
    if not (table := inputs.table):
        return []
    words = frozenset(dict(inputs.document.words))
    names = inputs.recall(_numeric_first, table, features_of(inputs), words)
    first = [*dict.fromkeys(name for name in wanted if name and name in names)]
    return [*first, *filterfalse(first.__contains__, names)] if first else names


def _numeric_first(table: Table, names: tuple[str, ...], words: frozenset[str]) -> list[str]:
    drawable = (name for name in names if name not in words)
    return sorted(drawable, key=lambda name: not is_numeric(table[name]))


def explanation(inputs: ClassifierInputs, model: Model) -> Explanation:
    label, losses = Message("Working the case"), losses_of(inputs, model)
    return inputs.work(label, _explain, model, case_of(inputs), losses, subject=model.fit)


def about_case(why: Explanation, panels: Mapping[str, Panel], opened: bool = True) -> Result:
    """With the case's decision as the headline, and a word on any zero."""
    smooth = Message("Set λ to 1"), setting("smoothing", 1.0, Message("Set λ to 1"))
    remarks = [secret(Remark(warning, "warning", [smooth])) for warning in why.warnings]
    found = Result(*verdict(why), panels=panels, remarks=remarks)
    if why.decision is None or not opened:
        return found
    # The open number is marked in its table, where it would point at the decision.
    terms = why.risks if why.losses else why.posterior
    return secretly(replace(found, suggested=terms[why.classes[0]]), suggested=terms[why.decision])


def effect_of_losses(inputs: ClassifierInputs, model: Model) -> Words:
    """It tells of the decisions, so whatever shows it is secret."""
    table, losses = model.fit.training.table, losses_of(inputs, model)
    label = Message("Classifying every row")
    posterior = (
        inputs.peek(label, Model.posterior_work, model, table, subject=model.fit)
        if losses
        else None
    )
    if posterior is None:
        return ""
    changed = inputs.peek(label, changed_by_losses, table, posterior, losses, subject=model.fit)
    if changed is None:
        return ""
    return Message(
        "The losses change the decision in {n} of the {rows} rows.", n=changed, rows=len(table)
    )


def risks(inputs: ClassifierInputs, model: Model) -> TermGrid:
    why = explanation(inputs, model)

    def line(c: int, risk: Term, roomy: bool) -> list[CellLike]:
        least = secretly(Cell(risk), remark=Message("least") if roomy else "", bold=True)
        return [
            Cell(marked(c, why.classes[c]), color=series(c)),
            least if c == why.decided else risk,
        ]

    def grid(roomy: bool) -> TermGrid:
        header = [Message("Decision"), Message("Risk of this case") if roomy else Message("Risk")]
        rows = [line(c, risk, roomy) for c, risk in enumerate(why.risks.values())]
        return TermGrid(Message("Conditional risks"), header, rows, least_rows=6, snug=True)

    return fitted(why.classes, (True, False), grid)


def _explain(model: Model, case: Named[str], losses: Losses | None) -> Work[Explanation]:
    why = yield from model.explaining(dict(case), losses)
    return (yield from why.worked_out())
