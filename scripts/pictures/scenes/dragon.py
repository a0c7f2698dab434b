"""Level 10: a dragon lights the fireworks over a castle."""

import numpy as np

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import SPARKLE
from scripts.pictures.paints import across, downward, outward, ramp
from scripts.pictures.shapes import (
    EVERYWHERE,
    HIGH,
    blob,
    box,
    disc,
    ellipse,
    points,
    polar,
    polygon,
    stroke,
)

TITLE = {"en": "The Dragon's Fireworks", "fr": "Le feu d'artifice du dragon"}
DESCRIPTION = {
    "en": "An emerald dragon spreads its fiery wings and breathes fireworks "
    "into the night above a shining fairy-tale castle.",
    "fr": "Un dragon émeraude déploie ses ailes flamboyantes et crache un feu d'artifice "
    "dans la nuit, au-dessus d'un château de conte de fées illuminé.",
}
SHADE, SCALES, SHEEN = "00875f", "00d75f", "87ff87"
SPINE = "4.4,28,1 3.6,34,1.8 9,38,2.6 16,36,4 22,32,7 30,29,9 35,22,6 34.6,15,4.8 38.6,10.6,5"
# Where each spike on the back stands, and its angle.
SPIKES = "9.5,36.8,0 13,35.4,-25 16.4,33,-40 32.6,17.5,-85 32.8,13.5,-70 35,10,-55"
BURST_X, BURST_Y = 65.5, 9.5
EMBERS = "5fffff", "ffff5f", "ff87ff"


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, HIGH, "00005f 00005f 00005f 5f0087 af0087"), EVERYWHERE)
    for x, y in points("28.5,3.5 49.5,2.5 72.5,24.5 4.5,19.5"):
        canvas.fill("ffffd7", SPARKLE.placed(x, y, 0.8))
    _fire(canvas)
    _firework(canvas, 48.5, 23.5, 5.6, "ffffff afffff 00d7ff")
    _castle(canvas)
    _wing(canvas)
    _body(canvas)
    _head(canvas)


def _fire(canvas: Canvas) -> None:
    # Thin gold blends to grey on blue, but stays warm on red.
    canvas.glow("af005f", BURST_X, BURST_Y, 14, 3)
    for turn in range(0, 360, 30):
        spark = stroke("0,-2,.6 0,-7.2,1.5").placed(BURST_X, BURST_Y, 1, turn)
        canvas.fill(outward(BURST_X, BURST_Y, 8, "ffffff ffffaf ffff5f ffd700"), spark)
        x, y = np.floor(polar(BURST_X, BURST_Y, 9, turn + 15)) + 0.5
        canvas.fill(EMBERS[turn // 30 % len(EMBERS)], SPARKLE.placed(x, y, 0.65))
    canvas.fill("ffffff", SPARKLE.placed(BURST_X, BURST_Y, 1.2))
    jet = blob("0,0! 6,-1.8 10.6,-5! 10.4,-2.8 16.6,-3! 13.4,-.6 15,1.6! 11,1.6 12,4! 6.4,2.4")
    for colour, scale in ("ff5f00", 1.02), ("ffaf00", 0.9), ("ffd700", 0.72), ("ffffd7", 0.5):
        canvas.fill(colour, jet.placed(45, 12, scale))


def _firework(canvas: Canvas, x: float, y: float, radius: float, colours: str) -> None:
    canvas.glow("005fff", x, y, 1.5 * radius, 0.9)
    spark = stroke(f"0,-1,.3 0,{-0.7 * radius},1.1 0,{-radius},.4")
    for turn in range(0, 360, 45):
        canvas.fill(outward(x, y, radius, colours), spark.placed(x, y, 1, turn))
        canvas.fill("afffff", disc(*polar(x, y, radius, turn + 22.5), 0.45))
    canvas.fill("ffffff", SPARKLE.placed(x, y, 0.7))


def _castle(canvas: Canvas) -> None:
    canvas.fill("af87d7", box(50, 36, 74, 41) + box(57, 32, 68, 41))
    for x, top, half in points("62.5,27,2.5 56.5,31,1.5 68.5,31,1.5 50.5,35,1.5 73.5,35,1.5"):
        stone = across(x - half, x + half, "ffffff ffffff ffd7ff d7afff")
        canvas.fill(stone, box(x - half, top, x + half, 41))
        roof = polygon(f"{x - half - 1},{top} {x},{top - 2.6 * half - 1.4} {x + half + 1},{top}")
        canvas.fill(across(x - half, x + half, "5fffff 00afff 0087ff"), roof)
        canvas.fill("5f0087", box(x - 0.5, top + 1, x + 0.5, top + 3))
    canvas.fill("ffaf00", stroke("62.5,36.5,3 62.5,41,3"))
    canvas.fill("00005f", blob("-2,41! 30,41.6 48,40.4 62,40 77,40! 77,43! -2,43!"))


def _wing(canvas: Canvas) -> None:
    membrane = blob("28,26! 26,14 21,3! 10,2.4 0.4,6! 6,9 5,15! 11.6,16 12,23! 18,23 20,30!")
    canvas.fill(outward(22, 4, 24, "d7005f ff0000 ff5f00 ffaf00 ffff5f"), membrane)
    fingers = stroke(
        "21,3,1.2 12,8,1 5,15,.6", "21,3,1.2 15.6,13,1 12,23,.6", "21,3,1.2 21.6,16,1 20,29,.6"
    )
    canvas.fill("870000", fingers)
    canvas.fill(SCALES, stroke("28,27,3.6 26.4,14,2 21,3,2.2! 10,2.6,1.4 .6,6,.7"))
    canvas.fill("ffffff", stroke("21.4,2.6,1.3 23,.8,.4"))


def _body(canvas: Canvas) -> None:
    for x, y, turn in points(SPIKES):
        canvas.fill("ffaf00", polygon("-1.5,.6 0,-3.4 1.5,.6").placed(x, y, 1, turn))
    canvas.fill("ffaf00", blob("5.6,23.4! 7.4,29.8! 4.5,28.4! 1.4,28.8!"))
    canvas.fill(SHADE, stroke("35,26,2.6 39,28.6,1.7! 42,27.6,1.3"))
    body = stroke(SPINE)
    canvas.fill(SHEEN, body)
    canvas.fill(SCALES, body.placed(0.7, 0.9), within=body)
    belly = stroke("14,39.4,1.6 23,36,3.6 33,32,5.4 38.2,23,4.6 37.6,16,3.4 40,13,3")
    canvas.fill(lambda x, y: ramp("ffff87 ffff87 ffaf00", (y + x / 5) % 3 / 3), belly, within=body)
    hind = stroke("23,31.6,5.6 26,35.4,3 23.4,38.6,1.8! 27,39.4,1.5")
    fore = stroke("30.6,27.6,3.6 33.6,33,2.2! 38,33.4,1.7")
    canvas.fill("005f5f", (hind + fore).placed(0.3, 0.6))
    canvas.fill(downward(28, 40, f"{SCALES} 00af5f {SCALES}"), hind + fore)
    canvas.fill("ffffff", stroke("27.4,39.4,1 29,40,.5", "38.6,33.4,1 40,34.4,.5"))


def _head(canvas: Canvas) -> None:
    canvas.fill(
        "ffffd7", stroke("38,7.6,2 35.4,4.4,1.4 32.6,3,.4", "40.6,6.6,1.7 39,3.4,1.2 36.8,1,.4")
    )
    canvas.fill(
        SCALES,
        blob(
            "36,10 38.4,6.4 42.6,5.8 45.4,7.6 49.4,7 50.6,9.8! 43,11.6! 48.4,14.6! 46.6,15.8 39,14"
        ),
    )
    canvas.fill(SHEEN, stroke("38,7.4,.8 42,6.2,1.1 45.4,7.8,.9 49,7.4,.8"))
    canvas.fill("ffffff", ellipse(42.2, 9, 1.5, 1.2))
    canvas.fill("000000", ellipse(42.6, 9, 0.7, 1))
    canvas.fill("005f00", stroke("40.4,7.9,.3 42,7.5,.5 44,8.3,.3"))
    canvas.fill("005f00", disc(48.6, 8.5, 0.45))
