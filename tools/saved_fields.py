"""Lists every saved field with its type and default: `python -m tools.saved_fields`.

A test holds the list against tests/workspace/files/saved-fields.txt, which this command rewrites.
The fields go by their paths in the file, so that the names of classes are no part of it.
"""

from collections.abc import Iterator
from pathlib import Path

import msgspec
from msgspec import inspect

from workbench.workspace.saving.file import Index
from workbench.workspace.saving.migrations import FORMAT
from workbench.workspace.saving.tables import ColumnHeading

SNAPSHOT = Path(__file__).parent.parent / "tests" / "workspace" / "files" / "saved-fields.txt"


def listing() -> str:
    seen: dict[type, str] = {}
    roots = {"workspace.json": Index, "column.json": ColumnHeading}
    lines = [
        line for n, kind in roots.items() for line in _fields(inspect.type_info(kind), n, seen)
    ]
    return "\n".join([f"format {FORMAT}", *lines, ""])


def _fields(kind: inspect.Type, path: str, seen: dict[type, str]) -> Iterator[str]:
    if not isinstance(kind, inspect.DataclassType):
        for inner in _within(kind):
            yield from _fields(inner, path, seen)
    elif seen.setdefault(kind.cls, path) != path:
        yield f"{path} is like {seen[kind.cls]}"
    else:
        for field in kind.fields:
            made = field.default_factory is not msgspec.NODEFAULT
            default = field.default_factory() if made else field.default
            written = "" if field.required else f" = {msgspec.json.encode(default).decode()}"
            # An object's default is listed field by field, unless it departs from those.
            if isinstance(field.type, inspect.DataclassType) and not field.required:
                written = " = {}" if default == field.type.cls() else written
            yield f"{path}/{field.name}: {_type(field.type)}{written}"
            yield from _fields(field.type, f"{path}/{field.name}", seen)


def _within(kind: inspect.Type) -> list[inspect.Type]:
    one = [getattr(kind, name) for name in ("item_type", "value_type") if hasattr(kind, name)]
    return [*one, *getattr(kind, "item_types", ()), *getattr(kind, "types", ())]


def _type(kind: inspect.Type) -> str:
    if isinstance(kind, inspect.LiteralType):
        return " | ".join(sorted(map(repr, kind.values)))
    if isinstance(kind, inspect.UnionType):
        return " | ".join(sorted(map(_type, kind.types)))
    name = type(kind).__name__.removesuffix("Type").lower()
    name = {"dataclass": "object", "vartuple": "list"}.get(name, name)
    bounds = [f"{b} {v}" for b in ("ge", "le") if (v := getattr(kind, b, None)) is not None]
    inner = ", ".join([*map(_type, _within(kind)), *bounds])
    return f"{name}[{inner}]" if inner else name


if __name__ == "__main__":
    SNAPSHOT.write_text(listing(), "utf-8")
