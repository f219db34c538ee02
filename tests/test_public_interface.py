"""The public functions as a script calls them: with pandas' and numpy's values, and wrongly."""

import inspect
import math
import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from workbench import engine, formats
from workbench.assets import asset

MELONS = asset("sample_data", "watermelon.en.csv")
FRAME = formats.read_table(MELONS).frame
ASIA = formats.read_network(asset("sample_data", "asia.bif"))
MODEL = engine.naive_bayes(FRAME, "ripe")
NODES = ["color", "root", "sound"]
FITTING = {"table": FRAME, "target": "ripe", "features": NODES, "smoothing": 1}
OVERRIDES = dict.fromkeys(["encoding", "separator", "decimal", "header", "sheet", "kinds"])
OVERRIDES |= dict.fromkeys(["first_line", "quote", "unnamed", "missing"]) | {"skip_totals": True}
TWO = FRAME[["color", "ripe"]]
SEARCH = {"score": "bic", "missing": "drop", "required": (), "forbidden": (), "tiers": ()}
TABLES = {"start": [0.5, 0.5], "transition": [[0.9, 0.1], [0.2, 0.8]], "emission": np.eye(2)}
HMM = engine.hidden_markov(**TABLES)
CALLS = {
    engine.beta_binomial: {"heads": 1, "tosses": 10, "alpha": 2, "beta": 8},
    engine.normal_mean: {"values": [1, 2], "sigma": 1, "prior_mean": 0, "prior_sd": 0.5},
    engine.beta_binomial(1, 2).interval: {"level": 0.9},
    engine.normal_mean([1]).interval: {"level": 0.9},
    engine.compare_coins: {"first": (1, 4), "second": (2, 5), "alpha": 1, "beta": 1},
    engine.compare_coins((1, 4), (2, 5)).interval: {"level": 0.9},
    engine.naive_bayes: FITTING | {"words": None, "word_model": "counts"},
    engine.rank_columns: {"table": TWO, "target": "ripe"},
    engine.select_columns: {"table": TWO, "target": "ripe", "model": "naive"},
    engine.evaluate: {"table": TWO, "target": "ripe", "models": ["naive"], "folds": 2, "seed": 0}
    | {"select": False, "temper": False},
    engine.spode: FITTING | {"parent": "color"},
    engine.tan: FITTING | {"root": "color"},
    engine.aode: FITTING | {"min_support": 1},
    engine.kdb: FITTING | {"k": 1},
    engine.ode: FITTING | {"parents": {"color": ["root"]}},
    MODEL.explain: {"case": {}},
    MODEL.predict: {"frame": FRAME},
    MODEL.predict_proba: {"frame": FRAME},
    engine.marginals: {"network": ASIA, "evidence": {}},
    engine.score: {"table": FRAME, "arcs": [], "nodes": NODES},
    engine.learn_structure: {"table": FRAME, "nodes": NODES, "method": "greedy", "seed": 0}
    | SEARCH,
    engine.fit_network: {"table": FRAME, "arcs": [], "nodes": NODES, "smoothing": 1},
    engine.arc_strength: {"table": TWO, "resamples": 2, "seed": 0, "nodes": None} | SEARCH,
    engine.sensitivity: {"network": ASIA, "target": "lung", "evidence": {}},
    engine.two_coin_em: {"heads": [1, 4], "tosses": 5, "start": (0.2, 0.7), "hard": False}
    | {"weight": 0.5, "learn_weight": False},
    engine.gaussian_mixture: {"points": [0, 1, 5, 6], "components": 2, "seed": 0, "start": None},
    engine.hidden_markov: TABLES,
    HMM.likelihood: {"sequence": [0, 1]},
    HMM.posteriors: {"sequence": [0, 1]},
    HMM.viterbi: {"sequence": [0, 1]},
    engine.baum_welch: {"hmm": HMM, "sequences": [[0, 1]]},
    engine.lda: {"counts": [[1, 2], [3, 0]], "topics": 2, "alpha": None, "eta": None, "seed": 0}
    | {"start": None},
    formats.read_table: {"path": MELONS, **OVERRIDES},
    formats.read_network: {"path": "a.bif"},
    formats.write_network: {"network": ASIA, "path": "a.net"},
}
ODD_VALUES = [
    *(None, True, object(), "x", "3", "\0", b"x", -1, 0, 2.5, 2**62, 1j, 10**400, 1e308, 1e-320),
    *(math.nan, math.inf, [], [1, 2], ["x", "y"], [["x"]], [None], {}, {"x": 1}, {"color": None}),
    *(np.int64(2), np.float32(1), np.array(1), np.array([1, 2]), pd.NA, FRAME, FRAME.iloc[0]),
    pd.DataFrame({"color": [[1], [2]], "ripe": [0, 1]}),
]


def test_every_public_function_is_called():
    public = {getattr(package, name) for package in (engine, formats) for name in package.__all__}
    assert public - CALLS.keys() == {engine.Problem, engine.Term}


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__qualname__)
def test_a_docstring_names_each_argument(function):
    words = inspect.getdoc(function)
    shared = FITTING if "`naive_bayes`" in words else {}
    shared = SEARCH | {"nodes": None} if "`learn_structure`" in words else shared
    names = inspect.signature(function).parameters
    assert [name for name in names if name not in shared and f"`{name}`" not in words] == []


@pytest.mark.parametrize("function", CALLS, ids=lambda function: function.__qualname__)
def test_any_argument_gives_a_result_or_a_problem(function, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert list(inspect.signature(function).parameters) == list(CALLS[function])
    for name in CALLS[function]:
        for value in ODD_VALUES:
            with suppress(engine.Problem):
                result = function(**CALLS[function] | {name: value})
                if isinstance(result, Iterator):
                    next(result)
                if hasattr(result, "interval"):
                    mean = result.mean if hasattr(result, "mean") else result.difference
                    assert np.isfinite([float(mean), *result.interval()]).all()
                if hasattr(result, "explain"):
                    assert math.isfinite(result.explain({"color": "green"}).scores["yes"])


@pytest.mark.parametrize(
    "call",
    [
        lambda: MODEL.explain(FRAME.iloc[[0]]),
        lambda: MODEL.explain({"colour": "green"}),
        lambda: engine.normal_mean("123"),
        lambda: engine.two_coin_em("32"),
        lambda: engine.two_coin_em([3, 2], hard="no"),
        lambda: engine.score(FRAME.rename(columns={"color": "a", "root": "b"}), ["ab"]),
        lambda: engine.learn_structure(FRAME, seed=None),
    ],
)
def test_a_slip_that_would_give_a_wrong_answer_is_refused(call):
    with pytest.raises(engine.Problem):
        call()


def test_numpy_and_pandas_values_give_what_plain_ones_do():
    narrow = engine.beta_binomial(*np.array([200, 250, 200, 200], np.uint8))
    assert narrow.interval(np.float32(0.5)) == engine.beta_binomial(200, 250, 200, 200).interval(
        0.5
    )
    assert float(narrow.prior_mode) == 0.5
    assert float(engine.normal_mean(pd.Series([1, None, 2], dtype="Float64")).mle) == 1.5
    arcs = engine.learn_structure(FRAME, pd.Index(NODES), seed=np.int64(3))
    assert arcs == engine.learn_structure(FRAME, NODES, seed=3)
    assert engine.score(FRAME, np.array(arcs), NODES) == engine.score(FRAME, arcs, NODES)
    assert engine.marginals(ASIA, pd.Series({"xray": "yes"})) == engine.marginals(
        ASIA, {"xray": np.array(["yes"])}
    )
    first = MODEL.explain(FRAME.iloc[0]).posterior["yes"]
    assert float(first) == pytest.approx(MODEL.predict_proba(FRAME)["yes"][0])
    assert formats.read_table(MELONS, header=np.int64(1)).frame.equals(FRAME)


def test_a_frame_s_columns_may_be_numbers():
    frame = pd.DataFrame([[0, 1, 0], [1, 0, 1], [1, 1, 1]])
    assert engine.spode(frame, 2, parent=0).explain({0: 1}).decision == "1"
    assert engine.tan(frame, 2, root=1).explain({0: 1}).decision == "1"


def test_predict_gives_each_rows_class_or_nothing():
    model = engine.naive_bayes(FRAME.iloc[[0, 10]], "ripe", ["color", "root"], smoothing=0)
    rows = pd.DataFrame(
        {"color": ["green", "light", "green"], "root": ["curled", *["straight"] * 2]}
    )
    found = model.predict(rows.set_axis([*"abc"]))
    assert found.fillna("none").to_dict() == {"a": "yes", "b": "no", "c": "none"}


@pytest.mark.parametrize(
    "result",
    [
        *(formats.read_table(MELONS), MODEL, MODEL.explain({}), ASIA, HMM, HMM.likelihood([0])),
        *(engine.beta_binomial(1, 2), engine.normal_mean([1]), engine.fit_network(TWO, [])),
        engine.compare_coins((1, 2), (1, 3)),
    ],
    ids=lambda result: type(result).__name__,
)
def test_a_result_offers_only_what_the_manual_describes(result):
    page = asset("docs", "python.md").read_text("utf-8")
    for name in (name for name in dir(result) if not name.startswith("_")):
        member = getattr(result, name)
        assert re.search(rf"[.`]{name}\b", page), name
        assert not inspect.isgeneratorfunction(member)
