"""Level 3: a clownfish on a reef."""

from scripts.pictures.canvas import Canvas
from scripts.pictures.paints import downward, outward
from scripts.pictures.shapes import EVERYWHERE, HIGH, blob, disc, ellipse, points, polygon, stroke

TITLE = {"en": "Clown of the Reef", "fr": "Le clown du récif"}
DESCRIPTION = {
    "en": "A big orange and white clownfish blows bubbles above pink anemones and branching coral.",
    "fr": "Un gros poisson-clown orange et blanc fait des bulles "
    "au-dessus des anémones roses et des branches de corail.",
}
INK = "080808"
SMALL_FISH = ellipse(0, 0, 2.2, 1.6) + polygon("-1.4,0 -4.2,-2 -4.2,2")


def draw(canvas: Canvas) -> None:
    canvas.fill(downward(0, HIGH, "005faf 005f87 000087 000087 00005f"), EVERYWHERE)
    sunbeams = polygon("6,0 11,0 3,36 -6,36", "24,0 28,0 26,36 17,36", "52,0 57,0 66,36 55,36")
    canvas.fill(downward(0, 22, "0087d7 005faf 005f87 000087"), sunbeams, lambda _x, y: 4 - y / 6)
    _reef(canvas)
    _fish(canvas)
    for x, y, radius in points("59.5,15.5,1.2 62.5,10.5,1.8 60,4.5,2.4"):
        canvas.fill("afffff", disc(x, y, radius))
        canvas.fill("00afd7", disc(x + 0.2, y + 0.2, radius - 0.75))
    for x, y in points("7,7.5 16,3.5 71,12.5"):
        canvas.fill("ffff5f", SMALL_FISH.placed(x, y, 1.1))


def _reef(canvas: Canvas) -> None:
    canvas.fill(
        "00af5f",
        stroke(
            "2,42,2 3.5,33,2.2 1.5,26,2 3.5,19,1.6 2.5,13,.4", "6,42,2 7.5,35,2 6,30,1.6 7,26,.4"
        ),
    )
    canvas.fill("d7af87", blob("20,43! 34,39 50,38.4 77,39! 77,43!"))
    coral = stroke(
        "67,42,3 66.6,33,2.2 68,27,1.8 67,20,1.5",
        "66.6,35,2 62,31,1.7 61.4,26,1.5",
        "67,33,2 72,29,1.7 72.6,23,1.5",
        "66,39,2 59,36,1.7 57,32,1.5",
        "68,39,2 73,35.6,1.6 74,33,1.4",
    )
    canvas.fill(downward(19, 42, "ffaf87 ff5f5f d7005f"), coral)
    for index, turn in enumerate(range(-78, 79, 13)):
        tentacle = stroke("0,0,2 .6,-5,2 -.4,-9,1.7 .4,-12,2")
        paint = outward(18, 44, 13, "5f005f 870087 d75fd7 ffafff")
        canvas.fill(paint, tentacle.placed(18 + turn / 14, 44, 1 - index % 2 * 0.24, turn))
    for turn in range(0, 360, 72):
        canvas.fill("d70000", stroke("0,0,2 0,-3.2,.8").placed(46.5, 38.5, 1, turn))


def _fish(canvas: Canvas) -> None:
    fins = (
        ("1,0! -4,-5 -8.6,-5.6 -10,0 -8.6,5.6 -4,5", 20, 19),
        ("8,2! 4,-3 -2,-4.6 -7,-3.4 -8,3!", 39, 10.4),
        ("5,0! 0,-3 -5.4,-2.6 -4,4!", 26.6, 13.4),
        ("5,0! 0,3 -5,2.8 -3.6,-4!", 26.6, 24.6),
        ("3.6,-1! 0,3.4 -4.6,4.8! -3.4,-2!", 41, 27.4),
    )
    for outline, x, y in fins:
        canvas.fill(INK, blob(outline).placed(x, y, 1.08))
        canvas.fill("ff5f00", blob(outline).placed(x, y, 0.88))
    body = blob(
        "56,20 53,13.6 44,9.4 33,10 24,14 17.4,16.4! 17.4,21.6! 24,24 33,28 44,28.4 52.6,25.4"
    )
    canvas.fill(downward(9, 29, "ff8700 ff8700 ff8700 ffaf00"), body)
    bands = (
        "46,8,{0} 44,15,{0} 44,22,{0} 46,30,{0}",
        "31,8,{0} 31,14,{0} 32,19,{0} 31,24,{0} 31,30,{0}",
        "19,12,{0} 20,19,{0} 19,26,{0}",
    )
    for colour, thickness in (INK, 5.4), ("ffffff", 3.8):
        canvas.fill(colour, stroke(*(band.format(thickness) for band in bands)), within=body)
    flipper = blob("0,0! -4.6,-1.4! -5.2,1.6 -3,4.2!")
    canvas.fill("d75f00", flipper.placed(40.6, 20.4, 1.16))
    canvas.fill("ffaf00", flipper.placed(40.9, 20.3))
    canvas.fill("ffffff", disc(50.5, 17, 2.3))
    canvas.fill(INK, disc(51, 17, 1.4))
    canvas.fill("ffffff", disc(50.6, 16.4, 0.25))
    canvas.fill("5f0000", stroke("55.4,21.6,.9 53,22.6,1 50.8,21.8,.7"))
