"""Opening and saving: the content picks the reader, and the extension picks the writer."""

import gzip
import re
import zlib
from contextlib import nullcontext
from functools import partial
from os import PathLike
from pathlib import Path
from unicodedata import normalize

from workbench.engine.message import Message, Problem
from workbench.engine.network.model import Network, Variable, checked_network
from workbench.engine.tables.table import Floats
from workbench.engine.validation import file_path
from workbench.engine.work import Work, finish, portion
from workbench.formats.atomic import replacing
from workbench.formats.text import decode

from . import bif, dne, net, xdsl, xmlbif
from .cpts import Family, check_count
from .declarations import Declarations, DeclaredNode, Definition, DrawnNetwork, build
from .foreign import refuse_foreign
from .limits import MOST_BYTES, check_bytes
from .markup import parse_xml
from .names import renamed
from .syntax import C_COMMENT

WRITERS = {
    ".bif": bif,
    ".bif.gz": bif,
    ".xmlbif": xmlbif,
    ".bifxml": xmlbif,
    ".xml": xmlbif,
    ".xdsl": xdsl,
    ".net": net,
}
BLOCK = 1 << 18
WRITABLE = tuple(WRITERS)
READABLE = (*WRITABLE, ".dne", ".dnet", ".net.gz")
FIRST_WORD = re.compile(rf"(?:\s++|%[^\n]*|{C_COMMENT})*+(<|\w*)")
BY_FIRST_WORD = {
    **dict.fromkeys(("network", "variable", "probability"), bif.read),
    **dict.fromkeys(("net", "node", "class"), net.read),
    "bnet": dne.read,
}
BY_EXTENSION = {".bif": bif.read, ".net": net.read, ".dne": dne.read, ".dnet": dne.read}
BY_ROOT = {"bif": xmlbif.read, "smile": xdsl.read}


def read_network(path: str | PathLike[str]) -> DrawnNetwork:
    """Read the BIF, XMLBIF, XDSL, NET or DNE file at `path`, gzipped or not.

    The result has `nodes` and `arcs`, and carries the file's layout, which `write_network` keeps.
    """
    return finish(reading_network(file_path(path)))


def write_network(network: Network, path: str | PathLike[str]) -> tuple[Message, ...]:
    """Write `network` in the format that `path` ends with: .bif, .bif.gz, .xmlbif, .xdsl or .net.

    Returns notes on any names that the format could not hold, and that had to change.
    """
    return finish(writing_network(checked_network(network), file_path(path)))


def reading_network(path: str | PathLike[str]) -> Work[DrawnNetwork]:
    path = Path(path)
    text = yield from _text(path)
    yield 0
    draft = yield from portion(_draft(text, path), 0, 0.5)
    return (yield from portion(build(draft), 0.5, 1))


def writing_network(network: Network, path: str | PathLike[str]) -> Work[tuple[Message, ...]]:
    path = Path(path)
    extension = next((e for e in WRITABLE if path.name.lower().endswith(e)), None)
    if extension is None:
        raise Problem(
            "A network cannot be saved as “{name}”. End the name with one of: {extensions}.",
            name=path.name,
            extensions=WRITABLE,
        )
    # The reader's checks and layout serve here too, so that whatever is written can be read.
    checked = yield from portion(build(_as_draft(network)), 0, 0.2)
    written = renamed(checked, WRITERS[extension].NAMING)
    text = yield from WRITERS[extension].write(written)
    yield None
    data = memoryview(text.encode())
    check_bytes(len(data))
    zipped = extension.endswith(".gz")
    with (
        replacing(path) as file,
        gzip.GzipFile("", "wb", 6, file, mtime=0) if zipped else nullcontext(file) as stream,
    ):
        for start in range(0, len(data), BLOCK):
            stream.write(data[start : start + BLOCK])
            yield None
    return written.notes


def _text(path: Path) -> Work[str]:
    blocks: list[bytes] = []
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            while len(blocks) * BLOCK <= MOST_BYTES and (block := stream.read(BLOCK)):
                blocks.append(block)
                yield 0
    except (gzip.BadGzipFile, EOFError, zlib.error):
        raise Problem("“{name}” is a damaged gzip file.", name=path.name) from None
    except OSError as error:
        raise Problem(
            "“{name}” cannot be read: {cause}.", name=path.name, cause=error.strerror
        ) from None
    check_bytes(len(data := b"".join(blocks)))
    try:
        text = decode(data)
    except Problem:
        refuse_foreign("", path.suffix.lower())
        raise Problem(
            "“{name}” is not text in one encoding. Save it as UTF-8 text, or in Netica as DNE.",
            name=path.name,
        ) from None
    yield 0
    # Accents are composed, as in tables, so that nodes match columns. U+0338 would join a tag's >.
    text = "\u0338".join(normalize("NFC", part) for part in text.split("\u0338"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _draft(text: str, path: Path) -> Work[Declarations]:
    if not text or text.isspace():
        raise Problem("“{name}” is empty.", name=path.name)
    refuse_foreign(text)
    first = match[1].lower() if (match := FIRST_WORD.match(text)) else ""
    if first == "<":
        root = yield from parse_xml(text)
        if root.tag in BY_ROOT:
            return (yield from BY_ROOT[root.tag](root))
    elif read := BY_FIRST_WORD.get(first) or BY_EXTENSION.get(path.suffix.lower()):
        return (yield from read(text))
    refuse_foreign("", path.suffix.lower())
    raise Problem(
        "“{name}” is not a network in BIF, XMLBIF, XDSL, NET or DNE format.", name=path.name
    )


def _as_draft(network: Network) -> Declarations:
    drawn = network if isinstance(network, DrawnNetwork) else DrawnNetwork(network.variables)
    return Declarations(
        [
            DeclaredNode(
                v.name, v.states, drawn.titles.get(v.name, ""), drawn.positions.get(v.name)
            )
            for v in network.variables
        ],
        [Definition(v.name, v.parents, partial(_own_table, v)) for v in network.variables],
    )


def _own_table(variable: Variable, family: Family) -> Work[Floats]:
    yield None
    check_count(variable.cpt.size, family.rows * len(family.states), variable.name)
    return variable.cpt.reshape(family.rows, -1).astype(float)
