"""A model that is a single DAG, as a network with the very same tables."""

from workbench.engine.counting import smoothed
from workbench.engine.message import Problem
from workbench.engine.network.model import Network, Variable

from .model import Model
from .scoring import joint, prior


def densities_of(model: Model) -> list[str]:
    return [
        attribute.name for attribute in model.fit.training.fitted.values() if attribute.is_numeric
    ]


def check_single_dag(model: Model) -> None:
    if model.fit.is_sum:
        raise Problem("AODE is a sum of several networks. Choose SPODE to copy one of them.")
    if texts := dict(model.fit.design.words):
        raise Problem("A network holds no words. Switch {names} off first.", names=list(texts))
    if model.tuning.exponent not in (None, 1):
        raise Problem("A network has no exponent. Switch tempering off first.")
    if model.fit.has_loop:
        raise Problem("These parents form a loop, and a network can have none. Remove one of them.")


def as_network(model: Model) -> Network:
    """It gives the model's posterior for a complete case."""
    check_single_dag(model)
    if names := densities_of(model):
        raise Problem("A network holds no densities. Bin {names} first.", names=names)
    training, tuning, product = model.fit.training, model.tuning, model.fit.products[0]
    parent, attributes = product.super_parent, training.attributes
    # SPODE smooths P(c, xᵢ) as a whole, which gives the class another prior than the counted one.
    top = prior(training, tuning) if parent is None else joint(training, tuning, parent).sum(axis=1)
    variables = [Variable(training.target, model.classes, (), top)]
    for index, attribute in enumerate(attributes):
        if not attribute.labels:
            raise Problem("{name} has no values. Switch it off first.", name=attribute.name)
        parents = () if index == parent else product.parents_of(index)
        counts = training.counts(index, parents)[(slice(None), *[slice(-1)] * len(parents))]
        names = [training.target, *(attributes[i].name for i in parents)]
        table = smoothed(counts, tuning.smoothing)
        variables.append(Variable(attribute.name, attribute.labels, tuple(names), table))
    return Network(tuple(variables))
