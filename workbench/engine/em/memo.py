"""Terms that many others share, such as PA, are made once for each run."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])


def remembered(method: F) -> F:
    """Like `functools.cache`, but the results live on the instance and are freed with it."""

    @wraps(method)
    def recall(self: object, *arguments: object) -> Any:
        known = vars(self).setdefault(f"_{method.__name__}_results", {})
        if arguments not in known:
            known[arguments] = method(self, *arguments)
        return known[arguments]

    return cast(F, recall)
