"""Other programs, which read back what we write."""

import shutil
import subprocess

import pytest


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return pytest.mark.skipif(bool(missing), reason=f"not installed: {missing}")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, **options)
    assert done.returncode == 0, done.stdout[-1500:] + done.stderr[-1500:]
    return done.stdout
