import numpy as np
import pytest

from tests.formats.tables.reading import read
from workbench.engine.tables.edits import with_kind
from workbench.engine.tables.matching import read_like


def column(texts):
    return read("x\tc\n" + "".join(f"{text}\ta\n" for text in texts.split()), header=1)["x"]


PERCENT = "10% 20% 30% 40% 50% 60%"
FRACTIONS = "0.1 0.2 0.35 0.6"


@pytest.mark.parametrize(
    ("learned", "new", "numbers"),
    [
        (PERCENT, "30% 45%", [30, 45]),
        (PERCENT, "30 45% soon", [30, 45, np.nan]),
        ("0.1% 0.5% 0.9%", "2% 1%", [2, 1]),
        (FRACTIONS, "30% 45%", [0.3, 0.45]),
        (FRACTIONS, "30.5% 45%", [0.305, 0.45]),
        ("$1,200.50 $2,000.00", "$1,900.00 ($20.00)", [1900, -20]),
        ("$1,200.50 $2,000.00", "$1,900 €1,900", [1900, np.nan]),
        ("¥1,200.50 ¥2,000.00", "1,900元 ￥30", [1900, 30]),
        ("1.200,50€ 2.000,00€", "1.900€", [1900]),
    ],
)
def test_a_few_rows_are_numbers_where_the_training_table_has_numbers(learned, new, numbers):
    found = read_like(column(new), column(learned))
    assert found.numbers == pytest.approx(numbers, nan_ok=True)


@pytest.mark.parametrize(
    ("learned", "new", "labels"),
    [
        ("10% 20% 10% 20%", "10% 20% 0.5%", ["10%", "20%", "0.5"]),
        ("1,2 1,2,3 2,4 3", "2,4 3", ["2,4", "3"]),
        ("red blue", "blue 7", ["blue", "7"]),
    ],
)
def test_and_labels_where_it_has_labels(learned, new, labels):
    found = read_like(column(new), column(learned))
    assert [found.text(row) for row in range(len(found))] == labels


def test_a_few_percentages_can_be_made_numeric():
    table = with_kind(read("x,c\n30%,a\n45%,b\n"), "x", "numeric")
    assert table["x"].numbers.tolist() == [30, 45]
