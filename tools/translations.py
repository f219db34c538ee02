"""Keeps the Chinese catalogues in step with the source: `python -m tools.translations [AREA]`.

It adds each new message with an empty translation, drops the unused ones, and compiles the .mo.
"""

import ast
import sys
from fnmatch import fnmatch
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "resources" / "translations" / "zh"
AREAS = {
    "estimation": ["*/estimation*"],
    "classifier": ["*/classifier*", "engine/binning*"],
    "em": ["*/em/*", "*/em.py", "*/em_*"],
    "network_files": ["formats/network*"],
    "network_engine": [
        "engine/network*",
        "ui/network/independence*",
        "ui/network/search*",
        "ui/network/steps*",
        "workspace/network_study*",
    ],
    "network": ["*/network*"],
    "tables": ["formats/t*", "ui/tables/*", "engine/table*", "engine/frames*", "engine/kinds*"],
    "classroom": [
        "ui/classroom/*",
        "report/*",
        "workspace/saving*",
        "workspace/lesson*",
        "ui/window*",
        "ui/menus*",
        "ui/top_bar*",
        "ui/app*",
        "ui/files*",
        "ui/store*",
    ],
    "common": ["*"],
}


def area_of(path: Path) -> str:
    name = path.relative_to(ROOT / "workbench").as_posix()
    return next(a for a, patterns in AREAS.items() if any(fnmatch(name, p) for p in patterns))


def templates_in_source(area: str) -> list[str]:
    """The first argument of every `Message(...)` and `Problem(...)`, in the source's order."""
    found: dict[str, None] = {}
    for path in sorted((ROOT / "workbench").rglob("*.py")):
        if area_of(path) != area:
            continue
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            match call:
                case ast.Call(ast.Name("Message" | "Problem"), [ast.Constant(str(template)), *_]):
                    found[template] = None
    return list(found)


def translations(area: str) -> dict[str, str]:
    if not (path := FOLDER / f"{area}.po").exists():
        return {}
    with path.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in pofile.read_po(file) if entry.id}


def update(area: str) -> None:
    known = {k: v for other in [*AREAS, area] for k, v in translations(other).items() if v}
    catalogue = Catalog(locale="zh_CN", project="Bayes Workbench", fuzzy=False)
    for template in templates_in_source(area):
        catalogue.add(template, known.get(template, "")).flags.clear()
        if template not in known:
            print(f"{area}: untranslated: {template}")
    with (FOLDER / f"{area}.po").open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        pofile.write_po(file, catalogue, width=0, omit_header=True)
    with (FOLDER / f"{area}.mo").open("wb") as file:
        mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    for name in sys.argv[1:] or AREAS:
        update(name)
