import csv
import math
import random
import re
from collections import Counter

import pytest

from tests.corpus import CORPUS, needs_corpus
from tests.programs import needs, run
from workbench.__main__ import main
from workbench.engine.message import Problem
from workbench.engine.network.inference.findings import Finding
from workbench.ui.export.report import export_report

LONG = "a very long name that an analyst gave it, 以及很长的中文名称 " * 2


def written(user, folder, suffix="md"):
    export_report(user.tab, path := folder / f"report.{suffix}")
    if suffix == "pdf":
        return run("pdftotext", "-layout", path, "-")
    return path.read_text("utf-8").partition("[figure-1]:")[0].replace("\\", "")


def test_the_menu_writes_results_whatever_is_hidden_and_no_arithmetic(user, tmp_path):
    user.example("watermelon-naive")
    user.keys("F6")
    before = user.store.state
    user.will_pick(path := tmp_path / "a.md")
    user.menu("Export", "Report", "Markdown…")
    report = path.read_text("utf-8")
    assert re.findall(r"^## (\w+ ?\w*)", report, re.MULTILINE) == [
        *("The data", "Models compared", "Confusion matrix", "Curves", "The columns", "Settings")
    ]
    assert "“no” in 9 rows (52.9%)" in report and "![ROC curve" in report
    assert "?" not in report and "$$" not in report and "0.697" not in report
    assert user.store.state == before


@needs_corpus
@needs("pdftotext")
def test_a_report_on_customers_names_none_of_them(user, tmp_path):
    user.drop(path := CORPUS / "studies" / "telco_churn.csv")
    with path.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    report = written(user, tmp_path, "pdf")
    assert report.count("\f") <= 4 and not re.search(r"\d{4}-[A-Z]{5}", report)
    assert all(f"{n:,} rows" in report for n in Counter(row["Churn"] for row in rows).values())
    assert re.search(r"Share explained\s+Contract ", report) and "kDB does best" in report
    assert "DeviceProtection" in report and "18.25 to 118.75" in report and "…" not in report


@needs("pdftotext")
@pytest.mark.parametrize("classes", [7, 30])
def test_many_classes_and_long_names_still_fit_four_pages(user, tmp_path, classes):
    pick, path = random.Random(0).randrange, tmp_path / "wide.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        lines = csv.writer(file)
        lines.writerow([f"{n} {LONG}" for n in range(35)])
        for row in range(300):
            lines.writerow([*("abc"[pick(3)] for _ in range(34)), f"c{row % classes} {LONG}"])
    user.drop(path)
    report = written(user, tmp_path, "pdf")
    assert report.count("\f") <= 4 and "and 9 more" in report and "Settings" in report
    assert "The model reads 34 columns" in " ".join(report.split())


def test_the_chosen_columns_come_first_and_the_rule_is_in_words(user, tmp_path):
    user.example("watermelon-naive")
    user.tab.set_field("select", True, "Choose")
    user.tab.edit("Loss", user.tab.document.with_loss("no", "yes", 3))
    report = written(user, tmp_path)
    assert re.search(r"Share explained \|\n.*\n\| ✓ ", report) and "is above 0.250" in report


def test_a_networks_report_has_what_each_finding_does(user, tmp_path):
    user.example("explaining-away")
    user.tab.set_field("study.target", "burglary", "Target")
    findings = (*user.tab.document.findings, Finding("earthquake", ("yes",)))
    user.tab.set_field("findings", findings, "Evidence")
    report = written(user, tmp_path)
    # Russell and Norvig's tables, by hand.
    both = 0.001 * 0.95 / (0.001 * 0.95 + 0.999 * 0.29)
    alarm = 0.001 * 0.94002 / (0.001 * 0.94002 + 0.999 * 0.001578)
    assert f"| burglary | yes | 0.00100 | {both:.5f} |" in report
    assert f"| earthquake = yes | −{alarm - both:.3f} |" in report and "![" in report


def test_a_network_too_large_to_read_on_paper_has_its_arcs_listed(user, tmp_path):
    user.example("snow")
    assert "The arcs" not in written(user, tmp_path)
    user.enter("Type arcs", " -> ".join("abcdefghi"))
    assert "| h | i |" in written(user, tmp_path)


def test_a_networks_score_stands_beside_that_of_no_arcs(user, tmp_path):
    user.example("watermelon-bic")
    report = written(user, tmp_path)
    columns = [user.tab.table[name].categories.counts for name in user.tab.document.by_name]
    misfit = -sum(n * math.log(n / 17) for counts in columns for n in counts)
    bare = math.log(17) / 2 * sum(len(counts) - 1 for counts in columns) + misfit
    assert "| This network | 125.189 |" in report and f"| With no arcs | {bare:.3f} |" in report


@pytest.mark.parametrize(
    ("example", "said", "unsaid"),
    [
        ("normal-mean", "0.611", "1.9"),
        ("em-do-batzoglou", "PA 0.797", "Round"),
        ("em-iris", "petal width", "E step"),
        ("hmm-swapped-coin", "Fitted parameters", "T, T, H"),
    ],
)
def test_the_other_tabs_report_their_result_and_not_their_data(
    user, tmp_path, example, said, unsaid
):
    user.example(example)
    report = written(user, tmp_path)
    assert said in report and unsaid not in report


def test_with_no_result_it_says_why(user, tmp_path):
    user.example("snow")
    user.tab.edit("New", user.tab.document.emptied())
    with pytest.raises(Problem, match="no nodes"):
        written(user, tmp_path)


@pytest.mark.parametrize("flags", ["--report", "--export a.md --report --questions"])
def test_the_flag_needs_a_file_and_no_other_kind(flags, capsys):
    with pytest.raises(SystemExit):
        main(flags.split())
    assert "--report" in capsys.readouterr().err
