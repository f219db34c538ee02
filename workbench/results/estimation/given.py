"""The tab's inputs in words, for the head of a worked solution."""

from workbench.engine.estimation.coin import Coin
from workbench.engine.message import Message
from workbench.engine.tables.table import Table
from workbench.results.result import Given
from workbench.workspace.estimation import EstimationDocument

from .plots import EstimationInputs


def given(inputs: EstimationInputs) -> Given:
    document, table = inputs.document, inputs.table
    data = (document.table or "", table) if document.reads_table and table is not None else None
    return Given((_of_pair if inputs.on("pair") else _sentences)(document, table), data)


def _of_pair(document: EstimationDocument, table: Table | None) -> list[Message]:
    pair = document.coin.compared(table)
    found = [
        Message(
            "θ₁ and θ₂ are two coins' chances of heads. Each has the prior {prior}.",
            prior=str(pair.prior),
        )
    ]
    for i, (name, heads, tosses) in enumerate(pair.groups, 1):
        counts = {"k": int(heads.value), "n": int(tosses.value)}
        found.append(
            Message(
                "Coin {i} is {name}, with {k:# head|# heads} in {n:# toss|# tosses}.",
                i=i,
                name=name,
                **counts,
            )
        )
    if document.reads_table:
        (column, label), by = document.coin.chosen(table), document.coin.chosen_groups(table)[0]
        words = {"by": by, "name": column, "value": label}
        found.append(
            Message("The rows are grouped by “{by}”, and {name} = {value} is heads.", **words)
        )
    return found


def _sentences(document: EstimationDocument, table: Table | None) -> list[Message]:
    if document.model == "rule":
        rule = document.rule.solved()
        return [
            Message(
                "“{h}” has prior {p}, and gives “{e}” with probability {q}.",
                h=name,
                p=prior,
                e=rule.seen.name,
                q=likelihood,
            )
            for name, prior, likelihood in zip(
                rule.names, rule.priors, rule.seen.likelihoods, strict=True
            )
        ]
    model = document.fitted(table)
    found = [
        Message("The prior of {symbol} is {prior}.", symbol=model.symbol, prior=str(model.prior))
    ]
    if isinstance(model, Coin):
        k, n = int(model.data.heads.value), int(model.data.count.value)
        found.append(Message("The data are {k:# head|# heads} in {n:# toss|# tosses}.", k=k, n=n))
        found.append(Message("The likelihood includes the binomial coefficient."))
    else:
        n, total = int(model.data.count.value), model.data.total
        found.append(
            Message(
                "n = {n}, Σx = {total}, and σ = {sigma} is known.",
                n=n,
                total=total,
                sigma=model.noise,
            )
        )
        if document.normal.source == "points" and n:
            found.append(Message("The points are {points}.", points=document.normal.points))
    if document.reads_table:
        column = (
            document.coin.chosen(table)[0]
            if isinstance(model, Coin)
            else document.normal.chosen(table)
        )
        found.append(Message("They come from the column “{name}”.", name=column))
    return found
