from string import Formatter

from tools.translations import entries, templates_in_source
from workbench.engine.message import Message
from workbench.language import set_language, text, translate


def fields(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name}


def test_every_message_is_translated_and_compiled():
    chinese = {template: words for template, (words, _) in entries().items()}
    templates = templates_in_source()
    assert [t for t in templates if not chinese.get(t)] == []
    assert [t for t in templates if fields(t) != fields(chinese[t])] == []
    assert {t: translate(t, "zh") for t in templates} == chinese


def test_arguments_stay_as_they_are_in_chinese():
    set_language("zh")
    message = Message("The table has no column named “{name}”.", name=["a, b", "{c}"])
    assert text(message) == "数据表中没有名为“a, b、{c}”的列。"
