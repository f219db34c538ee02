"""Windows builds from conda-forge, which any system can unpack."""

import subprocess
from pathlib import Path


def fetched(folder: Path, *wanted: str) -> Path:
    """The folder, with these packages in it. It is kept from one run to the next."""
    if not (done := folder / "fetched").exists():
        source = ["--platform", "win-64", "--override-channels", "-c", "conda-forge"]
        command = ["micromamba", "create", "-q", "-y", "-p", str(folder.resolve()), *source]
        subprocess.run([*command, *wanted], check=True)
        done.touch()
    return folder
