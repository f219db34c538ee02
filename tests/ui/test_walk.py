import pytest

from tests.ui.walk import Walk


@pytest.mark.parametrize("tab", ["estimation", "classifier", "network", "em"])
def test_a_short_walk_raises_nothing_and_undoes(user, tmp_path, monkeypatch, tab):
    user.window.show_tab(tab)
    walk = Walk(user, tab, tmp_path, monkeypatch)
    for _ in range(150):
        walk.step()
    walk.check_saving_and_undoing()
