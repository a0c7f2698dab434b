"""Level 4: a lighthouse at dusk."""

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import stars
from scripts.pictures.paints import across, downward, outward
from scripts.pictures.shapes import (
    BOTTOM,
    EVERYWHERE,
    HIGH,
    RIGHT,
    blob,
    box,
    disc,
    discs,
    ellipse,
    points,
    polygon,
    stroke,
)

TITLE = {"en": "The Evening Light", "fr": "Le phare au crépuscule"}
DESCRIPTION = {
    "en": "A red and white lighthouse on dark rocks "
    "sweeps its golden beam over a violet sea at dusk.",
    "fr": "Au crépuscule, un phare rouge et blanc dressé sur des rochers sombres "
    "balaie la mer violette de son faisceau doré.",
}
INK, LAMP = "12081c", "ffff87"
HORIZON = 31


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, HORIZON, "00005f 00005f 5f0087 af0087 ff875f ffaf5f"), EVERYWHERE)
    stars(canvas, 22, 12, seed=4)
    canvas.fill(downward(26, HORIZON, "ffffaf ffd75f"), disc(24, HORIZON, 5))
    canvas.fill(
        "875f87", stroke("2,22.5,.5 10,22.5,1.6 20,22.5,.5", "28,24.5,.5 35,24.5,1.4 44,24.5,.5")
    )
    canvas.fill(
        downward(HORIZON, HIGH, "5f5faf 5f0087 00005f 00005f"), box(0, HORIZON, RIGHT, BOTTOM)
    )
    for x, y, half in points("24,31.5,7 23,33.5,5.4 25,35.5,4.4 23,37.5,3 24.6,39.5,2"):
        canvas.fill(downward(31, 41, "ffd787 ff875f"), ellipse(x, y, half, 0.6))
    canvas.fill(
        INK,
        polygon("5,31 14,31 13,32.6 6,32.6", "9,23.6 9,30.4 5,30.4", "10,24.6 13.4,30.4 10,30.4"),
    )
    beams = polygon("53,7.6 0,2.4 0,14.4 53,9.4", "54,7.6 76,5.4 76,11.6 54,9.4")
    canvas.fill(outward(53.5, 8.5, 58, "ffffaf ffff87 ffd787 d7af87 af8787 875f87"), beams)
    _tower(canvas)
    _shore(canvas)


def _tower(canvas: Canvas) -> None:
    tower = polygon("50,12 57,12 59.4,34 47.6,34")
    canvas.fill(across(48, 60, "ffffff ffffff d7d7ff 8787af"), tower)
    canvas.fill(
        across(48, 60, "ff0000 d70000 870000"),
        box(46, 16, 61, 20) + box(46, 24, 61, 28),
        within=tower,
    )
    canvas.fill(INK, box(53, 21, 54, 23) + box(52, 30, 55, 34))
    canvas.glow(LAMP, 53.5, 8.5, 10, 0.9)
    canvas.fill("ffffd7", box(51, 6, 56, 11))
    canvas.fill("d70000", blob("49,6! 51,3.8 53.5,2.6 56,3.8 58,6!") + box(53, 1, 54, 3))
    canvas.fill(
        INK, box(48, 11, 59, 12) + box(49, 12, 58, 13) + box(50.3, 6, 51, 11) + box(56, 6, 56.7, 11)
    )


def _shore(canvas: Canvas) -> None:
    canvas.fill("d7d7ff", box(61, 29, 70, 34))
    canvas.fill("870000", polygon("60,29 62,25.6 69,25.6 71,29") + box(67, 24, 68.4, 27))
    canvas.fill("ffaf00", box(62, 30, 64, 32) + box(66, 30, 68, 32))
    canvas.fill(INK, polygon("35,43 39,37.6 42,37.4 45,33.4 60,33 71,33.4 76,35 76,43"))
    canvas.fill(
        "5f5f87",
        polygon(
            "45,33.6 49,34 45,36 43,39 42,37.4", "53,36 57,35 55,38 51,40", "64,36.4 68,36 65,39"
        ),
    )
    canvas.fill(
        "d7d7ff",
        discs("32.6,41.6,1 34.6,40.8,1.5 37,40,1.8 39.6,41,1.5 42,41.6,1.1 44,42,.9")
        + discs("34.5,37.5,.5 37.5,36.5,.5"),
    )
