"""Things that appear in more than one scene."""

from random import Random

from scripts.pictures.canvas import Canvas
from scripts.pictures.paints import downward
from scripts.pictures.shapes import WIDE, blob, disc, discs, points, stroke

CLOUD = discs("-5,0,2 -2,-1.6,3 2,-1,2.6 5,0.3,1.7") + stroke("-5,0.5,3 5,0.5,3")
BIRD = stroke("-3,-0.6,0.5 -1.5,-1,1 0,0.3,1.1! 1.5,-1,1 3,-0.6,0.5")
SPARKLE = blob("0,-2.4! .5,-.5 2.4,0! .5,.5 0,2.4! -.5,.5 -2.4,0! -.5,-.5")


def clouds(canvas: Canvas, places: str, colours: str) -> None:
    """Draw a cloud at each "x,y,scale" in `places`, shaded from top to bottom in `colours`."""
    for x, y, scale in points(places):
        canvas.fill(downward(y - 2 * scale, y + 2 * scale, colours), CLOUD.placed(x, y, scale))


def stars(canvas: Canvas, count: int, lowest: int, seed: int) -> None:
    """Scatter stars above y = `lowest`, each centred on a dot so that it stays sharp at 80x24."""
    chance = Random(seed).random
    for _ in range(count):
        x, y = int(chance() * WIDE) + 0.5, int(chance() * lowest) + 0.5
        canvas.fill("ffffff", disc(x, y, 0.2 + 0.28 * chance()))
