import pytest

from tests.ui.clipping import clipped
from workbench.ui.widgets.term_table import TermTable

VIEWS = {
    "em-do-batzoglou": ["steps"],
    "em-weight": ["steps"],
    "coin-rival-priors": ["rivals"],
    "normal-mean": ["shrinkage"],
    "iris-map": ["terms", "map", "evaluate", "predict"],
}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_projected_table_gives_up_detail_before_it_scrolls_sideways(user, language):
    user.store.prefer(language=language)
    user.window.projection.start((1024, 768))
    user.window.resize(1024, 768)
    for example, views in VIEWS.items():
        user.example(example)
        for view in views:
            user.click(user.tab.stack.buttons[view])
            tables = [table for table in user.page.findChildren(TermTable) if table.isVisible()]
            assert not any(table.horizontalScrollBar().maximum() for table in tables), view
            assert clipped(user.window) == [], view


def test_the_detail_comes_back_with_the_room(user):
    user.example("em-do-batzoglou")
    widths = []
    for size in (1920, 1080), (1024, 768), (1920, 1080):
        user.window.resize(*size)
        user.wait()
        widths.append(user.table.sizeHint().width())
    assert widths[0] == widths[2] > widths[1]
