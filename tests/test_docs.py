import doctest
import pkgutil
import re
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

import pytest

from tools.translations import entries
from workbench import engine, formats
from workbench.workspace.examples import examples

ROOT = Path(__file__).parent.parent
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "sample_data" / "README.md"]


def test_the_python_page_runs(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = Path("docs/python.md").read_text("utf-8")
    if not find_spec("sklearn"):
        page = re.sub(r"(?s)\n## scikit-learn.*?(?=\n## )", "", page)
    examples = doctest.DocTestParser().get_doctest(page, {}, "python.md", "docs/python.md", 0)
    result = doctest.DocTestRunner(verbose=False).run(examples)
    assert result.attempted and not result.failed


def test_the_public_names_are_those_on_the_python_page():
    page = (ROOT / "docs" / "python.md").read_text("utf-8")
    for package in (engine, formats):
        short = package.__name__.removeprefix("workbench.")
        assert set(re.findall(rf"\b{short}\.(\w+)", page)) == set(package.__all__)


def test_the_examples_in_docstrings_run():
    results = [
        doctest.testmod(import_module(module.name))
        for package in (engine, formats)
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
    ]
    assert any(result.attempted for result in results)
    assert not any(result.failed for result in results)


@pytest.mark.parametrize("page", sorted(PAGES), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.zh.md")), ids=lambda page: page.name)
def test_what_a_chinese_page_quotes_is_in_the_interface(page):
    known = {words.removesuffix("…") for words, _ in entries().values()}
    known |= {example.title.zh for example in examples()}
    quoted = re.findall("“(.+?)”", page.read_text("utf-8"))
    steps = {step for words in quoted if words not in known for step in words.split(" → ")}
    assert quoted and {step.removesuffix("…") for step in steps} - known == set()
