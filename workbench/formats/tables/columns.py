"""The last step, from a draft's text to a Table: names, missing cells, numbers, labels, kinds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.message import Message, Problem, some
from workbench.engine.tables.figures import PLAIN, plain, split_sign
from workbench.engine.tables.kinds import (
    CHOSEN,
    DECLARED,
    judged,
    with_class,
    with_row_names,
    without_sign,
)
from workbench.engine.tables.labels import in_numeric_order, merge_spellings, relabel, reorder
from workbench.engine.tables.table import Categories, Column, Kind, Table
from workbench.engine.work import Work, portion

from .column_notes import remark_on_codes, remark_on_spellings, remark_on_strays
from .decimals import LISTS, decimal_marks
from .missing import placeholders
from .options import MISSING, Options
from .raw_table import RawColumn, RawTable, Remarks
from .writer import unescape

_INVISIBLE = "\0\x1a\ufeff\u200b"
_BLOCK = 20_000


def build_table(draft: RawTable, options: Options, remarks: Remarks) -> Work[tuple[Table, str]]:
    """The table and its decimal mark."""
    names = _names([column.name for column in draft.columns], bool(options.header), remarks)
    chosen = dict(options.kinds)
    if unknown := [name for name in chosen if name not in names]:
        raise Problem("The table has no column named “{name}”.", name=unknown[0])
    named = [replace(raw, name=name) for name, raw in zip(names, draft.columns, strict=True)]
    cleaned = yield from portion(_without_missing(named, options, remarks), 0, 0.3)
    marks = decimal_marks(replace(draft, columns=cleaned), options, remarks)
    columns = []
    for i, (raw, mark) in enumerate(zip(cleaned, marks, strict=True)):
        sign, done = "", 0.3 + 0.7 * i / len(names)
        if isinstance(raw.cells, Categories) and mark and mark != LISTS:
            work = _as_numbers(raw.cells, mark, chosen.get(raw.name) or raw.declared.kind)
            cells, sign = yield from portion(work, done, done)
            raw = replace(raw, cells=cells)
        yield done
        column = _with_kind(raw, i == 0, options)
        if sign:
            remarks.notes.append(
                Message(
                    "“{name}” is read as numbers, without its {sign}.", name=raw.name, sign=sign
                )
            )
            column = replace(column, reason=without_sign(sign))
        if mark == LISTS and column.kind == "numeric":
            column = replace(column, kind="categorical", reason=Message("it lists choices"))
        if raw.name in chosen:
            column = replace(column, kind=chosen[raw.name], reason=CHOSEN)
        if column.kind == "categorical" and options.merge:
            remark_on_spellings(column, named[i], remarks)
        if mark != LISTS:
            remark_on_strays(column, draft, remarks)
        remark_on_codes(column, remarks)
        columns.append(column)
        yield 0.3 + 0.7 * (i + 1) / len(names)
    flagged = [raw.name for raw in named if raw.declared.is_class]
    final = with_row_names(columns) if options.header else tuple(columns)
    final = final if flagged else with_class(final)
    remarks.notes += [
        Message("“{name}” is set aside: {reason}.", name=column.name, reason=column.reason)
        for column in final
        if not column.usable
    ]
    table = Table(final, (*remarks.doubts, *remarks.notes), next(iter(flagged), None))
    return table, "," if "," in marks else "."


def clean(text: str) -> str:
    if text.isascii() and text.isalnum():
        return text
    text = unescape(text).strip().strip(_INVISIBLE).strip()
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def typed(text: str, column: Column) -> str | None:
    """What is typed or pasted into a column, as the reader would take it. None is missing."""
    text = clean(text)
    if isinstance(column.cells, Categories) and text in column.cells.index:
        return text
    if not text or text in MISSING:
        return None
    figures, sign = split_sign(text)
    listing = isinstance(column.cells, Categories) and "," in "".join(column.cells.labels[:50])
    if sign or (column.kind != "numeric" and (listing or not text[-1].isdigit())):
        return text
    return plain(figures, ".") or plain(figures, ",") or text


def _names(spelled: Sequence[str], has_header: bool, remarks: Remarks) -> list[str]:
    wanted = [" ".join(clean(name).split()) for name in spelled]
    taken, names, changed = set(wanted), dict[str, None](), []
    for i, name in enumerate(wanted, 1):
        if not name or name in names:
            base, copy = name or f"#{i}", 1
            name = base
            while name in taken:
                copy += 1
                name = f"{base} ({copy})"
            taken.add(name)
            changed.append(name)
        names[name] = None
    if changed and has_header:
        remarks.notes.append(
            Message(
                "Columns with no name or a repeated one are called {names}.", names=changed[:10]
            )
        )
    return list(names)


def _without_missing(
    columns: Sequence[RawColumn], options: Options, remarks: Remarks
) -> Work[tuple[RawColumn, ...]]:
    names, found = [column.name for column in columns], []
    usual, guessed, kept, holders = dict[str, None](), dict[str, None](), dict[str, str](), []
    for done, column in enumerate(columns):
        if isinstance(cells := column.cells, Categories):
            declared = column.declared.labels
            usual |= {m: None for m in options.missing if m in cells.labels[:1000] and not declared}
            share = done / len(columns)
            cells = yield from portion(_cleaned(cells, declared, options), share, share)
            if options.guess_missing and not declared:
                gaps, meant = placeholders(cells, names)
                if gaps:
                    cells = relabel(cells, [None if x in gaps else x for x in cells.labels])
                    guessed |= {f"“{gap.strip()}”": None for gap in gaps}
                    holders.append(column.name)
                if meant:
                    kept[column.name] = meant[0]
        found.append(replace(column, cells=cells))
    if guessed:
        remarks.notes.append(
            Message(
                "Read as missing in {names}: {marks}.", names=some(holders), marks=some([*guessed])
            )
        )
    if kept:
        remarks.notes.append(
            Message(
                "“{mark}” is kept as a category in {names}. "
                "If it stands for a gap, add it to the missing marks.",
                mark=next(iter(kept.values())),
                names=some([*kept]),
            )
        )
    if usual:
        remarks.notes.append(Message("Read as missing: {marks}.", marks=list(usual)))
    return tuple(found)


def _cleaned(cells: Categories, declared: tuple[str, ...], options: Options) -> Work[Categories]:
    missing = {"", *options.missing} - set(declared)
    labels: list[str | None] = []
    for start in range(0, cells.size, _BLOCK):
        for label in cells.labels[start : start + _BLOCK]:
            text = clean(label)
            labels.append(None if text in missing else text if options.merge else unescape(label))
        yield None
    return relabel(cells, labels)


def _as_numbers(cells: Categories, mark: str, told: Kind | None) -> Work[tuple[Categories, str]]:
    """With its numbers spelled plainly, unless they prove to be few; and the sign they lose."""
    labels: list[str] = []
    signs: dict[str, None] = {}
    for i, label in enumerate(cells.labels):
        if i % _BLOCK == 0:
            yield None
        if mark != "." or not PLAIN.fullmatch(label):
            figures, sign = split_sign(label)
            if number := plain(figures, mark):
                label = number
                signs[sign] = None
        labels.append(label)
    # (1), (2), (3) number a list, and are no debts.
    if not signs or all(label[0] == "(" and label[1:-1].isdecimal() for label in cells.labels):
        return cells, ""
    numbers = relabel(cells, labels)
    numeric = told == "numeric" or judged("", numbers).kind == "numeric"
    if used := [sign for sign in signs if sign]:
        # A few percentages are labels, and mixed currencies are not one scale.
        one_scale = len(used) == 1 and not ("%" in used and np.any(_bare(cells)))
        return (numbers, used[0]) if numeric and one_scale else (cells, "")
    return numbers if numeric or not np.isnan(numbers.values).any() else cells, ""


def _bare(cells: Categories) -> np.ndarray:
    """Numbers without the per cent sign may be fractions of 1, but for zero."""
    return np.nan_to_num(cells.values) != 0


def _with_kind(raw: RawColumn, first: bool, options: Options) -> Column:
    cells, declared = raw.cells, raw.declared
    column = judged(raw.name, cells, first=first)
    kind = "categorical" if declared.is_class else declared.kind
    if isinstance(cells, Categories) and not declared.labels:
        # Identifiers keep their spelling, but "Red, red, RED" are no identifiers.
        if options.merge and (column.kind != "identifier" or cells.size <= 1000):
            merged = merge_spellings(cells)
            if merged is not cells:
                other = judged(raw.name, merged, first=first)
                column = column if other.kind == "identifier" else other
        if (kind or column.kind) != "identifier":
            cells = in_numeric_order(column.categories)
            if (kind or column.kind) == "categorical" and not np.any(cells.values % 1):
                cells = relabel(cells, [re.sub(r"(?<=\d)\.0*$", "", x) for x in cells.labels])
    elif isinstance(cells, Categories):
        cells = reorder(cells, declared.labels)
    column = replace(column, cells=cells)
    if kind and (usable := replace(column, kind=kind, reason=DECLARED)).usable:
        return usable
    return replace(column, kind=kind, reason=DECLARED) if kind == "identifier" else column
