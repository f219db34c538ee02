"""Makes the manual's pictures again: `python -m tools.pictures`."""

import subprocess
import sys
from pathlib import Path

from workbench.formats.tables.options import Origin, Pasted
from workbench.ui.shell.app import new_application, new_window, settle
from workbench.ui.tables.import_panel import ImportPanel
from workbench.workspace.preferences import Preferences

FOLDER = Path(__file__).parent.parent / "docs" / "pictures"
PICTURES = {
    "estimation": "--example coin-prior-against-data",
    "classifier": "--example watermelon-naive",
    "network": "--example asia-fitted",
    "em": "--example em-do-batzoglou",
    "quick-start.zh": "--example watermelon-naive --lang zh",
}
SURVEY = [
    "Q1,Q2,Q3,Q4",
    "How old are you?,How do you travel?,Monthly fare?,Would you switch?",
    *(
        f"{19 + i * 7 % 31},{['bus', 'bike', 'train', 'bus', '-'][i % 5]},${20 + i * 13 % 47}.50,"
        + ["yes", "no", "no"][i % 3]
        for i in range(40)
    ),
]


def draw_import_panel(path: Path) -> None:
    """It is a window of its own, which --screenshot leaves out."""
    app = new_application(True, "")
    window = new_window(Preferences(language="en", theme="light"))
    origin = Origin(Pasted("\n".join(SURVEY)))
    panel = ImportPanel(window.services, origin, True, None, lambda _: None)
    panel.appear()
    settle(window)
    panel.grab().save(str(path))
    window.jobs.shut_down()
    app.quit()


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    for name, options in PICTURES.items():
        usual = ["--lang", "en", "--theme", "light", "--screenshot", str(FOLDER / f"{name}.png")]
        subprocess.run([sys.executable, "-m", "workbench", *usual, *options.split()], check=True)
    draw_import_panel(FOLDER / "import.png")
