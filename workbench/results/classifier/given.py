"""The model, the case and the switches in words."""

from workbench.engine.binning import Cutting
from workbench.engine.classifier.model import Model
from workbench.engine.classifier.normal import NormalDensity
from workbench.engine.message import Message
from workbench.results.result import Given

from .by_network import given_network, network_in_front
from .model import ClassifierInputs, case_of, model_of, risks
from .wording import MODELS, TREATMENTS, WORD_MODELS, protocol_in_words

_OF_THE_CASE = "terms", "map", "distributions"
_MOST_NAMED = 4
"""More numeric columns than this, if they are read alike, share one sentence."""


def given(inputs: ClassifierInputs) -> Given:
    model = model_of(inputs)
    data = inputs.document.table or "", model.fit.training.table
    with_risks = inputs.document.losses and inputs.on(*_OF_THE_CASE)
    decided = risks(inputs, model).terms(len(model.classes)) if with_risks else ()
    own, network = _sentences(inputs, model), given_network(inputs)
    if network_in_front(inputs):
        own = own if inputs.on("evaluate") else _losses(inputs)
    said = network + own if network_in_front(inputs) else own + network
    return Given(said, data, terms=tuple(decided))


def _sentences(inputs: ClassifierInputs, model: Model) -> list[Message]:
    state, design, training = inputs.document, model.fit.design, model.fit.training
    found = [
        Message(
            "{model} on {table} ({rows:# row|# rows}), class {target}, λ = {smoothing}.",
            model=Message("The other models") if network_in_front(inputs) else MODELS[state.family],
            table=state.table,
            rows=len(training.table),
            target=design.target,
            smoothing=state.smoothing,
        )
    ]
    if inputs.on(*_OF_THE_CASE) and case_of(inputs):
        found.append(
            Message("The case: {values}.", values=[f"{n} = {v}" for n, v in case_of(inputs)])
        )
    if inputs.on("evaluate"):
        found.append(
            Message("Evaluation: {how}.", how=protocol_in_words(state.protocol, state.test_table))
        )
    if state.family == "aode":
        found.append(
            Message("A super-parent's value needs m′ = {m:# row|# rows}.", m=state.min_support)
        )
    if state.family == "kdb":
        found.append(Message("An attribute has at most k = {k} parents.", k=state.k))
    if design.weigh_within_class:
        found.append(Message("Conditional mutual information is weighted by P(a, b | c)."))
    if weights := model.tuning.prior:
        found.append(Message("The prior is set by the weights {weights}.", weights=weights))
    elif not state.smooth_prior:
        found.append(Message("The prior is not smoothed."))
    words, cuttings = dict(design.words), dict(design.cuttings)
    numeric = [each.name for each in training.attributes if each.is_numeric]
    treatments = {*map(design.treatment, numeric)}
    typed = any(cuttings.get(name, Cutting()).cuts for name in numeric)
    if alike := len(numeric) > _MOST_NAMED and len(treatments) == 1 and not typed:
        found.append(Message("Every numeric column: {how}.", how=TREATMENTS[treatments.pop()]))
    for attribute in training.attributes:
        if attribute.is_numeric:
            how = TREATMENTS[design.treatment(attribute.name)]
        elif attribute.name in words:
            how = WORD_MODELS[words[attribute.name]]
        else:
            continue
        if not ((alike and attribute.is_numeric) or cuttings.get(attribute.name, Cutting()).cuts):
            found.append(Message("{name}: {how}.", name=attribute.name, how=how))
        found += filter(None, [attribute.description])
    if design.ignored:
        found.append(Message("Ignored: {words}.", words=design.ignored))
    if state.select:
        found.append(Message("Forward selection chose {names}.", names=design.features))
    if (w := model.tuning.exponent) is not None:
        found.append(Message("The factors are tempered by w = {w}.", w=w))
    if any(isinstance(attribute, NormalDensity) for attribute in training.attributes):
        found.append(Message("σ divides by {n}.", n="n − 1" if state.sample_sd else "n"))
    return found + _losses(inputs)


def _losses(inputs: ClassifierInputs) -> list[Message]:
    return [
        Message(
            "Deciding {decided} when the truth is {truth} costs {loss}.",
            decided=loss.decided,
            truth=loss.truth,
            loss=loss.amount,
        )
        for loss in inputs.document.losses
    ]
