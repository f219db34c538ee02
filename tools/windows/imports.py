"""Imports all that the program's source imports anywhere, and prints the modules that came.

The build runs it to learn what to keep, and the trial to find what was pruned by mistake.
"""

import ast
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

import workbench

OPTIONAL = "sklearn", "workbench.estimators"
"""For scripts only, and not in the download."""


def import_everything() -> None:
    for module in pkgutil.walk_packages(workbench.__path__, "workbench."):
        if module.name.startswith(OPTIONAL):
            continue
        source = Path(str(import_module(module.name).__file__)).read_bytes()
        for node in ast.walk(ast.parse(source)):
            match node:
                case ast.Import(names):
                    for each in names:
                        _import(each.name, [])
                case ast.ImportFrom(str(name), names, 0):
                    _import(name, [each.name for each in names])


def _import(name: str, members: list[str]) -> None:
    if not name.startswith(OPTIONAL):
        __import__(name, fromlist=members)


if __name__ == "__main__":
    import_everything()
    print(*sys.modules)
