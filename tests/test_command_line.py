import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from workbench import __version__
from workbench.engine.work import finish
from workbench.workspace.examples import examples, find_example
from workbench.workspace.lesson import Lesson
from workbench.workspace.saving.file import Workspace, save
from workbench.workspace.table_store import TableStore


@pytest.fixture
def run():
    unset = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in unset}

    def run(*arguments, start=("-m", "workbench"), **variables):
        command = [sys.executable, *start, *map(str, arguments)]
        return subprocess.run(
            command, env=environment | variables, capture_output=True, encoding="utf-8", timeout=300
        )

    return run


def test_version(run):
    assert run("--version").stdout == f"bayes-workbench {__version__}\n"


def test_examples_are_listed_a_line_each(run):
    lines = [line.split("\t") for line in run("--list-examples").stdout.splitlines()]
    assert lines == [[example.id, example.tab, example.title.en] for example in examples()]
    assert len({line[0] for line in lines}) == len(lines)


def test_chinese_titles_go_through_a_pipe_on_a_western_code_page(run):
    done = run("--list-examples", "--lang", "zh", PYTHONIOENCODING="cp1252")
    assert done.returncode == 0 and "西瓜" in done.stdout


def test_the_windowed_command_needs_no_streams(run, tmp_path):
    """Windows gives it none."""
    project = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]
    module, function = project["gui-scripts"]["bayes-workbench-gui"].split(":")
    code = f"import sys, {module} as m; sys.stdout = sys.stderr = None; sys.exit(m.{function}())"
    assert run("--screenshot", tmp_path / "a.png", start=("-c", code)).returncode == 0
    assert (tmp_path / "a.png").exists()


def test_a_screenshot_needs_no_display(run, tmp_path):
    done = run(
        "sample_data/watermelon.zh.csv", "--screenshot", tmp_path / "a.png", "--size", "1200x700"
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert QImage(tmp_path / "a.png").size().toTuple() == (1200, 700)


@pytest.mark.parametrize("arguments", [["absent.csv"], ["absent.bif"], ["--example", "absent"]])
def test_a_problem_is_one_line_and_status_1(run, tmp_path, arguments):
    done = run(*arguments, "--screenshot", tmp_path / "a.png")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert "absent" in done.stderr
    assert not (tmp_path / "a.png").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_it_says_what_to_do(run):
    done = run()
    assert done.returncode == 1
    assert "cannot open a window" in done.stderr


def test_the_engine_and_the_formats_import_without_qt_or_pandas(run):
    code = "import sys; from workbench import engine, formats; print(*sys.modules)"
    loaded = run(start=("-c", code)).stdout.split()
    assert "workbench.engine" in loaded
    assert not {"PySide6", "pandas"} & set(loaded)


def test_a_lessons_versions_and_their_keys(run, tmp_path):
    tables = TableStore()
    scenes = tuple(find_example(id).scene(tables) for id in ("li-hang", "em-hard"))
    work = Workspace(scenes[0].document, scenes[0].view, Lesson(scenes))
    finish(save(work, {d: tables[d] for d in work.digests}, lesson := tmp_path / "a.bayes"))
    found = []
    for flags in (["--questions"], []):
        done = run(lesson, "--scenes", "--variants", 3, *flags, "--export", tmp_path / "a.md")
        assert (done.returncode, done.stderr) == (0, "")
        found.append((tmp_path / "a.md").read_text("utf-8").split("\n---\n"))
    assert [*map(len, found)] == [3, 4]
    for sheet, key in zip(*found, strict=False):
        given = [
            line for line in sheet.splitlines() if "numbers of heads" in line or "The case" in line
        ]
        assert len(given) == 2 and all(line in key for line in given)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--scenes"], "goes with --export"),
        (["--export", "a.md", "--variants", "0"], "1 or more"),
        (["--export", "a.md", "--scenes"], "no scenes"),
    ],
)
def test_homework_flags_that_cannot_be_met(run, flags, words):
    done = run(*flags)
    assert done.returncode and words in done.stderr
