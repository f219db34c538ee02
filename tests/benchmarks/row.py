"""One measurement beside its goal, and the Markdown table that prints them."""

from dataclasses import dataclass

HEADER = "| Work | Ours | Compared with | Ratio | Goal | Met |\n|---|--:|---|--:|--:|---|"


@dataclass(frozen=True)
class Row:
    """The cells of a line. Make one with `faster`, `within`, `under` or `skipped`."""

    work: str
    ours: str = ""
    other: str = ""
    ratio: str = ""
    goal: str = ""
    met: bool | None = None
    """None where there is no goal, or nothing was measured."""
    agrees: bool = True

    def __str__(self):
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        verdict = verdict if self.agrees else "**answers differ**"
        cells = self.work, self.ours, self.other, self.ratio, self.goal, verdict
        return f"| {' | '.join(cells)} |"


def faster(work, ours, peer, theirs, goal=None, agrees=True):
    """We should be at least `goal` times as fast as the peer. Times are in seconds."""
    return Row(
        work,
        amount(ours, "s"),
        f"{peer}: {amount(theirs, 's')}",
        f"{figure(theirs / ours)}× as fast",
        f"≥ {goal:g}×" if goal else "",
        bool(theirs / ours >= goal) if goal else None,
        bool(agrees),
    )


def within(work, ours, base, theirs, goal, unit="s", agrees=True):
    """We should take at most `goal` times what the base takes."""
    other, ratio = f"{base}: {amount(theirs, unit)}", ours / theirs
    return Row(
        work,
        amount(ours, unit),
        other,
        f"{figure(ratio)}× as much",
        f"≤ {goal:g}×",
        bool(ratio <= goal),
        bool(agrees),
    )


def under(work, ours, limit, unit="s", other=""):
    """We should take at most `limit`, if there is one."""
    if limit is None:
        return Row(work, amount(ours, unit), other)
    return Row(work, amount(ours, unit), other, "", f"≤ {amount(limit, unit)}", bool(ours <= limit))


def skipped(work, reason):
    return Row(work, other=f"skipped: {reason}")


def amount(value, unit):
    """The unit is "s" for seconds, "B" for bytes, or a word to print as it is."""
    if unit == "s":
        return f"{figure(value)} s" if value >= 1 else f"{figure(value * 1000)} ms"
    if unit == "B":
        return f"{figure(value / 2**20)} MB"
    return f"{figure(value)} {unit}".strip()


def figure(value):
    """Two significant digits, or all those before the point."""
    return f"{value:,.0f}" if abs(value) >= 10 else f"{value:.2g}"


def print_table(title, rows):
    """Print each row as soon as it is measured, and return them all."""
    print(f"\n### {title}\n\n{HEADER}", flush=True)
    found = []
    for row in rows:
        print(row, flush=True)
        found.append(row)
    return found
