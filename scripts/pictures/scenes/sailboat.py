"""Level 1: a sailboat at noon."""

import numpy as np

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import clouds
from scripts.pictures.paints import downward, outward
from scripts.pictures.shapes import (
    BOTTOM,
    EVERYWHERE,
    RIGHT,
    Shape,
    blob,
    box,
    disc,
    discs,
    polygon,
    ribbon,
    stroke,
)

TITLE = {"en": "Fair Winds", "fr": "Bon vent"}
DESCRIPTION = {
    "en": "A little red boat with white sails bobs on a blue sea under the noon sun.",
    "fr": "Un petit bateau rouge aux voiles blanches danse sur la mer bleue, "
    "sous le soleil de midi.",
}


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, 30, "0087ff 00afff 5fd7ff"), EVERYWHERE)
    canvas.fill(
        "ffd700",
        sum(
            (
                stroke("0,-6.6,1.3 0,-8.4,1").placed(62.5, 9.5, 1, turn)
                for turn in range(0, 360, 45)
            ),
            Shape(),
        ),
    )
    canvas.fill(outward(62.5, 9.5, 5, "ffff87 ffff5f ffd700"), disc(62.5, 9.5, 4.8))
    clouds(canvas, "10,10,1 63,25,.8", "ffffff ffffff d7ffff")
    canvas.fill("005fd7", box(0, 29, RIGHT, BOTTOM))
    _boat(canvas)
    _waves(canvas, 36.4, 2, "005faf")
    _waves(canvas, 40.4, 7, "005f87")


def _boat(canvas: Canvas) -> None:
    mainsail = blob("34,4! 34,28! 17,28! 23,15")
    canvas.fill("ffffff", mainsail)
    canvas.fill("ff0000", box(0, 17, 35, 20) + box(0, 22, 35, 23), within=mainsail)
    canvas.fill("ffffd7", blob("36,6! 45.5,16 50.5,28! 43,27.4 36.4,28! 38,17"))
    canvas.fill("5f0000", box(34, 1, 35, 31))
    canvas.fill("ffd700", polygon("35,.8 41.5,2.6 35,4.4"))
    hull = blob("16,30! 36,30 54,29! 50,34.6 45,38! 22,38! 18,35")
    canvas.fill(downward(32, 37, "ff0000 d70000 af0000"), hull)
    canvas.fill("ffffff", discs("27,33,1.1 34,33,1.1 41,33,1.1"))


def _waves(canvas: Canvas, level: float, shift: float, colour: str) -> None:
    x = np.linspace(-1, RIGHT, 150)
    y = level + 0.6 - 1.6 * (1 - np.abs(np.sin((x + shift) * np.pi / 11)))
    canvas.fill(
        colour, Shape((np.vstack([np.column_stack([x, y]), [(RIGHT, BOTTOM), (0, BOTTOM)]]),))
    )
    canvas.fill("afffff", ribbon(np.column_stack([x, y, 0.3 + 0.6 * (level + 0.6 - y)])))
