"""Level 6: a snowy peak, a pagoda and cherry blossom."""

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
    ellipse,
    points,
    polygon,
    stroke,
)

TITLE = {"en": "Cherry Blossom Lake", "fr": "Le lac aux cerisiers"}
DESCRIPTION = {
    "en": "A snow-capped mountain is mirrored in a still lake, "
    "between a red pagoda and a bough of pink cherry blossom.",
    "fr": "Une montagne enneigée se reflète dans un lac paisible, "
    "entre une pagode rouge et une branche de cerisier aux fleurs roses.",
}
SHORE = 30
FLOWERS = "3.5,4.5,1.1 12.5,2.5,1 19.5,10.5,1.1 26.5,3.5,1 10.5,14.5,1 17.5,20.5,.8 3.5,22.5,1"
ROOF = blob("-8,-1.6! -5,-1.2 -2.6,-3! 2.6,-3! 5,-1.2 8,-1.6! 6,.2! -6,.2!")


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, SHORE, "005fd7 5f87ff afafff ffafd7 ffd7d7"), EVERYWHERE)
    _mountain(canvas)
    canvas.fill("005f5f", blob("-2,27! 8,27.6 20,29.4 46,29.4 58,27.6 77,25! 77,30! -2,30!"))
    canvas.reflect(SHORE, squash=2.2)
    canvas.fill("0087ff", box(0, SHORE, RIGHT, BOTTOM), lambda _x, y: 0.1 + (y - SHORE) / 50)
    canvas.fill("d7ffff", stroke("14,30.5,.3 36,30.5,.7 56,30.5,.3"), 0.8)
    _pagoda(canvas, 64.5)
    canvas.fill("005f00", blob("50,43! 54,38 62,36 77,35! 77,43!"))
    clouds(canvas, "73,36,.7 55.5,39.6,.62 68,40.6,.7", "ffd7ff ff87d7 d75f87")
    _bough(canvas)


def _mountain(canvas: Canvas) -> None:
    peak = blob("9,30! 24,21 35,7! 38,7.6 41.4,7! 52,21 68,30!")
    shaded_side = polygon("39,6 40,13 43,19 42,24 47,30 70,30 50,6")
    snow = polygon("30,5 47,5 50,18.6 45.6,16 44.4,19.6 41,16 38,20 35.6,16 32,19 31,16 26,18.6")
    canvas.fill(downward(14, 30, "00005f 000087 5f5faf"), peak)
    canvas.fill("ffffff", snow, within=peak)
    canvas.fill("0000af", shaded_side, 0.2, peak)


def _pagoda(canvas: Canvas, x: float) -> None:
    canvas.fill("ffd700", box(x - 0.5, 5, x + 0.5, 12) + disc(x, 8, 1))
    for y, half, scale in points("32,4.5,1.15 26,3.5,1.02 20,3.5,.9 14,2.5,.78"):
        canvas.fill("d70000", box(x - half, y, x + half, y + 5))
        canvas.fill("ffd75f", box(x - 0.5, y + 1, x + 0.5, y + 3))
        canvas.fill("1c1c30", ROOF.placed(x, y, scale))


def _bough(canvas: Canvas) -> None:
    canvas.fill(
        "5f1000",
        stroke(
            "-1,15,3.4 6,10,2.6 15,7,1.8 27,3,.9",
            "4,11,2 8,17,1.4 15,20,.8",
            "8,9,1.6 10,2,1",
            "-1,16,2 3,25,1",
        ),
    )
    for index, (x, y, size) in enumerate(points(FLOWERS)):
        petals = sum(
            (
                ellipse(0, -2.2, 1.15, 1.5).placed(x, y, size, 72 * petal + 25 * index)
                for petal in range(5)
            ),
            Shape(),
        )
        canvas.fill("d7005f", petals.placed(0.3, 0.5))
        canvas.fill(outward(x, y, 3.4 * size, "ff5f87 ffafd7 ffd7ff ffffff"), petals)
        canvas.fill("d7005f", disc(x, y, 0.7))
    for x, y in points("23.5,16.5 9.5,26.5 17.5,34.5 6.5,37.5 12.5,39.5"):
        canvas.fill("ffafd7", ellipse(0, 0, 1.1, 0.6).placed(x, y, 1, 30))
