"""Level 9: a peacock in full display."""

import numpy as np

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import SPARKLE
from scripts.pictures.paints import across, outward
from scripts.pictures.shapes import (
    EVERYWHERE,
    HIGH,
    WIDE,
    box,
    disc,
    ellipse,
    points,
    polar,
    polygon,
    stroke,
)

TITLE = {"en": "The Peacock's Fan", "fr": "Le paon fait la roue"}
DESCRIPTION = {
    "en": "A royal blue peacock spreads a huge fan of emerald feathers, "
    "each tipped with an eye of gold and sapphire.",
    "fr": "Un paon bleu roi déploie un immense éventail de plumes émeraude, "
    "chacune ornée d'un œil d'or et de saphir.",
}
ROOT_X, ROOT_Y = 37.5, 37
# The length, number and colours of the feathers in each row, from the back.
ROWS = (32.4, 13, "005f00 005f00 008700 00af5f"), (24, 10, "005f5f 005f5f 00875f 00d787")


def draw(canvas: Canvas) -> None:
    canvas.fill(outward(ROOT_X, ROOT_Y, 52, "af005f af005f 5f005f 1c001c"), EVERYWHERE)
    for x, y in points("4.5,4.5 70.5,4.5 13.5,2.5 61.5,2.5"):
        canvas.fill("ffd787", SPARKLE.placed(x, y, 1 if y > 3 else 0.6))
    canvas.fill("003000", disc(ROOT_X, ROOT_Y, 32))
    for length, count, colours in ROWS:
        for turn in np.linspace(-86, 86, count):
            _feather(canvas, length, turn, colours)
    for turn in range(-90, 91, 15):
        plume = stroke("0,0,1 0,-16.6,4.2").placed(ROOT_X, ROOT_Y, 1, turn)
        canvas.fill(outward(ROOT_X, ROOT_Y, 19, "87af00 afd700 ffd75f ffffaf"), plume)
        canvas.fill("5faf00", stroke("0,0,.3 0,-15,.6").placed(ROOT_X, ROOT_Y, 1, turn + 7.5))
    canvas.fill("1c001c", box(0, 40, WIDE, HIGH))
    _bird(canvas)


def _feather(canvas: Canvas, length: float, turn: float, colours: str) -> None:
    vane = stroke(f"0,0,1 0,{-length},7.8").placed(ROOT_X, ROOT_Y, 1, turn)
    canvas.fill(outward(ROOT_X, ROOT_Y, length + 4, colours), vane)
    # Centred on a dot, every eye comes out alike at 80x24.
    x, y = np.floor(polar(ROOT_X, ROOT_Y, length, turn)) + 0.5
    canvas.fill("ffd700", ellipse(0, 0, 2.7, 3.1).placed(x, y, 1, turn))
    canvas.fill("00d7ff", disc(x, y, 1.9))
    canvas.fill("000087", disc(x, y, 1.25))


def _bird(canvas: Canvas) -> None:
    canvas.fill("ffaf5f", box(35, 38, 36, 42) + box(39, 38, 40, 42))
    canvas.fill("00005f", ellipse(ROOT_X, 35, 6.6, 4.6))
    body = stroke("37.5,34.6,9 38,29,4.6 36.6,24.6,3.2 37,21.6,3.6") + ellipse(37.8, 21.4, 2.8, 2.2)
    canvas.fill(across(33, 42, "0087ff 005fff 0000d7 0000af"), body)
    canvas.fill("00005f", polygon("40,20.6 43.8,22.4 40,23"))
    canvas.fill("ffffff", box(38, 21, 39, 22))
