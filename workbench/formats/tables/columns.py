"""From a draft's text to a Table: names, missing cells, numbers, labels and kinds."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from workbench.engine.message import Message, Problem
from workbench.engine.tables.kinds import CHOSEN, DECLARED, judged, with_class
from workbench.engine.tables.labels import in_numeric_order, merge_spellings, relabel, reorder
from workbench.engine.tables.table import Categories, Column, Table
from workbench.engine.work import Work, portion

from .column_notes import remark_on_spellings, remark_on_strays
from .numbers import PLAIN, decimal_shown, is_number, plain, split_sign, two_readings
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
    samples = [_numeric_sample(column, options) for column in draft.columns]
    marks = _decimal_marks(draft, names, samples, options, remarks)
    columns, missing = [], dict[str, None]()
    for i, (name, raw) in enumerate(zip(names, draft.columns, strict=True)):
        cells, done = raw.cells, i / len(names)
        if isinstance(cells, Categories):
            if not raw.declared.labels:
                missing |= {m: None for m in options.missing if m in cells.labels[:1000]}
            cells = yield from portion(_cleaned(cells, raw.declared.labels, options), done, done)
            if samples[i]:
                cells = yield from portion(_as_numbers(name, cells, marks[i], remarks), done, done)
        yield done
        column = _with_kind(replace(raw, name=name, cells=cells), i == 0, options)
        if name in chosen:
            column = replace(column, kind=chosen[name], reason=CHOSEN)
        if column.kind == "categorical" and options.merge:
            remark_on_spellings(column, raw, remarks)
        remark_on_strays(column, draft, remarks)
        columns.append(column)
        yield (i + 1) / len(names)
    if missing:
        remarks.notes.append(Message("Read as missing: {marks}.", marks=list(missing)))
    flagged = [n for n, raw in zip(names, draft.columns, strict=True) if raw.declared.is_class]
    final = tuple(columns) if flagged else with_class(columns)
    remarks.notes += [
        Message("“{name}” is set aside: {reason}.", name=column.name, reason=column.reason)
        for column in final
        if not column.usable
    ]
    table = Table(final, (*remarks.doubts, *remarks.notes), next(iter(flagged), None))
    return table, "," if any(m == "," and s for m, s in zip(marks, samples, strict=True)) else "."


def clean(text: str) -> str:
    if text.isascii() and text.isalnum():
        return text
    text = unescape(text.strip().strip(_INVISIBLE).strip())
    return text if text.isascii() else unicodedata.normalize("NFC", text)


def typed(text: str, column: Column) -> str | None:
    """What is typed or pasted into a column, as the reader would take it. None is missing."""
    text = clean(text)
    if isinstance(column.cells, Categories) and text in column.cells.index:
        return text
    if not text or text in MISSING:
        return None
    figures, sign = split_sign(text)
    if sign or (column.kind != "numeric" and not text[-1].isdigit()):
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


def _numeric_sample(column: RawColumn, options: Options) -> list[str]:
    """Some of its labels if they are mostly numbers, and otherwise none."""
    if not isinstance(column.cells, Categories) or column.declared.labels:
        return []
    labels = column.cells.labels
    texts = [clean(label) for label in labels[:: len(labels) // 300 + 1]]
    known = [text for text in texts if text and text not in options.missing]
    numbers = [text for text in known if is_number(text)]
    return numbers if 2 * len(numbers) >= len(known) else []


def _decimal_marks(
    draft: RawTable, names: list[str], samples: list[list[str]], options: Options, remarks: Remarks
) -> list[str]:
    """A column's own numbers decide, then the other columns', and then the separator."""
    if options.decimal:
        return [options.decimal] * len(samples)
    shown = [decimal_shown(sample) for sample in samples]
    agreed = set(shown) - {None}
    marks = []
    for name, raw, sample, mark in zip(names, draft.columns, samples, shown, strict=True):
        if mark is None and (text := two_readings(sample)):
            # A sheet's own numbers have points, whatever its text cells have.
            if "." in text and (options.sheet is not None or "," not in agreed):
                mark, sure = ".", options.separator != ";" or "." in agreed
            elif len(agreed) == 1 and options.sheet is None:
                mark, sure = min(map(str, agreed)), True
            else:
                mark, sure = "," if options.separator == ";" else ".", False
            if not sure and isinstance(cells := raw.cells, Categories):
                code = [clean(label) for label in cells.labels].index(text)
                remarks.doubts.append(
                    Message(
                        "“{text}” in “{name}”, line {line}, can be read in two ways, and is taken "
                        "as {number}. Check the decimal mark.",
                        text=text,
                        name=name,
                        line=int(draft.lines[np.argmax(cells.codes == code)]),
                        number=plain(split_sign(text)[0], mark),
                    )
                )
        marks.append(mark or ".")
    return marks


def _cleaned(cells: Categories, declared: tuple[str, ...], options: Options) -> Work[Categories]:
    missing = {"", *options.missing} - set(declared)
    labels: list[str | None] = []
    for start in range(0, cells.size, _BLOCK):
        for label in cells.labels[start : start + _BLOCK]:
            text = clean(label)
            labels.append(None if text in missing else text if options.merge else unescape(label))
        yield None
    return relabel(cells, labels)


def _as_numbers(name: str, cells: Categories, mark: str, remarks: Remarks) -> Work[Categories]:
    """With its numbers spelled plainly, unless they prove to be few."""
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
        return cells
    numbers = relabel(cells, labels)
    kind = judged("", numbers).kind
    if used := [sign for sign in signs if sign]:
        # A few percentages are labels, and mixed currencies are not one scale.
        if kind != "numeric" or len(used) > 1 or ("%" in used and np.any(_bare(cells))):
            return cells
        remarks.notes.append(
            Message("“{name}” is read as numbers, without its {sign}.", name=name, sign=used[0])
        )
    return numbers if kind == "numeric" or not np.isnan(numbers.values).any() else cells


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
