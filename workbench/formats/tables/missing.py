"""Which cells are missing: the usual marks, and placeholders that could be labels too."""

import re
from collections.abc import Sequence

from workbench.engine.tables.kinds import is_prose
from workbench.engine.tables.table import Categories

from .options import PLACEHOLDERS

_PLUS = re.compile(r"[(（]?([+＋±]+|\+/?-|-/\+|1\+)[)）]?")
_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]{1,3}")
_STATA = frozenset(f".{letter}" for letter in "abcdefghijklmnopqrstuvwxyz")
WENJUANXING = ("提交答卷时间", "所用时间")
"""The columns that mark 问卷星's export. It writes -2 for no answer, and -3 for a skip."""


def placeholders(cells: Categories, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """Those among a column's labels that stand for gaps, and those that seem to be meant."""
    marks = PLACEHOLDERS | _STATA
    if WENJUANXING[0] in names and WENJUANXING[1] in names and "-1" not in cells.index:
        marks |= {"-2", "-3"}
    found = [label for label in cells.labels if len(label) < 9 and label.strip() in marks]
    if not found:
        return [], []
    others = [label.strip() for label in cells.labels[:1000] if label not in found]
    if 2 * cells.size > len(cells.codes) and is_prose(others):
        return [], []
    signs = [label for label in others if _PLUS.fullmatch(label)]
    # Among other punctuation they are tokens, and beside one label a dash is its opposite.
    if any(_PUNCTUATION.fullmatch(label) for label in others if label not in signs):
        return [], found
    opposites = [
        label for label in found if label.strip()[0] in "-－−–—~" and label[-1] not in "23"
    ]
    meant = opposites if signs else []
    if len(others) == 1 or (not others and len(found) > 1):
        meant = opposites or [label for label in found if not label.strip(" ./")]
    return [label for label in found if label not in meant], [] if signs else meant
