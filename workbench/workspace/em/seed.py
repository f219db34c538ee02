"""The seed of a simulation or of a start."""

from typing import Annotated

from msgspec import Meta

MOST_SEED = 10**9

Seed = Annotated[int, Meta(ge=0)]
