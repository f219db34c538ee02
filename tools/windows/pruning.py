"""Takes out of the runtime what the program never loads."""

import re
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from .places import PACKAGES

_SPARE = [
    # Windows 10 has its own C runtime.
    *("api-ms-*.dll", "ucrtbase.dll", "**/*.pdb", "**/*.lib", "**/__pycache__"),
    *("DLLs/_tkinter.pyd", "DLLs/_test*", "Lib/tkinter", "Lib/idlelib", "Lib/turtledemo"),
    *("Lib/ensurepip", "Lib/lib2to3", "Lib/distutils", "Lib/venv", "Lib/test"),
]
_SPARE_IN_PACKAGES = [
    *("bin", "**/tests", "**/*.pyi", "**/*.pyx", "**/*.pxd", "**/*.h", "pyqtgraph/examples"),
    # It names the folder in which the wheel was built.
    "*.dist-info/direct_url.json",
]
_QT_KEPT = [
    *("*.py", "support/**/*", "translations/qtbase_zh_CN.qm", "plugins/platforms/qwindows.dll"),
    *("plugins/iconengines/qsvgicon.dll", "plugins/imageformats/qsvg.dll"),
    "plugins/imageformats/qjpeg.dll",
]


def prune(runtime: Path, modules: Collection[str]) -> None:
    """`modules` are the names of those that the program imports, directly or not."""
    packages = runtime / PACKAGES
    for folder, patterns in ((runtime, _SPARE), (packages, _SPARE_IN_PACKAGES)):
        for pattern in patterns:
            _remove(folder.glob(pattern))
    parts = (each.parent for each in packages.glob("scipy/*/__init__.py"))
    _remove(part for part in parts if f"scipy.{part.name}" not in modules)
    fonts = packages.glob("qtawesome/fonts/*")
    _remove(font for font in fonts if not font.name.startswith("materialdesignicons6"))

    qt = packages / "PySide6"
    kept = {path for pattern in _QT_KEPT for path in qt.glob(pattern)}
    kept |= {path for path in qt.glob("*.pyd") if f"PySide6.{path.stem}" in modules}
    kept |= libraries_for([path for path in kept if path.is_file()], qt)
    _remove(path for path in qt.rglob("*") if path.is_file() and path not in kept)
    _remove(path for path in qt.rglob("*") if not any(map(Path.is_file, [path, *path.rglob("*")])))


def libraries_for(binaries: Iterable[Path], folder: Path) -> set[Path]:
    """The DLLs in the folder that these files name, and those that they name in turn."""
    there = {path.name.lower().encode(): path for path in folder.glob("*.dll")}
    found: set[Path] = set()
    waiting = list(binaries)
    while waiting:
        data = waiting.pop().read_bytes().lower()
        ends = (match.end() for match in re.finditer(rb"\.dll\0", data))
        strings = [data[max(end - 80, 0) : end - 1] for end in ends]
        named = {path for name, path in there.items() if any(s.endswith(name) for s in strings)}
        waiting += named - found
        found |= named
    return found


def _remove(paths: Iterable[Path]) -> None:
    for path in list(paths):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
