"""A Wine prefix in which the download runs. Wine 8 lacks a few things that Windows 10 has, and
they are supplied here, never in the download."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from .conda import fetched
from .places import PACKAGES, PYTHON

CHINESE, WESTERN = "zh_CN.UTF-8", "C.UTF-8"
"""The locales that give code pages 936 and 1252."""
_FONTS = "Inter", "Inter:semibold", "DejaVu Sans", "DejaVu Sans Mono", "WenQuanYi Micro Hei"
_COLOUR = "GetColorProfileFromHandle CloseColorProfile WcsCreateIccProfile OpenColorProfileW"


class Wine:
    """It needs a display."""

    def __init__(self, out: Path) -> None:
        self._out, self.drive = out, out / "wine" / "drive_c"
        self._environment = os.environ | {
            "PATH": f"/usr/lib/wine:{os.environ['PATH']}",
            "LOCPATH": f"{out / 'locales'}:/usr/lib/locale",
            "WINEPREFIX": str(self.drive.parent),
            "WINEARCH": "win64",
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winemenubuilder.exe,winedbg.exe=d;"
            "ucrtbase,mscms=n,b",
            "BAYES_WORKBENCH_HOME": r"C:\trial\home",
        }
        if not (ready := self.drive / "ready").exists():
            self._set_up()
            ready.touch()

    def run(self, *command: object, locale: str = CHINESE, seconds: float = 1800) -> str:
        """What it prints. A crash under Wine hangs, so there is always a limit."""
        environment = self._environment | {"LC_ALL": locale}
        done = subprocess.run(
            ["wine64", *map(str, command)],
            env=environment,
            cwd=self.drive if self.drive.exists() else None,
            input=b"",
            capture_output=True,
            timeout=seconds,
        )
        if done.returncode:
            said = (done.stdout + done.stderr).decode(errors="replace")
            raise SystemExit(f"{command} ended with {done.returncode}:\n{said}")
        return done.stdout.decode(errors="replace")

    def wait(self) -> None:
        """Until every program in this prefix has ended."""
        subprocess.run(["wineserver", "-w"], env=self._environment, timeout=600, check=True)

    def stop(self) -> None:
        subprocess.run(["wineserver", "-k"], env=self._environment, check=False)

    def fill_gaps(self, runtime: Path) -> None:
        """Beside the python.exe of a copy that is in the prefix."""
        # numpy needs crealf.
        shutil.copy(fetched(self._out / "python", f"python={PYTHON}") / "ucrtbase.dll", runtime)
        # Wheels written in Rust need random numbers, and Qt asks about colour profiles.
        _link(runtime / "bcryptprimitives.dll", ["ProcessPrng = advapi32.SystemFunction036"])
        # Any function that returns 0 will do.
        _link(runtime / "mscms.dll", [f"{n} = kernel32.IsDebuggerPresent" for n in _COLOUR.split()])
        icu = fetched(self._out / "icu", "--no-deps", "icu=78") / "Library" / "bin"
        for name in ("icuuc78.dll", "icudt78.dll"):
            shutil.copy(icu / name, runtime)
        core = (runtime / PACKAGES / "PySide6" / "Qt6Core.dll").read_bytes()
        wanted = {name.decode() for name in re.findall(rb"(ucnv_\w+|UCNV_\w+)\0", core)}
        _link(runtime / "icuuc.dll", [f"{name} = icuuc78.{name}_78" for name in sorted(wanted)])

    def _set_up(self) -> None:
        (locales := self._out / "locales").mkdir(exist_ok=True)
        subprocess.run(["localedef", "-i", "zh_CN", "-f", "UTF-8", locales / CHINESE], check=True)
        self.run("wineboot", "-i")
        self.run("winecfg", "-v", "win10")
        for font in _FONTS:
            file = subprocess.check_output(["fc-match", "-f", "%{file}", font], text=True)
            shutil.copy(file, self.drive / "windows" / "Fonts")
        self.wait()


def _link(path: Path, forwards: list[str]) -> None:
    """A DLL that only passes calls on to others."""
    listing = path.with_suffix(".def")
    listing.write_text("\n".join([f"LIBRARY {path.name}", "EXPORTS", *forwards, ""]))
    subprocess.run(
        ["x86_64-w64-mingw32-ld", "--shared", "-e", "0", "-o", path, listing], check=True
    )
