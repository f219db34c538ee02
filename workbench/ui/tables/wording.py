"""What is said of a cell, a column, a table and the way it was read."""

from collections.abc import Sequence
from weakref import WeakKeyDictionary

from workbench.engine.message import Message, Words, lines, sentences, some
from workbench.engine.tables.kinds import stray_rows
from workbench.engine.tables.summary import Summary, summarise
from workbench.engine.tables.table import Column, Kind, Table
from workbench.formats.tables.options import EITHER_COMMA, NO_QUOTES, SPACES, WIDE_SPACES
from workbench.formats.tables.reader import Reading
from workbench.formats.text import ENCODINGS
from workbench.results.result import Level

KINDS: dict[Kind, Message] = {
    "categorical": Message("Categorical"),
    "numeric": Message("Numeric"),
    "identifier": Message("Identifier"),
}
SEPARATORS = {
    ",": Message("commas"),
    ";": Message("semicolons"),
    "\t": Message("tabs"),
    SPACES: Message("spaces"),
    WIDE_SPACES: Message("two or more spaces"),
    "，": Message("full-width commas"),
    EITHER_COMMA: Message("either comma"),
    "；": Message("full-width semicolons"),
    "|": Message("vertical bars"),
}
QUOTES = {'"': Message('double "'), "'": Message("single '"), NO_QUOTES: Message("no quotes")}
_NOTES_SHOWN = 3
_summaries: WeakKeyDictionary[Column, Summary] = WeakKeyDictionary()


def summary_of(column: Column) -> Summary:
    if column not in _summaries:
        _summaries[column] = summarise(column)
    return _summaries[column]


def missing_share(column: Column) -> str:
    """Never 0% or 100% unless it is exactly so."""
    share = summary_of(column).missing / max(len(column), 1)
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def about_size(table: Table) -> Message:
    return Message(
        "{rows:# row|# rows}, {columns:# column|# columns}",
        rows=len(table),
        columns=len(table.columns),
    )


def about_kind(column: Column) -> Words:
    kind = KINDS[column.kind] if column.usable else Message("Set aside")
    return Message("{kind}: {reason}.", kind=kind, reason=column.reason) if column.reason else kind


def about_column(column: Column) -> Words:
    summary = summary_of(column)
    parts: list[Words] = [column.name, about_kind(column)]
    if summary.span:
        parts.append(Message("From {low} to {high}", low=summary.span[0], high=summary.span[1]))
    for label, count in zip(summary.labels, summary.counts, strict=False):
        parts.append(Message("{label}: {n:# row|# rows}", label=label[:60], n=count))
    if summary.labels and (more := column.categories.size - len(summary.labels)):
        parts.append(Message("and {n} rarer", n=more))
    parts.append(Message("Missing: {n} ({share})", n=summary.missing, share=missing_share(column)))
    return lines(*parts)


def about_cell(column: Column, row: int) -> Words:
    text = column.text(row)
    if text is None:
        return Message("Missing")
    if not column.known[row]:
        return Message("“{text}” is no number, so it counts as missing.", text=text)
    return text[:1000] if len(text) > 12 else ""


def about_assumptions(reading: Reading) -> list[Words]:
    assumed = reading.assumed
    parts: list[Words] = []
    if assumed.encoding:
        parts.append(ENCODINGS.get(assumed.encoding, assumed.encoding))
    if assumed.sheet is not None:
        parts.append(Message("sheet “{name}”", name=assumed.sheet))
    if assumed.separator and len(reading.table.columns) > 1:
        separator = SEPARATORS.get(assumed.separator, assumed.separator)
        parts.append(Message("separated by {what}", what=separator))
    if assumed.decimal == ",":
        parts.append(Message("decimal commas"))
    if assumed.header:
        parts.append(Message("names on line {line}", line=assumed.header))
    return parts


def remarks_on(reading: Reading, as_words: Sequence[str] = ()) -> list[Words]:
    """The reader's notes, with the columns that are set aside gathered into one."""
    table = reading.table
    notes: list[Words] = [note for note in table.notes if "reason" not in dict(note.arguments)]
    notes += [Message("“{name}” is read as words.", name=name) for name in as_words]
    if aside := [c.name for c in table.columns if not c.usable and c.name not in as_words]:
        notes.append(Message("Set aside: {names}.", names=some(aside)))
    return notes


def about_reading(
    name: Words, reading: Reading, target: str | None, as_words: Sequence[str]
) -> tuple[Words, Level]:
    """The line that says what was assumed. `target` is the class, where one is wanted."""
    table, notes = reading.table, remarks_on(reading, as_words)
    first = Message(
        "{name}: {size}; {assumed}.",
        name=name,
        size=about_size(table),
        assumed=about_assumptions(reading),
    )
    if len(notes) > _NOTES_SHOWN + 1:
        notes[_NOTES_SHOWN:] = [Message("And {n} more notes.", n=len(notes) - _NOTES_SHOWN)]
    strays = any(len(stray_rows(c)) for c in table.columns if c.kind == "numeric")
    chosen = Message("The class is “{name}”.", name=target) if target else ""
    return sentences(first, chosen, *notes), "warning" if reading.doubts or strays else "info"


def line_of(message: Message | None) -> int:
    """The line of the file that a message is about, or 0."""
    line = dict(message.arguments).get("line") if message else None
    return line if isinstance(line, int) else 0


def ragged_by_one(message: Message | None) -> bool:
    """Whether it refuses a row for having one cell more than there are names."""
    arguments = dict(message.arguments) if message else {}
    return isinstance(width := arguments.get("width"), int) and arguments.get("n") == width + 1
