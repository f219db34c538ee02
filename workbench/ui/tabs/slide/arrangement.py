"""Shares one screen among the panels. Where room runs out, the later ones take turns.

A plan has a main column with the first panels, and a side column with the rest. Every plan is
tried, and the one that costs least is taken.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from PySide6.QtCore import QRect

_SIDES = (0.28, 0.34, 0.37, 0.4, 0.43, 0.46, 0.52, 0.6)
_WAITING, _CUT, _MOVED = 0.45, 200, 0.3
"""The costs of a panel that waits for its turn, of lacking a whole panel's least room, and of
leaving the plan that the room already sees."""


@dataclass(frozen=True)
class Need:
    key: str
    width: int
    height: Callable[[int], int]
    """The least, at a width."""
    wished_width: int = 0
    wished_height: Callable[[int], int] = lambda width: 0
    weight: float = 1
    """What it costs to go without all that it wishes."""
    grows: bool = False
    """Whether it makes use of more than it wishes, as a plot does."""
    strip: bool = False
    """Whether it belongs under the panel before it, as a row of tiles does."""


@dataclass(frozen=True)
class Plan:
    main: tuple[int, ...] = ()
    """The panels that stand in the main column. With none, all take turns there."""
    turns: bool = False
    """Whether the others take turns."""
    side: float = 0
    """The side column's share of the width. With none, the others stand below."""
    working: Literal["main", "side", "across"] = "main"


@dataclass
class Arrangement:
    plan: Plan
    places: dict[str, QRect] = field(default_factory=dict)
    turns: tuple[str, ...] = ()
    bar: QRect = field(default_factory=QRect)
    """The place for the buttons of those that take turns."""
    cost: float = 0
    cut: float = 0
    """How much the panels lack of their least room, in panels."""


@dataclass(frozen=True)
class Room:
    rect: QRect
    gap: int
    bar: Callable[[Sequence[str], int], int]
    """The height of these panels' buttons, at a width."""


def arrange(
    room: Room, panels: Sequence[Need], working: Need, last: Plan | None, keep: bool = False
) -> Arrangement:
    """With `keep`, the last plan stays for as long as nothing is cut."""
    if not panels:
        return Arrangement(Plan(), {working.key: room.rect})
    plans = list(_plans(len(panels)))
    if keep and last in plans and (kept := _follow(last, room, panels, working)).cut == 0:
        return kept
    found = (_follow(plan, room, panels, working) for plan in plans)
    return min(found, key=lambda each: each.cost + _CUT * each.cut + _MOVED * (each.plan != last))


def _plans(count: int) -> Iterator[Plan]:
    every = tuple(range(count))
    yield Plan(every)
    if count > 1:
        yield Plan()
    mains = dict.fromkeys([*(every[:end] for end in range(1, count + 1)), every[::2]])
    yield from (Plan(main, turns=True) for main in mains if count - len(main) > 1)
    for main, side in product(mains, _SIDES):
        if main == every:
            yield Plan(main, side=side, working="side")
            continue
        for turns in (False, True)[: count - len(main)]:
            yield from (Plan(main, turns, side, place) for place in ("main", "across", "side"))


def _follow(plan: Plan, room: Room, panels: Sequence[Need], working: Need) -> Arrangement:
    found, rect, gap = Arrangement(plan), QRect(room.rect), room.gap
    found.cost = _WAITING * ((plan.working == "side") + (not plan.main))
    rest = [each for index, each in enumerate(panels) if index not in plan.main]
    main = [[panels[index]] for index in plan.main]
    side = [rest] if plan.turns or not plan.main else [[each] for each in rest]
    if not plan.side:
        main, side = main + side, []
    found.cost += _WAITING * sum(each.strip for slot in side for each in slot)
    if plan.working == "across":
        widths = round(rect.width() * (1 - plan.side)), round(rect.width() * plan.side) - gap
        above = max(
            sum(_least(slot, width, room) + gap for slot in slots)
            for slots, width in zip((main, side), widths, strict=True)
        )
        least, wished = working.height(rect.width()), working.wished_height(rect.width())
        height = max(min(wished, rect.height() - above), least)
        place = QRect(rect.left(), rect.bottom() + 1 - height, rect.width(), height)
        _put(found, working, place)
        rect.setHeight(rect.height() - height - gap)
    else:
        (main if plan.working == "main" else side).append([working])
    if side:
        split = round(rect.width() * (1 - plan.side))
        _stack(found, side, rect.adjusted(split + gap, 0, 0, 0), room)
        rect.setWidth(split)
    _stack(found, main, rect, room)
    return found


def _bar(slot: Sequence[Need], width: int, room: Room) -> int:
    return room.bar(tuple(each.key for each in slot), width) if len(slot) > 1 else 0


def _least(slot: Sequence[Need], width: int, room: Room) -> int:
    return max(each.height(width) for each in slot) + _bar(slot, width, room)


def _stack(found: Arrangement, slots: Sequence[Sequence[Need]], rect: QRect, room: Room) -> None:
    """Each gets its least, then what it wishes, with plots last, and then a share of the rest."""
    if not slots:
        return
    width = rect.width()
    heights = [max(_least(slot, width, room), 1.0) for slot in slots]
    spare = rect.height() - room.gap * (len(slots) - 1) - sum(heights)
    growing = [any(each.grows for each in slot) for slot in slots]
    for index in sorted(range(len(slots)), key=growing.__getitem__):
        slot = slots[index]
        wished = max(each.wished_height(width) for each in slot) + _bar(slot, width, room)
        rivals = sum(growing[index:]) if growing[index] else 1
        more = max(min(wished - heights[index], spare / rivals), 0)
        heights[index] += more
        spare -= more
    first = next((slot for slot in slots if not slot[0].strip), slots[0])
    takers = growing if any(growing) else [slot is first for slot in slots]
    shares = heights if spare < 0 else takers
    top = float(rect.top())
    for slot, height, share in zip(slots, list(heights), list(shares), strict=True):
        height += spare * share / sum(shares)
        place = QRect(rect.left(), round(top), width, round(top + height) - round(top))
        top += height + room.gap
        if bar := _bar(slot, width, room):
            found.turns = tuple(each.key for each in slot)
            found.bar = QRect(place.left(), place.top(), width, bar)
            found.cost += _WAITING * (len(slot) - 1)
            place.setTop(place.top() + bar)
        for each in slot:
            _put(found, each, place)


def _put(found: Arrangement, need: Need, place: QRect) -> None:
    def share(wanted_width: int, wanted_height: int) -> float:
        across, down = place.width() / max(wanted_width, 1), place.height() / max(wanted_height, 1)
        return min(across, 1) * min(down, 1)

    found.places[need.key] = place
    found.cut += 1 - share(need.width, need.height(place.width()))
    found.cost += need.weight * (1 - share(need.wished_width, need.wished_height(place.width())))
