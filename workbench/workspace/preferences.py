"""What belongs to the user and not to the work."""

from dataclasses import dataclass
from typing import Annotated, Literal

from msgspec import Meta

from workbench.engine.rounding import DECIMALS
from workbench.language import Language

ThemeName = Literal["light", "dark"]
MOST_DECIMALS = 8


@dataclass(frozen=True)
class Preferences:
    language: Language | None = None
    """None follows the system, as it does for the theme."""
    theme: ThemeName | None = None
    text_scale: Annotated[float, Meta(ge=0.5, le=4)] = 1.0
    decimals: Annotated[int, Meta(ge=1, le=MOST_DECIMALS)] = DECIMALS
    recent_files: tuple[str, ...] = ()
    geometry: str = ""
    splits: tuple[tuple[str, tuple[Annotated[int, Meta(gt=0)], ...]], ...] = ()
    """The sizes of each splitter that the user has moved, by its name."""
    lesson_panel: bool = False
    lesson_offered: bool = False
