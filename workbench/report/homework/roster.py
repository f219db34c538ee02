"""A table of students: their names and, if it has them, their numbers."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from workbench.engine.message import Problem
from workbench.engine.tables.table import Table
from workbench.engine.work import finish
from workbench.formats.tables.options import SPACES, Options
from workbench.formats.tables.reader import examine

_NAME = re.compile(r"(student|full|pupil)?s?(name)?s?|(学生)?(姓名|名字)?|学生名单|名单")
_FIRST = re.compile(r"(first|given|fore)names?|名")
_LAST = re.compile(r"(last|family|sur)names?|姓")
_NUMBER = re.compile(r"(student|matriculation)?(id|number|no)|sid|(学生)?(学号|学籍号|考号)")


@dataclass(frozen=True)
class Student:
    name: str
    number: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.number}".strip()


def read_roster(path: Path) -> list[Student]:
    """A list with no headings serves too, if it has one column of names and at most one more."""
    options = Options(missing=(), merge=False, guess_missing=False)
    reading = finish(examine(path, options))
    table = reading.table
    names = _headed(table, _FIRST)[:1] + _headed(table, _LAST)[:1]
    names = names[:: -1 if "姓" in names else 1] if len(names) == 2 else _headed(table, _NAME)[:1]
    # "No." often just counts the rows, so a longer heading goes first.
    numbers = sorted(_headed(table, _NUMBER), key=lambda name: len(name) <= 3 and name.isascii())
    if not (names or numbers):
        # The spaces in a bare list part a name, and not columns.
        spaced = reading.assumed.separator == SPACES and not re.search(r"\d", " ".join(table.kinds))
        options = replace(options, header=False, separator="," if spaced else None)
        columns = finish(examine(path, options)).table.columns
        numbers = [c.name for c in columns if re.search(r"\d", c.text(0) or "")]
        names = [c.name for c in columns if c.name not in numbers]
        names = names if len(names) == 1 and len(columns) <= 2 else []
    if not names:
        raise _no_names(path)
    # As identifiers, numbers keep their leading zeros.
    options = replace(options, kinds=tuple((name, "identifier") for name in numbers))
    table = finish(examine(path, options)).table
    students = []
    for row in range(len(table)):
        parts = [(table[name].text(row) or "").strip() for name in names]
        name = ("" if "姓" in names else " ").join(parts).strip()
        number = (table[numbers[0]].text(row) or "").strip() if numbers else ""
        if number and not name:
            raise Problem(
                "In “{file}”, student {number} has no name.", file=path.name, number=number
            )
        students += [Student(name, number)] if name else []
    if 2 * sum(any(map(str.isalpha, each.name)) for each in students) <= len(students):
        raise _no_names(path)
    return students


def _headed(table: Table, pattern: re.Pattern[str]) -> list[str]:
    return [name for name in table.kinds if _key(name) and pattern.fullmatch(_key(name))]


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _no_names(path: Path) -> Problem:
    return Problem(
        "“{file}” has no students’ names. Put them in a column headed “name” or “姓名”.",
        file=path.name,
    )
