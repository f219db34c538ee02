"""The entries of the three tables as Terms: πᵢ, aᵢⱼ and bᵢ(o)."""

from workbench.engine.em.paths import path_at
from workbench.engine.message import Message
from workbench.engine.term import Symbols, Term, given

from .model import TableName, Tables


def typed_entry(tables: Tables, name: TableName, i: int, j: int) -> Term:
    """Row i and column j of a table as it was given."""
    label, symbol = naming(tables, name, i, j)
    sentence = {
        "start": Message("The probability that a sequence begins in this state."),
        "transition": Message("The probability of the next state, given the present one."),
        "emission": Message("The probability that this state gives this symbol."),
    }[name]
    return given(path_at("hmm", 0, name, i, j), tables.rows(name)[i, j], label, symbol, sentence)


def naming(tables: Tables, name: TableName, i: int, j: int) -> tuple[Message, Symbols]:
    state = tables.states[j if name == "start" else i]
    if name == "start":
        return Message("Start in state {state}", state=state), Symbols("π_[{i}]", i=state)
    if name == "transition":
        label = Message("Transition {state} → {next}", state=state, next=tables.states[j])
        return label, Symbols("a_[{i},{j}]", i=state, j=tables.states[j])
    label = Message(
        "Emission of “{symbol}” from state {state}", symbol=tables.symbols[j], state=state
    )
    return label, Symbols("b_[{i}]({j})", i=state, j=tables.symbols[j])
