"""Keeps the Chinese catalogues in step with the source: `python -m tools.translations`.

It adds each new message with an empty translation to the catalogue of its area, drops the unused
ones, and compiles the .mo files.
"""

import ast
import re
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "resources" / "translations" / "zh"
AREAS = {
    "handouts": "/report/|/export/|/homework",
    "estimation": "/estimation",
    "classifier": "/classifier|binning|words|cut_points",
    "files": "/tables/|/formats/",
    "network": "/network",
    "em": r"/em\b",
    "plots": "/plot/",
    "window": "",
}
"""A catalogue's name, and the paths whose new messages go there. The first that fits is taken."""


def templates_in_source() -> dict[str, str]:
    """The first argument of every `Message(...)` and `Problem(...)`, with its area."""
    found: dict[str, str] = {}
    for path in sorted((ROOT / "workbench").rglob("*.py")):
        place = path.relative_to(ROOT).as_posix()
        area = next(name for name, pattern in AREAS.items() if re.search(pattern, place))
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node:
                case ast.Call(ast.Name("Message" | "Problem"), [ast.Constant(str(template)), *_]):
                    found.setdefault(template, area)
    return found


def entries() -> dict[str, tuple[str, str]]:
    """For each template, its translation and the catalogue that holds it."""
    found: dict[str, tuple[str, str]] = {}
    for path in sorted(FOLDER.glob("*.po")):
        with path.open("rb") as file:
            for entry in pofile.read_po(file):
                if entry.id and entry.string:
                    found.setdefault(str(entry.id), (str(entry.string), path.stem))
    return found


def update() -> None:
    known = entries()
    catalogues = {area: Catalog(locale="zh_CN", fuzzy=False) for area in AREAS}
    for template, area in sorted(templates_in_source().items()):
        chinese, area = known.get(template, ("", area))
        catalogues[area].add(template, chinese).flags.clear()
        if not chinese:
            print(f"untranslated in {area}.po: {template}")
    for area, catalogue in catalogues.items():
        # A fixed date keeps the compiled file the same while its messages are.
        catalogue.creation_date = catalogue.revision_date = datetime(2026, 1, 1, tzinfo=UTC)
        with (FOLDER / f"{area}.po").open("wb") as file:
            file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
            pofile.write_po(file, catalogue, width=0, omit_header=True)
        with (FOLDER / f"{area}.mo").open("wb") as file:
            mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    update()
