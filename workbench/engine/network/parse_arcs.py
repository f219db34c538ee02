"""Structure typed as text: `A -> B <- C`."""

import re
from collections.abc import Sequence
from itertools import pairwise, product

from workbench.engine.message import Problem

from .graph import topological_order
from .model import Arc

_TOKEN = re.compile(
    r"""["“](?P<quoted>[^"”\n]+)["”]
      | (?P<undirected>[<＜][-－—=]+[>＞] | ↔ | --+(?![->＞]) | (?<=\s)[-—](?=\s))
      | (?P<right>[-－—–=]+\s?[>＞》] | [→⟶⇒] | (?<=\s)>(?=\s))
      | (?P<left>[<＜《]\s?[-－—–=]+ | [←⟵⇐] | (?<=\s)<(?=\s))
      | (?P<comma>[,，、])
      | (?P<end>[;；\n])
      | (?P<letter>.)""",
    re.VERBOSE,
)
_ARROWS = ("left", "right")
_Token = tuple[str, str]


def parse_arrows(
    text: str, nodes: Sequence[str] = (), arcs: Sequence[Arc] = (), columns: Sequence[str] = ()
) -> tuple[list[str], list[Arc]]:
    """The graph `nodes`, `arcs` with the typed structure added to its end.

    A semicolon or a new line starts another chain, and commas list nodes. A name in quotes may
    hold any of these, and that of a node or one of the `columns` needs no quotes. A name finds a
    node whatever its case, and a typed arc replaces its reverse.

    >>> parse_arrows("A -> B <- C; B -> D, E")
    (['A', 'B', 'C', 'D', 'E'], [('A', 'B'), ('C', 'B'), ('B', 'D'), ('B', 'E')])
    >>> parse_arrows("age -> sugar > 120", ["age", "sugar > 120"])[1]
    [('age', 'sugar > 120')]
    """
    names, typed = read_arrows(text, nodes, columns)
    found = list(dict.fromkeys([*(arc for arc in arcs if arc[::-1] not in typed), *typed]))
    topological_order(names, found)
    return names, found


def read_arrows(
    text: str, nodes: Sequence[str], columns: Sequence[str] = ()
) -> tuple[list[str], list[Arc]]:
    """The nodes with any new ones after them, and the typed arcs, which may form cycles."""
    names = list(nodes)

    def node(typed: str) -> str:
        alike = [name for name in nodes if name.casefold() == typed.casefold()]
        name = alike[0] if len(alike) == 1 else typed
        if name not in names:
            names.append(name)
        return name

    typed: list[Arc] = []
    for chain in _chains(_tokens(text, [*nodes, *columns])):
        groups = [[node(t) for kind, t in g if kind == "name"] for g in _split(chain, _ARROWS)]
        arrows = [kind for kind, _ in chain if kind in _ARROWS]
        if arrows and not all(groups):
            raise Problem("Each arrow needs a node at both ends, as in A -> B <- C.")
        for (first, second), arrow in zip(pairwise(groups), arrows, strict=True):
            typed += product(first, second) if arrow == "right" else product(second, first)
    return names, list(dict.fromkeys(typed))


def write_arrows(arcs: Sequence[Arc]) -> str:
    """
    >>> write_arrows([("A", "B"), ("size, cm", "B")])
    'A -> B; "size, cm" -> B'
    """

    def written(name: str) -> str:
        return name if _is_plain(name) or re.search('["“”]', name) else f'"{name}"'

    return "; ".join(f"{written(parent)} -> {written(child)}" for parent, child in arcs)


def _is_plain(name: str) -> bool:
    return all(match.lastgroup == "letter" for match in _TOKEN.finditer(f" {name} "))


def _known_name(text: str, start: int, names: Sequence[str]) -> tuple[str, int] | None:
    """The first of the names that stands here whole, whatever its case and spacing, and its end."""
    for name in names:
        pattern = r"\s*".join(["", *map(re.escape, "".join(name.split())), ""])
        found = re.compile(pattern.replace(r"\s", r"[^\S\n]"), re.IGNORECASE).match(text, start)
        after = found and _TOKEN.match(text, found.end())
        if found and after and after.lastgroup not in ("letter", "quoted"):
            return name, found.end()
    return None


def _tokens(text: str, names: Sequence[str]) -> list[_Token]:
    awkward = sorted((name for name in names if not _is_plain(name)), key=len, reverse=True)
    found, letters, text, at = [], "", text + "\n", 0
    while match := _TOKEN.match(text, at):
        if not letters and (known := _known_name(text, at, awkward)):
            letters, at = known
            continue
        kind, at = str(match.lastgroup), match.end()
        if kind == "undirected":
            raise Problem("An arc has one direction. Write -> or <- between the nodes.")
        if kind in ("letter", "quoted"):
            letters += match[kind]
            continue
        if letters.strip():
            found.append(("name", letters.strip()))
        found.append((kind, ""))
        letters = ""
    return found


def _chains(tokens: list[_Token]) -> list[list[_Token]]:
    """In `A -> B, C -> D` each side of the comma has an arrow, so the comma parts two chains."""
    found = []
    for line in _split(tokens, ("end",)):
        pieces = [piece for piece in _split(line, ("comma",)) if piece]
        whole = [any(kind in _ARROWS for kind, _ in piece) for piece in pieces]
        if sum(whole) > 1 and not all(whole):
            raise Problem("These commas can be read in two ways. Put ; between the chains.")
        found += pieces if all(whole) else [line]
    return found


def _split(tokens: list[_Token], at: Sequence[str]) -> list[list[_Token]]:
    found: list[list[_Token]] = [[]]
    for token in tokens:
        if token[0] in at:
            found.append([])
        else:
            found[-1].append(token)
    return found
