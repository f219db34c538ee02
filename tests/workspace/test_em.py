import msgspec
import pytest

from workbench.engine.em.mixture import Move
from workbench.workspace.em import EmDocument
from workbench.workspace.em.coins import Coins, RoundColumns
from workbench.workspace.em.mixture import Mixture


def test_a_move_replaces_its_own_and_drops_the_later_ones():
    early, other, own, late = (Move(t, k, (0.0, 0.0)) for t, k in [(0, 1), (2, 0), (2, 1), (5, 0)])
    new = Move(2, 1, (3.0, 4.0))
    assert Mixture(moves=(early, other, own, late)).moving(new).moves == (early, other, new)


def test_only_the_model_on_show_takes_a_new_table():
    document = EmDocument().with_table("tosses")
    assert (document.coins.source, document.mixture.source) == ("table", "generated")
    assert document.with_table(None) == EmDocument()


def test_columns_follow_a_renaming():
    document = EmDocument(coins=Coins(columns=RoundColumns("a", 5)), mixture=Mixture(x="b", y="a"))
    renamed = document.with_column_renamed("a", "c")
    assert renamed.coins.columns == RoundColumns("c", 5)
    assert (renamed.mixture.x, renamed.mixture.y) == ("b", "c")
    assert msgspec.json.decode(msgspec.json.encode(renamed), type=EmDocument) == renamed


@pytest.mark.parametrize(
    "saved",
    [
        {"coins": {"stopping": {"most": 0}}},
        {"mixture": {"components": 0}},
        {"mixture": {"size": 10**9}},
        {"mixture": {"moves": [{"iteration": 0, "component": 0, "mean": [1]}]}},
    ],
)
def test_a_damaged_document_is_refused(saved):
    with pytest.raises(msgspec.ValidationError):
        msgspec.convert(saved, EmDocument)
