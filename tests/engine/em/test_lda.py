import math
from itertools import islice, pairwise, product

import numpy as np
import pytest
from scipy.sparse import coo_matrix, csr_array
from scipy.special import gammaln

from tests.term_checks import check_tree
from workbench.engine import Problem
from workbench.engine.em.lda import variational
from workbench.engine.em.lda.corpus import Limits, corpus_of, typed_texts
from workbench.engine.em.lda.terms import LdaTerms
from workbench.engine.em.lda.variational import Priors, lda, run_lda, seeded_start
from workbench.engine.em.stopping import Stopping
from workbench.engine.work import finish

COUNTS = [[2, 1, 0, 0], [1, 2, 0, 1], [0, 0, 2, 2], [0, 1, 1, 2]]
START = [[2, 2, 1, 1], [1, 1, 2, 3]]


def documents(seed, size, words, length):
    random = np.random.default_rng(seed)
    topics = random.dirichlet(np.full(words, 0.2), 3)
    return random.multinomial(
        random.integers(length, size=size), random.dirichlet([0.3] * 3, size) @ topics
    )


@pytest.mark.parametrize("form", [list, np.array, csr_array, coo_matrix])
def test_the_four_tiny_documents(form):
    first, *_, last = lda(form(COUNTS), 2, 0.5, 0.5, start=START)
    assert first.document_topic[0] == pytest.approx([3.443997, 0.556003], abs=1e-6)
    assert first.topic_word[0] == pytest.approx([3.409212, 3.691731, 0.599679, 1.190693], abs=1e-6)
    assert last.document_topic[0] == pytest.approx([3.490641, 0.509359], abs=1e-6)
    assert last.topic_word[0] == pytest.approx([3.484033, 4.156929, 0.518607, 0.827220], abs=1e-6)
    assert last.bound == pytest.approx(-25.429805, abs=1e-6)


@pytest.mark.parametrize("seed", range(4))
def test_agrees_with_scikit_learn(seed):
    """With α = 1 a document has one γ to rest at, wherever it starts."""
    peer = pytest.importorskip("sklearn.decomposition").LatentDirichletAllocation(
        3,
        doc_topic_prior=1,
        topic_word_prior=0.3,
        max_iter=6,
        mean_change_tol=1e-10,
        max_doc_update_iter=2000,
        random_state=seed,
    )
    counts = documents(seed, 25, 12, 30)
    start = np.random.RandomState(seed).gamma(100, 0.01, (3, 12))
    *_, last = islice(lda(counts, 3, 1, 0.3, start=start), 6)
    assert last.topic_word == pytest.approx(peer.fit(counts).components_, rel=1e-5)
    assert last.bound == pytest.approx(peer._approx_bound(counts, last.document_topic, False))


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(("size", "prior"), [(12, 1e-4), (12, 0.1), (300, 0.05)])
def test_the_bound_never_falls_and_no_word_is_lost(seed, size, prior, monkeypatch):
    monkeypatch.setattr(variational, "_BATCH", 9000)
    counts = documents(seed, size, 40, 25)
    steps = list(islice(lda(counts, 4, prior, prior, seed), 12))
    assert all(b.bound >= a.bound - 1e-8 for a, b in pairwise(steps))
    assert (steps[-1].topic_word - prior).sum(axis=0) == pytest.approx(counts.sum(axis=0))
    assert (steps[-1].document_topic - prior).sum(axis=1) == pytest.approx(counts.sum(axis=1))


@pytest.mark.parametrize("topics", [1, 2])
def test_the_bound_is_below_the_evidence_found_by_brute_force(topics):
    def log_polya(counts, prior):
        size = counts.shape[1]
        each = gammaln(size * prior) - gammaln(counts.sum(axis=1) + size * prior)
        return each.sum() + (gammaln(counts + prior) - gammaln(prior)).sum()

    tokens, evidence = [(0, 0), (0, 0), (0, 1), (1, 1), (1, 2), (1, 2), (2, 0)], 0
    for assigned in product(range(topics), repeat=len(tokens)):
        by_document, by_topic = np.zeros((3, topics)), np.zeros((topics, 3))
        for (d, w), k in zip(tokens, assigned, strict=True):
            by_document[d, k] += 1
            by_topic[k, w] += 1
        evidence += math.exp(log_polya(by_document, 0.7) + log_polya(by_topic, 0.4))
    *_, last = lda([[2, 1, 0], [0, 1, 2], [1, 0, 0]], topics, 0.7, 0.4)
    # With one topic nothing is hidden, and the bound is exact.
    assert -1e-9 < math.log(evidence) - last.bound < (1e-9 if topics == 1 else 3)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"counts": [[1, -1]]}, "0 or more"),
        ({"counts": [[0, 0]]}, "not all 0"),
        ({"counts": csr_array([[1, np.nan]])}, "0 or more"),
        ({"counts": [1, 2]}, "shape"),
        ({"counts": ["a b"]}, "counts must be"),
        ({"topics": 0}, "at least 1"),
        ({"topics": 1.5}, "whole number"),
        ({"alpha": 0}, "between"),
        ({"eta": math.nan}, "between"),
        ({"start": [[1, 1]]}, r"\(2, 4\)"),
        ({"start": np.zeros((2, 4))}, "more than 0"),
    ],
)
def test_bad_input_is_named_at_the_call(arguments, cause):
    with pytest.raises(Problem, match=cause):
        lda(**{"counts": COUNTS, "topics": 2} | arguments)


def test_common_rare_and_listed_words_are_left_out():
    texts = finish(typed_texts("The cat, a DOG\nthe cat a\n\nthe dog fish\nthe end", "text"))
    corpus = corpus_of(texts, Limits(2, 0.75, "A"))
    fates = {fate: [texts.counts.words[w] for w in own] for fate, own in corpus.fates.items()}
    assert fates == {"kept": ["cat", "dog"], "common": ["the", "a"], "rare": ["fish", "end"]}
    assert corpus.bags.counts.toarray().tolist() == [[1, 1], [1, 0], [0, 1]]
    assert "1 document has no word" in str(corpus.notes[0])
    assert check_tree(texts.documents_with(1)) == 1


@pytest.mark.parametrize(("size", "words"), [(4, 5), (450, 30), (20, 900)])
def test_every_number_opens(size, words):
    counts = documents(0, size, words, 2 * words if size == 20 else 12) + (np.arange(words) < 2)
    typed = "\n".join(" ".join(f"w{w}" for w in np.repeat(range(words), row)) for row in counts)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("workbench.engine.em.lda.corpus.MOST_TYPED", 10**6)
        corpus = corpus_of(finish(typed_texts(typed, "text")), Limits(1, 1))
    start = seeded_start(2, len(corpus.words), 0)
    terms = LdaTerms(corpus, finish(run_lda(corpus.bags, Priors(0.3, 0.2), start, Stopping(0, 2))))
    roots = terms.beta(2, 1, 0), terms.theta(2, 3, 0), terms.bound(2, True), terms.bound(2, False)
    assert all(check_tree(root, most=700) > 3 for root in roots)


def test_a_large_run_stops_where_its_memory_ends(monkeypatch):
    monkeypatch.setattr(variational, "_MOST_KEPT", 3 * 8 * 16)
    bags = variational.Bags(csr_array(np.array(COUNTS, float)))
    run = finish(run_lda(bags, Priors(0.5, 0.5), np.array(START, float), Stopping()))
    assert run.iterations == 3 and "all that fits" in str(run.reason)
