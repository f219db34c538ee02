"""How numbers are written. Every view and export rounds through here."""

import math
from typing import Literal

Style = Literal["auto", "exact", "percent"]
"""`exact` is for counts and typed values, which show no padding zeros."""

DECIMALS = 3
LARGE, LARGE_PLACES = 1000, 1
"""From this size on, a number has so many decimals."""
RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def write_number(
    value: float, style: Style = "auto", decimals: int = DECIMALS, places: int | None = None
) -> str:
    """A small number keeps `decimals` significant digits, so only zero reads as zero.

    `places` are the number's own decimals, which rise and fall with `decimals`.

    >>> [write_number(x) for x in (0.625, 0.05237872, 6.858424e-5, -11434.82, 0)]
    ['0.625', '0.0524', '6.86 × 10⁻⁵', '−11,434.8', '0']
    """
    if math.isnan(value):
        return "—"
    if value < 0:
        return "−" + write_number(-value, style, decimals, places)
    if math.isinf(value):
        return "∞"
    if style == "percent":
        return _percent(value, max(decimals - 1, 0))
    if value == 0:
        return "0"
    if value >= 1e15 or value < (1e-6 if style == "exact" else 1e-3):
        return write_from_log(math.log(value), decimals)
    zeros = max(-math.floor(math.log10(value)) - 1, 0)
    if places is None and value >= LARGE and style != "exact":
        places = LARGE_PLACES
    own = 0 if places is None else max(places + decimals - DECIMALS, 0)
    if style == "exact":
        return f"{value:.{max(max(decimals, 6) + zeros, own)}f}".rstrip("0").rstrip(".")
    if places is not None and round(value, own):
        return f"{value:,.{own}f}"
    return f"{value:,.{decimals + zeros}f}"


def write_from_log(log: float, decimals: int = DECIMALS) -> str:
    """Scientific notation for exp(log), which need not fit a float."""
    if abs(log) > 1e9:
        # The mantissa's digits would be noise.
        return f"exp({'−' * (log < 0)}{write_from_log(math.log(abs(log)), decimals)})"
    whole, rest = divmod(log / math.log(10), 1)
    places = max(decimals - 1, 0)
    mantissa, exponent = round(10**rest, places), int(whole)
    if mantissa >= 10:
        mantissa, exponent = 1, exponent + 1
    return f"{mantissa:.{places}f} × 10{str(exponent).translate(RAISED)}"


def style_of(value: float, places: int = DECIMALS) -> Style:
    """A number that ends within so many decimals is written in full, with no padding zeros.

    >>> style_of(0.2 * 0.8**4, 5), style_of(1 / 3, 5)
    ('exact', 'auto')
    """
    return "exact" if math.isclose(value, round(value, places), rel_tol=1e-12) else "auto"


def is_rounded(
    value: float, style: Style = "auto", decimals: int = DECIMALS, places: int | None = None
) -> bool:
    """Whether `write_number` drops digits, so that the reader is owed a ≈."""
    text = write_number(abs(value), style, decimals, places).replace(",", "")
    try:
        shown = float(text.rstrip("%")) / (100 if style == "percent" else 1)
    except ValueError:
        return True
    return not math.isclose(shown, abs(value), rel_tol=1e-12)


def percent_digits(share: float, decimals: int) -> str:
    """Only what is impossible reads 0, and only what is certain reads 100."""
    digits = f"{100 * share:.{min(max(decimals - 2, 0), 2)}f}"
    if share == 0 or share > 1 - 1e-14:
        return f"{100 * share:.0f}"
    return "0+" if float(digits) == 0 else "100−" if float(digits) == 100 else digits


def _percent(value: float, places: int) -> str:
    """Certainty is only claimed where it holds: 0.99999 is >99.99%."""
    least = 10.0**-places
    if value in (0, 1):
        return f"{value:.0%}"
    if value * 100 < least / 2:
        return f"<{least:.{places}f}%"
    if 0 < (1 - value) * 100 < least / 2:
        return f">{100 - least:.{places}f}%"
    return f"{value:.{places}%}"
