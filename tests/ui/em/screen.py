"""Reads what the EM tab shows."""

import pandas as pd
from PySide6.QtWidgets import QPlainTextEdit

from tests.ui.user import plain
from workbench.engine.tables.frames import as_table


def remarks(user):
    return "\n".join(plain(banner.label) for banner in user.tab.remarks.banners)


def texts(user, cells):
    return [cell.texts(user.tab.terms.display)[1] for cell in cells]


def add_table(user, name, **columns):
    digest = user.store.tables.add(as_table(pd.DataFrame(columns)))
    user.store.edit(user.store.document.adding_table(name, digest)[0], name)
    user.wait()


def type_into(user, table, row, column, text):
    user.click_cell(table, row, column)
    user.keys("F2", table)
    user.type(text)
    user.keys("Return")


def retype(user, name, text):
    """Replace what the box of lines of this name holds. Gives the box."""
    editor = user.find(name, QPlainTextEdit)
    user.click(editor.viewport())
    user.keys("Ctrl+A", editor)
    user.type(text, editor)
    user.wait()
    return editor
