"""Reads the Classifier tab as a user sees it."""

from contextlib import suppress

from tests.ui.user import texts
from workbench.results.classifier.model import case_of, explanation
from workbench.results.figure import ModelGraph
from workbench.results.memo import Pending
from workbench.ui.plot.widget import Plot
from workbench.ui.widgets.term_table import TermTable


def table(user, name="Product terms"):
    return user.find(name, TermTable)


def lines(user, name="Product terms"):
    """Each row's texts, by its first."""
    return {first: rest for first, *rest in texts(table(user, name))}


def click_line(user, first, column, name="Product terms"):
    user.click_cell(table(user, name), list(lines(user, name)).index(first), column)


def plot(user, name):
    """The plot, painted, so that its frame says where things are."""
    found = user.find(name, Plot)
    found.repaint()
    return found


def open_rows(user, folder, name, header, rows):
    path = folder / f"{name}.csv"
    path.write_text("\n".join([header, *rows.split()]), "utf-8")
    user.drop(path)


T = "colour,size,class", "red,big,Y red,big,Y green,small,Y green,small,N green,big,N"


def case(user):
    return case_of(user.tab.inputs)


def explained(user):
    with suppress(Pending):
        explanation(user.tab.inputs, user.tab.model)
    user.wait()
    return explanation(user.tab.inputs, user.tab.model)


def graph(user):
    return next(mark for mark in user.plot.figure.marks if isinstance(mark, ModelGraph))
