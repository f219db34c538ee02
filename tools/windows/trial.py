"""Tries the zip and the installer under Wine: `xvfb-run -a python -m tools.windows.trial`."""

import argparse
import shutil
import subprocess
from pathlib import Path
from zipfile import ZipFile

from .places import DIST, HERE, INSTALLER, NAME, ROOT, ZIP
from .wine import WESTERN, Wine

_WORK = r"C:\trial\我的 课程"


def try_zip(wine: Wine, archive: Path) -> None:
    trial = wine.drive / "trial"
    folder, work = trial / "下载" / NAME, trial / "我的 课程"
    shutil.rmtree(trial, ignore_errors=True)
    with ZipFile(archive) as packed:
        packed.extractall(folder.parent)
    wine.fill_gaps(folder / "runtime")
    python = folder / "runtime" / "python.exe", "-I"
    work.mkdir()
    melons = (ROOT / "sample_data" / "watermelon.zh.csv").read_text("utf-8-sig")
    (work / "西瓜.csv").write_text(melons, "gbk", newline="\r\n")

    listed = wine.run(*python, "-m", "workbench", "--list-examples", "--lang", "zh", locale=WESTERN)
    _check("西瓜" in listed, "the examples are listed in Chinese on a Western code page")
    wine.run(folder / f"{NAME}.exe", rf"{_WORK}\西瓜.csv", "--export", rf"{_WORK}\launcher.pdf")
    wine.wait()
    _check(_names_melons(work / "launcher.pdf"), "the launcher exports a PDF with text")
    print(wine.run(*python, HERE / "journey.py", _WORK), end="")
    _check(_names_melons(work / "解答.pdf"), "the window's PDF has text")
    print(f"The pictures and exports are in {work}")


def try_installer(wine: Wine, installer: Path) -> None:
    wine.run(installer, "/S")
    (folder,) = wine.drive.glob(f"users/*/AppData/Local/Programs/{NAME}")
    shortcuts = f"users/*/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/{NAME}.lnk"
    _check(any(wine.drive.glob(shortcuts)), "the installer makes a shortcut")
    wine.fill_gaps(folder / "runtime")
    wine.run(folder / f"{NAME}.exe", rf"{_WORK}\作业.bayes", "--export", rf"{_WORK}\installed.pdf")
    wine.wait()
    exported = wine.drive / "trial" / "我的 课程" / "installed.pdf"
    _check(_names_melons(exported), "the installed program opens the workspace")
    wine.run(folder / "Uninstall.exe", "/S")
    wine.wait()
    _check(not (folder.exists() or any(wine.drive.glob(shortcuts))), "it uninstalls")


def _names_melons(pdf: Path) -> bool:
    words = subprocess.check_output(["pdftotext", pdf, "-"], encoding="utf-8")
    return "青绿" in words and "0." in words


def _check(holds: bool, claim: str) -> None:
    if not holds:
        raise SystemExit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=DIST, help="the folder that was built in")
    out = parser.parse_args().out.resolve()
    prefix = Wine(out)
    try:
        try_zip(prefix, out / ZIP)
        try_installer(prefix, out / INSTALLER)
    finally:
        prefix.stop()
