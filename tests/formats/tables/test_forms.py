"""The sample tables, saved again as people save them, give what the clean ones give."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from workbench.engine import Problem, naive_bayes
from workbench.formats.tables.reader import read_table

from .reading import as_modelled, cells, read

SAMPLES = Path(__file__).parents[3] / "sample_data"
NAMES = ["watermelon.zh.csv", "watermelon.en.csv", "fruit.zh.csv", "fruit.en.csv", "li-hang.csv"]


def rows_of(name):
    return list(csv.reader((SAMPLES / name).read_text("utf-8").splitlines()))


def joined(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def mapped(rows, change):
    return [[change(cell) for cell in row] for row in rows]


def comma(cell):
    return cell.replace(".", ",")


def arff(rows):
    declared = "".join(
        f"@ATTRIBUTE\t'{name}' "
        + ("REAL" if "." in values[0] else "{" + ", ".join(dict.fromkeys(sorted_(values))) + "}")
        + "\n"
        for name, *values in zip(*rows, strict=True)
    )
    return f"% melons\n@relation r\n{declared}@data\n{joined(rows[1:])}"


def sorted_(values):
    return sorted(values, key=int) if values[0].lstrip("-").isdigit() else values


TEXT_FORMS = {
    "crlf": lambda r: joined(r, end="\r\n"),
    "cr": lambda r: joined(r, end="\r"),
    "doubled line ends": lambda r: joined(r, end="\r\r\n"),
    "semicolons": lambda r: joined(r, ";"),
    "decimal commas": lambda r: joined(mapped(r, comma), ";"),
    "quoted decimal commas": lambda r: joined(mapped(r, lambda c: f'"{comma(c)}"')),
    "spaced decimal commas": lambda r: joined(mapped(r, comma), " "),
    "tabs": lambda r: joined(r, "\t"),
    "full-width commas": lambda r: joined(r, "，"),
    "both commas": lambda r: joined(r[:3], "，") + joined(r[3:]),
    "aligned": lambda r: joined(mapped(r, lambda c: c.rjust(12)), ""),
    "tabs and spaces": lambda r: joined(r[:1], " ") + joined(r[1:], " \t"),
    "padded": lambda r: joined(r, " , "),
    "padded quotes": lambda r: joined(mapped(r, lambda c: f'"{c}"'), ", "),
    "single quotes": lambda r: joined(mapped(r, lambda c: f"'{c}'")),
    "title": lambda r: "Table 4.3, the data\n" + joined(r),
    "title over spaces": lambda r: "Table 4.3 of the book with some data\n\n" + joined(r, " "),
    "padded title": lambda r: joined([["Data"] + [""] * (len(r[0]) - 1), *r]),
    "details": lambda r: "Exported,2024-01-05\nBy,lab\n\n" + joined(r),
    "comments": lambda r: "# made by hand\n# in class\n" + joined(r),
    "sep line": lambda r: "sep=;\n" + joined(r, ";"),
    "empty rows": lambda r: joined([[], *r[:3], [""] * len(r[0]), *r[3:], [], ["  "]]),
    "empty columns": lambda r: joined([["", row[0], "", *row[1:], ""] for row in r]),
    "trailing separators": lambda r: joined(r[:1]) + joined(r[1:], end=",\n"),
    "footnote": lambda r: joined(r) + "\nSource: the textbook\n",
    "repeated header": lambda r: joined([*r[:4], r[0], *r[4:]]),
    "markdown": lambda r: joined(
        [["", *row, ""] for row in [r[0], ["---"] * len(r[0]), *r[1:]]], " | "
    ),
    "fenced": lambda r: f"Here it is:\n```csv\n{joined(r)}```\nThat is all.\n",
}


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("form", TEXT_FORMS)
def test_text_forms(name, form):
    table = read(TEXT_FORMS[form](rows_of(name)))
    assert as_modelled(table) == as_modelled(read_table(SAMPLES / name))


@pytest.mark.parametrize("form", TEXT_FORMS)
def test_every_form_gives_the_textbooks_products(form):
    table = read(TEXT_FORMS[form](rows_of("watermelon.zh.csv")))
    case = {name: table[name].text(0) for name in table.usable[:-1]}
    scores = naive_bayes(table, table.default_class, smoothing=0).explain(case).scores
    assert [float(scores[c]) for c in "是否"] == pytest.approx([0.0524, 6.86e-5], rel=1e-3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("name", NAMES)
def test_encodings(name, encoding, tmp_path):
    (path := tmp_path / "t.csv").write_bytes(joined(rows_of(name)).encode(encoding))
    assert read_table(path).digest == read_table(SAMPLES / name).digest


def test_a_little_chinese_among_english(tmp_path):
    (path := tmp_path / "t.csv").write_bytes(
        ("size,ripe\n" + "small,是\nlarge,否\n" * 50).encode("gbk")
    )
    assert read_table(path)["ripe"].categories.labels == ("是", "否")


def test_windows_1252(tmp_path):
    text = "Größe;Qualität\nklein;mäßig\ngroß;schön\nklein;schön\n"
    (path := tmp_path / "t.csv").write_bytes(text.encode("cp1252"))
    assert cells(read_table(path))["Qualität"] == ["mäßig", "schön", "schön"]


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_the_first_chinese_comes_late(encoding, tmp_path):
    text = "a,b\n" + ("x" * 90 + ",y\n") * 4000 + "青绿,好瓜\n乌黑,坏瓜\n"
    (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
    assert read_table(path)["b"].categories.labels == ("y", "好瓜", "坏瓜")


def typed(cell):
    try:
        return float(cell)
    except ValueError:
        return cell


@pytest.mark.parametrize("name", NAMES)
def test_xlsx_with_a_cover_a_title_and_a_margin(name, tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"] = "Cover"
    sheet = book.create_sheet("Data")
    for row in [[], ["A title"], [], *mapped(rows_of(name), typed)]:
        sheet.append([None, *row])
    book.save(path := tmp_path / "t.xls")
    assert as_modelled(read_table(path)) == as_modelled(read_table(SAMPLES / name))
    assert len(read_table(path, sheet="Data", header=4)) == len(rows_of(name)) - 1
    with pytest.raises(Problem, match="The sheets are Sheet, Data"):
        read_table(path, sheet="Other")


def test_xls():
    table = read_table(Path(__file__).with_name("fruit.xls"))
    assert table.digest == read_table(SAMPLES / "fruit.zh.csv").digest


@pytest.mark.parametrize("name", NAMES)
def test_ods(name, tmp_path):
    def cell(value):
        if isinstance(value, float):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        return (
            f'<table:table-cell office:value-type="string"><text:p>{value}</text:p>'
            "</table:table-cell>"
        )

    body = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in mapped(rows_of(name), typed)
    )
    with zipfile.ZipFile(path := tmp_path / "t.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content><table:table table:name="S">{body}</table:table>'
            "</office:document-content>",
        )
    assert as_modelled(read_table(path)) == as_modelled(read_table(SAMPLES / name))


@pytest.mark.parametrize("name", NAMES)
def test_arff_and_orange(name, tmp_path):
    clean = read_table(SAMPLES / name)
    rows = [row[-len(clean.usable) :] for row in rows_of(name)]
    types = ["c" if clean[column].kind == "numeric" else "d" for column in rows[0]]
    (tmp_path / "t.arff").write_text(arff(rows), "utf-8")
    (tmp_path / "t.tab").write_text(joined([rows[0], types, [""], *rows[1:]], "\t"), "utf-8")
    assert as_modelled(read_table(tmp_path / "t.arff")) == as_modelled(clean)
    assert as_modelled(read_table(tmp_path / "t.tab")) == as_modelled(clean)


WORDS = ["red", "light green", "a,b", 'say "hi"', "two\nlines", "青绿", "x;y", "None", "it's", "é|"]


@st.composite
def tables(draw):
    height = draw(st.integers(4, 12))
    word = st.sampled_from(WORDS)
    number = st.integers(-(10**7), 10**7).map(lambda n: f"{n / 100:.2f}")
    columns = [
        draw(st.lists(st.one_of(kind, kind, kind, st.none()), min_size=height, max_size=height))
        for kind in draw(st.lists(st.sampled_from([word, number]), min_size=1, max_size=4))
    ]
    classes = [["yes", "no"][i % 2] for i in range(height)]
    return {f"col{i}": column for i, column in enumerate([*columns, classes])}


@given(
    tables(),
    st.sampled_from([",", ";", "\t", "，", "|"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "?", "NA"]),
    st.sampled_from([".", ",", ",.", ".,", " ,"]),
    st.sampled_from(["", "Results\n\n"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_random_tables_in_random_dialects(
    tmp_path_factory, table, separator, end, quoting, gap, marks, title, encoding
):
    def spelled(cell):
        if cell is None or cell in (*WORDS, "yes", "no"):
            return cell or gap
        return f"{float(cell):,.2f}".translate({ord(","): marks[:-1], ord("."): marks[-1]})

    def line(row):
        text = io.StringIO()
        csv.writer(text, delimiter=separator, quoting=quoting).writerow(row)
        return text.getvalue().removesuffix("\r\n") + end

    rows = [list(table), *mapped(zip(*table.values(), strict=True), spelled)]
    path = tmp_path_factory.mktemp("dialect") / "t.csv"
    path.write_bytes((title + "".join(map(line, rows))).encode(encoding))

    def values(columns):
        return {name: [c and typed(c) for c in column] for name, column in columns.items()}

    assert values(cells(read_table(path))) == values(table)
