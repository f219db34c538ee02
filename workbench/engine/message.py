"""Words as data: an English template and its arguments, translated by the outer layers."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral
from string import Formatter
from typing import Any, NamedTuple

from .rounding import RAISED


@dataclass(frozen=True, init=False, repr=False)
class Message:
    """A `str.format` template, which must be a literal so that it can be extracted.

    An argument is text, a number, a Term, another Message or a sequence of those. A format with
    a bar chooses by number:

    >>> str(Message("{n:# row has|# rows have} {names}", n=1200, names=["a", "b"]))
    '1,200 rows have a, b'
    """

    template: str
    arguments: tuple[tuple[str, object], ...]

    def __init__(self, template: str, /, **arguments: object) -> None:
        frozen = ((k, tuple(v) if isinstance(v, list) else v) for k, v in arguments.items())
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "arguments", tuple(frozen))

    def __str__(self) -> str:
        return render(self)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


Words = Message | str
"""Something to show: a Message is translated, and a str (a user's name, a symbol) is not."""

COMMA = Message(", ")


class Problem(ValueError):
    """Input that cannot be used. `str` gives the cause in English, and `message` as data."""

    def __init__(self, template: str | Message, /, **arguments: object) -> None:
        self.message = Message(template, **arguments) if isinstance(template, str) else template
        super().__init__(self.message)


def render(
    value: object,
    translate: Callable[[str], str] = str,
    escape: Callable[[str], str] = str,
    special: Callable[[object], str | None] = lambda value: None,
) -> str:
    """Fill in a Message. All text passes through `escape`, but for what `special` renders."""
    return _Renderer(translate, escape, special).show(value, "")


class _Renderer(NamedTuple):
    """No recursive closure, since each would be a cycle left for the garbage collector."""

    translate: Callable[[str], str]
    escape: Callable[[str], str]
    special: Callable[[object], str | None]

    def show(self, value: object, spec: str) -> str:
        if (rendered := self.special(value)) is not None:
            return rendered
        if isinstance(value, Message):
            arguments = dict(value.arguments)
            return "".join(
                self.escape(literal) + (self.show(arguments[name], spec or "") if name else "")
                for literal, name, spec, _ in _parsed(self.translate(value.template))
            )
        if isinstance(value, tuple):
            return self.show(COMMA, "").join(self.show(item, spec) for item in value)
        if "|" in spec:
            return self.escape(spec.split("|")[bool(value != 1)]).replace("#", self.show(value, ""))
        if isinstance(value, Integral | float) and not isinstance(value, bool):
            default = "g" if isinstance(value, float) else ","
            digits, _, power = format(value, spec or default).partition("e")
            scale = f" × 10{str(int(power)).translate(RAISED)}" if power else ""
            return self.escape(digits.replace("-", "−") + scale)
        return self.escape(str(value))


@lru_cache(maxsize=2048)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))


def some(names: Sequence[str], most: int = 6) -> list[str]:
    """A list short enough for a sentence."""
    return [*names[:most], *["…"] * (len(names) > most)]


def sentences(*parts: Any) -> Words:
    """Several sentences as one text. Empty ones are left out."""
    first, *rest = [part for part in parts if part] or [""]
    return Message("{first} {second}", first=first, second=sentences(*rest)) if rest else first


def lines(*parts: object) -> Message:
    """Each part on a line of its own."""
    named = {f"line{index}": part for index, part in enumerate(parts)}
    return Message("\n".join(f"{{{name}}}" for name in named), **named)
