"""The notices that the licences of the bundled libraries ask for."""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from .places import HERE

_COMMON = Path("/usr/share/common-licenses")
_LEFT_OUT = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "ucrt", "wheel"}
"""What conda-forge installs with Python, and the download does not hold."""


def write_notices(folder: Path, packages: Path, conda: Path) -> None:
    """NOTICES.txt lists every library, and licences/ holds the texts."""
    texts = folder / "licences"
    texts.mkdir()
    for name in ("LGPL-3", "GPL-3", "Apache-2.0"):
        shutil.copyfile(_COMMON / name, texts / f"{name}.txt")
    shutil.copyfile(HERE / "MIT.txt", texts / "MIT.txt")
    found = sorted(distributions(path=[str(packages)]), key=lambda each: each.name.lower())
    qt = next(each.version for each in found if each.name == "shiboken6")
    lines = [
        (HERE / "NOTICES.txt").read_text("utf-8").format(qt=qt),
        *_runtime(conda, texts),
        *(
            line
            for each in found
            if each.name != "bayes-workbench"
            for line in wheel_notices(each, texts)
        ),
    ]
    (folder / "NOTICES.txt").write_text("\n".join(lines) + "\n", "utf-8-sig", newline="\r\n")


def _runtime(conda: Path, texts: Path) -> Iterator[str]:
    for path in sorted(conda.glob("conda-meta/*.json")):
        package = json.loads(path.read_bytes())
        if package["name"] not in _LEFT_OUT:
            yield f"{package['name']} {package['version']}: {package['license']}"
            if (own := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
                shutil.copytree(own, texts / package["name"])


def wheel_notices(wheel: Distribution, texts: Path) -> Iterator[str]:
    fields = wheel.metadata.json
    classes = [each.split(" :: ")[-1] for each in fields.get("classifier", []) if "License" in each]
    licence = fields.get("license_expression") or ", ".join(classes) or fields.get("license", "")
    yield f"{wheel.name} {wheel.version}: {str(licence).partition(chr(10))[0]}"
    if authors := fields.get("author") or fields.get("author_email"):
        yield f"    by {authors}"
    for file in wheel.files or ():
        if not file.parts[0].endswith(".dist-info"):
            continue
        if re.search(r"(?i)licen[cs]e|copying|notice|authors", "/".join(file.parts[1:])):
            copy = texts.joinpath(wheel.name, *(p for p in file.parts[1:] if p != "licenses"))
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), copy)
        elif file.name.endswith(".cyclonedx.json"):
            for part in json.loads(file.read_text("utf-8")).get("components", []):
                terms = ", ".join(each.get("expression", "") for each in part.get("licenses", []))
                by = f", by {part['author']}" if "author" in part else ""
                yield f"    holds {part['name']} {part.get('version', '')}: {terms}{by}"
