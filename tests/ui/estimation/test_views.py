"""Every view, on the textbook's input and on the most awkward that the controls accept."""

import re
import subprocess
import sys

import pytest

from tests.term_checks import check_tree
from tests.ui.clipping import clipped
from tests.ui.estimation.reading import captions
from workbench.workspace.estimation import (
    CoinSetup,
    EstimationDocument,
    NormalSetup,
    Probes,
    RuleSetup,
)

ENDS = Probes(0, 1, 0, 1)
AWKWARD = [
    CoinSetup(9999, 1),
    CoinSetup(0.01, 0.01, heads=0, tosses=0, pinned=((1, 1),)),
    CoinSetup(0.001, 1e11, heads=1, tosses=1, probes=ENDS),
    CoinSetup(1, 1, heads=10**9, tosses=10**9, probes=ENDS, ahead=200),
    NormalSetup(points=()),
    NormalSetup(1e-12, -1e12, 1e12, points=(1e12, 1e12), probes=ENDS),
    NormalSetup(1e12, 1e12, 1e-12, points=(-1e12, 0, 1e-300)),
    RuleSetup(("",) * 3, (1, 0, 0), (0, 1, 0.5), population=17),
]


def each_view(user):
    for button in user.tab.stack.buttons.values():
        if button.isVisible():
            user.click(button)
            yield user.page


@pytest.mark.parametrize("setup", AWKWARD)
def test_awkward_input_gives_finite_plots_and_numbers(user, setup):
    model = {CoinSetup: "coin", NormalSetup: "normal", RuleSetup: "rule"}[type(setup)]
    user.tab.edit("Set", EstimationDocument(model=model, **{model: setup}))
    for _ in each_view(user):
        figure = user.plot.figure
        assert -1e300 < figure.x.low < figure.x.high < 1e300
        assert -1e300 < figure.y.low < figure.y.high < 1e300
        assert not re.search(r"\b(nan|inf)\b", " ".join([user.headline, *captions(user)]))
        assert all(term.text() != "—" for term in user.tab.terms.shown())


@pytest.mark.parametrize(
    ("example", "language"),
    [("coin-rival-priors", "en"), ("normal-mean", "zh"), ("rule-rare-cause", "en")],
)
def test_every_number_opens_and_nothing_is_clipped(user, example, language):
    user.store.prefer(language=language)
    user.wait()
    user.example(example)
    for _ in each_view(user):
        assert all(check_tree(term) for term in user.tab.terms.shown())
        assert clipped(user.window) == []
    assert all(map(str, user.tab.result.given().sentences))


def test_the_first_screen_needs_no_pandas(tmp_path):
    script = (
        "import sys; from workbench.__main__ import main\n"
        "try: main()\n"
        "finally: print(sorted({'pandas', 'scipy.stats', 'PySide6'} & set(sys.modules)))"
    )
    command = [sys.executable, "-c", script, "--screenshot", tmp_path / "first.png"]
    assert subprocess.run(command, capture_output=True, text=True).stdout.strip() == "['PySide6']"


def test_two_experiments_or_two_groups_are_compared(user, tmp_path):
    user.example("coin-repeated-experiments")
    user.click("Compare two")
    user.enter("Heads/tosses of each", "45/200, 1/2, 30/200")
    user.choose("First, θ₁", "3: 30/200")
    user.choose("Second, θ₂", "1: 45/200")
    assert user.headline.endswith("experiment 1 is higher than experiment 3 is 0.972")
    lines = ["old,yes"] * 30 + ["old,no"] * 170 + ["new,yes"] * 45 + ["new,no"] * 155
    (tmp_path / "visits.csv").write_text("\n".join(["page,bought", *lines]))
    user.choose("Source", "A table’s column")
    user.drop(tmp_path / "visits.csv")
    user.choose("Heads are", "yes")
    user.choose("First, θ₁", "old")
    assert (
        "“new” is higher than “old” is 0.972" in user.headline and "bought = yes" in user.headline
    )
    user.click_operand("pair/2/a")
    user.click_operand("pair/2/k")
    assert user.marked_rows == list(range(200, 245))
