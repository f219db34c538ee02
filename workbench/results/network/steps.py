"""The Inference steps view: one query, worked by variable elimination or by Gibbs sampling."""

from workbench.engine.message import Problem
from workbench.engine.network.inference.evidence import allowed_codes
from workbench.engine.network.inference.findings import evidence_of
from workbench.results.result import Result, failure
from workbench.results.view import stack
from workbench.workspace.network.document import NetworkDocument

from .board import Board
from .elimination import elimination
from .gibbs import gibbs_sampling
from .model import network_of

LAYOUT = stack(("sums", 1), ("factor", 1), ("estimates", 1), ("draw", 0))


def inference_steps(board: Board) -> Result:
    inputs, document = board.inputs, board.inputs.document
    method = gibbs_sampling if inputs.view.study.method == "gibbs" else elimination
    try:
        if not document.nodes:
            raise Problem("The network has no nodes. Add some first.")
        network = network_of(inputs)
        allowed = allowed_codes(network, evidence_of(network, document.findings))
        return method(board, network, query_of(document), allowed)
    except Problem as problem:
        # Fading the canvas would hide where the evidence has to be mended.
        return failure(problem, "empty")


def query_of(document: NetworkDocument) -> str:
    """Until one is chosen: the first free node if there is evidence, and else the last."""
    if document.study.query in document.by_name:
        return document.study.query
    known = {finding.node for finding in document.findings}
    names = (
        [name for name in document.by_name if name not in known] or list(document.by_name) or [""]
    )
    return names[0 if document.findings else -1]
