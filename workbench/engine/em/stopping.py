"""When EM stops, and how it says why."""

from dataclasses import dataclass

from ..message import Message


@dataclass(frozen=True)
class Stopping:
    """Stop once no parameter moves by more than `tolerance`, or after `most` iterations."""

    tolerance: float = 1e-8
    most: int = 200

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
