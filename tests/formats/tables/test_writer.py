import csv

import pandas as pd
import pytest

from workbench.engine import Problem
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.formats.tables.reader import read_table
from workbench.formats.tables.writer import write_csv

from .reading import cells

TEXTS = [
    "=1+1",
    "+A1",
    "@SUM(A1)",
    "-2+3",
    "'=x",
    "'-1",
    "-1",
    "'-1'",
    "-5'",
    "'a'",
    "it's",
    "a;=b",
    'q"',
    "青\n绿",
    None,
]
TABLE = as_table(pd.DataFrame({"=name": TEXTS, "x": [i / 7 - 1 for i in range(len(TEXTS))]}))


def test_no_text_becomes_a_formula_and_all_of_it_comes_back(tmp_path):
    finish(write_csv(TABLE, path := tmp_path / "t.csv"))
    assert path.read_bytes().startswith(b"\xef\xbb\xbf'=name,x\r\n'=1+1,-1\r\n")
    with path.open(encoding="utf-8-sig", newline="") as file:
        written = [row[0] for row in csv.reader(file)]
    assert [text for text in written if text.startswith(tuple("=+-@"))] == ["-1"]
    assert cells(read_table(path)) == cells(TABLE)


def test_cancelling_leaves_the_old_file(tmp_path):
    (path := tmp_path / "t.csv").write_text("old")
    work = write_csv(TABLE, path)
    next(work)
    work.close()
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("t.csv", "old")]


def test_a_failure_is_a_problem(tmp_path):
    with pytest.raises(Problem, match="cannot be saved"):
        finish(write_csv(TABLE, tmp_path / "absent" / "t.csv"))
