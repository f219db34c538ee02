"""The most that a network file may hold. Each is checked before the memory is taken."""

from workbench.engine.message import Problem

MOST_MEGABYTES = 32
MOST_BYTES = MOST_MEGABYTES << 20
MOST_NODES = 5000
MOST_STATES = 5000
MOST_PARENTS = 30
MOST_CELLS = 2_000_000
MOST_DEPTH = 64
MOST_PARTS = 500_000
"""Words, table rows and XML elements."""
LONGEST_NAME = 1000
LONGEST_ITEM = 500_000
"""The characters in a string, a list of names or an XML tag."""


def check_bytes(size: int) -> None:
    if size > MOST_BYTES:
        raise Problem(
            "A network file can hold at most {most} MB of text, and this one needs more.",
            most=MOST_MEGABYTES,
        )


def too_long(line: int, most: int) -> Problem:
    return Problem(
        "Line {line:d}: a name, list or tag is longer than {most} characters.", line=line, most=most
    )


def check_syntax(depth: int, parts: int, line: int) -> None:
    if depth > MOST_DEPTH:
        raise Problem(
            "Line {line:d}: the file is nested more than {most} levels deep.",
            line=line,
            most=MOST_DEPTH,
        )
    if parts > MOST_PARTS:
        raise Problem(
            "Line {line:d}: the file has more than {most} words, rows and elements.",
            line=line,
            most=MOST_PARTS,
        )
