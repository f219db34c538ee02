"""What BIF, NET and DNE share: comments, quoted strings, and a parser that works in steps."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from workbench.engine.message import Problem
from workbench.engine.work import Work

from .limits import LONGEST_ITEM, MOST_PARTS, check_syntax, too_long

if TYPE_CHECKING:
    from lark import Lark

STRING = r'"(?:[^"\\]|\\[\s\S])*+"'
# After a colon, // belongs to an address in a property.
C_COMMENT = r"(?<!:)//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)"
STEP = 1 << 15
"""The characters read between two yields."""
NESTING = {"(": 1, "{": 1, ")": -1, "}": -1}
ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "|": "", '"': '"', "\\": "\\"}


def parse(text: str, grammar: str, comment: str) -> Work[Any]:
    """The text's lark tree."""
    from lark import UnexpectedCharacters, UnexpectedToken

    text = yield from _without_comments(text, comment)
    parser: Any = _parser(grammar).parse_interactive(text)
    depth = pause = 0
    try:
        for count, token in enumerate(parser.iter_parse()):
            depth += NESTING.get(token[:2], 0)
            check_syntax(depth, count, token.line)
            if len(token) > LONGEST_ITEM and token.type not in ("TABLE", "REST"):
                raise too_long(token.line, LONGEST_ITEM)
            if count % 2000 == 0 or token.start_pos > pause:
                pause = token.start_pos + STEP
                yield token.start_pos / len(text)
        return parser.feed_eof()
    except (UnexpectedCharacters, UnexpectedToken) as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise cut_short(text) from None
        start = error.pos_in_stream or 0
        raise unexpected(text[start : start + 30], error.line) from None


def unexpected(found: str, line: int) -> Problem:
    return Problem(
        "Line {line:d}: “{found}” is not expected here. "
        "Look for a missing bracket, quote or semicolon at or before it.",
        line=line,
        found=found[:30].partition("\n")[0].strip(),
    )


def cut_short(text: str) -> Problem:
    return Problem(
        "Line {line:d}: the file ends too soon. It may have been cut short.",
        line=text.rstrip().count("\n") + 1,
    )


def unquote(word: str) -> str:
    """A string's text, or a bare word as it is. A backslash can join a line to the next."""
    if len(word) < 2 or not word[0] == word[-1] == '"':
        return str(word)
    return re.sub(
        r"\\(?:\n[ \t]*|(.))", lambda m: ESCAPES.get(m[1], m[0]) if m[1] else "", word[1:-1]
    )


def quote(text: str) -> str:
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"') + '"'


@cache
def _parser(grammar: str) -> Lark:
    from lark import Lark

    return Lark(f"{grammar}\n%ignore /\\s+/", parser="lalr")


def _without_comments(text: str, comment: str) -> Work[str]:
    """Line numbers stay. With comments gone, a whole table is one token, which is far faster."""
    kept, start, count, pause = [], 0, 0, 0
    # A search holds the interpreter until it matches, so the text between is matched too.
    for match in re.finditer(rf'({STRING}?|({comment}))|[^"/%]{{1,{STEP}}}+|.', text):
        if match[2]:
            kept.append(text[start : match.start()] + ("\n" * match[2].count("\n") or " "))
            start = match.end()
        if (count := count + bool(match[1])) > MOST_PARTS:
            check_syntax(0, count, text.count("\n", 0, match.start()) + 1)
        if match.end() > pause:
            pause = match.end() + STEP
            yield 0
    return "".join(kept) + text[start:]
