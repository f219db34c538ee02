import pytest

from workbench.ui.widgets.term_table import TermTable


@pytest.mark.parametrize("example", ["watermelon-naive", "watermelon-aode", "asia-fitted"])
def test_no_result_scrolls_sideways_on_a_small_screen(user, example):
    user.window.resize(1024, 768)
    user.example(example)
    tables = [table for table in user.tab.findChildren(TermTable) if table.isVisible()]
    assert tables
    assert [t.accessibleName() for t in tables if t.horizontalScrollBar().maximum()] == []
