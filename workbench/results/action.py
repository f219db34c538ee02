"""What a click or a drag asks for. The tab that shows the Result attaches the gesture."""

from dataclasses import dataclass

from workbench.engine.message import Words
from workbench.engine.term import Term


@dataclass(frozen=True, init=False, eq=False)
class Action:
    """Names one of the tab's gestures. It gets these arguments, and then those of the event."""

    name: str
    arguments: tuple[object, ...]

    def __init__(self, name: str, *arguments: object) -> None:
        object.__setattr__(self, "name", name)
        object.__setattr__(self, "arguments", arguments)


def setting(field: str, value: object, label: Words) -> Action:
    """Sets a field of the tab's Document, by its dotted name."""
    return Action("set_field", field, value, label)


def showing(field: str, *value: object) -> Action:
    """Sets a field of the tab's ViewState, to this value or else to the event's."""
    return Action("show_field", field, *value)


def opening(*terms: Term) -> Action:
    """For bars and points: opens the Term that goes with the one that was clicked."""
    return Action("open_term", terms)
