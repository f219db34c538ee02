"""When EM stops, and how it says why."""

from dataclasses import dataclass

from workbench.engine.message import Message, Problem


@dataclass(frozen=True)
class Stopping:
    """Stop once no parameter moves by more than `tolerance`, or after `most` iterations."""

    tolerance: float = 1e-8
    most: int = 200

    def __post_init__(self) -> None:
        if self.tolerance < 0 or self.most < 1:
            raise Problem("EM needs a tolerance of 0 or more, and at least one iteration.")

    def reason(self, iterations: int, change: float) -> Message:
        """Why a run ended whose last iteration moved a parameter by `change`."""
        if change == 0:
            return Message("Converged: iteration {n} changed nothing.", n=iterations)
        if change <= self.tolerance:
            return Message(
                "Converged: iteration {n} moved no parameter by more than {tolerance}.",
                n=iterations,
                tolerance=self.tolerance,
            )
        return Message(
            "Stopped at the limit of {n:# iteration|# iterations}, still moving. "
            "Raise it under “Stopping rule”.",
            n=iterations,
        )


def half_step(index: int) -> tuple[int, bool]:
    """The iteration of a playback position, and whether its M step is done. 0 is the start.

    >>> [half_step(index) for index in range(4)]
    [(0, True), (1, False), (1, True), (2, False)]
    """
    return (index + 1) // 2, index % 2 == 0


def progress(position: float) -> tuple[float, float]:
    """How many E steps and how many M steps are done, at a position between two half-steps.

    >>> progress(2.5), progress(3.5)
    ((1.5, 1.0), (2.0, 1.5))
    """
    whole, rest = divmod(position, 2)
    return whole + min(rest, 1), whole + max(rest - 1, 0)
