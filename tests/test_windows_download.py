import json
from importlib.metadata import distributions

from tools.windows.notices import wheel_notices
from tools.windows.places import PACKAGES
from tools.windows.pruning import prune


def lay_out(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(data)


def test_pruning_keeps_what_is_imported_and_the_libraries_that_it_names(tmp_path):
    kept = {
        "scipy/special/__init__.py": "",
        "PySide6/__init__.py": "",
        "PySide6/QtSvg.pyd": "\x01QT6SVG.dll\0",
        "PySide6/Qt6Svg.dll": "\0Qt6Core.dll\0",
        "PySide6/Qt6Core.dll": "",
        "PySide6/plugins/platforms/qwindows.dll": "\0Qt6Gui.dll\0",
        "PySide6/Qt6Gui.dll": "",
    }
    spare = {
        "scipy/signal/__init__.py": "",
        "scipy/special/tests/test_gamma.py": "",
        "PySide6/QtQml.pyd": "\0Qt6Qml.dll\0",
        "PySide6/Qt6Qml.dll": "",
        "PySide6/qml/Quick/qmldir": "",
    }
    lay_out(packages := tmp_path / PACKAGES, kept | spare)
    prune(tmp_path, {"scipy.special", "PySide6.QtSvg"})
    assert {path for path in packages.rglob("*") if path.is_file()} == {packages / n for n in kept}
    assert not (packages / "PySide6" / "qml").exists()


def test_a_librarys_licence_is_copied_and_what_it_holds_is_named(tmp_path):
    part = {"name": "crate", "version": "2", "licenses": [{"expression": "Zlib"}]}
    files = {
        "cut-1.dist-info/METADATA": "Name: cut\nVersion: 1\nLicense: MIT\nAuthor: The cutters\n",
        "cut-1.dist-info/licenses/LICENSE": "the terms",
        "cut-1.dist-info/sboms/cut.cyclonedx.json": json.dumps({"components": [part]}),
    }
    lay_out(tmp_path, files | {"cut-1.dist-info/RECORD": "".join(f"{n},,\n" for n in files)})
    (wheel,) = distributions(path=[str(tmp_path)])
    lines = list(wheel_notices(wheel, tmp_path / "texts"))
    assert lines == ["cut 1: MIT", "    by The cutters", "    holds crate 2: Zlib"]
    assert (tmp_path / "texts" / "cut" / "LICENSE").read_text() == "the terms"
