"""Takes out what only makes sense in the window, such as "drag a mean", for a reader on paper."""

import re

from workbench.language import translate

_HINT = re.compile(r"(^|[.:;] |, or |, and |then )(click|drag|drop|press|play|pause|hover)\b", re.I)
_CHINESE_HINT = re.compile("点击|拖|播放|暂停")
_SENTENCES = re.compile(r"(?<=[.?!] )|(?<=[。？！])")
_MARKS = re.compile(r"^▶ | \(drag\)|（[^（]*拖[^）]*）")


def printable(template: str) -> str:
    """A Message's template, translated, without its sentences that speak of gestures."""
    words = _MARKS.sub("", translate(template))
    return without_hints(words) if _HINT.search(template) else words


def without_hints(words: str) -> str:
    parts = _SENTENCES.split(words)
    return "".join(p for p in parts if not (_HINT.search(p) or _CHINESE_HINT.search(p))).strip()
