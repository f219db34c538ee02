"""The one way from a Term to its digits, so that a hidden answer shows nowhere."""

from collections.abc import Iterator
from dataclasses import dataclass

from workbench.engine.message import Message, Words, render
from workbench.engine.rounding import DECIMALS
from workbench.engine.term import Term
from workbench.language import translate

from .hints import printable

COVER = "?"


@dataclass(frozen=True)
class Tinted:
    """An argument of a Message, to be shown in one of the theme's colours."""

    words: Words | Term
    color: str


@dataclass(frozen=True)
class AsFraction:
    """An argument of a Message: a Term as its unreduced fraction."""

    term: Term


@dataclass(frozen=True)
class Display:
    decimals: int = DECIMALS
    hiding: bool = False
    revealed: tuple[str, ...] = ()
    printed: bool = False
    """Whether it is for paper, where hints about gestures are left out."""

    def hides(self, term: Term) -> bool:
        return self.hiding and term.answer and term.path not in self.revealed

    def number(self, term: Term) -> str:
        """A count has the thousands separators that the sentences around it have."""
        digits = COVER if self.hides(term) else term.text(self.decimals)
        return f"{int(digits):,}" if digits.isdecimal() else digits

    def fraction(self, term: Term) -> str:
        return COVER if self.hides(term) else term.fraction() or self.number(term)

    def text(self, words: object) -> str:
        """Plain text for words, with each Term among them rounded or covered."""

        def special(value: object) -> str | None:
            if isinstance(value, Tinted):
                return self.text(value.words)
            if isinstance(value, AsFraction):
                return self.fraction(value.term)
            return self.number(value) if isinstance(value, Term) else None

        return render(words, printable if self.printed else translate, special=special)


def terms_in(words: object) -> Iterator[Term]:
    """The named Terms among a Message's arguments."""
    if isinstance(words, Term) and words.path:
        yield words
    elif isinstance(words, Tinted):
        yield from terms_in(words.words)
    elif isinstance(words, Message | tuple):
        for value in dict(words.arguments).values() if isinstance(words, Message) else words:
            yield from terms_in(value)
