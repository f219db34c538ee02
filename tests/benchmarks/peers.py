"""Finding and running the peers. One that is not installed is None."""

import os
import shutil
import subprocess
from importlib import import_module, metadata
from importlib.util import find_spec
from pathlib import Path

HERE = Path(__file__).parent
PACKAGES = ("numpy", "pandas", "PySide6-Essentials", "scikit-learn", "pyAgrum")


def pyagrum():
    if not find_spec("pyagrum"):
        return None
    module = import_module("pyagrum")
    # On one thread it spends the least CPU time.
    module.setNumberOfThreads(1)
    return module


def sklearn(part):
    return import_module(f"sklearn.{part}") if find_spec("sklearn") else None


def bnlearn(*arguments):
    """The lines that bnlearn.R prints. $RSCRIPT names an R that is not on the PATH."""
    program = shutil.which(os.environ.get("RSCRIPT", "Rscript"))
    return (program and _lines(program, HERE / "bnlearn.R", *arguments)) or None


def weka(*arguments):
    """The lines that Aode.java prints. $WEKA_JAR names a jar other than Debian's."""
    jar = Path(os.environ.get("WEKA_JAR", "/usr/share/java/weka.jar"))
    if not (jar.exists() and shutil.which("javac")):
        return None
    return _lines("java", "-cp", jar, HERE / "Aode.java", *arguments)


def versions():
    found = {"bnlearn": bnlearn("version"), "Weka": weka("version")}
    named = [f"{name} {metadata.version(name)}" for name in PACKAGES if _is_installed(name)]
    return ", ".join(named + [f"{name} {lines[0]}" for name, lines in found.items() if lines]) + "."


def _is_installed(name):
    return any(metadata.distributions(name=name))


def _lines(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return done.stdout.splitlines()
