import pytest

from tests.term_checks import check_tree
from workbench.results.figure import Bars, Curve, Tag
from workbench.workspace.em.hmm import TypedTables

from .reading import marks, rows, said, shown

BOXES, COIN = "hmm-boxes", "hmm-swapped-coin"
VIEWS = "hmm", "forward", "backward", "viterbi", "hmm-states", "baum-welch"


@pytest.mark.parametrize(
    ("page", "step", "headline"),
    [
        ("forward", 0, "Time 1, “red”: α = 0.1, 0.16, 0.28"),
        ("forward", 3, "The sequence has the probability P(O) = 0.130218"),
        ("backward", 1, "Time 2, “white”: β = 0.54, 0.49, 0.57"),
        ("backward", 3, "The sequence has the probability P(O) = 0.130218"),
        ("viterbi", 3, "The best path is 3, 3, 3, with probability 0.0147"),
        ("hmm-states", 0, "The best path differs from the likeliest states at 1 of 3 times"),
        ("baum-welch", 2, "Iteration 1, M step: log-likelihood −2.039 → −1.894"),
    ],
)
def test_the_boxes_read_as_in_the_textbook(page, step, headline):
    assert said(shown(BOXES, page=page, step=step).headline) == headline


def test_the_new_tables_wait_for_the_m_step():
    after_e, after_m = (shown(BOXES, page="baum-welch", step=step) for step in (1, 2))
    assert rows(after_e, "counts") == rows(after_m, "counts")
    assert rows(after_e, "m")[0] == ["● 1", "0.2", "0.5", "0.2", "0.3", "0.5", "0.5"]
    assert rows(after_m, "m")[0] == ["● 1", "0.188", "0.496", "0.182", "0.322", "0.615", "0.385"]


@pytest.mark.parametrize(
    ("page", "kind", "source"), [("forward", "alpha", 1), ("backward", "beta", 3)]
)
def test_an_open_cell_lights_those_that_it_came_from(page, kind, source):
    moves = ((0.5, 0.5, 0), (0.3, 0.5, 0.2), (0, 0.5, 0.5))
    path = f"hmm/0/{kind}/1/0"
    result = shown(BOXES, {"hmm.tables.transition": moves}, page=page, step=3, selection=(path,))
    (lit,) = marks(result, "trellis", Bars, color="mark_pale")
    assert (lit.x, [round(-base - 0.28) for base in lit.base]) == ([source] * 2, [0, 1])
    cell = next(term for term in result.terms() if term.path == path)
    assert [t.path for t in cell.operands() if kind in t.path] == [
        f"hmm/0/{kind}/{source - 1}/{state}" for state in (0, 1)
    ]


def test_the_best_path_is_drawn_against_the_likeliest_states():
    result = shown(BOXES, page="viterbi", step=3)
    assert [line.y for line in marks(result, "trellis", Curve, color="good")] == [[-2, -2]] * 2
    frames = marks(result, "trellis", Curve, dash="dashed")
    assert [round(-frame.y[:4].mean()) for frame in frames] == [2, 1, 2]


def test_a_long_trellis_shows_the_latest_times_or_those_of_the_open_cell():
    def times(**view):
        return {tag.x for tag in marks(shown(COIN, page="forward", **view), "trellis", Tag)}

    assert times(step=99) == {*range(95, 101)}
    assert times(step=99, selection=("hmm/0/alpha/9/1",)) == {*range(9, 15)}


def test_baum_welch_finds_the_swapped_coin():
    fair, bent = rows(shown(COIN, step=999), "m")
    assert [float(fair[4]), float(bent[4])] == pytest.approx([0.5, 0.95], abs=0.04)
    assert [float(fair[2]), float(bent[3])] == pytest.approx([0.97, 0.97], abs=0.02)


@pytest.mark.parametrize("page", VIEWS)
@pytest.mark.parametrize(
    ("changes", "place", "remedy"),
    [
        ({"hmm.tables.start": (0.2, 0.4, 0.3)}, "The start table sums to 0.9", "Normalize"),
        ({"hmm.typed": "red\nred blue"}, "time 2 of sequence 2", "Use the sequence’s symbols"),
        ({"hmm.tables.emission": ((1, 0),) * 3}, "impossible at time 2", None),
    ],
)
def test_a_fault_is_named_with_a_remedy_that_works(page, changes, place, remedy):
    result = shown(BOXES, changes, page=page)
    (remark,) = result.remarks
    assert place in said(remark.words) and ("emission" in result.panels) == (page == "hmm")
    if remedy:
        (action,) = (action for label, action in remark.remedies if said(label) == remedy)
        field, value, _ = action.arguments
        assert shown(BOXES, changes | {field: value}, page=page).status == "ready"


@pytest.mark.parametrize("page", VIEWS)
def test_every_number_opens_on_a_table_with_gaps_and_several_sequences(page):
    table = {"day": [*"aabbbab"], "sky": ["sun", "rain", None, "sun", "fog", "sun", "rain"]}
    result = shown(BOXES, {"hmm.groups": "day"}, table, page=page, step=4, sequence=1)
    assert result.status == "ready"
    for term in result.terms():
        assert term.sentence
        check_tree(term, most=60)
    assert "O = (–, sun, fog, rain)" in " ".join(map(said, result.given().sentences))


@pytest.mark.parametrize("size", [2, 4, 10])
def test_resized_and_random_tables_sum_to_one(size):
    tables = TypedTables().with_states(size).retyping_symbols("white, blue, red")
    for each in (tables, tables.drawn(3), tables.with_symbols([*map(str, range(100))])):
        each.arrays.check()
        assert len(each.states) == size and min(map(min, each.emission)) > 0
    white, _, red = tables.emission[1]
    assert white / red == pytest.approx(0.6 / 0.4, rel=0.05)
