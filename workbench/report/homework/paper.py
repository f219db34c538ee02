"""The sheet and the key. Both are written from the same items, under the same numbers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from workbench.engine.message import Message, Problem, Words, sentences
from workbench.engine.rounding import DECIMALS
from workbench.engine.term import Term
from workbench.engine.work import Work, portion
from workbench.report.blocks import (
    Block,
    Encodable,
    Grid,
    Heading,
    Illustration,
    Item,
    PageBreak,
    Paragraph,
    Room,
)
from workbench.report.solution import steps
from workbench.results.diagram import NetworkDiagram
from workbench.results.display import Display
from workbench.workspace.scene import Scene
from workbench.workspace.table_store import TableStore

from .digits import decimal, ratio_of, short
from .lookup import inputs_of
from .pen import Pen
from .posing import posed
from .question import Question, Task
from .roster import Student
from .versions import MOST_VERSIONS, Version, versions

Painter = Callable[[NetworkDiagram], Encodable]
_BLANK = "_" * 22
_MOST_ANSWERS = 6


@dataclass(frozen=True)
class Homework:
    title: str
    scenes: Sequence[Scene]
    count: int = 0
    """Of versions. With none, the scenes keep their own numbers."""
    seed: int = 1
    students: Sequence[Student] = ()
    """A version for each, whatever the count."""
    decimals: int = DECIMALS
    full: bool = False
    """Whether the key follows each question with every step, down to the counts."""


@dataclass(frozen=True)
class Copy:
    """What one student gets. Number 0 has the scenes' own numbers."""

    number: int
    student: Student | None
    versions: Sequence[Version]


def copies(homework: Homework, tables: TableStore) -> Work[list[Copy]]:
    """The versions' tables are added to the store."""
    scenes, count = homework.scenes, len(homework.students) or homework.count
    if not scenes:
        raise Problem("Choose at least one scene.")
    if count > MOST_VERSIONS:
        raise Problem("There can be at most {n} versions.", n=MOST_VERSIONS)
    columns = []
    for index, scene in enumerate(scenes):
        work = (
            versions(scene, tables, count, homework.seed, homework.decimals)
            if count
            else _unchanged(scene, tables, homework.decimals)
        )
        try:
            columns.append(
                (yield from portion(work, index / len(scenes), (index + 1) / len(scenes)))
            )
        except Problem as problem:
            raise Problem(
                "Question {n} (“{name}”): {why}", n=index + 1, name=scene.title, why=problem.message
            ) from None
    students: Sequence[Student | None] = homework.students or [*[None] * max(count, 1)]
    rows = zip(students, zip(*columns, strict=True), strict=True)
    return [Copy(index + bool(count), *each) for index, each in enumerate(rows)]


def sheet(homework: Homework, made: Sequence[Copy], paint: Painter) -> Work[list[Block]]:
    display, blocks = Display(homework.decimals), list[Block]()
    for index, copy in enumerate(made):
        student = copy.student or Student("", "")
        line = Message(
            "Name: {name}\u2002\u2002Student number: {number}",
            name=student.name or _BLANK,
            number=student.number or _BLANK,
        )
        blocks += [PageBreak()] * bool(index)
        blocks += [_title(display, homework.title, _version(copy)), Paragraph(display.text(line))]
        for number, version in enumerate(copy.versions, 1):
            question = version.question
            blocks += _opening(homework, question, number, display)
            for each in question.setting.exhibits:
                blocks.append(
                    Illustration(paint(each)) if isinstance(each, NetworkDiagram) else each
                )
            if question.setting.stated:
                blocks.append(_stated(question.setting.stated, display))
            for item, task in _items(question, display):
                blocks += [item, Room(task.lines)]
            yield index / len(made)
    return blocks


def key(homework: Homework, made: Sequence[Copy], only: Copy | None = None) -> Work[list[Block]]:
    """A preview may want `only` one copy worked, before the table of all."""
    display, blocks = Display(homework.decimals), list[Block]()
    for index, copy in enumerate([only] if only else made):
        blocks += [PageBreak()] * bool(index)
        blocks.append(_title(display, homework.title, Message("Answer key"), _version(copy)))
        if copy.student:
            blocks.append(Paragraph(str(copy.student)))
        for number, version in enumerate(copy.versions, 1):
            question = version.question
            pen = Pen(display, question.setting.stated, question.setting.settled)
            blocks += _opening(homework, question, number, display)
            for item, task in _items(question, display):
                work = task.working or partial(Pen.worked, results=task.answers)
                blocks += [item, *work(pen)]
                yield index / len(made)
            if homework.full and (
                terms := [term for task in question.tasks for term in task.answers]
            ):
                blocks.append(Heading(display.text(Message("Every step")), 3))
                blocks += yield from steps(terms, display)
    return [*blocks, *_all_answers(made, homework.seed, display)] if made[0].number else blocks


def _all_answers(made: Sequence[Copy], seed: int, display: Display) -> Iterator[Block]:
    """A table for each question, with a row for each version."""
    yield PageBreak()
    yield Heading(display.text(Message("The answers of all versions")), 1)
    yield Paragraph(display.text(Message("The seed {n} makes these versions again.", n=str(seed))))
    for index, first in enumerate(made[0].versions):
        tasks = first.question.tasks
        kept = [i for i, task in enumerate(tasks) if task.answers or task.verdict]
        rows = [
            (
                f"{copy.number}\u2002{copy.student or ''}".strip(),
                *(_answer(copy.versions[index].question.tasks[i], display) for i in kept),
            )
            for copy in made
        ]
        yield Heading(display.text(Message("Question {n}", n=index + 1)))
        header = display.text(Message("Version")), *map(mark, kept)
        yield Grid(header, tuple(rows), (False,) * len(header))


def _unchanged(scene: Scene, tables: TableStore, decimals: int) -> Work[list[Version]]:
    question = yield from posed(inputs_of(scene, tables, decimals))
    return [Version(scene, question)]


def _version(copy: Copy) -> Words:
    return Message("Version {n}", n=copy.number) if copy.number else ""


def _title(display: Display, *parts: Words) -> Heading:
    return Heading(" · ".join(display.text(part) for part in parts if part), 1)


def _opening(
    homework: Homework, question: Question, number: int, display: Display
) -> Iterator[Block]:
    yield Heading(display.text(Message("Question {n}", n=number)))
    statement = str(homework.scenes[number - 1].statement or "")
    lines = *statement.splitlines(), display.text(sentences(*question.setting.sentences))
    yield from (Paragraph(line, keep=True) for line in lines if line.strip())


def _stated(terms: Sequence[Term], display: Display) -> Block:
    """One or two numbers make a sentence, and more a table."""
    grid = Pen(display).listed(terms, explained=True)
    if len(terms) > 2:
        return grid
    cells = [cell for row in grid.rows for cell in row]
    pairs = [f"{name} = {value}" for name, value in zip(cells[::2], cells[1::2], strict=True)]
    return Paragraph(display.text(Message("Also given: {numbers}.", numbers=pairs)), keep=True)


def _items(question: Question, display: Display) -> Iterator[tuple[Item, Task]]:
    for index, task in enumerate(question.tasks):
        yield Item(mark(index), display.text(task.words), task.symbol), task


def mark(index: int) -> str:
    return f"({chr(ord('a') + index % 26) * (1 + index // 26)})"


def _answer(task: Task, display: Display) -> str:
    def written(term: Term) -> str:
        brief = ratio_of(term) and term.style != "percent" and len(short(term, display)) <= 6
        return short(term, display) if brief else decimal(term, display)

    numbers = [
        *map(written, task.answers[:_MOST_ANSWERS]),
        *["…"] * (len(task.answers) > _MOST_ANSWERS),
    ]
    return "; ".join([*numbers, *filter(None, [display.text(task.verdict)])])
