"""Reads a sheet or a key as its recipient would: as text and tables."""

from workbench.engine.work import finish
from workbench.report.blocks import Bullets, Equation, Grid, Heading, Item, PageBreak, Paragraph
from workbench.report.homework.digits import flat
from workbench.report.homework.paper import Homework, copies, key, sheet
from workbench.workspace.examples import find_example
from workbench.workspace.fields import replace_path
from workbench.workspace.table_store import TableStore

TABLES = TableStore()


def scene_of(example, **view):
    scene = find_example(example).scene(TABLES)
    for name, value in view.items():
        scene = replace_path(scene, f"view.{scene.view.tab}.{name}", value)
    return scene


def papers(*scenes, **settings):
    """The sheet and the key."""
    homework = Homework("Homework", scenes, **settings)
    made = finish(copies(homework, TABLES))
    return finish(sheet(homework, made, lambda graph: graph)), finish(key(homework, made))


def lines_of(block):
    match block:
        case Heading(words, _) | Paragraph(words, _):
            return [words]
        case Bullets(items):
            return list(items)
        case Item(mark, words, node):
            return [f"{mark} {words} {flat(node) if node else ''}".strip()]
        case Equation(node, answer):
            return [flat(node) + answer]
        case Grid(header, rows, _):
            return [" | ".join(cells) for cells in (header, *rows)]
    return []


def text_of(blocks):
    return "\n".join(line for block in blocks for line in lines_of(block))


def of_kind(blocks, kind):
    return [block for block in blocks if isinstance(block, kind)]


def parted(blocks):
    """At the page breaks."""
    parts = [[]]
    for block in blocks:
        parts.append([]) if isinstance(block, PageBreak) else parts[-1].append(block)
    return parts
