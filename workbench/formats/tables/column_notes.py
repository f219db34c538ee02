"""Notes on cells that the user may want to mend."""

import numpy as np

from workbench.engine.message import Message
from workbench.engine.tables.kinds import DECLARED, stray_rows
from workbench.engine.tables.table import Categories, Column

from .raw_table import RawColumn, RawTable, Remarks, excerpt

_CODES = {-int(d * n + last) for n in range(4) for last in "789" for d in ("9", last)}
"""What surveys write for "refused", "unsure" and "not asked": -9, -98, -777 and the like."""


def remark_on_spellings(column: Column, raw: RawColumn, remarks: Remarks) -> None:
    if not isinstance(raw.cells, Categories):
        return
    cells = column.categories
    became = np.full(raw.cells.size, cells.size)
    if raw.cells.size > cells.size:
        became[raw.cells.codes] = cells.codes
    spellings: dict[int, list[str]] = {}
    for label, code in zip(raw.cells.labels, became.tolist(), strict=True):
        spellings.setdefault(code, []).append(f"“{label}”")
    merged = [texts for code, texts in spellings.items() if len(texts) > 1 and code < cells.size]
    if merged:
        remarks.notes.append(
            Message(
                "In “{name}”, spellings such as {labels} are one category.",
                name=column.name,
                labels=merged[0][:4],
            )
        )
    for label in cells.labels:
        if label[-1:] in (".", "。") and label[:-1] in cells.index:
            remarks.notes.append(
                Message(
                    "In “{name}”, “{one}” and “{other}” are two categories. "
                    "Edit the cells if they should be one.",
                    name=column.name,
                    one=label[:-1],
                    other=label,
                )
            )
            break


def remark_on_strays(column: Column, draft: RawTable, remarks: Remarks) -> None:
    if column.kind == "identifier" or not isinstance(cells := column.cells, Categories):
        return
    words = int(cells.counts[np.isnan(cells.values)].sum()) if any(cells.values > -np.inf) else None
    lone = words == 1 and len(column) > 5
    if (column.kind != "numeric" and not lone) or not len(rows := stray_rows(column)):
        return
    where = {
        "name": column.name,
        "text": excerpt([column.text(rows[0]) or ""]),
        "row": int(rows[0]) + 1,
        "line": int(draft.lines[rows[0]]),
    }
    if column.kind != "numeric":
        note = Message(
            "“{name}” holds numbers but for “{text}” in row {row} (line {line}), "
            "which counts as a category of its own.",
            **where,
        )
    else:
        note = Message(
            "“{name}” is numeric, but “{text}” in row {row} (line {line}) is no number. "
            "{n:It counts|All # such cells count} as missing.",
            n=len(rows),
            **where,
        )
    remarks.notes.insert(0, note)


def remark_on_codes(column: Column, remarks: Remarks) -> None:
    """-99 among numbers that are never negative is likely a gap, but only the user can know."""
    if column.kind == "identifier" or column.reason == DECLARED:
        return
    values = column.cells.values if isinstance(column.cells, Categories) else column.cells
    low = np.fmin.reduce(values, initial=0)
    if low not in _CODES or low > -9 or not np.any(values > 0):
        return
    if _CODES.issuperset(marks := np.unique(values[values < 0]).tolist()):
        remarks.notes.append(
            Message(
                "“{name}” has no negative number but {marks}. "
                "If that stands for a gap, add it to the missing marks.",
                marks=[str(int(mark)) for mark in marks],
                name=column.name,
            )
        )
