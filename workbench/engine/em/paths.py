"""The paths of a run's Terms: `RUN/ITERATION/...`. They are saved, so they must not change."""

FITS = "fits"
"""The finished runs that a view compares. The numbers after it name a run, and no iteration."""


def path_at(run: str, iteration: int, *rest: object) -> str:
    return "/".join(map(str, (run, iteration, *rest)))


def shifted(path: str, iterations: int) -> str:
    """The same number, so many iterations on. Any other path stays as it is.

    >>> shifted("coins/1/p/A", 2), shifted("ends/hard/0/starts", 2)
    ('coins/3/p/A', 'ends/hard/0/starts')
    """
    run, *rest = path.split("/", 2)
    if len(rest) < 2 or run == FITS or not rest[0].isdecimal():
        return path
    return path_at(run, int(rest[0]) + iterations, rest[1])
