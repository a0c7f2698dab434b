"""Level 2: hot-air balloons over farmland."""

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import clouds
from scripts.pictures.paints import downward
from scripts.pictures.shapes import (
    EVERYWHERE,
    Shape,
    blob,
    box,
    discs,
    polygon,
    stroke,
)

TITLE = {"en": "Up and Away", "fr": "L'envol des montgolfières"}
DESCRIPTION = {
    "en": "Three striped hot-air balloons drift over green hills in the pale morning light.",
    "fr": "Trois montgolfières rayées survolent des collines vertes dans la lumière du matin.",
}
ENVELOPE = blob("0,-12 8,-9.4 12,-1.6 9.6,6.6 3,14.4! -3,14.4! -9.6,6.6 -12,-1.6 -8,-9.4")
BASKET = polygon("-2.6,18 2.6,18 2.2,21.4 -2.2,21.4")
ROPES = stroke("-2.6,14,.6 -2,18,.6", "2.6,14,.6 2,18,.6")


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, 33, "87d7ff afd7ff d7d7ff ffd7ff ffd7d7 ffffd7"), EVERYWHERE)
    clouds(canvas, "8,6,1 45.5,25.4,.75 68.5,24,.7", "ffffff ffffff")
    canvas.fill("87afd7", blob("-2,33! 9,29 20,33 38,34 54,29.4 64,31 77,28! 77,43! -2,43!"))
    canvas.fill("87d75f", blob("-2,35! 12,36 34,38 56,34 77,35! 77,43! -2,43!"))
    canvas.fill("d7d75f", blob("44,43! 52,37.4 64,35.6 77,37! 77,43!"))
    canvas.fill("5faf00", blob("-2,35! 8,34.6 24,38.6 46,40.4 56,43! -2,43!"))
    canvas.fill("005f00", discs("4,34,2 7,35,1.6 70,35.4,2 73,36,1.6 50,36.6,1.4"))
    canvas.fill("ffffff", box(60, 36, 66, 39))
    canvas.fill("d70000", polygon("59,36 61,33.6 65,33.6 67,36") + box(62, 37, 63, 39))
    _balloon(canvas, 30.5, 13, 1, "d70000 ff8700 ffd700 d70000")
    _balloon(canvas, 57.5, 12.6, 0.62, "0000af 00afd7 005fd7")
    _balloon(canvas, 9.5, 18.6, 0.44, "5f0087 ff5faf 8700af")


def _balloon(canvas: Canvas, x: float, y: float, scale: float, stripes: str) -> None:
    """Draw a balloon. `stripes` lists its colours from the edge to the middle."""
    canvas.fill("5f0000", ROPES.placed(x, y, scale))
    canvas.fill("875f00", BASKET.placed(x, y, scale))
    canvas.fill("5f0000", box(-3, 17.8, 3, 19).placed(x, y, scale))
    colours = stripes.split()
    for index, colour in enumerate(colours):
        width = 1 - index / (len(colours) - 0.4)
        gore = Shape((ENVELOPE.outlines[0] * (width, 1),))
        canvas.fill(colour, gore.placed(x, y, scale))
    shadow = blob("5,-13! 14,-4 9,14 0,15! 7,3 8.4,-5")
    canvas.fill("5f005f", shadow.placed(x, y, scale), 0.22, ENVELOPE.placed(x, y, scale))
    canvas.fill("ffffff", stroke("-9,-3,.6 -7.6,-6.4,1.5 -4.6,-9,.6").placed(x, y, scale), 0.55)
    canvas.fill("ffaf00", stroke("0,15,.6 0,16.6,1.6").placed(x, y, scale))
