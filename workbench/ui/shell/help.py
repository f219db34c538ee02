"""The manual, offline, beside the keyboard shortcuts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QKeySequence,
    QPainter,
    QResizeEvent,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser

from workbench import __version__
from workbench.assets import asset
from workbench.engine.message import Message, Words
from workbench.language import current_language, text, with_own_key_names
from workbench.results.view import TITLES
from workbench.ui.core import theme
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Card, column, row

from .shell import Shell

PAGES: dict[str, Words] = {
    **{str(name): title for name, title in TITLES.items()},
    "network-learning": Message("Learning a network"),
    "classroom": Message("The classroom"),
    "homework": Message("Homework"),
    "practice": Message("Practice"),
    "reports": Message("Reports and copying"),
    "plots": Message("Plots"),
    "tables": Message("Tables"),
    "network-files": Message("Network files"),
    "workspace-files": Message("Workspace files"),
    "formulas": Message("Formulas and conventions"),
    "python": "Python",
    "installing": Message("Installing"),
    "quick-start.zh": "中文快速入门",
}
"""The users' pages in docs/. The Chinese interface opens NAME.zh.md where there is one."""
_PICTURE = "\N{OBJECT REPLACEMENT CHARACTER}"
_KEYS_IN_PLACE = (
    ("Tab", Message("Next control, table, plot or formula")),
    ("← → ↑ ↓", Message("Move a slider, a handle or the selection")),
    ("+ − 0", Message("Zoom a plot in, out, or back to the whole")),
    ("Enter", Message("Open the number")),
    ("Backspace", Message("Back, in the Working panel")),
    ("Esc", Message("Cancel a drag or the typing")),
)


def help_commands(window: Shell) -> list[MenuEntry]:
    return [
        Command(
            Message("Help for this tab"), partial(show_help, window), "F1", "help-circle-outline"
        )
    ]


def show_help(window: Shell) -> None:
    for old in window.findChildren(Help):
        old.close()
    Help(window).show()


class Help(QDialog):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(text(Message("Help")))
        self.resize(window.size() * 0.9)
        self.contents = QListWidget()
        self.contents.setAccessibleName(text(Message("Contents")))
        self.contents.addItems([text(title) for title in PAGES.values()])
        self.contents.setFixedWidth(theme.px(190))
        self.contents.setSpacing(theme.px(3))
        self.contents.currentRowChanged.connect(self._turn_to)
        self.page = Page()
        self.page.anchorClicked.connect(self._follow)
        self.keys = QTextBrowser()
        self.keys.setAccessibleName(text(Message("Keyboard")))
        self.keys.setFixedWidth(theme.px(270))
        self.keys.setHtml(f"<table cellpadding=2>{''.join(_shortcut_rows(window))}</table>")
        version = Label(f"Bayes Workbench {__version__}", tone="muted", size=theme.SMALL)
        keys = Card(self.keys, title=Message("Keyboard"))
        cards = row(Card(self.contents, version), (Card(self.page), 1), keys, gap=10)
        self.setLayout(column(cards, margins=(12,)))
        self.contents.setCurrentRow(list(PAGES).index(window.tab.name))
        self.page.setFocus()

    def _turn_to(self, row: int) -> None:
        name = list(PAGES)[row]
        own = f"{name}.{current_language()}"
        self.page.load(own if asset("docs", f"{own}.md").exists() else name)

    def _follow(self, link: QUrl) -> None:
        """A link names its language: a Chinese page leads on to the English reference."""
        if link.scheme():
            QDesktopServices.openUrl(link)
            return
        if name := Path(link.path()).stem:
            with QSignalBlocker(self.contents):
                self.contents.setCurrentRow(list(PAGES).index(_listed_as(name)))
            self.page.load(name)
        self.page.scroll_to(link.fragment())


class Page(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName(text(Message("Help")))
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.name = ""

    def load(self, name: str) -> None:
        def link(match: re.Match[str]) -> str:
            """One to a developers' page is left as its words."""
            return match[0] if _listed_as(match[2]) in PAGES else match[1]

        self.name = name
        words = with_own_key_names(asset("docs", f"{name}.md").read_text("utf-8"))
        self.setMarkdown(re.sub(r"\[([^][]+)\]\(([^():#]+)\.md[^)]*\)", link, words))
        _space_out(self.document())

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        """A picture, no wider than the page."""
        picture, ratio = QImage(asset("docs", QUrl(name).path())), self.devicePixelRatio()
        room = min(self.viewport().width() - 3 * self.document().documentMargin(), picture.width())
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = picture.scaledToWidth(round(room * ratio), smooth)
        with QPainter(picture) as painter:
            painter.setPen(theme.color("border"))
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
        picture.setDevicePixelRatio(ratio)
        return picture

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.name and event.size().width() != event.oldSize().width():
            place = self.verticalScrollBar().value()
            self.load(self.name)
            self.verticalScrollBar().setValue(place)

    def scroll_to(self, anchor: str) -> None:
        block = self.document().begin()
        while block.isValid():
            slug = re.sub(r"[^\w -]", "", block.text().lower()).replace(" ", "-")
            if block.blockFormat().headingLevel() and slug == anchor:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
                return
            block = block.next()


def _listed_as(name: str) -> str:
    return name if name in PAGES else name.removesuffix(".zh")


def _space_out(document: QTextDocument) -> None:
    """Qt's Markdown takes no style sheet, and sets its text tight."""
    block = document.begin()
    while block.isValid():
        cursor, style = QTextCursor(block), block.blockFormat()
        if not cursor.currentTable():
            style.setTopMargin(theme.px(16 if style.headingLevel() > 1 else style.topMargin()))
            style.setBottomMargin(theme.px(2 if block.textList() else 6))
            if block.blockFormat().hasProperty(style.Property.BlockCodeFence):
                style.setBottomMargin(0)
                style.setBackground(theme.color("window"))
            spacing = 100 if _PICTURE in block.text() else 122
            style.setLineHeight(spacing, style.LineHeightTypes.ProportionalHeight.value)
            cursor.setBlockFormat(style)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            form = table.format()
            form.setBorderCollapse(True)
            form.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
            form.setBorderBrush(theme.color("border"))
            form.setCellPadding(theme.px(4))
            table.setFormat(form)


def _shortcut_rows(window: Shell) -> Iterator[str]:
    native = QKeySequence.SequenceFormat.NativeText
    commands = [
        (action.shortcut().toString(native), command.label)
        for menu in window.menus
        for action, command in menu.commands.items()
        if command.keys
    ]
    quiet = theme.color("muted").name()
    for keys, label in (*commands, *_KEYS_IN_PLACE):
        yield (
            f'<tr><td style="color:{quiet};white-space:pre">{escape(keys)}</td>'
            f"<td>{escape(text(label))}</td></tr>"
        )
