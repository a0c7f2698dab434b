"""Level 10: a dragon lights the fireworks over a castle."""

from scripts.pictures.canvas import Canvas
from scripts.pictures.motifs import stars
from scripts.pictures.paints import across, downward, outward
from scripts.pictures.shapes import EVERYWHERE, HIGH, blob, box, disc, points, polygon, stroke

TITLE = {"en": "The Dragon's Fireworks", "fr": "Le feu d'artifice du dragon"}
DESCRIPTION = {
    "en": "A golden dragon spreads its scarlet wings and breathes fireworks "
    "into the night above a shining fairy-tale castle.",
    "fr": "Un dragon d'or déploie ses ailes écarlates et crache un feu d'artifice "
    "dans la nuit, au-dessus d'un château de conte de fées illuminé.",
}
GOLD = downward(6, 40, "ffd700 ffd700 ffaf00 ff8700")


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, HIGH, "00005f 00005f 00005f 5f0087 af0087"), EVERYWHERE)
    stars(canvas, 50, 32, seed=10)
    _firework(canvas, 64.5, 9.5, 10, "ffffff ffff87 ff87d7 ff00af")
    _firework(canvas, 46.5, 25.5, 6, "ffffff afffff 00d7ff")
    _castle(canvas)
    _wings(canvas)
    _body(canvas)
    _head(canvas)


def _firework(canvas: Canvas, x: float, y: float, radius: float, colours: str) -> None:
    canvas.glow(colours.split()[-1], x, y, 1.4 * radius, 0.6)
    spark = stroke(f"0,{-0.25 * radius},.3 0,{-0.9 * radius},1.1")
    for turn in range(0, 360, 30):
        canvas.fill(outward(x, y, radius, colours), spark.placed(x, y, 1, turn))
    canvas.fill("ffffff", disc(x, y, 1))


def _castle(canvas: Canvas) -> None:
    canvas.fill("afafd7", box(53, 34, 72, 41))
    for x, top, half in points("62.5,26,2.5 54.5,31,1.5 70.5,31,1.5"):
        canvas.fill(
            across(x - half, x + half, "ffffff ffffff afafd7"), box(x - half, top, x + half, 41)
        )
        canvas.fill("00d7d7", polygon(f"{x - half - 1},{top} {x},{top - 6} {x + half + 1},{top}"))
        canvas.fill("5f005f", box(x - 0.5, top + 2, x + 0.5, top + 4))
    canvas.fill("ffaf00", stroke("62.5,37,3 62.5,41,3"))
    canvas.fill("12001c", blob("-2,41! 30,41.6 48,40.6 62,39.8 77,40! 77,43! -2,43!"))


def _wings(canvas: Canvas) -> None:
    membrane = blob("29,24! 27,13 22,2.4! 11,2.6 1,7! 6,9.4 5,16! 11,16.4 13,22.6! 19,22 22,28!")
    canvas.fill(outward(22, 3, 24, "ff5f00 ff0000 d70000 d7005f"), membrane)
    canvas.fill(
        GOLD,
        stroke(
            "29,25,3 27.6,13,1.8 22,2.6,1.8! 11,2.8,1.2 1,7,.6",
            "22,3,1.1 12,8.6,.9 5,16,.5",
            "22,3,1.1 16.4,13,.9 13,22.6,.5",
        ),
    )


def _body(canvas: Canvas) -> None:
    canvas.fill(
        GOLD,
        stroke(
            "4,28,.9 3.6,34,1.5 9,38,2.2 17,35,3.6 23,30.6,6.4 31,27,8 35,20,4.8 34.6,14,4 38.6,10,4"
        ),
    )
    canvas.fill("ff0000", polygon("5,23.6 7.4,29.4 4.2,28.4 1.2,29"))
    canvas.fill(
        GOLD,
        stroke(
            "23,32,4.6 26,35.6,2.4! 23.6,38.6,1.5! 27,39,1.2", "33,29,3 36,32.6,1.8! 39.6,31.4,1.3"
        ),
    )


def _head(canvas: Canvas) -> None:
    canvas.fill("ffffff", stroke("38,8,1.8 35,4.6,1.3 31.6,3.6,.4"))
    canvas.fill(
        GOLD, blob("36,9 39,6.4 43,7 49,7.6! 49,9.8! 42.6,11! 47.6,13.4! 46.4,14.6! 39,13.4")
    )
    canvas.fill("000000", box(41, 8, 43, 9))
    canvas.fill(across(44, 62, "ffffff ffff5f ff8700"), stroke("45,11.4,.6 52,11.6,2.6 60,10,1"))
