"""The words that are kept, beside those that are too common or too rare."""

from workbench.engine.em.lda.corpus import Corpus, Fate
from workbench.engine.message import Message
from workbench.results.em.model import EmInputs
from workbench.results.grid import CellLike, LazyRows, TermGrid
from workbench.results.parts import Panel
from workbench.results.result import Result, Steps
from workbench.results.view import across

from .model import corpus_in

TITLE = Message("Vocabulary")
LAYOUT = across("em/words", ("kept", 1), ("common", 1), ("rare", 1))


def vocabulary(inputs: EmInputs) -> Result:
    corpus = corpus_in(inputs)
    limits = corpus.limits
    common = Message("in more than {share}% of the documents", share=100 * float(limits.most))
    panels = {
        "kept": _panel(corpus, "kept", Message("Kept"), ""),
        "common": _panel(
            corpus,
            "common",
            Message("Too common"),
            Message("{limit}, or listed", limit=common) if limits.ignored else common,
        ),
        "rare": _panel(
            corpus,
            "rare",
            Message("Too rare"),
            Message("in fewer than {n:# document|# documents}", n=limits.least),
        ),
    }
    headline = Message(
        "{kept} of the {n:# different word|# different words} are kept",
        kept=len(corpus.words),
        n=len(corpus.texts.counts.words),
    )
    return Result(headline, panels=panels, steps=Steps(remarks=corpus.notes))


def _panel(corpus: Corpus, fate: Fate, title: Message, aside: Message | str) -> Panel:
    own, texts = corpus.fates[fate], corpus.texts

    def line(row: int) -> list[CellLike]:
        return [texts.counts.words[own[row]], texts.documents_with(int(own[row]))]

    grid = TermGrid(title, [Message("Word"), Message("documents")], LazyRows(len(own), line))
    return Panel([grid], title=Message("{name}: {n}", name=title, n=len(own)), aside=aside)
