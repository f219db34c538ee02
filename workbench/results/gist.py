"""What tells long names apart, for where there is no room for the whole of them."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache

_PIECES = re.compile(r"[A-Z]?[^\W_A-Z\u3400-\u9fff]+(?:[.,]\d+)*|[A-Z]+(?![a-z])|.", re.DOTALL)
"""Words, whole numbers, Chinese characters and signs."""
_JOINTS = " _-–—:：,，.、/"
_SHORTEST, _LEAST_SAVED = 8, 16
"""In bytes, so that a Chinese character counts for more than a letter."""
_MOST_COMPARED = 1200


def gists(names: Iterable[str]) -> Mapping[str, str]:
    """Each name without a long start or end that others share, as a survey's questions do.

    Names that differ still differ."""
    return _gists(tuple(dict.fromkeys(names)))


@lru_cache(maxsize=32)
def _gists(names: tuple[str, ...]) -> Mapping[str, str]:
    if len(names) > _MOST_COMPARED or all(len(name.encode()) <= _SHORTEST for name in names):
        return dict(zip(names, names, strict=True))
    whole = [tuple(_PIECES.findall(name)) for name in names]
    starts = [each[::-1] for each in _without_shared_start([each[::-1] for each in whole])]
    middles = _without_shared_start(starts)
    found = [
        "…" * (middle != start) + "".join(middle).strip(_JOINTS) + "…" * (start != pieces)
        for pieces, start, middle in zip(whole, starts, middles, strict=True)
    ]
    counts = Counter(found)
    return {
        name: gist if counts[gist] == 1 and len(gist) < len(name) and "…" in gist else name
        for name, gist in zip(names, found, strict=True)
    }


def _without_shared_start(names: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
    counts = Counter(name[:n] for name in names for n in range(1, len(name)))

    def saved(start: tuple[str, ...]) -> int:
        size = len("".join(start).encode())
        return size * (counts[start] - 1) if size >= _SHORTEST else 0

    def rest(name: tuple[str, ...]) -> tuple[str, ...]:
        last = max((n for n, piece in enumerate(name) if piece[0].isalnum()), default=0)
        start = max((name[:n] for n in range(last + 1)), key=saved)
        return name[len(start) :] if saved(start) >= _LEAST_SAVED else name

    return [*map(rest, names)]
