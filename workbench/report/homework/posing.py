"""Turns a scene into a question."""

import re
from dataclasses import replace
from importlib import import_module

from workbench.engine.message import Message, Problem
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.display import Display
from workbench.results.notation import typeset

from .digits import name_of
from .exhibits import cut_short
from .lookup import AnyInputs, computed, find, tab_of
from .pen import Pen
from .question import Question, Setting, Task, Topic, no_question

_MOST_LISTED = 120


def topic_of(inputs: AnyInputs) -> Topic:
    """A tab has one, but for EM, where each model has its own."""
    tab = tab_of(inputs)
    return import_module(
        f".topics.{inputs.document.model if tab == 'em' else tab}", __package__
    ).TOPIC


def posed(inputs: AnyInputs) -> Work[Question]:
    topic = topic_of(inputs)
    setting = yield from computed(topic.setting, inputs)
    tasks: list[Task] = []
    for asked in inputs.view.asked:
        if not (term := (yield from find(inputs, asked))):
            raise Problem(
                "A number that it asks for is no longer there. Ask for the usual items, "
                "or right-click the numbers again."
            )
        tasks.append(task_for(term))
    tasks = tasks or list((yield from computed(topic.tasks, inputs)))
    if not tasks:
        raise no_question()
    pattern = yield from computed(topic.pattern, inputs)
    return Question(_completed(setting, tasks), tasks, pattern)


def task_for(term: Term) -> Task:
    if not term.symbol:
        return Task(Message("Find: {what}.", what=term.label), [term])
    # A symbol that names its event says it all.
    words = (
        Message("Find") if " = " in name_of(term) else Message("Find ({what}):", what=term.label)
    )
    return Task(words, [term], symbol=typeset(term.symbol), lines=5)


def _completed(setting: Setting, tasks: list[Task]) -> Setting:
    """With every number that the items need and nothing gives, and none that they ask for."""
    answers = [term for task in tasks for term in task.answers]
    asked = {term.path for term in answers}
    stated = [term for term in setting.stated if term.path not in asked]
    if setting.covered != ".*":
        leaves = Pen(Display(), stated, setting.settled).leaves(answers)
        stated += [term for term in leaves if not re.fullmatch(setting.covered, term.path)]
    exhibits = [*setting.exhibits, *cut_short(_MOST_LISTED, len(stated))]
    return replace(setting, exhibits=exhibits, stated=stated[:_MOST_LISTED])
