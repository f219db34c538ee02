"""Run the groups of benchmarks, each in a process of its own, and print Markdown tables."""

import argparse
import os
import platform
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

from . import peers
from .row import print_table

GROUPS = (
    "classifiers",
    "networks",
    "search",
    "trust",
    "em",
    "homework",
    "tables",
    "scaling",
    "steps",
    "interface",
    "limits",
)

# A pool's idle threads spin, and that would count as CPU time.
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


def main():
    parser = argparse.ArgumentParser("python -m tests.benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--here", action="store_true", help="stay in this process, to profile")
    arguments = parser.parse_args()
    groups = arguments.groups or GROUPS
    if unknown := [group for group in groups if group not in GROUPS]:
        parser.error(f"there is no group {unknown[0]}; choose from {', '.join(GROUPS)}")
    if arguments.here:
        return int(not all([run(group) for group in groups]))  # noqa: C419 (run them all)
    print(f"{machine()}\n\n{peers.versions()}", flush=True)
    command = [sys.executable, "-m", __package__, "--here"]
    codes = [subprocess.call([*command, group], env=os.environ | ONE_THREAD) for group in groups]
    return int(any(codes))


def run(group):
    """Whether all the answers agreed. A missed goal is printed, and is no failure."""
    module = import_module(f"{__package__}.{group}")
    title = module.__doc__.splitlines()[0].rstrip(".")
    return all(row.agrees for row in print_table(title, module.rows()))


def machine():
    described = Path("/proc/cpuinfo")
    named = described.exists() and re.search(r"model name\s*: (.*)", described.read_text())
    return (
        f"{named[1] if named else platform.processor()}, {os.cpu_count()} cores, "
        f"{platform.system()} {platform.machine()}, Python {platform.python_version()}."
    )


if __name__ == "__main__":
    sys.exit(main())
