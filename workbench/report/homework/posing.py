"""Turns a scene into a question."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import islice

from workbench.engine.message import Message, Problem, Words
from workbench.engine.term import Term
from workbench.engine.work import Work
from workbench.report.working import working as worked_out
from workbench.results.display import Display
from workbench.results.notation import typeset

from .digits import name_of
from .exhibits import cut_short
from .lookup import AnyInputs, computed, find, tab_of
from .moments import START, moment_of, named
from .pen import Pen
from .question import Question, Setting, Task, Topic, no_question

_MOST_LISTED = 120
_DEFINED = re.compile(r"score/[ab]ic|fits/.*/bic")
"""Books differ in the sign and the scale of these, so an item gives the definition."""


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

    def occasion(term: Term) -> list[Message]:
        return [*topic.occasion(inputs, term), *(_in_the_run(term, inputs) if timed else ())]

    tasks = [task_for(term, occasion(term)) for term in terms]
    tasks = tasks or list((yield from computed(topic.tasks, inputs)))
    if not tasks:
        raise no_question()
    pattern = yield from computed(topic.pattern, inputs)
    return Question(_completed(setting, tasks, partial(topic.occasion, inputs)), tasks, pattern)


def task_for(term: Term, occasion: Sequence[Message] = ()) -> Task:
    """In words that need no screen: no row, column or step of a view tells the student more."""
    what, operands = _on(term, occasion), [*islice(term.operands(), 3)]
    working = partial(Pen.worked, results=[term], timed=True)
    found = Task(Message("{what}: find", what=what), [term], working, lines=5)
    if not term.symbol:
        if len(operands) == 2 and all(each.symbol for each in operands):
            return replace(found, symbol=worked_out(term, Display()).sides[0].node)
        return replace(found, words=Message("Find: {what}.", what=what), lines=3)
    # A symbol that names its event says it all.
    name = name_of(term)
    if not occasion and (" = " in name or name == Display().text(term.label)):
        found = replace(found, words=Message("Find"))
    defined = term.operation and _DEFINED.fullmatch(term.path)
    return replace(found, symbol=Pen(Display()).formula(term) if defined else typeset(term.symbol))


def _on(term: Term, occasion: Sequence[Message]) -> Words:
    what = term.label
    for when in occasion:
        what = Message("{what}, {when}", what=what, when=when)
    return what


def _in_the_run(term: Term, inputs: AnyInputs) -> list[Message]:
    """What tells a number of EM from its like in the other iterations, and in the other run."""
    said = "iteration" in getattr(term.label, "template", "")
    found = [named(moment_of(term))] * (bool(re.match(r"\w+/\d+/", term.path)) and not said)
    if term.path.startswith("other/"):
        kind = Message("soft EM") if inputs.document.hard else Message("hard EM")
        found.append(Message("by {kind} instead", kind=kind))
    return found


def _completed(
    setting: Setting, tasks: list[Task], occasion: Callable[[Term], Sequence[Message]]
) -> Setting:
    """With every number that the items need and nothing gives, and none that they ask for."""
    answers = [term for task in tasks for term in task.answers]
    asked = {term.path for term in answers}
    stated = [term for term in setting.stated if term.path not in asked]
    if setting.covered != ".*":
        leaves = Pen(Display(), stated, setting.settled).leaves(answers)
        needed = (term for term in leaves if not re.fullmatch(setting.covered, term.path))
        stated += [replace(term, label=_on(term, occasion(term))) for term in needed]
    exhibits = [*setting.exhibits, *cut_short(_MOST_LISTED, len(stated))]
    return replace(setting, exhibits=exhibits, stated=stated[:_MOST_LISTED])
