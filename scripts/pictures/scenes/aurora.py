"""Level 8: the northern lights over a cabin."""

from collections.abc import Callable

import numpy as np

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import stars
from scripts.pictures.paints import downward, ramp
from scripts.pictures.shapes import (
    EVERYWHERE,
    HIGH,
    Floats,
    blob,
    box,
    disc,
    polygon,
    stroke,
)

TITLE = {"en": "Northern Lights", "fr": "Aurore boréale"}
DESCRIPTION = {
    "en": "Green and violet northern lights ripple over snowy peaks, "
    "a stag and a log cabin with glowing windows.",
    "fr": "Une aurore verte et violette ondule au-dessus des cimes enneigées, "
    "d'un cerf et d'un chalet aux fenêtres illuminées.",
}
INK = "04080c"
HALF_PINE = polygon("0,-16 2.6,-11 1,-11.4 3.8,-6.6 1.6,-7 5,-2 .7,-2.4 .7,0 0,0")
PINE = HALF_PINE + HALF_PINE.mirrored()
STAG = stroke(
    "-3,-6.4,3.4 2,-6.4,3.6",
    "2.4,-7,2.6 3.8,-10.4,1.8! 6.2,-10,1.1",
    "-3.6,-6,2 -4.2,-3,1 -4,0,1",
    "2,-6,1.8 2,-3,1 2,0,1",
    "3.4,-11,.9 1,-13,.9 0,-16,.7",
    "4,-11,.9 6,-13.4,.9 7,-16,.7",
    "1.6,-12.6,.8 2.2,-15,.7",
    "5.4,-12.6,.8 4.8,-15,.7",
    "-4.4,-7.4,1 -5.6,-8,.7",
)


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, 30, "00005f 00005f 00005f 005f87"), EVERYWHERE)
    stars(canvas, 60, 24, seed=8)
    _curtain(
        canvas, lambda x: 10 - x / 7 + 3 * np.sin(x / 7 - 1.6), "ffafff ff5fd7 af00d7 5f00af", 11
    )
    _curtain(
        canvas,
        lambda x: 25 - x / 6 + 4.6 * np.sin(x / 8 - 1.2),
        "d7ffd7 00ff87 00d787 00afaf 5f5fd7 8700d7",
        16,
    )
    _mountains(canvas)
    canvas.fill(
        downward(32, HIGH, "afffff afd7ff 87afd7"),
        blob("-2,29! 18,28.4 40,33.4 60,32.6 77,33! 77,43! -2,43!"),
    )
    canvas.fill(INK, PINE.placed(3.5, 40, 1.4) + PINE.placed(71.5, 39, 1.3))
    canvas.fill(INK, STAG.placed(19.3, 38.6, 1.2))
    _cabin(canvas)


def _curtain(canvas: Canvas, hem: Callable[[Floats], Floats], colours: str, height: float) -> None:
    """Draw a curtain of light, brightest along its lower edge `hem` and fading upwards in rays."""

    def rise(x: Floats, y: Floats) -> Floats:
        rays = 1 + 0.16 * np.sin(1.5 * x + y / 5) + 0.12 * np.sin(0.7 * x + 1)
        return (hem(x) - y) / (height * rays)

    def opacity(x: Floats, y: Floats) -> Floats:
        return np.interp(rise(x, y), (-0.08, 0, 0.3, 1), (0, 1, 0.92, 0))

    canvas.fill(lambda x, y: ramp(colours, rise(x, y)), EVERYWHERE, opacity)


def _mountains(canvas: Canvas) -> None:
    canvas.fill("5f87af", polygon("0,30 28,31 39,22 47,28 53,25 63,18 76,27 76,36 0,36"))
    canvas.fill(
        "d7ffff",
        polygon(
            "39,22 38.6,26 36.6,25.4 35.6,29 34,28 29,30.4",
            "63,18 62.6,22 61,21.4 59.6,25 58,23.6 53,25",
        ),
    )
    canvas.fill(
        "005f87",
        polygon("39,22 47,28 50,36 41,36 41,28 38.6,26", "63,18 76,27 76,36 66,36 65,25 62.6,22"),
    )


def _cabin(canvas: Canvas) -> None:
    canvas.fill(downward(38, HIGH, "ffff87 ffffd7"), polygon("52,38 55,38 58,43 47,43"))
    walls = polygon("44,38 44,29 53.5,22.6 63,29 63,38")
    canvas.fill("870000", walls + box(58, 21, 60, 27))
    for y in range(25, 38, 2):
        canvas.fill("5f0000", box(44, y, 63, y + 1), within=walls)
    canvas.fill(INK, stroke("42.6,30.6,1 53.5,23.6,1! 64.4,30.6,1"))
    canvas.fill("ffffff", stroke("42,29.6,1.8 53.5,22,2.2! 65,29.6,1.8", "58,20.6,1 60,20.6,1"))
    canvas.fill(
        downward(31, 36, "ffff87 ffd700"),
        box(46, 31, 50, 35) + box(57, 31, 61, 35) + disc(53.5, 27.5, 1.3),
    )
    canvas.fill("ff8700", box(52, 32, 55, 38))
