"""Level 7: a rocket passes a ringed planet."""

import numpy as np

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import SPARKLE, stars
from scripts.pictures.paints import outward, ramp
from scripts.pictures.shapes import EVERYWHERE, HIGH, Floats, Shape, blob, box, disc, points, stroke

TITLE = {"en": "Beyond the Rings", "fr": "Par-delà les anneaux"}
DESCRIPTION = {
    "en": "A red and white rocket blazes through starry space, "
    "past a giant golden planet with rings.",
    "fr": "Une fusée rouge et blanche file parmi les étoiles, "
    "devant une planète géante et dorée entourée d'anneaux.",
}
PLANET_X, PLANET_Y, RADIUS, TILT = 50, 22, 13, -18
# The inner radius, outer radius and colour of each ring.
RINGS = (16, 18.6, "5fafd7"), (18.6, 21.4, "d7ffff"), (22.8, 25, "af87ff")


def draw(canvas: Canvas) -> None:
    canvas.fill(_nebula, EVERYWHERE)
    stars(canvas, 60, HIGH, seed=7)
    for x, y in points("5.5,5.5 39.5,3.5 69.5,33.5"):
        canvas.fill("ffffd7", SPARKLE.placed(x, y))
    canvas.fill(outward(66.5, 3.5, 5, "d7ffff 5fd7af 005f87"), disc(67.5, 4.6, 2.8))
    _rings(canvas, 180)
    _planet(canvas)
    _rings(canvas, 0)
    _rocket(canvas)


def _nebula(x: Floats, y: Floats) -> Floats:
    billows = 2.2 * np.sin(x / 5 + y / 7) + 1.2 * np.sin(x / 2.3 - y / 3)
    return ramp("000038 000048 00005f 00005f 5f0087 af0087", (y + 0.4 * x + billows) / 76)


def _rings(canvas: Canvas, start: float) -> None:
    """Draw half of each ring: the far half if `start` is 180 degrees, or the near half if 0."""
    angles = np.radians(np.linspace(start, start + 180, 60))
    arc = np.column_stack([np.cos(angles), 0.3 * np.sin(angles)])
    for inner, outer, colour in RINGS:
        band = Shape((np.vstack([arc * outer, arc[::-1] * inner]),))
        canvas.fill(colour, band.placed(PLANET_X, PLANET_Y, 1, TILT))


def _planet(canvas: Canvas) -> None:
    globe = disc(PLANET_X, PLANET_Y, RADIUS)
    canvas.fill("ffaf5f", globe)
    belts = (
        (-10, 2, "ffd787"),
        (-6.6, 1.8, "d75f00"),
        (-3.4, 2.4, "ffd787"),
        (0.4, 2, "ff8700"),
        (4.6, 3, "af5f00"),
        (10, 1.8, "d75f00"),
    )
    for y, thickness, colour in belts:
        belt = stroke(f"-14,{y - 1.6},{thickness} 0,{y + 0.8},{thickness} 14,{y - 1.6},{thickness}")
        canvas.fill(colour, belt.placed(PLANET_X, PLANET_Y, 1, TILT), within=globe)
    canvas.fill(
        "5f0000", globe, lambda x, y: (np.hypot(x - PLANET_X + 5, y - PLANET_Y + 5) - 12) / 9
    )


def _rocket(canvas: Canvas) -> None:
    def part(shape: Shape) -> Shape:
        return shape.placed(18.5, 16, 1, 32)

    flame = blob("-2.2,0! -3.2,4.6 0,19! 3.2,4.6 2.2,0!")
    for colour, scale in ("ff5f00", 1.1), ("ffd700", 0.8), ("ffffff", 0.45):
        canvas.fill(colour, part(flame.placed(0, 9, scale)))
    fin = blob("3,1! 6.8,5 7.4,11.4! 3,7.6!")
    canvas.fill("ff0000", part(fin + fin.mirrored()))
    canvas.fill("8787af", part(box(-2.4, 7, 2.4, 9.6)))
    hull = part(blob("0,-15! 3.4,-9 4.5,-1 3.2,8! -3.2,8! -4.5,-1 -3.4,-9"))
    canvas.fill("ffffff", hull)
    canvas.fill("ff0000", part(box(-5, -16, 5, -8.4) + box(-5, 4, 5, 5.6)), within=hull)
    canvas.fill("00005f", part(box(2.4, -16, 5, 9)), 0.25, hull)
    canvas.fill("00005f", part(disc(0, -3, 2.6)))
    canvas.fill("00d7ff", part(disc(0, -3, 1.7)))
