"""Where the download is made, and what its parts are called."""

from pathlib import Path

from workbench import __version__

HERE = Path(__file__).parent
ROOT = HERE.parent.parent
DIST = ROOT / "dist" / "windows"
NAME = "Bayes Workbench"
PYTHON = "3.11"
"""Wine 8 crashes in `platform.platform()` from 3.12 on, so no later Python could be tried."""
ZIP = f"bayes-workbench-{__version__}-windows.zip"
INSTALLER = f"bayes-workbench-{__version__}-setup.exe"
PACKAGES = Path("Lib", "site-packages")
