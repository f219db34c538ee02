"""The format's number, and the steps that bring an older file up to it.

A step changes the parsed `workspace.json` in place, before anything is decoded, so it speaks of
the saved names alone and never of today's classes.
"""

from collections.abc import Callable, Iterator
from typing import Any

Json = dict[str, Any]

FORMAT = 2
"""Raise it when a saved field, literal, default, view key or Term path changes its meaning."""

MIGRATIONS: dict[int, Callable[[Json], None]] = {1: lambda index: None}
"""For each older format, the step to the next. Format 2 only adds fields, but a program that
ignored them would compute other numbers, and so must refuse the file."""


def migrated(index: Json) -> Json:
    for version in range(index["format"], FORMAT):
        MIGRATIONS[version](index)
    return index | {"format": FORMAT}


def parts(index: Json, kind: str, tab: str) -> Iterator[Json]:
    """For a step: each "document" or "view" of a tab, wherever the file holds one."""
    workspace = index["workspace"]
    for state in (workspace, *workspace.get("lesson", {}).get("scenes", ())):
        whole = state[kind]
        yield whole.setdefault(tab, {})
        yield from (kept[tab] for kept in whole.get("set_aside", ()) if kept.get(tab))
