"""A handout as one Markdown file: pipe tables, formulas between $$, and embedded figures."""

import re
from collections.abc import Sequence

from workbench.results.notation import Text

from .blocks import (
    Block,
    Bullets,
    Equation,
    Grid,
    Heading,
    Illustration,
    Item,
    PageBreak,
    Paragraph,
    Room,
)
from .html import data_address
from .tex import formula

_MARKUP = re.compile(r"[\\`*_\[\]|$~#^]|^[-+=]|(?<=\d)[.)](?= )")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\n": " ", "\r": " "})


def markdown(blocks: Sequence[Block]) -> str:
    figures: list[str] = []

    def written(block: Block) -> str:
        match block:
            case Heading(words, level):
                return f"{'#' * level} {_escaped(words)}"
            case Paragraph(words, strong):
                return f"**{_escaped(words)}**" if strong else _escaped(words)
            case Bullets(items):
                return "\n".join(f"- {_escaped(item)}" for item in items)
            case Equation(node, answer):
                last = rf" \boldsymbol{{{formula(Text(answer))}}}" if answer else ""
                return f"$$\n{formula(node).strip()}{last}\n$$"
            case Item(mark, words, node):
                maths = f"${formula(node).strip()}$" if node else ""
                return " ".join(filter(None, (mark and f"**{mark}**", _escaped(words), maths)))
            case Room(lines):
                return "\n\n".join(["&nbsp;"] * (1 + lines // 2))
            case PageBreak():
                return "---"
            case Grid(header, rows, right):
                head, *body = ([*map(_escaped, cells)] for cells in (header, *rows))
                rule = ["--:" if each else ":--" for each in right]
                return "\n".join(f"| {' | '.join(cells)} |" for cells in (head, rule, *body))
            case Illustration(picture):
                # The bytes go to the end, which keeps the text readable.
                label = f"[figure-{len(figures) + 1}]"
                figures.append(f"{label}: {data_address(picture)}")
                return f"![{_escaped(picture.name)}]{label}"

    return "\n\n".join([*map(written, blocks), *figures]) + "\n"


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words.strip()).translate(_ENTITIES)
