"""Colours go by the names in resources/themes/, so that a Result is the same in every theme."""

_SERIES = 8
_SHAPES = "●▲■◆▼"


def series(index: int) -> str:
    """The colour that a class, a coin or a component keeps in every view."""
    return f"series{index % _SERIES}"


def shape(index: int) -> str:
    """The mark that goes with `series(index)`, so that colour is never the only cue."""
    return _SHAPES[index % len(_SHAPES)]
