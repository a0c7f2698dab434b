"""Lists the scene for each level, and renders a scene as a picture."""

from typing import Protocol

from scripts.pictures.canvas import STORED_SIZE, Canvas
from scripts.pictures.scenes import (
    aurora,
    balloons,
    blossom,
    clownfish,
    dragon,
    glum_die,
    lighthouse,
    peacock,
    rocket,
    sailboat,
    savanna,
)
from yahtz.reveal.library import Picture, Words


class Scene(Protocol):
    """What each module in `scenes` provides."""

    TITLE: Words
    DESCRIPTION: Words

    def draw(self, canvas: Canvas) -> None: ...


# The negative picture, then levels 1 to 10.
SCENES: list[Scene] = [
    glum_die,
    sailboat,
    balloons,
    clownfish,
    lighthouse,
    savanna,
    blossom,
    rocket,
    aurora,
    peacock,
    dragon,
]


def picture(scene: Scene) -> Picture:
    canvas = Canvas()
    scene.draw(canvas)
    return Picture(scene.TITLE, scene.DESCRIPTION, *STORED_SIZE, canvas.stored_pixels())
