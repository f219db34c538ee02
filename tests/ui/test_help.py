import pytest
from PySide6.QtGui import QTextDocument

from workbench.assets import asset
from workbench.language import text
from workbench.results.view import TITLES
from workbench.ui.shell.help import PAGES, Help

FOR_DEVELOPERS = {"architecture", "speed", "windows-download"}


def press_f1(user, language):
    user.store.prefer(language=language)
    user.wait()
    user.keys("Ctrl+3")
    user.keys("F1")
    return user.window.findChild(Help)


def test_every_users_page_is_listed():
    pages = {path.stem for path in asset("docs").glob("*.md")}
    assert pages - {f"{name}.zh" for name in PAGES} - FOR_DEVELOPERS == set(PAGES)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_f1_opens_the_tabs_page_in_the_interfaces_language(user, language):
    manual = press_f1(user, language)
    assert manual.page.document().firstBlock().text() == text(TITLES["network"])
    assert "Ctrl+Z" in manual.keys.toPlainText()
    pages = set()
    for key in ["Home"] + ["Down"] * len(PAGES):
        user.keys(key, manual.contents)
        pages.add(manual.page.toPlainText())
        assert not any(f'href="{name}.md' in manual.page.toHtml() for name in FOR_DEVELOPERS)
    assert len(pages) == len(PAGES)


def test_a_picture_fits_the_page(user):
    page = press_f1(user, "zh").page
    picture = page.document().resource(
        QTextDocument.ResourceType.ImageResource, "pictures/network.zh.png"
    )
    assert 0.9 < picture.deviceIndependentSize().width() / page.viewport().width() < 1
    assert page.horizontalScrollBar().maximum() == 0


def test_a_chinese_page_leads_on_to_the_english_reference(user):
    manual = press_f1(user, "zh")
    page = manual.page
    assert page.find("Learning a network")
    cursor = page.textCursor()
    cursor.setPosition(cursor.position() - 3)
    page.setTextCursor(cursor)
    user.click(page.viewport(), page.cursorRect().center())
    assert page.name == "network-learning"
    assert manual.contents.currentItem().text() == text(PAGES["network-learning"])
