"""The hidden Markov model as a model of the EM tab."""

from workbench.engine.message import Message
from workbench.results.em.model import EmModel
from workbench.results.view import View

from . import baum_welch, states, tables, trellis
from .model import TABLES, given

MODEL = EmModel(
    Message("Hidden Markov model"),
    Message("HMM"),
    [
        View(
            TABLES,
            Message("Three tables"),
            Message("The start, the transitions and the emissions, to type into"),
            tables.typed_tables,
            tables.LAYOUT,
        ),
        View(
            "forward",
            trellis.TITLES["alpha"],
            Message("The probability of the sequence, from its first time on"),
            trellis.forward,
            trellis.layout("em/forward"),
        ),
        View(
            "backward",
            trellis.TITLES["beta"],
            Message("The same probability, from its last time back"),
            trellis.backward,
            trellis.layout("em/backward"),
        ),
        View(
            "viterbi",
            trellis.TITLES["delta"],
            Message("The likeliest path of states"),
            trellis.viterbi,
            trellis.layout("em/viterbi"),
        ),
        View(
            "hmm-states",
            states.TITLE,
            Message("The best path against the likeliest state at each time"),
            states.hidden_states,
            states.LAYOUT,
        ),
        View(
            "baum-welch",
            baum_welch.TITLE,
            Message("Learn the tables from the sequences, by EM"),
            baum_welch.baum_welch,
            baum_welch.LAYOUT,
        ),
    ],
    given,
    tables.given_grids,
)
