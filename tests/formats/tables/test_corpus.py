import pytest

from tests.corpus import CORPUS, expected, needs_corpus
from workbench.formats.tables.reader import read_table

JUDGEMENTS = {"Ticket", "Cabin"}


@needs_corpus
@pytest.mark.parametrize("name", expected("tables"))
def test_other_peoples_files(name):
    facts = expected("tables")[name]
    table = read_table(CORPUS / "tables" / name)
    frame = table.frame
    assert frame.shape == (facts["rows"], facts["columns"])
    assert {k: n for k, n in frame.isna().sum().items() if n} == facts["missing"]
    assert frame[facts["class_column"]].value_counts().to_dict() == facts["class_counts"]
    for column, kind in facts["kinds"].items():
        assert table.kinds[column] == kind or column in JUDGEMENTS
