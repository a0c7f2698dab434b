"""The negative picture: a die under its own rain cloud."""

from scripts.pictures.canvas import Canvas
from scripts.pictures.paints import downward
from scripts.pictures.shapes import (
    BOTTOM,
    EVERYWHERE,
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

TITLE = {"en": "Not My Day", "fr": "Un jour sans"}
DESCRIPTION = {
    "en": "A glum die stands in a puddle, drenched by its own private rain cloud, "
    "holding a tiny umbrella where it does no good at all.",
    "fr": "Un dé tout penaud, les pieds dans une flaque, se fait tremper par son nuage personnel, "
    "en tenant son petit parapluie là où il ne sert à rien.",
}
INK, RAIN = "121212", "5fafff"


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, 34, "1c1c1c 303030 444444"), EVERYWHERE)
    canvas.fill("1c1c1c", box(0, 35, RIGHT, BOTTOM))
    canvas.fill("005f87", ellipse(38, 39, 22, 2.8))
    canvas.fill(
        "5fafd7", stroke("20,39.5,.5 23,39.5,.9 27,39.5,.5", "48,39.5,.5 52,39.5,.9 56,39.5,.5")
    )
    _weather(canvas)
    _umbrella(canvas)
    _die(canvas)
    canvas.fill(
        "5f875f",
        stroke(
            "9,38,1.2 7.5,30,1.2 9,25,1.1 12.5,24.6,1 14,28,1", "8.5,35,.6 5.5,33,1.8 3.5,36,.4"
        ),
    )
    canvas.fill("d7af5f", blob("14,27! 16.3,29 17,32.5! 15,31.3! 14,33! 13,31.3! 11,32.5! 11.7,29"))


def _weather(canvas: Canvas) -> None:
    drops = (
        "21,12 21,20 21,28 24,15 24,24 24,33 27,11 31,12 35,11 39,11 43,10 47,11 51,10 55,14 55,23"
    )
    for x, y in points(drops):
        canvas.fill(RAIN, stroke("0.5,0,.4 0.5,2.4,1.1").placed(x, y))
    cloud = discs("23,7,3.4 28,5,4 35,4.4,4.4 42,4.4,4 48,5.4,3.8 53,7.3,3") + stroke(
        "23,8,4 53,8,4"
    )
    canvas.fill(downward(0, 10, "bcbcbc 8a8a8a 626262"), cloud)
    canvas.fill("767676", blob("26,9! 30,6.4 34,7.5! 38,5.6 43,7.4! 47,6.6 50,9!"), 0.6)
    canvas.fill("ffd700", polygon("21,8 16,9 13,14 15.6,14 11.6,20.4 19.6,12.4 17,12.4"))


def _umbrella(canvas: Canvas) -> None:
    canvas.fill("d7af87", stroke("65.5,13.6,1 65.5,32,1! 66.8,33.8,1 68.5,32.2,1"))
    canopy = blob(
        "58,21.6! 60,17 65.5,14.8 71,17 73,21.6! 70.5,20.6 68,21.6! 65.5,20.6 63,21.6! 60.5,20.6"
    )
    canvas.fill("af0000", canopy)
    canvas.fill("ff5f5f", ellipse(65.5, 22, 2.7, 7.4), within=canopy)


def _die(canvas: Canvas) -> None:
    canvas.fill(
        "d0d0d0",
        stroke("32.5,35,1.4 32.5,38.5,1.4! 30,38.5,1.6", "42.5,35,1.4 42.5,38.5,1.4! 45,38.5,1.6"),
    )
    canvas.fill("d0d0d0", stroke("50,28,1.5 57,30.5,1.5 64,28.5,1.5") + disc(65.5, 28, 1.5))
    canvas.fill("9e9e9e", polygon("46,19 52.4,14.4 53,15 53,31.4 47,37"))
    canvas.fill("c6c6c6", polygon("27.4,19.4 33,14 52.6,14 47,19.4"))
    canvas.fill(
        "eeeeee",
        box(28, 20, 46, 36)
        + stroke("28.5,20.5,3 45.5,20.5,3! 45.5,35.5,3! 28.5,35.5,3! 28.5,20.5,3"),
    )
    canvas.fill(
        INK,
        ellipse(40, 16.5, 2.2, 1)
        + ellipse(48.9, 21.6, 0.9, 1.4)
        + ellipse(50.2, 25.6, 0.9, 1.4)
        + ellipse(51.3, 29.6, 0.9, 1.4),
    )
    canvas.fill(INK, discs("32.5,26,2.1 41.5,26,2.1"))
    canvas.fill("ffffff", discs("32.5,25.5,.55 41.5,25.5,.55"))
    brow = stroke("29.4,23,.9 32,22.5,1.1 34.5,21,.9")
    canvas.fill(
        INK,
        brow
        + brow.mirrored(37)
        + stroke("32.8,34,1.2 34.6,31.9,1.3 37,31.4,1.3 39.4,31.9,1.3 41.2,34,1.2"),
    )
    canvas.fill("0087ff", stroke("30.5,28.2,.4 30,31,2"))
