"""A table of students: their names and, if it has them, their numbers."""

import re
from dataclasses import dataclass
from pathlib import Path

from workbench.engine.message import Problem
from workbench.engine.tables.table import Table
from workbench.formats.tables.reader import read_table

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
    table = read_table(path, missing=())
    names = _headed(table, _FIRST)[:1] + _headed(table, _LAST)[:1]
    names = names[:: -1 if "姓" in names else 1] if len(names) == 2 else _headed(table, _NAME)[:1]
    numbers = sorted(_headed(table, _NUMBER), key=lambda name: len(name) <= 3 and name.isascii())
    if not (names or numbers) and len(table.columns) <= 2:
        table = read_table(path, header=False, missing=())
        numbers = [c.name for c in table.columns if re.search(r"\d", c.text(0) or "")]
        names = [c.name for c in table.columns if c.name not in numbers]
        names = names if len(names) == 1 else []
    elif not names and numbers and len(table.columns) == 2:
        names = [c.name for c in table.columns if c.name not in numbers]
    if not names or any(table[name].kind == "numeric" for name in names):
        raise _no_names(path)
    # As identifiers, numbers keep their leading zeros.
    kinds = dict.fromkeys((*names, *numbers[:1]), "identifier")
    header = None if _headed(table, _NUMBER) or any(map(_is_heading, names)) else False
    table = read_table(path, header=header, missing=(), kinds=kinds)  # type: ignore[arg-type]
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
    if not students:
        raise _no_names(path)
    return students


def _headed(table: Table, pattern: re.Pattern[str]) -> list[str]:
    return [name for name in table.kinds if _key(name) and pattern.fullmatch(_key(name))]


def _is_heading(name: str) -> bool:
    return any(pattern.fullmatch(_key(name)) for pattern in (_NAME, _FIRST, _LAST))


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading.casefold())


def _no_names(path: Path) -> Problem:
    return Problem(
        "“{file}” has no students’ names. Put them in a column headed “name” or “姓名”.",
        file=path.name,
    )
