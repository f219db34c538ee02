"""The command line."""

import argparse
import io
import os
import re
import sys
from pathlib import Path

from . import __version__

NO_WINDOW = """\
Bayes Workbench cannot open a window.
- With no display (a server, SSH), run it on a desktop, or use --screenshot or --export.
- On Debian or Ubuntu, install the libraries that Qt needs:
    sudo apt install libegl1 libgl1 libglib2.0-0 libdbus-1-3 libfontconfig1 libxkbcommon-x11-0 \\
      libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"""


def main(argv: list[str] | None = None) -> int:
    # Before numpy is imported. With a thread on every core, one other busy program makes each small
    # matrix product wait for its turn, and the window with it.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from .engine.message import Problem
    from .language import set_language

    parser = _parser()
    arguments = parser.parse_args(argv)
    flags = [
        f for f in ("questions", "scenes", "variants", "students", "full") if vars(arguments)[f]
    ]
    if arguments.report and flags:
        parser.error(f"--report does not go with --{flags[0]}")
    if (arguments.report or flags) and not arguments.export:
        parser.error(f"--{flags[0] if flags else 'report'} goes with --export")
    try:
        if arguments.version:
            print(f"bayes-workbench {__version__}")
        elif arguments.list_examples:
            from .workspace.examples import examples

            set_language(arguments.lang or "en")
            if isinstance(sys.stdout, io.TextIOWrapper):
                # A pipe on Windows has the system's code page, which may have no Chinese.
                sys.stdout.reconfigure(encoding="utf-8")
            for example in examples():
                print(example.id, example.tab, example.title, sep="\t")
        else:
            return _run(arguments)
    except Problem as problem:
        print("bayes-workbench:", *str(problem).splitlines(), file=sys.stderr)
        return 1
    return 0


def _run(arguments: argparse.Namespace) -> int:
    # Starting up makes much and frees little. `run` lets the collector go on afterwards.
    from .ui.core import memory

    memory.hold()
    try:
        import PySide6.QtWidgets  # noqa: F401
    except ImportError as error:
        print(f"{NO_WINDOW}\n({error})", file=sys.stderr)
        return 1
    memory.read_no_source()
    from .ui.shell.app import run

    return run(arguments, NO_WINDOW)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "bayes-workbench",
        description="Learn, teach and apply Bayesian methods.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("file", nargs="?", type=Path, metavar="FILE", help="a table, a network or a workspace")
    add("--example", metavar="ID", help="start on this example")
    add("--lang", choices=["en", "zh"], help="the interface's language")
    add("--theme", choices=["light", "dark"])
    add("--present", action="store_true", help="start in projection: full screen, large type")
    add("--screenshot", type=Path, metavar="OUT.png", help="save a picture of the window and exit")
    add("--size", type=_size, default=(1366, 768), metavar="1366x768", help="the picture's size")
    add(
        "--export",
        type=Path,
        metavar="OUT",
        help="save the answer key as .html, .md, .tex, .pdf or .docx and exit",
    )
    add("--questions", action="store_true", help="export a question sheet, without the answers")
    add("--report", action="store_true", help="export a short report, with no arithmetic")
    add("--scenes", action="store_true", help="export the whole lesson, a question for each scene")
    version = parser.add_mutually_exclusive_group().add_argument
    version("--variants", type=_count, metavar="N", help="export N versions, with other numbers")
    version("--students", type=Path, metavar="TABLE", help="export a version for each student")
    add("--seed", type=int, default=1, metavar="N", help="the versions' seed (default: 1)")
    add("--full", action="store_true", help="export every step of the working")
    add("--list-examples", action="store_true", help="print each example's ID, tab and title")
    add("--version", action="store_true", help="print the version")
    return parser


def _count(text: str) -> int:
    if not re.fullmatch(r"[1-9]\d{0,8}", text):
        raise argparse.ArgumentTypeError("give a whole number of versions, 1 or more")
    return int(text)


def _size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"([1-9]\d{2,3})[xX×]([1-9]\d{2,3})", text)
    if not match:
        raise argparse.ArgumentTypeError("give a width and a height from 100 to 9999, as 1366x768")
    return int(match[1]), int(match[2])


if __name__ == "__main__":
    sys.exit(main())
