"""Level 5: giraffes against the setting sun."""

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import BIRD
from scripts.pictures.paints import downward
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
    stroke,
)

TITLE = {"en": "Savanna Sunset", "fr": "Soleil couchant sur la savane"}
DESCRIPTION = {
    "en": "A giraffe and her calf stand black against a huge golden sun, "
    "while an elephant strolls under an acacia tree.",
    "fr": "Une girafe et son petit se découpent sur un immense soleil doré, "
    "tandis qu'un éléphant se promène sous un acacia.",
}
INK = "140404"
# Both animals stand on y = 0 and face right.
GIRAFFE = blob("-7,-14.4 -4,-16.6 1,-18.4 4.4,-17 4.4,-13 1,-11.4 -5.6,-11.4") + stroke(
    "2.4,-16.4,5 5.6,-22.6,2.9 8,-29,2.1",
    "8.2,-29.6,2.8 10.4,-29,2.3 12.6,-27.8,1.5",
    "7.2,-30,.8 6.9,-32.6,.9",
    "8.8,-30,.8 9,-32.6,.9",
    "7.4,-29.6,1 5,-30.4,.8",
    "3,-14,2.6 4,-7,1.3 5.4,0,1.1",
    "1.4,-13,2.4 1.2,-6,1.2 1,0,1.1",
    "-5.2,-13.4,3.2 -6.6,-6.6,1.3 -7.8,0,1.1",
    "-4,-13,2.8 -3.8,-6.4,1.2 -3,0,1.1",
    "-6.6,-14.6,.8 -8.6,-12,.6 -9.2,-8.6,1.1",
)
ELEPHANT = (
    ellipse(0, -6.4, 5.6, 3.8)
    + discs("5.6,-8.4,2.6 3,-9,2.8")
    + stroke(
        "7,-7,2.6 9.6,-7.4,1.6 11,-10,1.3 10.4,-12.8,1.1",
        "7,-5.8,.9 9.4,-4.6,.5",
        "-3.8,-5,3 -4,0,2.2",
        "2.6,-5,3 3,0,2.2",
        "-5.4,-7,.7 -6.6,-3.6,.6",
    )
)


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, 36, "87005f d7005f ff5f00 ff8700 ffaf00"), EVERYWHERE)
    canvas.glow("ffaf00", 27, 21, 36, 1.4)
    canvas.fill(downward(4, 36, "ffffd7 ffff87 ffd75f ffd700"), disc(27, 20, 17))
    canvas.fill(
        "ff8700", stroke("-2,19.5,1.4 6,19.5,1.6 15,19.5,.3", "38,16.5,.3 46,16.5,1.2 54,16.5,.3")
    )
    canvas.fill(
        "d75f00", blob("-2,34! 5,32.4 16,35.4 40,35.6 54,33.6 66,34.6 77,33! 77,43! -2,43!")
    )
    canvas.fill(downward(37, HIGH, f"5f0000 {INK} {INK}"), box(0, 38, RIGHT, BOTTOM))
    canvas.fill(INK, GIRAFFE.placed(20.5, 38.6) + GIRAFFE.mirrored().placed(36.5, 38.6, 0.6))
    canvas.fill(INK, ELEPHANT.mirrored().placed(59, 38, 0.95))
    _acacia(canvas)
    canvas.fill(INK, BIRD.placed(6.5, 6.4) + BIRD.placed(45.5, 3.4, 0.8))
    for x in 2, 7, 48, 73:
        canvas.fill(
            INK, stroke("0,0,1 -1.4,-3,.3", "0,0,1 .2,-4,.3", "0,0,1 1.8,-2.6,.3").placed(x, 39)
        )


def _acacia(canvas: Canvas) -> None:
    canvas.fill(
        INK,
        stroke(
            "70,39,2.8 68.6,28,2 65,20,1.6 58,13,1",
            "67.6,26,1.6 70,19,1.3 72,13,1",
            "65,20,1.3 64.6,12,1",
        ),
    )
    for x, y, half in points("56,12.4,8 64,9.6,9 71,12,7"):
        canvas.fill(INK, ellipse(x, y, half, 1.9))
