"""The canvas's commands: one table serves its keys, its own menu and the Network menu."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from operator import eq

from PySide6.QtCore import QKeyCombination, QPointF, Qt
from PySide6.QtGui import QKeySequence

from workbench.engine.message import Message
from workbench.engine.network.inference.findings import Finding
from workbench.language import text
from workbench.results.action import Action
from workbench.ui.core.command import Command, MenuEntry, Submenu
from workbench.ui.core.keys import showing_keys, without

from .canvas.gestures import Link
from .editor import NetworkEditor

Key, Modifier = Qt.Key, Qt.KeyboardModifier
_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_MOST_LISTED = 200


def menu_entries(editor: NetworkEditor, only_enabled: bool = False) -> list[MenuEntry]:
    """Keys act only while the canvas has the focus, so they are shown here and not bound."""
    found: list[MenuEntry] = []
    for entry in _entries(editor):
        if isinstance(entry, Command):
            if only_enabled and entry.enabled and not entry.enabled():
                continue
            entry = replace(entry, label=showing_keys(text(entry.label), entry.keys), keys="")
        elif entry and only_enabled and not editor.node:
            continue
        found.append(entry)
    return found


def key_action(editor: NetworkEditor, pressed: QKeyCombination) -> Callable[[], object] | None:
    """What a key does on the canvas just now, if anything."""
    canvas, key = editor.canvas, pressed.key()
    keys = without(pressed.keyboardModifiers(), Modifier.KeypadModifier)
    if canvas.gesture:
        return _during_gesture(editor, key)
    if key in _ARROWS and keys == Modifier.ShiftModifier:
        return partial(editor.nudge, *_ARROWS[key])
    if key in _ARROWS and keys == Modifier.ControlModifier:
        return partial(canvas.look_through, canvas.camera.panned(QPointF(*_ARROWS[key]) * -60))
    if key in _ARROWS and not keys:
        return partial(editor.walk, *_ARROWS[key])
    node, code = editor.node, key - Key.Key_1
    if node and 0 <= code < min(len(node.states), 9) and not keys & Modifier.ControlModifier:
        return partial(editor.toggle, node.name, code, exclude=bool(keys & Modifier.AltModifier))
    if node and key == Key.Key_Space and (action := canvas.shown.click):
        return partial(editor.tab.act, action, node.name, bool(keys & Modifier.ShiftModifier))
    typed = QKeySequence(QKeyCombination(keys, key))
    for entry in _entries(editor):
        if isinstance(entry, Command) and typed in QKeySequence.listFromString(entry.keys):
            return entry.run if not entry.enabled or entry.enabled() else None
    return None


def _during_gesture(editor: NetworkEditor, key: Qt.Key) -> Callable[[], object]:
    canvas, link = editor.canvas, editor.canvas.gesture

    def aim(link: Link) -> None:
        target = canvas.diagram.towards(link.target or link.source, *_ARROWS[key])
        canvas.reveal(target)
        link.aim(None if target == link.source else target)

    if isinstance(link, Link) and key in _ARROWS:
        return partial(aim, link)
    if key in (Key.Key_Escape, Key.Key_Return, Key.Key_Enter):
        return partial(canvas.end, keep=key != Key.Key_Escape)
    return lambda: None


def _entries(editor: NetworkEditor) -> list[MenuEntry]:
    canvas = editor.canvas

    def node() -> object:
        return editor.node

    def some() -> object:
        return editor.document.nodes

    def states(finding: Callable[[str, str], Finding]) -> list[MenuEntry]:
        if not (chosen := editor.node):
            return [Command(Message("Select a node first"), list, enabled=node)]
        known = editor.document.finding(chosen.name)

        def holds(new: Finding) -> bool:
            return bool(known and known.kind == new.kind and new.states[0] in known.states)

        found = [finding(chosen.name, state) for state in chosen.states[:_MOST_LISTED]]
        return [
            Command(f.states[0], partial(editor.note, f), checked=partial(holds, f)) for f in found
        ]

    return [
        Command(Message("New node"), editor.add_node, "N; Insert", "plus"),
        Command(Message("Rename"), editor.start_renaming, "F2; Return", "pencil-outline", node),
        Command(Message("Draw an arc from it"), editor.start_arc, "A", "arrow-bottom-right", node),
        Command(Message("Select its next arc"), editor.next_arc, "E", "", editor.arcs_at_hand),
        Command(
            Message("Reverse the arc"), editor.reverse, "R", "swap-vertical", lambda: editor.arc
        ),
        Command(
            Message("Delete"),
            editor.delete,
            "Del; Backspace",
            "trash-can-outline",
            lambda: editor.selected or editor.arc,
        ),
        None,
        Submenu(Message("Observe"), partial(states, lambda n, s: Finding(n, (s,)))),
        Submenu(Message("Exclude"), partial(states, lambda n, s: Finding(n, (s,), "excluded"))),
        Submenu(Message("Intervene"), partial(states, lambda n, s: Finding(n, (s,), "forced"))),
        Command(Message("Open its next belief"), editor.open_belief, "W", "", node),
        None,
        *_roles(editor),
        None,
        Command(Message("Cut"), editor.cut, "Ctrl+X", "content-cut", node),
        Command(Message("Copy"), editor.copy, "Ctrl+C", "content-copy", node),
        Command(Message("Paste"), editor.paste, "Ctrl+V", "content-paste"),
        Command(Message("Select all"), editor.select_all, "Ctrl+A", "", some),
        None,
        Command(
            Message("Find a node"),
            partial(editor.tab.act, Action("start_finding")),
            "Ctrl+F",
            "magnify",
            some,
        ),
        Command(Message("Zoom in"), partial(canvas.zoom, 1.25), "+; =; Shift++", "", some),
        Command(Message("Zoom out"), partial(canvas.zoom, 0.8), "-", "", some),
        Command(Message("Fit to the window"), canvas.fit, "F; Home", "fit-to-page-outline", some),
        Command(Message("Arrange"), editor.arrange, "L", "sitemap-outline", some),
    ]


def _roles(editor: NetworkEditor) -> list[MenuEntry]:
    """What the selected nodes are to the study."""
    tab = editor.tab

    def node() -> object:
        return editor.node

    def hidden() -> bool:
        return bool(editor.node and editor.node.hidden)

    def tiers() -> list[MenuEntry]:
        rules = editor.document.study.constraints
        own = rules.tier_of.get(editor.node.name) if editor.node else None
        places: list[tuple[Message, int | None]] = [
            *((Message("Tier {n}", n=place + 1), place) for place in range(len(rules.tiers))),
            (Message("New tier"), len(rules.tiers)),
            (Message("No tier"), None),
        ]
        return [
            Command(
                label,
                partial(editor.put_in_tier, place, editor.selected),
                enabled=node,
                checked=partial(eq, own, place),
            )
            for label, place in places
        ]

    return [
        Command(
            Message("Target"),
            editor.toggle_target,
            "T",
            enabled=node,
            checked=lambda: editor.node and editor.node is editor.document.target,
        ),
        Command(
            Message("Watch"),
            lambda: editor.watch(editor.selected),
            "Shift+W",
            enabled=node,
            checked=lambda: editor.node and {*editor.selected} <= {*editor.document.study.watched},
        ),
        Submenu(Message("Tier"), tiers),
        Command(
            Message("Cut points"),
            partial(tab.show_view, page="beliefs", sheet="states"),
            enabled=lambda: editor.is_binned(editor.node),
        ),
        Command(
            Message("Hidden node"),
            lambda: editor.hide(not hidden()),
            enabled=lambda: hidden() or editor.column_of(editor.node) is not None,
            checked=hidden,
        ),
        Command(
            Message("Noisy-OR"),
            editor.toggle_noisy_or,
            enabled=lambda: editor.node and editor.node.parents,
            checked=lambda: editor.node and editor.node.noisy_or,
        ),
    ]
