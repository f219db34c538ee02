import gc

from workbench.ui.shell.preload import Preload
from workbench.workspace.tab import TAB_NAMES


def test_the_other_tabs_are_built_unseen_and_then_work(user, qtbot, monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    state, front, focus = (
        (user.store.document, user.store.view),
        user.tab,
        user.window.focusWidget(),
    )
    readying = Preload(user.window)
    qtbot.waitUntil(lambda: not readying.timer.isActive(), timeout=60_000)
    assert set(user.window.tabs) == set(TAB_NAMES)
    assert [tab for tab in user.window.tabs.values() if tab.isVisible()] == [front]
    assert (user.store.document, user.store.view) == state and user.window.focusWidget() is focus
    for title, words in (("Classifier", "This case is"), ("Network", "BIC"), ("EM", "Start")):
        user.click(title)
        assert user.headline.startswith(words)
