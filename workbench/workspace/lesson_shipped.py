"""The guided lesson, defined in resources/lesson.toml.

A `[[scene]]` is written as an example is. It starts from the `example` that it names, and may
override any part of that. With `hiding`, it opens with the answers covered.
"""

import tomllib
from dataclasses import replace

from ..assets import asset
from ..language import Language
from .examples import find_example
from .scene import Scene
from .shelf import Shelf


def guided_scenes(shelf: Shelf, language: Language | None = None) -> tuple[Scene, ...]:
    """With the tables and names of a language, by default the interface's."""
    scenes = []
    for definition in tomllib.loads(asset("resources", "lesson.toml").read_text("utf-8"))["scene"]:
        scene = find_example(definition["example"]).varied(definition).scene(shelf, language)
        view = replace(scene.view, hiding=definition.get("hiding", False))
        scenes.append(replace(scene, view=view))
    return tuple(scenes)
