"""During a drag the plot follows each move, and the numbers catch up."""

import pytest
from PySide6.QtCore import QPoint

from workbench.results.display import terms_in
from workbench.results.figure import Rule
from workbench.ui.widgets import throttle
from workbench.ui.widgets.number_controls import Track


def drawn_mode(user):
    rules = (mark for mark in user.plot.drawing.marks if isinstance(mark, Rule))
    return next(r.x for r in rules if next(terms_in(r.label)).path == user.opened.path)


@pytest.mark.parametrize("end", ["release", "rest", "escape"])
def test_the_working_catches_up_with_a_slider(user, qtbot, monkeypatch, end):
    user.example("coin-prior-against-data")
    monkeypatch.setattr(throttle, "monotonic", lambda: 0)
    timer = user.tab.findChild(throttle.Throttle)
    timer.catch_up()
    timer.setInterval(60_000)
    track, start = user.find("α", Track), user.opened.value
    user.drag(track, track.rect().center(), QPoint(track.width() - 20, 8), release=False)
    alpha = user.tab.document.coin.alpha
    mode = pytest.approx((6 + alpha - 1) / (10 + alpha + 8 - 2))
    assert drawn_mode(user) == mode and user.opened.value == start != mode
    if end == "rest":
        timer.setInterval(1)
        qtbot.waitUntil(lambda: user.opened.value == mode)
    elif end == "escape":
        user.keys("Escape", track)
    user.release(track, QPoint())
    assert user.opened.value == drawn_mode(user) == (start if end == "escape" else mode)
