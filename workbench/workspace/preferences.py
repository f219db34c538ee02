"""What belongs to the user and not to the work."""

from dataclasses import dataclass
from typing import Literal

from ..engine.rounding import DECIMALS
from ..language import Language

ThemeName = Literal["light", "dark"]


@dataclass(frozen=True)
class Preferences:
    language: Language | None = None
    """None follows the system, as it does for the theme."""
    theme: ThemeName | None = None
    text_scale: float = 1.0
    decimals: int = DECIMALS
    recent_files: tuple[str, ...] = ()
    geometry: str = ""
    splits: tuple[tuple[str, tuple[int, ...]], ...] = ()
    """The sizes of each splitter that the user has moved, by its name."""
