"""The manual, offline, beside the keyboard shortcuts."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeySequence, QTextCursor, QTextDocument, QTextFrameFormat, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser

from workbench import __version__
from workbench.assets import asset
from workbench.engine.message import Message, Words
from workbench.language import current_language, text
from workbench.results.view import TITLES
from workbench.ui.core import theme
from workbench.ui.core.command import Command, MenuEntry
from workbench.ui.widgets.labels import Label
from workbench.ui.widgets.layout import Card, column, row

from .shell import Shell

_CHINESE = "quick-start.zh"
_PAGES: dict[str, Words] = {
    _CHINESE: "中文快速入门",
    **{str(name): title for name, title in TITLES.items()},
    "network-learning": Message("Learning a network"),
    "classroom": Message("The classroom"),
    "tables": Message("Tables"),
    "network-files": Message("Network files"),
    "workspace-files": Message("Workspace files"),
    "formulas": Message("Formulas and conventions"),
    "python": "Python",
    "speed": Message("Speed"),
}
_KEYS_IN_PLACE = (
    ("Tab", Message("Next control, table, plot or formula")),
    ("← → ↑ ↓", Message("Move a slider, a handle or the selection")),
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
    manual = Help(window)
    manual.show()
    # Only now are its lines laid out.
    manual.scroll_to(text(TITLES[window.tab.name]))


class Help(QDialog):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(text(Message("Help")))
        self.resize(window.size() * 0.9)
        self.contents = QListWidget()
        self.contents.setAccessibleName(text(Message("Contents")))
        self.contents.addItems([text(title) for title in _PAGES.values()])
        self.contents.setFixedWidth(theme.px(190))
        self.contents.setSpacing(theme.px(3))
        self.contents.currentRowChanged.connect(lambda row: self._load(list(_PAGES)[row]))
        self.page = QTextBrowser(openLinks=False, searchPaths=[str(asset("docs"))])
        self.page.setAccessibleName(text(Message("Help")))
        self.page.anchorClicked.connect(self._follow)
        self.keys = QTextBrowser()
        self.keys.setAccessibleName(text(Message("Keyboard")))
        self.keys.setFixedWidth(theme.px(270))
        self.keys.setHtml(f"<table cellpadding=2>{''.join(_shortcut_rows(window))}</table>")
        version = Label(f"Bayes Workbench {__version__}", tone="muted", size=theme.SMALL)
        keys = Card(self.keys, title=Message("Keyboard"))
        cards = row(Card(self.contents, version), (Card(self.page), 1), keys, gap=10)
        self.setLayout(column(cards, margins=(12,)))
        self._show(_CHINESE if current_language() == "zh" else window.tab.name)
        self.page.setFocus()

    def _show(self, name: str) -> None:
        if name in _PAGES:
            self.contents.setCurrentRow(list(_PAGES).index(name))

    def _follow(self, link: QUrl) -> None:
        self._show(Path(link.path()).stem)

    def _load(self, name: str) -> None:
        lines = asset("docs", f"{name}.md").read_text("utf-8").splitlines()
        # The pictures are of the window that the reader already has open.
        self.page.setMarkdown("\n".join(line for line in lines if not line.startswith("![")))
        _space_out(self.page.document())

    def scroll_to(self, heading: str) -> None:
        block = self.page.document().begin()
        while block.isValid() and not (
            block.blockFormat().headingLevel() and block.text() == heading
        ):
            block = block.next()
        if block.isValid():
            self.page.setTextCursor(QTextCursor(block))
            top = self.page.document().documentLayout().blockBoundingRect(block).top()
            self.page.verticalScrollBar().setValue(round(top) if block.position() else 0)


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
            style.setLineHeight(122, style.LineHeightTypes.ProportionalHeight.value)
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
