"""The loss matrix, whose entries are typed in place."""

from workbench.engine.classifier.decision import loss_matrix
from workbench.engine.classifier.model import Model
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import label_of
from workbench.results.action import Action, showing
from workbench.results.colors import series
from workbench.results.grid import Cell, CellLike, LazyRows, TermGrid

from .model import ClassifierInputs, losses_of
from .score_tables import AXES
from .wording import marked

TITLE = Message("Loss matrix")


def loss_grid(inputs: ClassifierInputs, model: Model, narrow: bool = False) -> TermGrid:
    """In a `narrow` one, long names head the columns by their shapes alone."""
    classes, chosen = model.classes, chosen_loss(inputs, model)
    losses = loss_matrix(losses_of(inputs, model), len(classes))
    named = not narrow or sum(len(name.encode()) + 3 for name in classes) <= 18 or len(classes) > 5
    header: list[CellLike] = [AXES]
    header += [
        Cell(marked(c, name if named else "").strip(), color=series(c), align="right", tip=name)
        for c, name in enumerate(classes)
    ]
    # The rows must not hold the model: a folded section would keep its table after it has gone.
    truths = [*map(model.fit.training.is_class, range(len(classes)))]

    def entry(i: int, j: int) -> Cell:
        return Cell(
            label_of(losses[i, j]),
            ground="accent_soft" if (i, j) == chosen else "",
            align="right",
            bold=losses[i, j] != (i != j),
            tip=_meaning(classes[i], truths[j]),
            click=showing("loss", (classes[i], classes[j])),
            edit=Action("type_loss", classes[i], classes[j]),
            typed=label_of(losses[i, j]),
        )

    def line(i: int) -> list[CellLike]:
        name = Cell(marked(i, classes[i]), color=series(i))
        return [name, *(entry(i, j) for j in range(len(classes)))]

    rows = LazyRows(len(classes), line)
    return TermGrid(TITLE, header, rows, stretch=range(1, len(header)), least_rows=6, snug=True)


def chosen_loss(inputs: ClassifierInputs, model: Model) -> tuple[int, int]:
    """The slider's entry: the one last clicked, or else the mistake that costs the most."""
    classes, chosen = model.classes, inputs.view.loss
    if chosen and set(chosen) <= set(classes):
        return classes.index(chosen[0]), classes.index(chosen[1])
    losses = loss_matrix(losses_of(inputs, model), len(classes))
    return divmod(int(losses.argmax()), len(classes))


def meaning(model: Model, decided: int, truth: int) -> Message:
    return _meaning(model.classes[decided], model.fit.training.is_class(truth))


def _meaning(decided: str, truth: Words) -> Message:
    return Message("Loss of deciding {decided} when {truth}", decided=decided, truth=truth)
