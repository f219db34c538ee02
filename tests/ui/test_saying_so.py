"""A view that shows only a part says so, at the desk and on the projector."""

import threading

import numpy as np
import pandas as pd
import pytest

from workbench.engine.network.model import Network, Variable
from workbench.language import text
from workbench.ui.core import jobs
from workbench.workspace.em import mixture
from workbench.workspace.examples import find_example
from workbench.workspace.network.document import from_network

random = np.random.default_rng(0)


def drop(user, tmp_path, **columns):
    pd.DataFrame(columns).to_csv(tmp_path / "t.csv", index=False)
    user.drop(tmp_path / "t.csv")


def test_the_leading_classes(user, tmp_path):
    drop(user, tmp_path, a=random.choice([*"uvw"], 240), y=[f"c{i % 12}" for i in range(240)])
    headings = [text(cell.content) for cell in user.table_in("product").header]
    assert headings[0] == "Factor (4 of 12 classes)"
    assert len({*headings[-1].removeprefix("Evidence for ").split(" against ")}) == 2
    user.click("Distributions")
    user.keys("F5")
    user.click("Note")
    assert "5 of the 12 classes are drawn" in user.notices


def test_the_states_that_independence_tries(user):
    states = tuple("abcdefgh")
    many = Variable("y", states, ("x",), np.full((2, 8), 1 / 8))
    user.keys("Ctrl+3")
    user.tab.edit("", from_network(Network((Variable("x", ("0", "1"), (), np.full(2, 0.5)), many))))
    user.wait()
    user.click("Independence")
    assert "Only the first 6 of 8 states" in user.words_in("numbers")


def test_the_columns_of_a_mixture(user, tmp_path, monkeypatch):
    monkeypatch.setattr(mixture, "MOST_DIMENSIONS", 3)
    user.example("em-mixture")
    drop(user, tmp_path, **{name: random.normal(size=40) for name in "abcd"})
    user.keys("F5")
    user.click("Note")
    assert "Only 3 of the 4 numeric columns are fitted" in user.notices


def test_the_times_of_a_long_sequence(user):
    user.example("hmm-swapped-coin")
    user.enter("Length", "900")
    user.click("Hidden states")
    assert "400 of the 900 times" in user.words_in("times")


def test_a_point_close_to_the_estimate_has_the_digits_that_tell_them_apart(user):
    user.enter("Tosses", "10000000000")
    user.enter("Heads", "1000000000")
    user.click("Derivation")
    assert user.headline.startswith("At θ = 0.09999")


@pytest.fixture
def launched(monkeypatch):
    labels, run = [], jobs.Job.run
    monkeypatch.setattr(jobs.Job, "run", lambda job, *a: labels.append(job.label) or run(job, *a))
    return labels


def test_the_projector_takes_over_what_has_been_computed(user, launched):
    user.example("xor-evaluate")
    headline = user.headline
    assert "Testing the models" in map(str, launched)
    launched.clear()
    for _ in range(2):
        user.keys("F5")
        assert user.headline == headline
    assert "Testing the models" not in map(str, launched)
    user.enter("Smoothing λ", "2")
    assert "Testing the models" in map(str, launched) and not user.tab.memo.stale


def test_after_cancel_the_headline_claims_no_work(user, monkeypatch, qtbot):
    free, run = threading.Event(), jobs.Job.run

    def slowly(job, *rest):
        if "each number" in str(job.label):
            free.wait(20)
        run(job, *rest)

    monkeypatch.setattr(jobs.Job, "run", slowly)
    user.store.open_scene(find_example("em-bic").scene(user.store.tables))
    qtbot.waitUntil(lambda: user.headline.startswith("Running EM"), timeout=20_000)
    user.window.jobs.cancel()
    free.set()
    user.wait()
    assert user.headline == "No result yet"
