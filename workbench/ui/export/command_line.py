"""What `--export` writes."""

from argparse import Namespace
from typing import Any

from workbench.engine.message import Message, Problem
from workbench.language import text
from workbench.report.homework.paper import Homework
from workbench.report.homework.roster import read_roster
from workbench.ui.tabs.base import Tab

from .commands import export, write
from .homework import paper, scene_in_front
from .report import export_report


def export_as_told(tab: Tab[Any, Any], arguments: Namespace) -> None:
    path, store = arguments.export, tab.store
    if arguments.report:
        export_report(tab, path)
        return
    if arguments.full and not (arguments.scenes or arguments.variants or arguments.students):
        export(tab, path, arguments.questions)
        return
    if arguments.scenes and not store.lesson.scenes:
        raise Problem("There are no scenes to export. Give a workspace that has a lesson.")
    scenes = store.lesson.scenes if arguments.scenes else (scene_in_front(tab),)
    homework = Homework(
        text(Message("Homework")) if arguments.scenes else str(scenes[0].title),
        scenes,
        arguments.variants or 0,
        arguments.seed,
        read_roster(arguments.students) if arguments.students else (),
        tab.display.decimals,
        arguments.full,
    )
    write(paper(homework, store.tables.copy(), arguments.questions), path)
