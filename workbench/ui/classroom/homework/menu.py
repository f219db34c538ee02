"""The homework's commands. What they need is imported on first use, for a quick start."""

from functools import partial

from workbench.engine.message import Message
from workbench.ui.classroom.stage import Stage
from workbench.ui.core.command import Command, MenuEntry, Submenu


def homework_entries(stage: Stage) -> list[MenuEntry]:
    def formats(questions: bool) -> list[MenuEntry]:
        from workbench.ui.export.commands import KINDS
        from workbench.ui.export.homework import choose_and_write

        return [
            Command(f"{k[0]}…", partial(choose_and_write, stage.tab, k, questions)) for k in KINDS
        ]

    return [
        Command(Message("Homework…"), partial(open_homework, stage), icon="school-outline"),
        Submenu(Message("Question sheet"), partial(formats, True)),
        Submenu(Message("Answer key"), partial(formats, False)),
    ]


def open_homework(stage: Stage) -> None:
    from .dialog import HomeworkDialog

    stage.services.after_edits(lambda: HomeworkDialog(stage).open())
