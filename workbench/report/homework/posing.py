"""Turns a scene into a question."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from workbench.engine.message import Message, Problem
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.results.display import Display
from workbench.results.notation import typeset

from .digits import name_of
from .exhibits import cut_short
from .lookup import AnyInputs, computed, find, tab_of
from .moments import START, moment_of, named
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
    terms: list[Term] = []
    for asked in inputs.view.asked:
        if not (term := (yield from find(inputs, asked))):
            raise Problem(
                "A number that it asks for is no longer there. Ask for the usual items, "
                "or right-click the numbers again."
            )
        terms.append(term)
    timed = any(moment_of(term) != START for term in terms)
    tasks = [task_for(term, _occasion(term, inputs) if timed else ()) for term in terms]
    tasks = tasks or list((yield from computed(topic.tasks, inputs)))
    if not tasks:
        raise no_question()
    pattern = yield from computed(topic.pattern, inputs)
    return Question(_completed(setting, tasks), tasks, pattern)


def task_for(term: Term, occasion: Sequence[Message] = ()) -> Task:
    what = term.label
    for when in occasion:
        what = Message("{what}, {when}", what=what, when=when)
    working = partial(Pen.worked, results=[term], timed=True)
    if not term.symbol:
        return Task(Message("Find: {what}.", what=what), [term], working)
    # A symbol that names its event says it all.
    plain = " = " in name_of(term) and not occasion
    words = Message("Find") if plain else Message("{what}: find", what=what)
    return Task(words, [term], working, symbol=typeset(term.symbol), lines=5)


def _occasion(term: Term, inputs: AnyInputs) -> list[Message]:
    """What tells a number of EM from its like in the other iterations, and in the other run."""
    said = "iteration" in getattr(term.label, "template", "")
    found = [named(moment_of(term))] * (bool(re.match(r"\w+/\d+/", term.path)) and not said)
    if term.path.startswith("other/"):
        kind = Message("soft EM") if inputs.document.hard else Message("hard EM")
        found.append(Message("by {kind} instead", kind=kind))
    return found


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
