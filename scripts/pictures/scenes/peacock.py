"""Level 9: a peacock in full display."""

import numpy as np

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import SPARKLE
from scripts.pictures.paints import across, outward
from scripts.pictures.shapes import (
    BOTTOM,
    EVERYWHERE,
    RIGHT,
    box,
    disc,
    discs,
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
ROWS = (32.4, 13, "005f00 005f00 008700 00d75f"), (24.6, 10, "005f5f 005f5f 005f5f 00af87")


def draw(canvas: Canvas) -> None:
    canvas.fill(outward(ROOT_X, ROOT_Y, 52, "87005f 87005f 87005f 5f005f 38005f"), EVERYWHERE)
    for x, y in points("4.5,4.5 70.5,4.5 13.5,2.5 61.5,2.5"):
        canvas.fill("ffd787", SPARKLE.placed(x, y, 1 if y > 3 else 0.6))
    canvas.fill("005f00", disc(ROOT_X, ROOT_Y, 32))
    for length, count, colours in ROWS:
        for turn in np.linspace(-86, 86, count):
            _feather(canvas, length, turn, colours)
    for turn in range(-90, 91, 15):
        # The plumes are tallest in the middle, to stand behind the crest.
        length = 15 + 4.6 * np.cos(np.radians(turn)) ** 2
        plume = stroke(f"0,0,1 0,{-length},4.6").placed(ROOT_X, ROOT_Y, 1, turn)
        canvas.fill(outward(ROOT_X, ROOT_Y, 19, "87af00 afd700 ffd75f ffffaf"), plume)
        canvas.fill("d7af00", stroke("0,0,.2 0,-14,.4").placed(ROOT_X, ROOT_Y, 1, turn))
    canvas.fill("5f005f", box(0, 40, RIGHT, BOTTOM))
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
    canvas.fill("ffaf00", box(35, 38, 36, 43) + box(39, 38, 40, 43))
    canvas.fill("000087", ellipse(ROOT_X, 36, 7, 3.8))
    body = stroke("37.5,35.4,8.6 38.2,30.4,4.6 36.6,26,3.2 36.8,23,3.6") + ellipse(
        37.6, 22.8, 3.3, 2.5
    )
    canvas.fill(across(33, 43, "0087ff 005fff 005fff 0000d7 0000af"), body)
    crest = stroke("36,21,.5 34.5,18.5,.6", "36.5,21,.6 36.5,17.5,.8", "37,21,.5 38.5,18.5,.6")
    canvas.fill("0000d7", crest + discs("34,18,.95 36.5,16.6,.85 39,18,.95"))
    canvas.fill("d75f00", polygon("40.2,21.8 44.2,23.8 40,24.2"))
    canvas.fill("ffffff", stroke("37.4,22.5,1.1 38.4,22.5,1.1"))
    canvas.fill("000000", disc(38.5, 22.5, 0.55))
