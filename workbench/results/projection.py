"""A Result for the projector, where fine print and switches wait behind the foot's buttons."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from workbench.engine.message import Message, Words

from .diagram import NetworkDiagram
from .display import terms_in
from .figure import Figure
from .grid import TermGrid
from .parts import Group, Panel, Prose, Toggle, Turns
from .result import Result
from .secrets import Part


@dataclass(frozen=True)
class Pared:
    result: Result
    notes: list[object]
    toggles: list[Toggle | Turns]


def pared(result: Result) -> Pared:
    notes: list[object] = [*result.steps.remarks] if result.steps else []
    toggles: list[Toggle | Turns] = []

    def kept(part: Part, alone: bool = False) -> Part | None:
        match part:
            case Toggle() | Turns():
                toggles.append(part)
            case Prose(words, small=True) if not alone and not any(terms_in(words)):
                notes.extend(filter(None, [words]))
            case Figure(least=(width, height)) if part.x.label or part.y.label:
                return replace(part, least=(min(width, 200), min(height, 130)))
            case Panel([Turns() as turns, *rest]):
                toggles.append(turns)
                titles = {key: title for key, title, _ in turns.options}
                return kept(replace(part, parts=rest, title=part.title or titles[turns.current]))
            case Panel() | Group():
                only = len(part.parts) == 1 and getattr(part, "framed", True)
                only |= (
                    isinstance(part, Group) and sum(isinstance(p, Prose) for p in part.parts) > 1
                )
                parts = [each for inner in part.parts if (each := kept(inner, only))]
                return replace(part, parts=parts) if any(map(_says_something, parts)) else None
            case _:
                return part
        return None

    panels = {key: kept(panel) for key, panel in result.panels.items()}
    left = {key: panel for key, panel in panels.items() if isinstance(panel, Panel)}
    return Pared(replace(result, panels=left), notes, toggles)


def names_of(panels: Mapping[str, Panel]) -> dict[str, Words]:
    """For their buttons, when they take turns."""
    names = {key: _name(panel) for key, panel in panels.items()}
    shared = [name for name, uses in Counter(names.values()).items() if uses > 1]
    for key, panel in panels.items():
        if names[key] in shared and not any(isinstance(part, Figure) for part in panel.parts):
            names[key] = Message("{name}: table", name=names[key])
    return names


def _name(panel: Panel) -> Words:
    named = (part.name for part in panel.parts if isinstance(part, Figure | TermGrid))
    if any(isinstance(part, NetworkDiagram) for part in panel.parts):
        return Message("Network")
    title = panel.title if isinstance(panel.title, Message | str) else ""
    return (title if not any(terms_in(title)) else "") or next(named, Message("Results"))


def _says_something(part: Part) -> bool:
    return not isinstance(part, Prose) or bool(part.words)
