"""Builds the portable zip and the installer: `python -m tools.windows.build`."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from PySide6.QtCore import QSize
from PySide6.QtGui import QImageReader

from workbench import __version__

from .conda import fetched
from .notices import write_notices
from .places import DIST, HERE, INSTALLER, NAME, PACKAGES, PYTHON, ROOT, ZIP
from .pruning import libraries_for, prune


def build(out: Path, quick: bool) -> None:
    folder, icon = out / NAME, out / "icon.ico"
    runtime = folder / "runtime"
    shutil.rmtree(folder, ignore_errors=True)
    conda = fetched(out / "python", f"python={PYTHON}")
    _copy_python(conda, runtime)
    _install_program(runtime / PACKAGES)
    write_notices(folder, runtime / PACKAGES, conda)
    listing = [sys.executable, "-m", "tools.windows.imports"]
    modules = set(subprocess.check_output(listing, cwd=ROOT, text=True).split())
    prune(runtime, modules)
    _compile(runtime, modules)

    _draw_icon(icon)
    names = {"NAME": NAME, "VERSION": __version__, "FOLDER": folder, "ICON": icon}
    _nsis("launcher.nsi", names, "zlib")
    command = '@"%~dp0runtime\\python.exe" -I -m workbench %*\n'
    (folder / "bayes-workbench.cmd").write_text(command, newline="\r\n")
    with ZipFile(out / ZIP, "w", ZIP_DEFLATED, compresslevel=1 if quick else 9) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(out))
    _nsis("installer.nsi", names | {"OUT": out / INSTALLER}, "zlib" if quick else "/SOLID lzma")
    for path in (folder, out / ZIP, out / INSTALLER):
        size = sum(each.stat().st_size for each in (path, *path.rglob("*")) if each.is_file())
        print(f"{size / 1e6:4.0f} MB  {path}")


def _copy_python(conda: Path, runtime: Path) -> None:
    for name in ("Lib", "DLLs"):
        spare = shutil.ignore_patterns("site-packages", "__pycache__", "_tkinter.pyd")
        shutil.copytree(conda / name, runtime / name, ignore=spare)
    for path in (*conda.glob("*.exe"), *conda.glob("*.dll")):
        shutil.copy(path, runtime)
    # Beside the modules that need them, Windows finds them whatever PATH holds.
    for path in libraries_for(runtime.glob("DLLs/*.pyd"), conda / "Library" / "bin"):
        if not (runtime / path.name).exists():
            shutil.copy(path, runtime / "DLLs")


def _install_program(packages: Path) -> None:
    system = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(["uv", "build", "-q", "--wheel", "-o", scratch], cwd=ROOT, check=True)
        target = ["--target", str(packages), *map(str, Path(scratch).glob("*.whl"))]
        plain = ["--no-config", "--link-mode", "copy"]
        subprocess.run(["uv", "pip", "install", "-q", *plain, *system, *target], check=True)


def _compile(runtime: Path, modules: Iterable[str]) -> None:
    """For a quick first start, and for a folder that cannot be written to. The files carry no
    time, which a zip would not keep."""
    sources = [
        path.relative_to(runtime).as_posix()
        for name in modules
        for folder in (runtime / "Lib", runtime / PACKAGES)
        for ending in (".py", "/__init__.py")
        if (path := folder / (name.replace(".", "/") + ending)).is_file()
    ]
    python = subprocess.check_output(["uv", "python", "find", PYTHON], text=True).strip()
    options = ["-q", "--invalidation-mode", "unchecked-hash", "-i", "-"]
    command = [python, "-I", "-m", "compileall", *options]
    subprocess.run(command, input="\n".join(sources), text=True, cwd=runtime, check=True)


def _draw_icon(path: Path) -> None:
    reader = QImageReader(str(ROOT / "resources" / "icon.svg"))
    reader.setScaledSize(QSize(256, 256))
    if not reader.read().save(str(path)):
        raise OSError(f"{path} could not be written")


def _nsis(script: str, names: dict[str, object], compressor: str) -> None:
    options = ["-V2", "-INPUTCHARSET", "UTF8", f"-XSetCompressor {compressor}"]
    defined = [f"-D{name}={value}" for name, value in names.items()]
    subprocess.run(["makensis", *options, *defined, str(HERE / script)], check=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DIST, help="the folder to build in")
    parser.add_argument("--quick", action="store_true", help="compress lightly")
    arguments = parser.parse_args()
    build(arguments.out.resolve(), arguments.quick)
