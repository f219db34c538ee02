"""A file is written beside its place and then renamed, so a failure leaves the old one whole."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from shutil import copymode
from typing import BinaryIO
from uuid import uuid4

from workbench.engine.message import Problem


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` if the block ends without an exception."""
    try:
        target = path.resolve()
        # Renaming over a file asks only the folder's permission, and an administrator needs none.
        if target.is_file() and not (target.stat().st_mode & 0o222 and os.access(target, os.W_OK)):
            raise Problem("“{name}” is read-only. Save under another name.", name=path.name)
        partial = target.parent / f".{uuid4().hex}.part"
        try:
            with partial.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                copymode(target, partial)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            raise Problem("This file name is too long. Choose a shorter one.") from None
        raise Problem(
            "“{name}” cannot be saved: {cause}. Close it in other programs, or save elsewhere.",
            name=path.name,
            cause=error.strerror,
        ) from None
