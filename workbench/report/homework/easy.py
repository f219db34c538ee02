"""Random numbers that are easy to work by hand, and stay like those that they replace."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from workbench.engine.tables.table import Categories, Column, Table, label_of

from .question import MOST_DATA_ROWS

_REDRAWN, _KEPT_ROWS, _MOST_KEPT = 0.3, 0.8, 5000


def chance(old: float, random: Random) -> float:
    """In twentieths. 0 and 1 stay, and what was rare or nearly sure stays so, with one digit."""
    if old in (0, 1):
        return old
    if old > 0.5:
        return round(1 - chance(round(1 - old, 12), random), 6)
    if old < 0.05:
        return random.randint(1, 9) / 1000 if old < 0.01 else random.randint(1, 4) / 100
    near = round(old * 20)
    return random.randint(max(near - 4, 1), near + 4) / 20


def distribution(old: Sequence[float], random: Random) -> tuple[float, ...]:
    """It sums to 1, and has its zeros where the old one has."""
    largest = max(range(len(old)), key=old.__getitem__)
    for _ in range(30):
        new = [0.0 if i == largest else chance(p, random) for i, p in enumerate(old)]
        new[largest] = round(1 - sum(new), 6)
        if new[largest] >= 0.05:
            return tuple(new)
    # Too many states for twentieths.
    places = [i for i, p in enumerate(old) if p]
    units = 100 if len(places) <= 50 else 10_000
    drawn = [*places, *random.choices(range(len(old)), old, k=units - len(places))]
    return tuple(drawn.count(i) / units for i in range(len(old)))


def conditional(old: Sequence[Sequence[float]], random: Random) -> tuple[tuple[float, ...], ...]:
    """Rows that were equal stay equal, so the table keeps its independences."""
    rows = list(dict.fromkeys(map(tuple, old)))
    for _ in range(30):
        new = {each: distribution(each, random) for each in rows}
        if len({*new.values()}) == len(rows):
            break
    return tuple(new[tuple(each)] for each in old)


def varied_table(table: Table, names: Collection[str], random: Random) -> Table:
    """Most of its rows, with every label. In a short table, cells of these columns change too."""
    size, short = len(table), len(table) <= MOST_DATA_ROWS
    count = min(max(round(_KEPT_ROWS * size), MOST_DATA_ROWS + 1), _MOST_KEPT)
    if short:
        count = size - random.randint(0, size // 6)
    rows = set(random.sample(range(size), count))
    for column in table.columns:
        if column.kind == "categorical" and column.categories.size <= MOST_DATA_ROWS:
            codes, firsts = np.unique(column.categories.codes, return_index=True)
            rows |= set(firsts[~np.isin(codes, column.categories.codes[sorted(rows)])].tolist())
    kept = table.take(np.array(sorted(rows)))
    columns = (_redrawn(c, random) if short and c.name in names else c for c in kept.columns)
    return replace(kept, columns=tuple(columns))


def near(value: float, column: Column, random: Random) -> float:
    """Within the column's range, and with no more decimals than its numbers have."""
    known = column.numbers[column.known]
    places = min(max(len(label_of(x).partition(".")[2]) for x in known[:50]), 3)
    moved = value + random.uniform(-0.5, 0.5) * max(float(known.std()), 2 * 10.0**-places)
    return round(min(max(moved, float(known.min())), float(known.max())), places)


def _redrawn(column: Column, random: Random) -> Column:
    """Gaps stay gaps, and every label still occurs."""
    rows = np.flatnonzero(column.known).tolist()
    if column.kind == "numeric":
        numbers = column.numbers.copy()
        numbers[rows] = [near(float(numbers[i]), column, random) for i in rows]
        return replace(column, cells=numbers)
    old = column.categories
    codes = old.codes.copy()
    for i in rows:
        if random.random() < _REDRAWN and np.count_nonzero(codes == codes[i]) > 1:
            codes[i] = old.codes[random.choice(rows)]
    return replace(column, cells=Categories(old.labels, codes))
