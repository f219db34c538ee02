"""Makes the manual's pictures again: `python -m tools.pictures`."""

import subprocess
import sys
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
PICTURES = {
    "estimation": "--example coin-prior-against-data",
    "classifier": "--example watermelon-naive",
    "network": "--example asia-fitted",
    "em": "--example em-do-batzoglou",
    "quick-start.zh": "--example watermelon-naive --lang zh",
}

if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, options in PICTURES.items():
        usual = ["--lang", "en", "--theme", "light", "--screenshot", str(FOLDER / f"{name}.png")]
        subprocess.run([sys.executable, "-m", "workbench", *usual, *options.split()], check=True)
