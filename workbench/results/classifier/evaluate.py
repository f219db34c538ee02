"""The Evaluate view: the models and a baseline on the same folds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import get_args

import numpy as np

from workbench.engine.classifier.model import Model
from workbench.engine.classifier.predictor import Learner
from workbench.engine.classifier.scorecard import Scorecard, scorecards
from workbench.engine.classifier.settings import Family
from workbench.engine.classifier.training import classes_of
from workbench.engine.classifier.validation import BASELINE, Trial, cross_validate, validate_on
from workbench.engine.message import Message, Problem, Words, sentences
from workbench.engine.tables.table import Categories, Table
from workbench.engine.term import Term
from workbench.results.action import Action, setting
from workbench.results.grid import Cell
from workbench.results.parts import Panel, footnote
from workbench.results.result import Remark, Result
from workbench.results.secrets import secret
from workbench.results.view import across, down, stack
from workbench.workspace.classifier import ClassifierDocument

from .by_network import NETWORK, RELEARNED, USE_NETWORK, evaluation_remark, offered_network
from .curves import CurvePanels
from .model import ClassifierInputs
from .score_tables import CONFUSION, confusion_grid, models_grid
from .wording import CHOOSE, MODELS, TEMPER, protocol_in_words, threshold_in_words

LAYOUT = across(
    "classifier.evaluate",
    (down("classifier.scores", ("models", 3), ("confusion", 2), least_width=450), 1),
    (
        stack((across("classifier.curves", ("roc", 1), ("calibration", 1)), 1), ("foot", 0), gap=4),
        1,
    ),
)
_TESTING = Message("Testing the models")
_OVERCONFIDENT = 1.1
"""How many times the baseline's log loss."""


@dataclass(frozen=True)
class Entrant:
    learner: Learner
    name: Words
    click: Action | None = None
    row_name: Words = ""
    """A shorter name, for the table."""


def evaluation(inputs: ClassifierInputs, model: Model) -> Result:
    state, table = inputs.document, model.fit.training.table
    entrants, own = inputs.recall(_entrants, state, table, model.classes)
    remedies = [
        (label, setting(field, True, label))
        for field, label in (("temper", TEMPER), ("select", CHOOSE))
        if not getattr(state, field)
    ]
    if not (network := offered_network(inputs)):
        return comparison(inputs, table, model.target, entrants, own, remedies)
    choose = setting("by_network", True, USE_NETWORK)
    added = {"network": Entrant(network, NETWORK, choose, Message("Network"))}
    if state.relearn_arcs:
        name = Message("+ arcs relearned")
        added["relearned"] = Entrant(replace(network, relearn=True), RELEARNED, choose, name)
    if state.by_network:
        own, remedies = [*added][-1], []
        entrants = {
            key: replace(each, click=Action("choose_family", key if each.click else state.family))
            for key, each in entrants.items()
        }
    found = comparison(inputs, table, model.target, added | entrants, own, remedies)
    return replace(found, remarks=[evaluation_remark(inputs, network), *found.remarks])


def comparison(
    inputs: ClassifierInputs,
    table: Table,
    target: str,
    entrants: Mapping[str, Entrant],
    own: str,
    remedies: Sequence[tuple[Words, Action]] = (),
) -> Result:
    """Of any Learners, by the tab's protocol and losses. The `remedies` are for overconfidence."""
    state = inputs.document
    trial = _trial(inputs, table, target, {key: each.learner for key, each in entrants.items()})
    classes = trial.truth.labels
    losses = state.loss_matrix(classes)
    positive = _positive(inputs, inputs.recall(classes_of, table, target))
    subject = trial.table, classes, tuple(entrants), positive
    cards = inputs.work(_TESTING, scorecards, trial, losses, positive, subject=subject)
    baseline, chosen = cards[-1], next((c for c in cards if c.entrant == own), cards[0])
    fixed = _fixed_decision(baseline)
    names: dict[str, Words] = {key: each.name for key, each in entrants.items()}
    names[BASELINE] = Message("Majority class")
    if losses:
        names[BASELINE] = Message("Always {c}", c=fixed) if fixed else Message("Best fixed guess")
    remarks = [Remark(sentences(*trial.notes))] if trial.notes else []
    remarks += [
        Remark(Message("{model} is left out. {why}", model=names[key], why=why), "warning")
        for key, why in trial.failures.items()
    ]
    if remedies and _OVERCONFIDENT * baseline.log_loss.value < chosen.log_loss.value < np.inf:
        words = Message(
            "The probabilities are overconfident: the log loss is above the baseline's."
        )
        remarks.append(secret(Remark(words, "warning", remedies)))
    cells = {
        key: Cell(e.row_name or e.name, ground="accent_soft" if key == own else "", click=e.click)
        for key, e in entrants.items()
    }
    cells[BASELINE] = Cell(names[BASELINE], tip=Message("The baseline, which reads no column"))
    curves = CurvePanels(cards, chosen, names, positive, losses, target)
    rule = threshold_in_words(losses, positive, classes, target)
    drag = Message("Drag the point to set the loss of a miss.")
    matrix = confusion_grid(chosen.confusion)
    # A saved scene may have been captured on a mean loss, though no losses are set.
    captured = {*inputs.view.selection, *inputs.view.revealed}
    with_losses = bool(losses) or any(card.mean_loss.path in captured for card in cards)
    panels = {
        "models": Panel([models_grid(cards, cells, positive, with_losses)]),
        "confusion": Panel([matrix], title=CONFUSION, aside=names[chosen.entrant]),
        "roc": curves.roc(),
        "calibration": curves.second(inputs.view.curve),
    }
    if rule and chosen.curves and not inputs.projecting:
        panels["foot"] = Panel([footnote(sentences(rule, drag))], framed=False)
    guess = fixed and Message("always deciding {c}", c=f"{target} = {fixed}")
    figure, headline = _verdict(chosen, names[chosen.entrant], baseline, guess, bool(losses))
    aside = protocol_in_words(state.protocol, state.test_table)
    return Result(headline, aside, panels=panels, remarks=remarks, suggested=figure)


def positive_of(inputs: ClassifierInputs, model: Model) -> int:
    return _positive(inputs, model.fit.training.classes)


def _positive(inputs: ClassifierInputs, classes: Categories) -> int:
    """Of two classes the rarer is, as a rule, the one that is looked for."""
    if inputs.view.positive in classes.labels:
        return classes.labels.index(inputs.view.positive)
    return int(classes.counts.argmin()) if classes.size == 2 else 0


def _entrants(
    state: ClassifierDocument, table: Table, classes: Sequence[str]
) -> tuple[dict[str, Entrant], str]:
    """And the key of the chosen one. Where it is refined, it follows its plain self."""
    found, own = {}, state.family
    refinement = {
        (True, False): Message("chosen columns"),
        (False, True): Message("tempered"),
        (True, True): Message("chosen, tempered"),
    }.get((state.select, state.temper))
    for family in get_args(Family):
        name, recipe = MODELS[family], state.recipe(table, family, classes)
        bare = family == "ode" and not state.parents
        # Words depend on the class alone, so by them alone all the families are one model.
        repeats = len(recipe.design.words) == len(recipe.design.features) or (bare and refinement)
        if family != own and repeats:
            continue
        choose, plain = (
            setting("family", family, Message("Model")),
            replace(recipe, select=False, temper=False),
        )
        found[family] = Entrant(plain, name, choose, Message("ODE, no parents") if bare else "")
        if family == own and refinement:
            whole = Message("{model} ({refined})", model=name, refined=refinement)
            found["refined"] = Entrant(
                recipe, whole, None, Message("+ {refined}", refined=refinement)
            )
    return found, "refined" if refinement else own


def _trial(
    inputs: ClassifierInputs, table: Table, target: str, learners: Mapping[str, Learner]
) -> Trial:
    state, work = inputs.document, partial(inputs.work, _TESTING, slot="trial")
    subject = table, target, tuple((key, each.columns) for key, each in learners.items())
    given, protocol = (table, target, learners), state.protocol
    if protocol.scheme != "file":
        return work(cross_validate, *given, protocol, state.smoothing, subject=(subject, protocol))
    if (other := inputs.table_named(state.test_table)) is None:
        raise Problem("Choose the test rows at the left, or open a file of them.")
    return work(validate_on, *given, other, state.smoothing, subject=(subject, other))


def _fixed_decision(baseline: Scorecard) -> str:
    """Between classes that are as good as each other, it may differ from fold to fold."""
    decided = np.flatnonzero(baseline.confusion.counts[:, :-1].sum(axis=0))
    return baseline.confusion.truth.labels[decided[0]] if len(decided) == 1 else ""


def _verdict(
    card: Scorecard, model: Words, baseline: Scorecard, guess: Words, with_losses: bool
) -> tuple[Term, Message]:
    """Losses give accuracy away on purpose, so the mean loss is then the figure to go by."""
    accuracy, loss = card.confusion.accuracy, card.mean_loss
    better = card is baseline or loss.value < baseline.mean_loss.value - 1e-12
    if better and with_losses:
        return loss, Message(
            "{model} loses {loss} on a tested row, on average", model=model, loss=loss
        )
    if better:
        return accuracy, Message(
            "{model} is right on {accuracy} of the tested rows", model=model, accuracy=accuracy
        )
    named = {"model": model, "guess": guess or Message("a fixed guess")}
    if with_losses:
        return loss, Message(
            "{model} loses {loss} a row, no better than {guess} ({base})",
            loss=loss,
            base=baseline.mean_loss,
            **named,
        )
    return accuracy, Message(
        "{model} is right on {accuracy}, no better than {guess} ({base})",
        accuracy=accuracy,
        base=baseline.confusion.accuracy,
        **named,
    )
