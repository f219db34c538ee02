"""What a Result's panels hold, besides Figures and TermGrids."""

from collections.abc import Collection, Sequence
from dataclasses import KW_ONLY, dataclass

from workbench.engine.message import Words
from workbench.engine.term import Term

from .action import Action
from .notation import Node
from .secrets import Part


@dataclass(frozen=True, eq=False)
class Prose(Part):
    """Wrapping text, whose Terms open. It takes no room while it is empty."""

    words: object = ""
    tone: str = "text"
    small: bool = False


def footnote(words: object = "") -> Prose:
    return Prose(words, "muted", small=True)


@dataclass(frozen=True)
class Shaded:
    """A piece of a Passage. Its ground has this colour, at a strength from 0 to 1."""

    text: str
    term: Term | None = None
    color: str = ""
    strength: float = 0


@dataclass(frozen=True, eq=False)
class Passage(Part):
    """Running text, such as a message, whose words are tinted by their Terms and open them."""

    pieces: Sequence[Shaded] = ()
    """With the spaces and marks between the words."""


@dataclass(frozen=True, eq=False)
class Maths(Part):
    """A formula. `notation.digits` puts a Term's number into one."""

    node: Node
    size: int = 17


@dataclass(frozen=True)
class Tile:
    title: Words
    value: Term | Words
    """A Message may hold several Terms, such as the ends of an interval."""
    remark: Words = ""


@dataclass(frozen=True, eq=False)
class Tiles(Part):
    tiles: Sequence[Tile] = ()


@dataclass(frozen=True, eq=False)
class LatestTosses(Part):
    faces: str
    """H and T."""


@dataclass(frozen=True)
class Listed:
    title: Words
    lines: Sequence[Words]
    color: str
    verdict: Words = ""
    stressed: Collection[int] = ()
    """The lines that take its colour."""
    chosen: bool = False
    click: Action | None = None


@dataclass(frozen=True, eq=False)
class Listing(Part):
    """Titled remarks, such as the paths between two nodes."""

    items: Sequence[Listed] = ()
    empty: Words = ""


@dataclass(frozen=True, eq=False)
class Toggle(Part):
    """A switch for a field of the tab's ViewState."""

    field: str
    on: bool
    label: Words
    tip: Words


@dataclass(frozen=True, eq=False)
class Turns(Part):
    """The buttons of contents that take turns in one panel. A field of the ViewState says which."""

    field: str
    current: str
    options: Sequence[tuple[str, Words, Words]]
    """Each one's key, title and tip."""


@dataclass(frozen=True, eq=False)
class Group(Part):
    """Lines that stand close together, and scroll where they do not fit."""

    parts: Sequence[Part]
    gap: int = 6
    scrolls: bool = True


@dataclass(frozen=True, eq=False)
class Panel(Part):
    """A card of the window."""

    parts: Sequence[Part]
    _: KW_ONLY
    title: object = ""
    aside: object = ""
    framed: bool = True
    across: bool = False
    """Whether its parts stand in a row."""
    least: tuple[int, int] = (0, 0)
    lesser: bool = False
    """Whether the projector shows the view's other panels first."""
