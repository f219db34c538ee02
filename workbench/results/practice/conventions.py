"""The settings that a student may have taken to be otherwise, and the Document with each."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.engine.message import Message
from workbench.workspace.classifier import ClassifierDocument, Loss
from workbench.workspace.document import Document
from workbench.workspace.em import EmDocument
from workbench.workspace.fields import replace_path
from workbench.workspace.network.document import NetworkDocument
from workbench.workspace.tab import TabName

NO_SMOOTHING = Message("no smoothing (λ = 0)")
BASE_TWO = Message("logarithms in base 2")
N_FOR_ONE_LESS, ONE_LESS_FOR_N = Message("n in place of n − 1"), Message("n − 1 in place of n")


@dataclass(frozen=True)
class Convention:
    name: Message
    """It completes “That is what you get with …”."""
    field: str
    value: object

    def applied(self, document: Document) -> Document:
        return replace_path(document, self.field, self.value)


def other_conventions(document: Document, tab: TabName) -> list[Convention]:
    match getattr(document, tab):
        case ClassifierDocument() as classifier:
            return list(_of_classifier(classifier))
        case NetworkDocument() as network:
            return list(_of_network(network))
        case EmDocument(hard=hard):
            name = (
                Message("soft EM in place of hard") if hard else Message("hard EM in place of soft")
            )
            return [Convention(name, "em.hard", not hard)]
    return []


def _of_smoothing(field: str, smoothing: float) -> Iterator[Convention]:
    if smoothing != 0:
        yield Convention(NO_SMOOTHING, field, 0.0)
    if smoothing != 1:
        yield Convention(Message("Laplace’s smoothing (λ = 1)"), field, 1.0)


def _of_classifier(own: ClassifierDocument) -> Iterator[Convention]:
    yield from _of_smoothing("classifier.smoothing", own.smoothing)
    name = Message("an unsmoothed prior") if own.smooth_prior else Message("a smoothed prior")
    yield Convention(name, "classifier.smooth_prior", not own.smooth_prior)
    name = N_FOR_ONE_LESS if own.sample_sd else ONE_LESS_FOR_N
    yield Convention(name, "classifier.sample_sd", not own.sample_sd)
    if own.losses:
        swapped = tuple(Loss(loss.truth, loss.decided, loss.amount) for loss in own.losses)
        name = Message("a transposed loss table (the decision and the truth swapped)")
        yield Convention(name, "classifier.losses", swapped)
    if own.family in ("tan", "kdb"):
        weight = "P(xᵢ, xⱼ, c)" if own.weigh_within_class else "P(xᵢ, xⱼ | c)"
        name = Message("the mutual information weighted by {weight}", weight=weight)
        yield Convention(name, "classifier.weigh_within_class", not own.weigh_within_class)


def _of_network(own: NetworkDocument) -> Iterator[Convention]:
    if own.table:
        yield from _of_smoothing("network.smoothing", own.smoothing)
        name = Message("natural logarithms") if own.convention.bits else BASE_TWO
        yield Convention(name, "network.convention.bits", not own.convention.bits)
