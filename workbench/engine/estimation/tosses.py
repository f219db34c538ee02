"""A coin's data: counts, a typed sequence, several experiments, a column, or a seeded coin."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from workbench.engine.counting import counted
from workbench.engine.message import Message, Problem
from workbench.engine.tables.table import Floats, Mask, Rows, Table
from workbench.engine.term import Term, given, total

MOST_TOSSES = 10**10
"""Past this, rounding in the log-gamma function reaches the digits that are shown."""
MOST_EXPERIMENTS = 200
MOST_LETTERS = 20_000

_HEADS, _TOSSES = Message("Heads"), Message("Tosses")
_FACE = re.compile(r"(heads?|h|1|正面?)|(tails?|t|0|反面?)|[\s,;、'\"\[\]()]+|(.)", re.IGNORECASE)
_EXPERIMENT = re.compile(r"([0-9]{1,12})/([0-9]{1,12})")


@dataclass(frozen=True, eq=False)
class Tosses:
    """k heads in n tosses, and as much of their order as is known."""

    heads: Term
    count: Term
    batches: Callable[[], tuple[Floats, Floats] | tuple[Mask, Mask]]
    """The heads and the tosses of each batch, in order. A lone toss is a batch of one."""

    @cached_property
    def running(self) -> tuple[Floats, Floats]:
        """k and n after each batch."""
        heads, tosses = self.batches()
        held = tosses > 0
        return np.cumsum(heads[held], dtype=float), np.cumsum(tosses[held], dtype=float)


def from_counts(heads: float, tosses: float, latest: str = "") -> Tosses:
    """`latest` spells the last of these tosses in H and T, where their order is known."""
    check_counts(heads, tosses)

    def batches() -> tuple[Floats, Floats]:
        faces = np.array([face == "H" for face in latest], dtype=float)
        earlier = max(tosses - len(faces), 0)
        return np.r_[heads - faces.sum(), faces], np.r_[earlier, np.ones(len(faces))]

    return Tosses(
        given("coin/k", heads, _HEADS, "k", Message("The number of tosses that came up heads.")),
        given("coin/n", tosses, _TOSSES, "n", Message("The number of tosses in all.")),
        batches,
    )


def from_sequence(typed: str) -> Tosses:
    faces = read_sequence(typed)
    return from_counts(faces.count("H"), len(faces), faces)


def from_experiments(experiments: Sequence[tuple[int, int]]) -> Tosses:
    """Independent experiments multiply their likelihoods, so their counts add."""
    if not experiments:
        return from_counts(0, 0)
    if len(experiments) > MOST_EXPERIMENTS:
        raise Problem(
            "The limit is {limit} experiments. Add some of them up.", limit=MOST_EXPERIMENTS
        )
    each = (experiment(i, k, n, f"_[{i}]") for i, (k, n) in enumerate(experiments, 1))
    heads, tosses = zip(*each, strict=True)
    check_counts(0, sum(n for _, n in experiments))
    why = Message("The experiments toss the same coin independently, so their counts add up.")
    pairs = np.array(experiments, dtype=float)
    return Tosses(
        total(heads).named("coin/k", _HEADS, "k", why, style="exact", answer=False),
        total(tosses).named("coin/n", _TOSSES, "n", why, style="exact", answer=False),
        lambda: (pairs[:, 0], pairs[:, 1]),
    )


def experiment(i: int, heads: float, tosses: float, index: str) -> tuple[Term, Term]:
    check_counts(heads, tosses)
    return (
        given(f"coin/k/{i}", heads, Message("Heads in experiment {i}", i=i), f"k{index}"),
        given(f"coin/n/{i}", tosses, Message("Tosses in experiment {i}", i=i), f"n{index}"),
    )


def code_of_heads(table: Table, name: str, heads_label: str) -> int:
    index = table[name].categories.index
    if heads_label not in index:
        raise Problem(
            "The column “{name}” has no value “{value}”. Choose the one that counts as heads.",
            name=name,
            value=heads_label,
        )
    return index[heads_label]


def from_column(table: Table, name: str, heads_label: str) -> Tosses:
    """A row is heads if it has this label, and tails if it has another. Gaps stay out."""
    column, code = table[name].categories, code_of_heads(table, name, heads_label)
    faces = column.codes[column.known] == code
    heads = Message("The rows in which {name} is {value}.", name=name, value=heads_label)
    tosses = Message("The rows in which {name} is not missing.", name=name)
    return Tosses(
        counted("coin/k", float(faces.sum()), Rows(table, ((column, code),)), _HEADS, "k", heads),
        counted("coin/n", len(faces), Rows(table, ((column, None),)), _TOSSES, "n", tosses),
        lambda: (faces, np.ones_like(faces)),
    )


def check_counts(heads: float, tosses: float) -> None:
    if tosses > MOST_TOSSES:
        raise Problem("The limit is {limit} tosses.", limit=MOST_TOSSES)
    if heads > tosses >= 0:
        raise Problem(
            "There cannot be more heads ({heads:,.0f}) than tosses ({tosses:,.0f}). "
            "Lower the heads or raise the tosses.",
            heads=heads,
            tosses=tosses,
        )
    if not all(count >= 0 and count % 1 == 0 for count in (heads, tosses)):
        raise Problem("Heads and tosses must be whole numbers, 0 or more.")


@lru_cache(maxsize=1)
def read_sequence(typed: str) -> str:
    """The tosses as H and T, however they were spelt.

    >>> [read_sequence(typed) for typed in ("htth", "1, 0, 0, 1", "正反反正")]
    ['HTTH', 'HTTH', 'HTTH']
    """
    if len(typed) > MOST_LETTERS:
        raise Problem("A sequence holds up to {limit} letters. Use counts.", limit=MOST_LETTERS)
    faces = []
    for found in _FACE.finditer(unicodedata.normalize("NFKC", typed)):
        if found[3]:
            raise Problem(
                "“{text}” at position {position} is not a toss. Use H and T, or 1 and 0.",
                text=found[3],
                position=found.start() + 1,
            )
        faces.append("H" if found[1] else "T" if found[2] else "")
    return "".join(faces)


def extended(typed: str, faces: str) -> str:
    """A typed sequence with more tosses, in the letters that it uses.

    >>> extended("正反", "HH"), extended("10", "TH"), extended("", "TH")
    ('正反正正', '1001', 'TH')
    """
    letters = next((pair for pair in ("正反", "10") if set(pair) & set(typed)), "HT")
    longer = typed + faces.translate(str.maketrans("HT", letters))
    read_sequence(longer)
    return longer


def read_experiments(typed: str) -> tuple[tuple[int, int], ...]:
    """Heads and tosses for each experiment.

    >>> read_experiments("4/10, 5 of 12")
    ((4, 10), (5, 12))
    """
    plain = re.sub(r" ?(?:/|of) ?", "/", " ".join(unicodedata.normalize("NFKC", typed).split()))
    experiments = []
    for entry in re.findall(r"[^ ,;、]+", plain):
        if not (found := _EXPERIMENT.fullmatch(entry)):
            raise Problem(
                "“{text}” is not an experiment. Write heads/tosses for each, as in 4/10, 5/10.",
                text=entry[:20],
            )
        experiments.append((int(found[1]), int(found[2])))
    return tuple(experiments)


def toss(theta: float, seed: int, skip: int, times: int) -> str:
    """The next tosses of a seeded coin. Ten single tosses equal one toss of ten."""
    generator = np.random.Generator(np.random.PCG64(seed).advance(skip))
    return "".join("H" if draw < theta else "T" for draw in generator.random(times))


def secret_theta(seed: int) -> float:
    """A coin to be guessed, drawn from another stream than its tosses."""
    return int(np.random.default_rng([seed, 1]).integers(5, 96)) / 100
