"""The controls of Bayes' rule: the sign, and two to six hypotheses."""

from __future__ import annotations

from functools import partial

from workbench.engine.estimation import rule
from workbench.engine.message import Message
from workbench.language import text
from workbench.ui.widgets.buttons import Button
from workbench.ui.widgets.choice_controls import Segments
from workbench.ui.widgets.control import TextBox
from workbench.ui.widgets.number_controls import NumberBox, Slider
from workbench.ui.widgets.sidebar import Section
from workbench.workspace.estimation import RuleSetup
from workbench.workspace.fields import with_item

from .gestures import Estimating


def add_controls(tab: Estimating, controls: Section) -> None:
    def count() -> int:
        return len(tab.document.rule.names)

    title = Message("Observation")
    sign = controls.section(title)
    tip, hint = Message("What can be observed"), text(RuleSetup().sign_name)
    sign.add(TextBox(Message("Sign E"), tab.field("rule.sign"), tip=tip, hint=hint, width=150))
    tip = Message("What to call it when the sign is not seen, such as “negative”")
    opposite = TextBox(Message("Its opposite"), tab.field("rule.opposite"), tip=tip, width=120)
    sign.add(opposite, lambda: tab.document.rule.sign or tab.document.rule.opposite)
    options = [
        ("nothing", Message("Not yet")),
        ("seen", Message("E seen")),
        ("unseen", Message("No E")),
    ]
    tip = Message("An observation excludes the areas that disagree with it")
    sign.add(Segments(title, tab.field("rule.observed"), options, tip=tip))

    hypotheses = controls.section(Message("Hypotheses"))
    for index in range(rule.MOST):
        shown = partial(lambda i: i < count(), index)
        _add_hypothesis(tab, hypotheses.section(when=shown), index)
    add, remove = Message("Add one"), Message("Remove the last")
    tip = Message("The priors are scaled to add up to 1")
    hypotheses.buttons(
        Button(
            add,
            tip,
            lambda: tab.set_field("rule", tab.document.rule.with_another(), add),
            enabled=lambda: count() < rule.MOST,
        ),
        Button(
            remove,
            tip,
            lambda: tab.set_field("rule", tab.document.rule.without_last(), remove),
            enabled=lambda: count() > rule.FEWEST,
        ),
    )
    field, tip = tab.field("rule.population"), Message("The number of cases that are counted out")
    frequencies = controls.section(Message("Natural frequencies"))
    frequencies.add(
        NumberBox(Message("Cases imagined"), field, 10, 10**9, tip=tip, whole=True, step=100)
    )


def _add_hypothesis(tab: Estimating, section: Section, index: int) -> None:
    def setup() -> RuleSetup:
        return tab.document.rule

    symbol = RuleSetup.symbol(index)
    name = tab.derived(
        "rule.names",
        lambda: setup().names[index],
        lambda new: with_item(setup().names, index, new.strip()),
    )
    prior = tab.derived(
        "rule.priors",
        lambda: setup().priors[index],
        lambda new: rule.with_prior(setup().priors, index, new),
    )
    likelihood = tab.derived(
        "rule.likelihoods",
        lambda: setup().likelihoods[index],
        lambda new: with_item(setup().likelihoods, index, new),
    )
    hint = text(RuleSetup(names=("",) * rule.MOST).name(index))
    section.add(
        TextBox(symbol, name, tip=Message("The name of this hypothesis"), hint=hint, width=176)
    )
    tip = Message("Its prior. The other hypotheses share what is left.")
    section.add(Slider(f"P({symbol})", prior, 0, 1, tip=tip))
    tip = Message("The probability of the sign if this hypothesis is true")
    section.add(Slider(f"P(E | {symbol})", likelihood, 0, 1, tip=tip))
