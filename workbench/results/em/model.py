"""What every EM model has: a name, its views and their givens, and a run of half-steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from workbench.engine.em.stopping import half_step, progress
from workbench.engine.message import Message, Words
from workbench.engine.term import Term
from workbench.results.figure import Axis
from workbench.results.inputs import Inputs
from workbench.results.result import Steps
from workbench.results.secrets import secretly
from workbench.results.view import View
from workbench.workspace.em import EmDocument, EmViewState

EmInputs = Inputs[EmDocument, EmViewState]

STEPS = Message("Steps"), Message("Each E step and M step, with its numbers")
PLAY = Message("press Play, or step forward")


@dataclass(frozen=True)
class EmModel:
    title: Message
    views: Sequence[View]
    given: Callable[[EmInputs], Sequence[Words]]


@dataclass(frozen=True)
class Progress:
    """Where the playback stands in a run."""

    steps: Steps
    t: int
    """How many E steps are done."""
    fitted: int
    """How many M steps. After an E step it is one fewer."""
    e_steps: float
    m_steps: float
    """The same two, partway through a glide."""

    @property
    def after_m_step(self) -> bool:
        return self.t == self.fitted > 0

    @property
    def after_e_step(self) -> bool:
        return self.t > self.fitted


def stage_in(
    inputs: EmInputs, iterations: int, reason: Words = "", remarks: Sequence[Words] = ()
) -> Progress:
    count = 2 * iterations + 1
    index, position = inputs.place_among(count, inputs.view.step)
    plain = Steps(count, partial(_step_name, last=None), index=index)
    name_of = partial(_step_name, last=iterations)
    steps = secretly(plain, name_of=name_of, reason=reason, remarks=remarks)
    t, is_fitted = half_step(index)
    return Progress(steps, t, t - (not is_fitted), *progress(position))


def heading(words: Message, current: bool) -> Words:
    """A step's title, which points at itself while that step is the one just made."""
    return Message("▶ {title}", title=words) if current else words


def climb(log_likelihood: Callable[[int], Term], stage: Progress) -> Message | Term:
    """The log-likelihood, and after an M step what it was before."""
    now = log_likelihood(stage.fitted)
    if stage.after_m_step:
        return Message("{old} → {new}", old=log_likelihood(stage.t - 1), new=now)
    return now


def likelihood_axis(heights: list[float]) -> Axis:
    low, high = min(heights), max(heights)
    margin = max((high - low) * 0.1, 0.01)
    return Axis(Message("log-likelihood"), low - margin, high + margin, grid=True)


def hard_or_soft(hard: bool) -> Message:
    if hard:
        return Message("Hard EM: each share is rounded to 0 or 1, and a tie goes to the first.")
    return Message("Soft EM: each share is a posterior probability.")


def _step_name(index: int, last: int | None) -> Message:
    iteration, fitted = half_step(index)
    if not index:
        return Message("At the start")
    place = iteration if last is None else f"{iteration}/{last}"
    if fitted:
        return Message("Iteration {t}, M step", t=place)
    return Message("Iteration {t}, E step", t=place)
