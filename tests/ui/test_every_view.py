"""Every view of every example, in the window."""

import re
from dataclasses import fields, is_dataclass

import pytest

from tests.results.every_view import keys_of
from tests.ui.classroom.painted import painted
from workbench.engine.term import Term
from workbench.results.action import Action
from workbench.results.grid import LazyRows
from workbench.ui.classroom.answers import hidden
from workbench.workspace.examples import examples
from workbench.workspace.tab import TAB_NAMES


def each_view(user, tab):
    for example in (each for each in examples() if each.tab == tab):
        user.example(example.id)
        for key in keys_of(example.scene(user.store.tables)):
            user.click(user.tab.stack.buttons[key])
            yield f"{example.id}/{key}"


def actions_in(part):
    if isinstance(part, Action):
        yield part.name
    elif is_dataclass(part) and not isinstance(part, Term | type):
        yield from actions_in([getattr(part, field.name) for field in fields(part)])
    elif isinstance(part, list | tuple | dict | LazyRows):
        for each in list(part.values())[:30] if isinstance(part, dict) else part[:30]:
            yield from actions_in(each)


@pytest.mark.parametrize("tab", TAB_NAMES)
def test_a_hidden_answer_shows_nowhere_and_every_gesture_is_attached(user, tab):
    faults, covered, named = [], 0, set()
    for name in each_view(user, tab):
        named |= (actions := set(actions_in([user.tab.result.panels, user.tab.result.remarks])))
        faults += [f"{name}: {action}" for action in actions - set(user.tab.gestures)]
        user.keys("F6")
        # A short or exact number may be a given one that merely equals an answer.
        answers = {term.text() for term in hidden(user.tab) if term.is_rounded()}
        covered += len(answers)
        parts = user.tab.headline, user.tab.content.widget(), user.tab.controls
        texts = (words for part in parts for words, _ in painted(part))
        numbers = {number for words in texts for number in re.findall(r"−?[\d,.]*\d%?", words)}
        if tab == "classifier":
            # A melon's sugar content happens to be the mutual information of its texture.
            numbers -= {words for words, _ in painted(user.tab.grid)}
        faults += [f"{name}: {number}" for number in sorted(answers & numbers)]
        user.keys("F6")
    assert faults == [] and covered > 100 and named
