"""Formulas as Office Math (OMML), which Word and LibreOffice edit as equations of their own."""

import re
from collections.abc import Iterator
from html import escape
from itertools import groupby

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

_NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NUMBER = re.compile(r"\d+(\.\d+)?", re.ASCII)
_ACCENTS = {"\u0304": "\u0305", "\u0302": "\u0302"}
_FONT = '<w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/>'


def storable(words: str) -> str:
    """With a space for each character that XML cannot hold."""
    return _NOT_XML.sub(" ", words)


def omml(node: Node, answer: str = "") -> str:
    """An m:oMath element. The answer follows the formula, in bold."""
    last = _run(answer, words=True, bold=True) if answer else ""
    return f"<m:oMath>{_content(node)}{last}</m:oMath>"


def _content(node: Node) -> str:
    items = list(_flat(node))
    # LibreOffice takes a sign with nothing on one side for a mistake.
    if items and isinstance(items[0], Sign):
        items.insert(0, Text(" "))
    if items and isinstance(items[-1], Sign):
        items.append(Text(" "))
    return "".join(
        _run("".join(item.text for item in run if isinstance(item, Text)), words=True)
        if words
        else "".join(map(_element, run))
        for words, run in groupby(items, _is_words)
    )


def _flat(node: Node) -> Iterator[Node]:
    if isinstance(node, Row):
        for item in node.items:
            yield from _flat(item)
    elif isinstance(node, Operand):
        yield from _flat(node.inner)
    else:
        yield node


def _is_words(node: Node) -> bool:
    """Names stay upright text, in which no character is an operator."""
    return isinstance(node, Text) and not node.italic and not _NUMBER.fullmatch(node.text)


def _element(node: Node) -> str:
    match node:
        case Text(words, True) if words[1:] in _ACCENTS:
            mark = f'<m:accPr><m:chr m:val="{_ACCENTS[words[1]]}"/></m:accPr>'
            return f"<m:acc>{mark}<m:e>{_run(words[0])}</m:e></m:acc>"
        case Text(words) | Sign(words):
            return _run(words)
        case Fraction(above, below):
            return _holding("f", num=above, den=below)
        case Script(base, below, above):
            tag = "s" + "Sub" * bool(below) + "Sup" * bool(above)
            return _holding(tag, e=base, sub=below, sup=above) if below or above else _content(base)
        case Root(inner):
            square = '<m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/>'
            return f"<m:rad>{square}<m:e>{_content(inner)}</m:e></m:rad>"
        case Fenced(inner):
            return _holding("d", e=inner)
        case Row() | Operand():
            return _content(node)


def _holding(tag: str, **parts: Node | None) -> str:
    inner = "".join(f"<m:{key}>{_content(part)}</m:{key}>" for key, part in parts.items() if part)
    return f"<m:{tag}>{inner}</m:{tag}>"


def _run(content: str, words: bool = False, bold: bool = False) -> str:
    # LibreOffice puts words between straight quotes, and escapes nothing within them.
    content = content.replace('"', "”") + " " * content.endswith("\\")
    style = "<m:rPr><m:nor/></m:rPr>" * words + f"<w:rPr>{_FONT}{'<w:b/>' * bold}</w:rPr>"
    return f'<m:r>{style}<m:t xml:space="preserve">{escape(storable(content))}</m:t></m:r>'
