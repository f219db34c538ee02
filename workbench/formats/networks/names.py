"""New names for the nodes and states that a format cannot hold."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from unicodedata import normalize

from workbench.engine.message import Message
from workbench.engine.network.model import Variable

from .declarations import DrawnNetwork, some

UNPRINTABLE = r"\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff"
# Without these, the states <5 and >5 would both become 5.
SIGNS = {"<=": "le", ">=": "ge", "≤": "le", "≥": "ge", "<": "lt", ">": "gt", "+": "plus"}
_INTERVAL = re.compile(r"[(\[]([^\s,]+), ?([^\s,]+)[)\]]")


@dataclass(frozen=True)
class Naming:
    """Each function returns a name that the format holds as it is, and mends any other."""

    node: Callable[[str], str]
    state: Callable[[str], str]


def printable(name: str) -> str:
    return re.sub(f"[{UNPRINTABLE}]+", " ", normalize("NFC", name)).strip()


def without(marks: str, name: str) -> str:
    """With underscores for what the pattern matches, unless something else says it better.

    >>> [without(r"[\\s,()%]", name) for name in ("(0.2, 0.5]", "≤ 0.2", "very high", "5%")]
    ['0.2_to_0.5', '≤0.2', 'very_high', '5pct']
    """
    name = printable(name)
    if not re.search(marks, name):
        return name
    name = re.sub(r"(?<=[<>≤≥=]) ", "", _INTERVAL.sub(r"\1_to_\2", name))
    name = name.replace("(", "[").replace(")", "]")
    if re.search(marks, "%"):
        name = name.replace("%", "pct")
    return "_".join(filter(None, map(str.strip, re.split(marks, name))))


def identifier(name: str, flags: re.RegexFlag = re.UNICODE) -> str:
    """A letter, then letters, digits and underscores. It is empty if nothing can be kept."""
    name = normalize("NFC", name)
    if re.search(r"\W", name, flags):
        name = re.sub("[<>]=?|[≤≥+]", lambda sign: f" {SIGNS[sign[0]]} ", name)
        name = re.sub(r"(?<!\w)[-−](?=\d)", " minus ", name)
        name = "_".join(re.findall(r"\w+", name, flags))
    return name if not name or name[0].isalpha() else f"x{name}"


def renamed(network: DrawnNetwork, naming: Naming) -> DrawnNetwork:
    """The network in names that the format holds. A node's old name becomes its display name."""
    nodes = _distinct(network.nodes, naming.node, "node")
    variables, state_changes = [], []
    for old in network.variables:
        states = _distinct(old.states, naming.state, "state")
        state_changes += [f"{old.name}: {change}" for change in _changes(states)]
        parents = tuple(nodes[parent] for parent in old.parents)
        variables.append(Variable(nodes[old.name], tuple(states.values()), parents, old.cpt))
    notes = []
    if changes := _changes(nodes):
        notes.append(
            Message(
                "This format cannot hold some nodes' names, so they were changed: {changes}. "
                "The old names are kept as display names, where a node had none.",
                changes=some(changes),
            )
        )
    if state_changes:
        notes.append(
            Message(
                "This format cannot hold some states' names, so they were changed: {changes}.",
                changes=some(state_changes),
            )
        )
    titles = {new: printable(network.titles.get(old, old)) for old, new in nodes.items()}
    return DrawnNetwork(
        tuple(variables),
        {new: network.positions[old] for old, new in nodes.items()},
        {name: title for name, title in titles.items() if title and title != name},
        tuple(notes),
    )


def _distinct(names: Sequence[str], mend: Callable[[str], str], stem: str) -> dict[str, str]:
    """Old name to new. The names that need no change have first claim."""
    taken = {name for name in names if name and mend(name) == name}
    found = {}
    for number, name in enumerate(names, 1):
        new = wanted = mend(name) or f"{stem}{number}"
        copy = 1
        while new != name and new in taken:
            copy += 1
            new = f"{wanted}_{copy}"
        taken.add(new)
        found[name] = new
    return found


def _changes(names: dict[str, str]) -> list[str]:
    return [f"{old} → {new}" for old, new in names.items() if old != new]
