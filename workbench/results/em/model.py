"""What every EM model has: a name, its views and their givens, and a run of half-steps."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from workbench.engine.em.stopping import Stopping, half_step, progress
from workbench.engine.message import Message, Words
from workbench.engine.term import Term
from workbench.results.colors import series, shape
from workbench.results.figure import Axis, Curve, Figure, Points
from workbench.results.grid import Cell, TermGrid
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
    short: Message
    """The title as it fits on the Model control."""
    views: Sequence[View]
    given: Callable[[EmInputs], Sequence[Words]]
    grids: Callable[[EmInputs], Sequence[TermGrid]] = lambda inputs: ()
    """The typed tables that a reader on paper needs."""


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


def climb_chart(heights: Sequence[float], until: float, name: Words = "") -> Figure:
    """The whole climb faintly, and firmly as far as an iteration that may be partly made."""
    steps = np.arange(len(heights))
    made = np.append(steps[steps < until], until)
    reached = np.interp(made, steps, heights)
    marks = [
        Curve(steps, heights, 1.2, "dashed", color="neutral"),
        Curve(made, reached, color="ramp_high", quiet=True),
        Points([until], reached[-1:], 5, color="series4", quiet=True),
    ]
    iteration = Axis(Message("iteration"), 0, steps[-1], whole=True)
    # The start is often far below, and would flatten the rest.
    y = likelihood_axis([*heights[int(until >= 1 and len(heights) > 4) :]])
    title = name or Message("Log-likelihood by iteration")
    return Figure(title, iteration, replace(y, label=name or y.label), marks, least=(200, 84))


def state_cell(index: int, name: Words) -> Cell:
    """A component, a state or a topic, with its colour and its shape."""
    return Cell(
        Message("{name} {value}", name=shape(index), value=name), color=series(index), bold=True
    )


def likelihood_axis(heights: list[float]) -> Axis:
    low, high = min(heights), max(heights)
    margin = max((high - low) * 0.1, 0.01)
    return Axis(Message("log-likelihood"), low - margin, high + margin, grid=True)


def stopping_rule(rule: Stopping) -> Message:
    return Message(
        "EM stops when no parameter moves by more than {tolerance}, or after {most} iterations.",
        tolerance=rule.tolerance,
        most=rule.most,
    )


def hard_or_soft(hard: bool) -> Message:
    if hard:
        return Message("Hard EM: each share is rounded to 0 or 1, and a tie goes to the first.")
    return Message("Soft EM: each share is a posterior probability.")


def _step_name(index: int, last: int | None) -> Message:
    iteration, fitted = half_step(index)
    if not index:
        return Message("At the start")
    step = Message("M step") if fitted else Message("E step")
    if last is None:
        return Message("Iteration {t}, {step}", t=iteration, step=step)
    return Message("Iteration {t}/{last}, {step}", t=iteration, last=last, step=step)
