"""What XMLBIF and XDSL share: XML, read in steps and without entities."""

import re
from collections.abc import Callable
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, indent, tostring

from workbench.engine.message import Problem
from workbench.engine.work import Work

from .cpts import Passage
from .limits import LONGEST_ITEM, check_syntax, too_long
from .syntax import STEP, cut_short, unexpected

# The text is already decoded, and XMLBIF 0.2's `<?XML` is ill-formed.
PROLOG = re.compile(r"\s*<\?xml\b[^>]*>", re.IGNORECASE)
LONG_TAG = re.compile(f"<[^<>]{{{LONGEST_ITEM}}}")
LONGEST_NAMESPACE = 200
LINE = "#line"


class _Builder(TreeBuilder):
    """Drops namespaces and letter case from the tags, and gives each element its line."""

    line: Callable[[], int]
    depth = parts = 0

    def start(self, tag: str, attrs: dict[str, str], /) -> Element:
        self.depth += 1
        self.parts += 1 + len(attrs)
        check_syntax(self.depth, self.parts, self.line())
        plain = {_plain(key): value for key, value in attrs.items()}
        return super().start(_plain(tag), plain | {LINE: str(self.line())})

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(_plain(tag))

    def start_ns(self, prefix: str, uri: str, /) -> None:
        # The parser copies the namespace into every tag's name.
        if len(uri) > LONGEST_NAMESPACE:
            raise too_long(self.line(), LONGEST_NAMESPACE)


def _plain(name: str) -> str:
    return name.rpartition("}")[2].lower()


def parse_xml(text: str) -> Work[Element]:
    from defusedxml import DefusedXmlException
    from defusedxml.ElementTree import XMLParser

    if prolog := PROLOG.match(text):
        text = "\n" * prolog[0].count("\n") + text[prolog.end() :]
    if tag := LONG_TAG.search(text):
        raise too_long(text.count("\n", 0, tag.start()) + 1, LONGEST_ITEM)
    builder = _Builder()
    parser = XMLParser(target=builder)
    expat = parser.parser
    # A DTD's default for an attribute would be copied into every element.
    expat.specified_attributes = True
    builder.line = lambda: expat.CurrentLineNumber
    try:
        for start in range(0, len(text), STEP):
            parser.feed(text[start : start + STEP])
            yield start / len(text)
    except DefusedXmlException:
        raise Problem(
            "Line {line:d}: the file defines XML entities, which are not read. "
            "Write their text in place.",
            line=builder.line(),
        ) from None
    except ParseError as error:
        raise _ill_formed(text, *error.position) from None
    try:
        return parser.close()
    except ParseError:
        raise cut_short(text) from None


def _ill_formed(text: str, line: int, column: int) -> Problem:
    found = text.split("\n", line)[line - 1][max(0, column - 20) : column + 20]
    return Problem(
        "Line {line:d}: the XML is not well-formed near “{found}”. "
        "Look for a tag left open, or a bare < or &.",
        line=line,
        found=found.strip(),
    )


def words(element: Element | None) -> str:
    return "" if element is None else "".join(element.itertext()).strip()


def passage(element: Element) -> Passage:
    return Passage("".join(element.itertext()), int(element.attrib[LINE]))


def only(parent: Element, tag: str) -> Element | None:
    """The child with this tag, if any. A second one is an error."""
    found = parent.findall(tag)
    if len(found) > 1:
        raise unexpected(f"<{tag}>", passage(found[1]).line)
    return found[0] if found else None


def add(parent: Element, tag: str, text: str | None = None, **attributes: str) -> Element:
    child = Element(tag, attributes)
    child.text = text
    parent.append(child)
    return child


def document(root: Element) -> str:
    indent(root, "\t")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'
