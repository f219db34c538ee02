"""Keeps the Chinese catalogue in step with the source: `python -m tools.translations`.

It adds each new message with an empty translation, drops the unused ones, and compiles the .mo.
"""

import ast
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).parent.parent
CATALOGUE = ROOT / "resources" / "translations" / "zh.po"


def templates_in_source() -> list[str]:
    """The first argument of every `Message(...)` and `Problem(...)`, in the source's order."""
    found: dict[str, None] = {}
    for path in sorted((ROOT / "workbench").rglob("*.py")):
        calls = [n for n in ast.walk(ast.parse(path.read_bytes())) if isinstance(n, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            match call:
                case ast.Call(ast.Name("Message" | "Problem"), [ast.Constant(str(template)), *_]):
                    found[template] = None
    return list(found)


def translations() -> dict[str, str]:
    with CATALOGUE.open("rb") as file:
        return {str(entry.id): str(entry.string) for entry in pofile.read_po(file) if entry.id}


def update() -> None:
    known = translations()
    catalogue = Catalog(locale="zh_CN", project="Bayes Workbench", fuzzy=False)
    for template in templates_in_source():
        catalogue.add(template, known.get(template, "")).flags.clear()
        if not known.get(template):
            print(f"untranslated: {template}")
    with CATALOGUE.open("wb") as file:
        file.write(b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n')
        pofile.write_po(file, catalogue, width=0, omit_header=True)
    with CATALOGUE.with_suffix(".mo").open("wb") as file:
        mofile.write_mo(file, catalogue)


if __name__ == "__main__":
    update()
