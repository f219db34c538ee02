import gettext
from string import Formatter

import pytest

from tools.translations import AREAS, FOLDER, templates_in_source, translations
from workbench.engine.message import Message
from workbench.language import set_language, text


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@pytest.mark.parametrize("area", AREAS)
def test_every_message_is_translated_and_compiled(area):
    chinese = translations(area)
    templates = templates_in_source(area)
    assert [t for t in templates if not chinese.get(t)] == []
    assert [t for t in templates if fields(t) != fields(chinese[t])] == []
    if templates:
        with (FOLDER / f"{area}.mo").open("rb") as file:
            compiled = gettext.GNUTranslations(file)
        assert {t: compiled.gettext(t) for t in templates} == chinese


def test_arguments_stay_as_they_are_in_chinese():
    set_language("zh")
    message = Message("The table has no column named “{name}”.", name=["a, b", "{c}"])
    assert text(message) == "数据表中没有名为“a, b、{c}”的列。"
