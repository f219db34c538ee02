"""Opening a CSV."""

import re
import subprocess
import sys
from pathlib import Path

import pandas as pd

from workbench import formats

from .data import csv_file
from .measure import timed
from .row import skipped, within

STATUS = Path("/proc/self/status")

# The C parser's buffers are hidden from tracemalloc, so a new process asks the kernel.
PEAK = f"""
import sys, pandas
from workbench import formats
print(open("{STATUS}").read())
path = sys.argv[1]
%s
print(open("{STATUS}").read())
"""


def rows():
    work, path = "1M × 20 into categories", csv_file(1_000_000, 20)
    ours = timed(lambda: formats.read_table(path), repeats=3, budget=5)
    theirs = timed(lambda: pd.read_csv(path, dtype="category"), repeats=3, budget=5)
    agrees = all(
        column.cat.reorder_categories(theirs.answer[name].cat.categories).equals(
            theirs.answer[name]
        )
        for name, column in ours.answer.frame.items()
    )
    yield within(f"{work}, time", ours.seconds, "pandas.read_csv", theirs.seconds, 2, "s", agrees)
    if not STATUS.exists():
        yield skipped(f"{work}, peak memory", "it is read from Linux's /proc")
        return
    own = _peak("formats.read_table(path)", path)
    other = _peak("pandas.read_csv(path, dtype='category')", path)
    yield within(f"{work}, peak memory", own, "pandas.read_csv", other, 2, "B")


def _peak(statement, path):
    """The bytes by which the statement raises the peak resident size, after the imports."""
    printed = subprocess.check_output([sys.executable, "-c", PEAK % statement, path], text=True)
    before, after = map(int, re.findall(r"VmHWM:\s*(\d+) kB", printed))
    return (after - before) * 1024
