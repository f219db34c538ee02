"""Finds resources/, sample_data/ and docs/."""

from pathlib import Path


def asset(*parts: str) -> Path:
    """A shipped file. A wheel holds them inside the package, and a checkout beside it."""
    package = Path(__file__).parent
    root = package if (package / "resources").is_dir() else package.parent
    return root.joinpath(*parts)
