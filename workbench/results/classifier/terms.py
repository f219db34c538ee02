"""The Product terms view."""

from dataclasses import replace
from functools import partial

from workbench.engine.classifier.model import Model
from workbench.engine.classifier.products import ProductTerms
from workbench.engine.message import Message, sentences
from workbench.results.grid import fitted
from workbench.results.parts import Panel, Toggle, footnote
from workbench.results.result import Result
from workbench.results.secrets import secret
from workbench.results.view import across, stack
from workbench.workspace.classifier import ClassifierViewState

from . import loss_table
from .factor_table import FactorTable
from .model import ClassifierInputs, about_case, effect_of_losses, explanation, offers_of_words
from .words import tinted_texts

LAYOUT = stack(
    ("text", 0),
    (across("classifier.terms", ("sum", 3), ("product", 4)), 1),
    ("losses", 0),
    ("foot", 0),
    gap=4,
)


def product_terms(inputs: ClassifierInputs, model: Model) -> Result:
    why = explanation(inputs, model)
    table = FactorTable(inputs, why)
    neutral = replace(table, neutral=True)
    # The factors come first, so that hidden answers are revealed from them upward.
    panels = {"product": secret(_product(table), instead=partial(_product, neutral))}
    if why.fit.is_sum:
        panels["sum"] = secret(_sum(table), instead=partial(_sum, neutral))
    if texts := inputs.recall(tinted_texts, why, inputs.projecting):
        panels["text"] = texts
    if inputs.projecting and why.losses:
        panels["losses"] = Panel([loss_table.loss_grid(inputs, model)], title=loss_table.TITLE)
    chosen = inputs.document.select and Message(
        "The model chose {n:this column|these # columns}.", n=len(model.fit.design.features)
    )
    notes = secret(footnote(sentences(chosen, effect_of_losses(inputs, model), *why.notes)))
    toggles = _toggles(inputs.view)[len(why.classes) <= table.room :]
    panels["foot"] = Panel([notes, *toggles], framed=False, across=True)
    found = about_case(why, panels)
    return replace(found, remarks=[*found.remarks, *offers_of_words(inputs)])


def _product(table: FactorTable) -> Panel:
    """The weights, and then the fractions, give way if that spares scrolling sideways. A room
    that works the product by hand is not asked for the weights."""
    why, view, product = table.why, table.inputs.view, _chosen(table)
    narrow = replace(table, narrow=True)
    bare = replace(table, weighed=False)
    forms = [table, narrow, bare, replace(narrow, weighed=False), replace(bare, fractions=False)]
    forms = forms[2:] if table.neutral else forms
    if table.inputs.projecting:
        # The room reads a factor's condition in the Working panel, and its fraction here.
        short = replace(bare, conditions=False)
        forms[-1:] = short, replace(short, brief=True), replace(short, brief=True, fractions=False)
    elif not table.neutral:
        forms.append(narrow)
    grid = fitted(
        (why.fit, view.logarithms, view.all_classes),
        forms,
        lambda form: form.factors(product, least_rows=7 if why.fit.design.words else 11),
    )
    parent = product.product.super_parent
    if not why.summands or parent is None:
        return Panel([grid])
    name = why.fit.training.attributes[parent].has(why.case.codes[parent])
    aside = Message("each factor is given the class and this value")
    return Panel([grid], title=Message("Under {parent}", parent=name), aside=aside)


def _sum(table: FactorTable) -> Panel:
    grid = table.super_parents(_chosen(table), Message("Super-parents"), least_rows=10)
    title = Message("One product for each super-parent")
    return Panel([grid], title=title, aside=Message("they add up"), least=(375, 0))


def _chosen(table: FactorTable) -> ProductTerms:
    why, wanted = table.why, table.inputs.view.super_parent
    for candidate in why.candidates:
        if candidate.product and why.fit.training.attributes[candidate.attribute].name == wanted:
            return candidate.product
    return why.products[0] if table.neutral else why.leading


def _toggles(view: ClassifierViewState) -> list[Toggle]:
    return [
        Toggle(
            "all_classes",
            view.all_classes,
            Message("All classes"),
            Message("Otherwise only the leading classes have a column"),
        ),
        Toggle(
            "by_influence",
            view.by_influence,
            Message("Sort by influence"),
            Message("The largest weight of evidence first"),
        ),
        Toggle(
            "logarithms",
            view.logarithms,
            Message("Logarithms"),
            Message("Show the product as a sum of logarithms"),
        ),
    ]
