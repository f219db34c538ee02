import pytest

from workbench.ui.widgets.term_table import TermTable


@pytest.mark.parametrize("projecting", [False, True])
def test_no_result_scrolls_sideways_on_a_small_screen(user, projecting):
    if projecting:
        user.window.projection.start((1024, 768))
    user.window.resize(1024, 768)
    for example in ("watermelon-spode", "watermelon-aode", "three-grades", "asia-fitted"):
        user.example(example)
        tables = [table for table in user.tab.body.findChildren(TermTable) if table.isVisible()]
        assert tables
        assert not any(table.horizontalScrollBar().maximum() for table in tables), example
