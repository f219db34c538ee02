"""The tables that the classifier tests share."""

from pathlib import Path

import numpy as np
import pandas as pd

from workbench.engine.classifier.model import Model
from workbench.engine.classifier.settings import Design, Tuning
from workbench.engine.classifier.structure import fit
from workbench.engine.tables.frames import as_table
from workbench.engine.work import finish
from workbench.formats.tables.reader import read_table

SAMPLES = Path(__file__).resolve().parents[3] / "sample_data"
FAMILIES = ["naive", "spode", "tan", "aode", "kdb", "ode"]
SIX = ("色泽", "根蒂", "敲声", "纹理", "脐部", "触感")
MELON = dict(zip(SIX, ["青绿", "蜷缩", "浊响", "清晰", "凹陷", "硬滑"], strict=True)) | {
    "密度": 0.697,
    "含糖率": 0.460,
}


def sample(name):
    return read_table(SAMPLES / name)


def typed(header, rows):
    return pd.DataFrame([row.split(",") for row in rows.split()], columns=header.split(","))


T = typed("colour,size,class", "red,big,Y red,big,Y green,small,Y green,small,N green,big,N")


def model_of(data, target, family="naive", tuning=None, features=None, **design):
    table = as_table(data)
    features = features or tuple(name for name in table.usable if name != target)
    return Model(finish(fit(table, Design(target, features, family, **design))), tuning or Tuning())


def random_frame(seed, rows=40, gaps=0.15):
    """Categorical columns a to d, numeric x and y, and the class, all with missing cells."""
    random = np.random.default_rng(seed)
    classes = np.append([0, 1], random.integers(0, 3, rows - 2))
    columns = {"class": np.array(list("PQR"))[classes]}
    for name, size in zip("abcd", (2, 3, 4, 3), strict=True):
        columns[name] = np.array(list("stuv"))[(classes + random.geometric(0.5, rows)) % size]
    columns |= {"x": random.normal(classes, 1), "y": random.normal(0, 1 + classes)}
    missing = random.random((rows, len(columns))) < gaps
    missing[:2] = False
    return pd.DataFrame(columns).mask(missing)
