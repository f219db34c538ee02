"""A handout as one HTML file, with MathML and embedded figures. It loads nothing."""

import re
from base64 import b64encode
from collections.abc import Sequence
from html import escape

from workbench.assets import asset
from workbench.language import current_language
from workbench.results.notation import (
    Fenced,
    Fraction,
    Node,
    Operand,
    Root,
    Row,
    Script,
    Sign,
    Text,
)

from .blocks import (
    Block,
    Bullets,
    Encodable,
    Equation,
    Grid,
    Heading,
    Illustration,
    Item,
    PageBreak,
    Paragraph,
    Room,
    title,
)
from .line_breaks import pieces

_ACCENTS = {"\u0304": "¯", "\u0302": "^"}
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def page(blocks: Sequence[Block]) -> str:
    lines = [
        "<!DOCTYPE html>",
        f'<html lang="{"zh-Hans" if current_language() == "zh" else "en"}">',
        '<head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(title(blocks))}</title>",
        f"<style>\n{asset('resources', 'handout.css').read_text('utf-8')}</style></head><body>",
    ]
    return "\n".join([*lines, *map(_element, blocks), "</body></html>\n"])


def data_address(picture: Encodable) -> str:
    return "data:image/png;base64," + b64encode(picture.encoded(".png")).decode()


def mathml(node: Node) -> str:
    match node:
        case Text(words, True) if words[1:] in _ACCENTS:
            return f'<mover accent="true"><mi>{words[0]}</mi><mo>{_ACCENTS[words[1]]}</mo></mover>'
        case Text(words, True):
            return f"<mi>{words}</mi>"
        case Text(words):
            tag = "mn" if re.fullmatch(r"[\d.,]+", words) else "mtext"
            # MathML trims the ordinary spaces at a token's ends.
            return f"<{tag}>{re.sub('^ | $', '&#160;', escape(words))}</{tag}>"
        case Sign(sign):
            return f'<mo form="infix" stretchy="false">{escape(sign)}</mo>'
        case Row(items):
            return f"<mrow>{''.join(map(mathml, items))}</mrow>"
        case Fraction(above, below):
            return f"<mfrac>{mathml(above)}{mathml(below)}</mfrac>"
        case Script(base, below, above):
            tag = "m" + "sub" * bool(below) + "sup" * bool(above)
            return f"<{tag}>{''.join(mathml(n) for n in (base, below, above) if n)}</{tag}>"
        case Root(inner):
            return f"<msqrt>{mathml(inner)}</msqrt>"
        case Fenced(inner):
            return f"<mrow><mo>(</mo>{mathml(inner)}<mo>)</mo></mrow>"
        case Operand(_, inner):
            return mathml(inner)


def _element(block: Block) -> str:
    match block:
        case Heading(words, level):
            return f"<h{level}>{escape(words)}</h{level}>"
        case Paragraph(words, strong):
            return ('<p class="result">' if strong else "<p>") + escape(words) + "</p>"
        case Bullets(items):
            return f"<ul>{''.join(f'<li>{escape(item)}</li>' for item in items)}</ul>"
        case Equation(node, answer):
            last = f" <strong>{escape(answer)}</strong>" if answer else ""
            return f'<div class="working">{_formula(node)}{last}</div>'
        case Item(mark, words, node):
            body = escape(words) + (" " + _formula(node) if node else "")
            return f'<p class="item"><strong>{escape(mark)}</strong> <span>{body}</span></p>'
        case Room(lines):
            return f'<div style="height: {1.5 * lines:g}em"></div>'
        case PageBreak():
            return '<hr class="page">'
        case Grid(header, rows, right):
            body = "\n".join(_line("td", cells, right) for cells in rows)
            table = f"<table><thead>{_line('th', header, right)}</thead>\n{body}</table>"
            return f'<div class="wide">{table}</div>'
        case Illustration(picture):
            attributes = f'alt="{escape(picture.name)}" width="{picture.size[0]}"'
            return f'<figure><img {attributes} src="{data_address(picture)}"></figure>'


def _formula(node: Node) -> str:
    """Browsers break lines between formulas, but not within one."""
    return "<wbr>".join(f'<math displaystyle="true">{mathml(part)}</math>' for part in pieces(node))


def _line(tag: str, cells: Sequence[str], right: Sequence[bool]) -> str:
    starts = (f'<{tag} class="number">' if each else f"<{tag}>" for each in right)
    inner = "".join(f"{a}{escape(cell)}</{tag}>" for a, cell in zip(starts, cells, strict=True))
    return f"<tr>{inner}</tr>"
