"""The hidden Markov model's tables and sequences, which all its views share."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial, wraps

from workbench.engine.em.hmm.inference import BestPath, Smoothed, smooth, viterbi
from workbench.engine.em.hmm.learning import HmmRun, run_hmm
from workbench.engine.em.hmm.model import Observations
from workbench.engine.em.hmm.sequences import (
    MOST_SYMBOLS,
    notes,
    recoded,
    simulate,
    table_sequences,
    typed_sequences,
    used_symbols,
)
from workbench.engine.em.hmm.terms import HmmTerms
from workbench.engine.em.stopping import Stopping
from workbench.engine.message import Message, Problem, Words
from workbench.engine.tables.table import Table
from workbench.engine.work import Work
from workbench.results.action import Action, setting, showing
from workbench.results.em.model import EmInputs, stopping_rule
from workbench.results.result import NO_RESULT, Remark, Result
from workbench.workspace.em.hmm import Simulated, TypedTables

TABLES = "hmm"
"""The key of the view in which the tables are typed."""
_MOST_WRITTEN_OUT, _MOST_LISTED = 400, 10


@dataclass(frozen=True)
class Chain:
    """The typed tables, and the sequence on show."""

    inputs: EmInputs
    tables: TypedTables
    data: Observations

    @property
    def sequence(self) -> int:
        return max(min(self.inputs.view.sequence, self.data.count - 1), 0)

    @property
    def span(self) -> range:
        return self.data.span(self.sequence)

    @property
    def place(self) -> int:
        """That of the chosen time."""
        return self.span[max(min(self.inputs.view.time, len(self.span) - 1), 0)]

    @property
    def remarks(self) -> Sequence[Words]:
        return self.inputs.recall(notes, self.data)

    def terms(self, decoded: bool = False) -> HmmTerms:
        work, own = self.inputs.work, (self.tables, self.data)
        found = work(Message("Running forward and backward"), _smoothed, *own)
        best = work(Message("Finding the best path"), _best, *own) if decoded else None
        return self.inputs.recall(_terms, *own, found, best)

    def run(self) -> HmmRun:
        rule = self.inputs.document.hmm.stopping
        return self.inputs.work(Message("Baum–Welch"), _run, self.tables, self.data, rule)


def chain_of(inputs: EmInputs) -> Chain:
    tables = tables_of(inputs)
    tables.arrays.check()
    label = Message("Reading the sequences")
    return Chain(inputs, tables, inputs.work(label, recoded, sequences_of(inputs), tables.symbols))


def tables_of(inputs: EmInputs) -> TypedTables:
    """Where the emission table lacks a column's symbols, a random one stands in."""
    now = inputs.document.hmm
    if now.source != "table":
        return now.tables
    symbols = sequences_of(inputs).symbols
    return (
        now.tables if set(symbols) <= set(now.tables.symbols) else now.tables.with_symbols(symbols)
    )


def sequences_of(inputs: EmInputs) -> Observations:
    now, table = inputs.document.hmm, inputs.table
    work = partial(inputs.work, Message("Reading the sequences"), slot=sequences_of)
    if now.source == "typed":
        return work(typed_sequences, now.typed, now.tables.symbols)
    if now.source == "simulated":
        return work(_simulated, now.simulation, now.simulation.tables or now.tables)
    if table is None:
        raise Problem("Open a table, and choose it under “Sequences”.")
    return work(table_sequences, table, column_of(inputs) or "", now.groups)


def column_of(inputs: EmInputs) -> str | None:
    now, table = inputs.document.hmm, inputs.table
    return now.column or (None if table is None else symbol_column(table, now.groups))


def symbol_column(table: Table, groups: str | None = None) -> str | None:
    """The last column of a few values, or else the last."""
    names = [name for name in table.usable if name != groups] or [*table.kinds]
    few = (name for name in reversed(names) if table[name].kind == "categorical")
    return next((n for n in few if table[n].categories.size <= MOST_SYMBOLS), names[-1])


def remark_on(inputs: EmInputs, problem: Problem) -> Remark:
    """With the buttons that mend it."""
    remedies: list[tuple[Words, Action]] = []
    try:
        tables, data = tables_of(inputs), sequences_of(inputs)
    except Problem:
        tables, data = inputs.document.hmm.tables, None
    used = used_symbols(data) if data else ()
    if any(tables.arrays.off_rows()):
        label = Message("Normalize")
        remedies.append((label, setting("hmm.tables", tables.normalized(), label)))
    elif len(used) <= MOST_SYMBOLS and not set(used) <= set(tables.symbols):
        label = Message("Use the sequence’s symbols")
        remedies.append((label, setting("hmm.tables", tables.with_symbols(used), label)))
    if data and not inputs.on(TABLES):
        remedies.append((Message("Show the tables"), showing("page", TABLES)))
    return Remark(problem.message, "problem", remedies)


def mendable(view: Callable[[EmInputs], Result]) -> Callable[[EmInputs], Result]:
    @wraps(view)
    def result(inputs: EmInputs) -> Result:
        try:
            return view(inputs)
        except Problem as problem:
            return Result(NO_RESULT, remarks=[remark_on(inputs, problem)], status="failed")

    return result


def given(inputs: EmInputs) -> list[Words]:
    chain, now = chain_of(inputs), inputs.document.hmm
    data, learning = chain.data, inputs.on("baum-welch")
    found: list[Words] = [
        Message(
            "A hidden Markov model has the states {states} and the symbols {symbols}. Its start "
            "probabilities π, transitions a and emissions b are in the tables.",
            states=chain.tables.states,
            symbols=chain.tables.symbols,
        )
    ]
    if now.source == "table":
        found.append(Message("The symbols are the column “{name}”.", name=column_of(inputs)))
    if now.source == "table" and now.groups:
        found.append(Message("Rows with the same “{name}” are one sequence.", name=now.groups))
    if data.count > 1:
        found.append(Message("There are {n} sequences.", n=data.count))
    listed = range(min(data.count, _MOST_LISTED)) if learning else [chain.sequence]
    found += [*(_written_out(data, sequence) for sequence in listed), *chain.remarks]
    return [*found, stopping_rule(now.stopping)] if learning else found


def _written_out(data: Observations, sequence: int) -> Message:
    span = data.span(sequence)
    symbols = [
        *map(data.symbol_at, span[:_MOST_WRITTEN_OUT]),
        *["…"] * (len(span) > _MOST_WRITTEN_OUT),
    ]
    words = Message("O = ({symbols}), of length {n}.", symbols=symbols, n=len(span))
    if data.count == 1:
        return words
    return Message("Sequence {name}: {symbols}", name=data.name_of(sequence), symbols=words)


def _simulated(how: Simulated, tables: TypedTables) -> Work[Observations]:
    return simulate(tables.arrays, how.length, how.count, how.seed)


def _smoothed(tables: TypedTables, data: Observations) -> Work[Smoothed]:
    return smooth(tables.arrays, data)


def _best(tables: TypedTables, data: Observations) -> Work[BestPath]:
    return viterbi(tables.arrays, data)


def _run(tables: TypedTables, data: Observations, rule: Stopping) -> Work[HmmRun]:
    return run_hmm(tables.arrays, data, rule)


def _terms(
    tables: TypedTables, data: Observations, found: Smoothed, best: BestPath | None
) -> HmmTerms:
    return HmmTerms(data, [tables.arrays], {0: found}, best)
