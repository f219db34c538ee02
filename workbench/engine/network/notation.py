"""How events and CPT entries are written, and the paths of the entries."""

from collections.abc import Iterable, Sequence

from workbench.engine.message import Message, sentences
from workbench.engine.term import Symbols, Term, given

from .model import Network


def event(assignment: Iterable[tuple[str, str]]) -> str:
    """
    >>> event([("smoke", "yes"), ("age", "> 59"), ("size", "(1, 2]")])
    'smoke = yes, age > 59, size ∈ (1, 2]'
    """
    return ", ".join(f"{node} {_relation(state)}{state}" for node, state in assignment)


def _relation(state: str) -> str:
    if state.startswith(("≤ ", "> ")):
        return ""
    return "∈ " if state.startswith("(") and state.endswith("]") else "= "


def probability(of: str | Symbols, given: str | Symbols = "") -> Symbols:
    if given:
        return Symbols("P({of} | {given})", of=of, given=given)
    return Symbols("P({of})", of=of)


def said(*parts: object) -> Message | None:
    """Several sentences as a Term's one. Empty ones are left out."""
    found = sentences(*parts)
    return found if isinstance(found, Message) else None


def count_symbol(assignment: Sequence[tuple[str, str]]) -> Symbols:
    return Symbols("N({states})", states=event(assignment)) if assignment else Symbols("N")


def state_count(node: str, states: int) -> Term:
    label = Message("Number of states of {node}", node=node)
    return given(f"states/{node}", states, label, Symbols("r_[{node}]", node=node))


def index_path(index: Iterable[int]) -> str:
    return ".".join(map(str, index))


def entry_path(node: str, index: Iterable[int]) -> str:
    return f"cpt/{node}/{index_path(index)}"


def index_in(path: str) -> tuple[int, ...]:
    """The index that ends the path of an entry, a count or a row's sum. Empty for any other."""
    codes = path.rpartition("/")[2].split(".")
    return tuple(map(int, codes)) if all(map(str.isdecimal, codes)) else ()


def belief_path(node: str, code: int) -> str:
    return f"belief/{node}/{code}"


def belief_at(path: str) -> tuple[str, int] | None:
    """The node and the state of a belief's path."""
    name, _, code = path.removeprefix("belief/").rpartition("/")
    return (name, int(code)) if path.startswith("belief/") and code.isdecimal() else None


def entry_symbol(assignment: Sequence[tuple[str, str]]) -> Symbols:
    """For the states of a family, whose last node is the child."""
    return probability(event(assignment[-1:]), event(assignment[:-1]))


def entry_label(node: str) -> Message:
    return Message("An entry of the table of {node}", node=node)


def cpt_entry(network: Network, node: str, index: tuple[int, ...]) -> Term:
    """One entry of a CPT. A fitted one opens down to its rows, and a typed one is a leaf."""
    variable = network[node]
    if variable.origin:
        return variable.origin(index)
    family = zip(network.family(node), index, strict=True)
    return given(
        entry_path(node, index),
        variable.cpt[index],
        entry_label(node),
        entry_symbol([(name, network[name].states[code]) for name, code in family]),
        Message("This probability is given in the table of {node}.", node=node),
    )
