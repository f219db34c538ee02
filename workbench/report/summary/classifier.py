"""A classifier's report: the data, the models compared, the mistakes, the curves, the columns."""

from collections.abc import Sequence

from workbench.engine.classifier.model import Model
from workbench.engine.classifier.ranking import Ranked, rank
from workbench.engine.message import Message, Words
from workbench.engine.rounding import write_number
from workbench.engine.tables.table import Column
from workbench.engine.work import Work
from workbench.report.homework.lookup import computed, looking, result_in
from workbench.results.classifier.by_network import chosen_network, given_network
from workbench.results.classifier.evaluate import positive_of
from workbench.results.classifier.model import ClassifierInputs, losses_of, model_of
from workbench.results.classifier.score_tables import CONFUSION
from workbench.results.classifier.wording import threshold_in_words
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid
from workbench.results.result import Result

from .draft import Draft, figures_of, grids_of, short

_MOST_CLASSES, _MOST_WORDS, _MOST_COLUMNS = 7, 10, 25


def write(draft: Draft, inputs: ClassifierInputs) -> Work[None]:
    model = yield from computed(model_of, inputs)
    tested = yield from computed(result_in, looking(inputs, "evaluate", curve="calibration"))
    precise = yield from computed(result_in, looking(inputs, "evaluate", curve="precision"))
    ranking = yield from computed(result_in, looking(inputs, "ranking"))
    draft.say(tested.headline, strong=True)
    draft.say(_best(tested))
    draft.bullets(each.words for each in (*tested.remarks, *ranking.remarks))
    _data(draft, inputs, model)
    positive, losses = positive_of(inputs, model), losses_of(inputs, model)
    _models(draft, tested, model.classes[positive])
    _confusion(draft, tested, model.classes)
    draft.say(threshold_in_words(losses, positive, model.classes, model.target))
    curves = figures_of(tested.panels["roc"]) + figures_of(precise.panels["calibration"])
    if any(not mark.quiet for figure in curves for mark in figure.marks):
        draft.heading(Message("Curves"))
        draft.picture(*curves, *figures_of(tested.panels["calibration"]))
        words = Message(
            "From the left: {roc}, precision against recall, and calibration, where true "
            "probabilities lie on the diagonal.",
            roc=tested.panels["roc"].title,
        )
        draft.say(words, tested.panels["roc"].aside and Message("The other models are in grey."))
    yield from _columns(draft, inputs, model)
    if (words_view := looking(inputs, "words")).key == "words":
        _words(draft, (yield from computed(result_in, words_view)), len(model.classes))
    draft.heading(Message("Settings"))
    # Of a wide table, it is the many sentences on single columns that are left out.
    network = given_network(looking(inputs, "evaluate"))
    draft.say(*network)
    given = [each for each in tested.given().sentences if each not in network]
    draft.say(*sorted(given, key=lambda each: "name" in dict(getattr(each, "arguments", ()))))


def _best(tested: Result) -> Words:
    """The model that wins by the headline's figure, if that is not the chosen one."""
    (grid,), own = grids_of(tested.panels["models"]), tested.suggested
    cells = [
        (r, c, grid.cell(r, c)) for r in range(len(grid.rows)) for c in range(len(grid.header))
    ]
    column = next(
        (c for _, c, cell in cells if own and cell.term and cell.term.path == own.path), 0
    )
    best = [(r, cell.term) for r, c, cell in cells if c == column and cell.bold and cell.term]
    if not own or not best or any(term.path == own.path for _, term in best):
        return ""
    name, figure = grid.cell(best[0][0], 0).content, best[0][1]
    return Message(
        "Of the models compared, {model} does best: {figure}.", model=name, figure=figure
    )


def _used(inputs: ClassifierInputs, model: Model) -> set[str]:
    network = chosen_network(inputs)
    return set(network.columns if network else model.fit.design.features) - {model.target}


def _data(draft: Draft, inputs: ClassifierInputs, model: Model) -> None:
    table, classes = model.fit.training.table, model.fit.training.classes
    counts = sorted(zip(classes.labels, classes.counts.tolist(), strict=True), key=lambda c: -c[1])
    known = int(classes.counts.sum())
    shares: list[Words] = [
        Message("“{c}” in {n:# row|# rows} ({share})", c=short(c), n=n, share=_percent(n / known))
        for c, n in counts[:_MOST_CLASSES]
    ]
    if more := len(counts) - len(shares):
        shares.append(Message("and {n} more", n=more))
    used = _used(inputs, model)
    unused = [name for name in table.kinds if name not in used and name != model.target]
    names: list[Words] = [*map(short, unused[:_MOST_CLASSES])]
    if more := len(unused) - len(names):
        names.append(Message("and {n} more", n=more))
    draft.heading(Message("The data"))
    draft.say(
        draft.data(inputs.document.table, table),
        Message("The class, {target}, is {shares}.", target=short(model.target), shares=shares),
        Message("The model reads {n:# column|# columns}.", n=len(used)),
        Message("It leaves out {names}.", names=names) if unused else "",
    )


def _models(draft: Draft, tested: Result, positive: str) -> None:
    draft.heading(Message("Models compared"))
    draft.table(grids_of(tested.panels["models"])[0])
    draft.say(
        Message("Evaluation: {how}.", how=tested.aside),
        Message(
            "The last row reads no column, and is the one to beat. Any ± is the accuracy’s spread "
            "over the folds. For the losses and Brier’s score, lower is better."
        ),
        Message("F1 and AUC are those of “{c}” against the rest.", c=short(positive)),
    )


def _confusion(draft: Draft, tested: Result, classes: Sequence[str]) -> None:
    panel = tested.panels["confusion"]
    (matrix,) = grids_of(panel)
    draft.heading(Message("{title} · {model}", title=CONFUSION, model=panel.aside))
    if len(classes) <= _MOST_CLASSES:
        draft.table(matrix.simpler[0]() if len(classes) > 4 else matrix)
        return
    last, size = len(matrix.rows) - 1, len(matrix.header) - 2

    def line(c: int) -> list[CellLike]:
        places = (c, 0), (c, c + 1), (c, size + 1), (last, c + 1)
        return [matrix.cell(*place) for place in places]

    header = [Message("Class"), Message("rows right"), Message("precision"), Message("recall")]
    draft.say(Message("The matrix of {n} classes is too wide, so this is its diagonal.", n=size))
    draft.table(TermGrid(CONFUSION, header, LazyRows(size, line)))


def _columns(draft: Draft, inputs: ClassifierInputs, model: Model) -> Work[None]:
    table, design = model.fit.training.table, model.fit.design
    ranked: list[Ranked] = yield from rank(table, inputs.document.design(table, "naive"))
    used = _used(inputs, model)
    choosing = any(each.name not in used for each in ranked)
    ranked.sort(key=lambda each: each.name not in used)

    def line(index: int) -> list[CellLike]:
        each, column = ranked[index], table[ranked[index].name]
        kind = Message("words") if each.name in dict(design.words) else _values(column)
        gaps = Cell(f"{len(column) - int(column.known.sum()):,}", align="right")
        name = "✓ " * (choosing and each.name in used) + each.name
        return [name, kind, gaps, each.information, each.shared.share or ""]

    header: list[CellLike] = [
        *(Message("Column"), Message("Values"), Message("Missing")),
        *(Message("Information"), Message("Share explained")),
    ]
    title = Message("The columns that matter")
    draft.heading(title)
    grid = TermGrid(title, header, LazyRows(len(ranked), line))
    draft.table(grid, _MOST_COLUMNS)
    draft.say(
        Message(
            "The share is how much of the uncertainty about {target} the column removes by itself.",
            target=short(model.target),
        ),
        Message("The model reads those with a ✓.") if choosing else "",
        Message("A text stands for its most telling word.") if design.words else "",
    )


def _values(column: Column) -> Message:
    if column.kind != "numeric":
        return Message("{n:# value|# values}", n=column.categories.size)
    numbers = column.numbers[column.known]
    low, high = (write_number(float(end), "exact") for end in (numbers.min(), numbers.max()))
    return Message("{low} to {high}", low=low, high=high)


def _words(draft: Draft, result: Result, classes: int) -> None:
    (grid,) = grids_of(result.panels["words"])
    each = len(grid.header) // classes
    draft.heading(grid.name)
    # A class's columns are its word, its counts, its weight, and a button.
    kept = [c * each + offset for c in range(classes) for offset in (0, each - 2)]
    top = TermGrid(grid.name, grid.header, grid.rows[:_MOST_WORDS])
    draft.table(top, columns=kept)
    draft.say(Message("A weight is the ln of how much likelier the word is in its own class."))


def _percent(share: float) -> str:
    return write_number(share, "percent", 2)
