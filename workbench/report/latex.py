"""A handout as a XeLaTeX document, with its figures as PDF files beside it."""

import re
from collections.abc import Sequence
from pathlib import Path

from workbench.results.notation import Node

from .blocks import (
    Block,
    Bullets,
    Equation,
    Grid,
    Heading,
    Illustration,
    Item,
    PageBreak,
    Paragraph,
    Room,
)
from .line_breaks import pieces
from .tex import escaped, formula

_PREAMBLE = r"""% Compile with XeLaTeX.
\documentclass[a4paper,11pt]{article}
\usepackage[margin=2cm]{geometry}
\usepackage{fontspec,amsmath,amssymb,graphicx,array,longtable,booktabs}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\setlength{\tabcolsep}{5pt}
\setlength{\LTleft}{0pt}
\raggedright\raggedbottom
\clubpenalty=10000 \widowpenalty=10000
% Unlike a display, this breaks a long formula into lines.
\newenvironment{working}{\par\leftskip=1em\lineskiplimit=5pt\lineskip=5pt$\displaystyle}{$\par}"""
_CHINESE = re.compile("[\u2e80-\ud7ff\uf900-\uffef]")
_BEYOND_LATIN = re.compile("[\u0370-\u04ff\u2150-\u218f\u2200-\u22ff]")
"""Greek, Cyrillic, numerals and signs that have no command, and that TeX's own font lacks."""
_SECTIONS = {1: "section", 2: "subsection", 3: "subsubsection"}
_KEEP = r"\par\nopagebreak"
_PAGE_ROWS = 40
# In characters of a table's text.
_LINE, _WIDEST_COLUMN, _GAP = 96, 40, 2


def latex_files(blocks: Sequence[Block], path: Path) -> dict[Path, bytes]:
    files: dict[Path, bytes] = {}
    stem = re.sub(r"[^\w-]", "-", path.stem)
    parted = PageBreak() in blocks

    def written(block: Block) -> str:
        match block:
            case Heading(words, 4):
                return rf"\smallskip\textbf{{{escaped(words)}}}\nopagebreak"
            case Heading(words, 1) if parted:
                # The parts are handed apart, so each names itself and counts its own pages.
                head = rf"\markright{{\upshape\small {escaped(words)}}}\setcounter{{page}}{{1}}"
                return rf"\section*{{{escaped(words)}}}\thispagestyle{{empty}}{head}"
            case Heading(words, level):
                return rf"\{_SECTIONS[level]}*{{{escaped(words)}}}"
            case Paragraph(words, strong, keep):
                line = rf"\textbf{{{escaped(words)}}}" if strong else escaped(words)
                return line + _KEEP * keep
            case Bullets(items):
                return _within("itemize", *(rf"\item {escaped(item)}" for item in items))
            case Equation(node, answer):
                last = [rf"\ \textbf{{{escaped(answer)}}}"] if answer else []
                return _within("working", *filter(None, [_breakable(node)]), *last)
            case Item(mark, words, node):
                label = rf"\hangindent=2em\makebox[2em][l]{{\textbf{{{escaped(mark)}}}}}"
                return label + escaped(words) + (f" ${_breakable(node)}$" if node else "") + _KEEP
            case Room(lines):
                # A mere space would be lost at the foot of a page.
                return rf"\rule{{0pt}}{{{lines}\baselineskip}}"
            case PageBreak():
                return r"\clearpage"
            case Grid():
                widths = [min(each, _WIDEST_COLUMN) + _GAP for each in block.breadths()]
                return "\n".join(_table(block.keeping(each)) for each in block.split(widths, _LINE))
            case Illustration(picture):
                name = f"{stem}-figure-{len(files) + 1}.pdf"
                files[path.with_name(name)] = picture.encoded(".pdf")
                share = min(picture.size[0] / 640, 1)
                return _within(
                    "center", rf"\includegraphics[width={share:.2f}\linewidth]{{{name}}}"
                )

    body = "\n\n".join(map(written, blocks))
    lines = [_PREAMBLE, *[r"\pagestyle{myheadings}"] * parted]
    if _CHINESE.search(body):
        lines.append(r"\usepackage{xeCJK}")
    if _BEYOND_LATIN.search(body):
        lines.append(r"\IfFontExistsTF{DejaVu Serif}{\setmainfont{DejaVu Serif}[Scale=0.85]}{}")
    return files | {path: "\n".join([*lines, _within("document", body), ""]).encode()}


def _breakable(node: Node) -> str:
    return "\\allowbreak\n".join(map(formula, pieces(node)))


def _table(grid: Grid) -> str:
    def line(cells: Sequence[str]) -> str:
        return " & ".join(map(escaped, cells)) + r" \\"

    wrapped = r">{\raggedright\arraybackslash}p{0.42\linewidth}"
    columns = "".join(
        wrapped if width > _WIDEST_COLUMN else "r" if right else "l"
        for width, right in zip(grid.breadths(), grid.right, strict=True)
    )
    # A repeated head finds its widths only on TeX's second run, so short tables have none.
    rule = r"\midrule\endhead" if len(grid.rows) > _PAGE_ROWS else r"\midrule"
    head = [rf"{{{columns}}}", r"\toprule", line(grid.header), rule]
    return r"{\small" + _within("longtable", *head, *map(line, grid.rows), r"\bottomrule") + "}"


def _within(environment: str, *lines: str) -> str:
    return "\n".join([rf"\begin{{{environment}}}", *lines, rf"\end{{{environment}}}"])
