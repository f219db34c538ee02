"""A lesson is a row of scenes, and the place that has been reached in it."""

from __future__ import annotations

from dataclasses import dataclass, replace

from .document import Document
from .scene import Scene
from .tab import TabName


@dataclass(frozen=True)
class Lesson:
    scenes: tuple[Scene, ...] = ()
    place: int | None = None
    """The index of the scene that was opened or captured last."""

    def neighbour(self, step: int) -> int | None:
        """The index that many scenes on, if there is one. With no place yet, 1 is the first."""
        index = (-1 if self.place is None else self.place) + step
        return index if 0 <= index < len(self.scenes) else None

    def showing(self, document: Document, tab: TabName) -> int | None:
        """The place, while the tab is set as that scene has it."""
        scene = None if self.place is None else self.scenes[self.place]
        if scene is None or scene.view.tab != tab:
            return None
        own, now = (replace(getattr(each, tab), note=None) for each in (scene.document, document))
        return self.place if own == now else None

    def inserting(self, scene: Scene) -> Lesson:
        """With this scene after the current one, or else at the end."""
        index = len(self.scenes) if self.place is None else self.place + 1
        return Lesson((*self.scenes[:index], scene, *self.scenes[index:]), index)

    def replacing(self, index: int, scene: Scene) -> Lesson:
        return replace(self, scenes=(*self.scenes[:index], scene, *self.scenes[index + 1 :]))

    def deleting(self, index: int) -> Lesson:
        scenes = self.scenes[:index] + self.scenes[index + 1 :]
        if self.place is None or self.place == index:
            return Lesson(scenes)
        return Lesson(scenes, self.place - (self.place > index))

    def moving(self, index: int, to: int) -> Lesson:
        order = [each for each in range(len(self.scenes)) if each != index]
        order.insert(to, index)
        place = None if self.place is None else order.index(self.place)
        return Lesson(tuple(self.scenes[each] for each in order), place)
