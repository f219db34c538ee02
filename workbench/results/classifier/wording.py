"""The names and sentences that several of the tab's views share."""

import math
from collections.abc import Sequence

from workbench.engine.classifier.explanation import Explanation
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.settings import Family, Losses, Treatment, WordModel
from workbench.engine.classifier.threshold import threshold
from workbench.engine.classifier.validation import Protocol
from workbench.engine.message import Message, Words
from workbench.engine.tables.table import number_of
from workbench.results.colors import series, shape
from workbench.results.display import Tinted

MODELS: dict[Family, Words] = {
    "naive": Message("Naive Bayes"),
    "spode": "SPODE",
    "tan": "TAN",
    "aode": "AODE",
    "kdb": "kDB",
    "ode": "ODE",
}
TREATMENTS: dict[Treatment, Message] = {
    "density": Message("normal density"),
    "mdl": Message("MDL bins"),
    "frequency": Message("equal frequency"),
    "width": Message("equal width"),
}
WORD_MODELS: dict[WordModel, Message] = {
    "counts": Message("word counts"),
    "presence": Message("word presence"),
}
CHOOSE, TEMPER = Message("Choose for me"), Message("Temper the probabilities")


def marked(c: int, words: str) -> str:
    """A class's name after its shape."""
    return f"{shape(c)} {words}"


def legend(model: Model, c: int) -> str:
    """A class's label in a plot, where a bare number would read as a coordinate."""
    name = model.classes[c]
    return marked(c, name if math.isnan(number_of(name)) else model.fit.training.is_class(c))


def verdict(why: Explanation) -> tuple[Message, Words]:
    """The headline of one case, and its aside."""
    decided, likeliest = why.decided, why.most_probable
    if decided is None or likeliest is None:
        return Message("Every class scores 0, so there is no decision"), ""

    def tinted(c: int) -> Tinted:
        return Tinted(why.events[c], series(c))

    chance = why.posterior[why.classes[likeliest]]
    if decided == likeliest:
        return Message("This case is {c}, with probability {p}", c=tinted(decided), p=chance), ""
    risk = why.risks[why.classes[decided]]
    return (
        Message("Decide {c}: its risk, {risk}, is the least", c=tinted(decided), risk=risk),
        Message("though {c} is the most probable, at {p}", c=tinted(likeliest), p=chance),
    )


def threshold_in_words(
    losses: Losses | None, positive: int, classes: Sequence[str], target: str
) -> Words:
    if not (term := threshold(losses, positive, classes)):
        return ""
    event = f"{target} = {classes[positive]}"
    return Message("Decide {c} when its probability is above {t}.", c=event, t=term)


def protocol_in_words(protocol: Protocol, file: str | None) -> Message:
    match protocol.scheme:
        case "folds":
            return Message(
                "{k} stratified folds, seed {seed}", k=protocol.folds, seed=protocol.seed
            )
        case "hold-out":
            return Message(
                "{share:.0%} held out, seed {seed}", share=protocol.share, seed=protocol.seed
            )
        case "file":
            return Message("tested on {name}", name=file or "")
    return Message("leave-one-out")
