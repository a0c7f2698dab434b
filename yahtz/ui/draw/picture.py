"""Shows a picture with its caption: half blocks in colour, or ASCII shading."""

from collections.abc import Callable
from functools import cache

from yahtz.language import _
from yahtz.reveal.library import Library, Picture, Words
from yahtz.reveal.mosaic import Colour, Grid, fitted, mosaic
from yahtz.ui.terminal.screen import ACCENT, Screen
from yahtz.ui.terminal.text import shorten

# Darkest first, for light letters on a dark background.
SHADES = " .:-=+*#%@"
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
# Below the picture: its caption and a prompt. One more row keeps the line before it in view.
SPARE_ROWS = 3


def picture_lines(screen: Screen, picture: Picture, clarity: int) -> list[str]:
    """A cell is taken to be twice as tall as it is wide, so it holds two square dots."""
    columns, rows = screen.size
    width, height = fitted(picture, columns, 2 * max(1, rows - SPARE_ROWS))
    grid = mosaic(picture, width, height + height % 2, clarity)
    if not (screen.color and screen.utf8 and screen.colours >= 256):
        return _shaded(grid)
    code = _true_colour if screen.colours > 256 else _palette_colour
    return [_half_blocks(*pair, code) for pair in zip(grid[::2], grid[1::2], strict=True)]


def _half_blocks(upper: list[Colour], lower: list[Colour], code: Callable[[Colour], str]) -> str:
    """Sends a colour only where it changes."""
    line, ink, paper = [], "", ""
    for top, bottom in zip(map(code, upper), map(code, lower), strict=True):
        # The lower half block leaves no seam where a font is shorter than its line.
        changes = [f"48;{top}"] if top != paper else []
        if bottom not in (top, ink):
            changes.append(f"38;{bottom}")
            ink = bottom
        paper = top
        line.append(
            (f"\x1b[{';'.join(changes)}m" if changes else "") + ("▄" if bottom != top else " ")
        )
    return "".join(line) + "\x1b[m"


@cache
def _true_colour(colour: Colour) -> str:
    # Steps of four cannot be seen, and let neighbours share a code.
    return "2;{};{};{}".format(*(value & ~3 for value in colour))


@cache
def _palette_colour(colour: Colour) -> str:
    """The nearest of the 216 colours and 24 greys that every 256-colour terminal shares."""
    red, green, blue = steps = [0 if v < 48 else max(1, (v - 35) // 40) for v in colour]
    grey = min(23, max(0, (sum(colour) // 3 - 3) // 10))
    cube_error = sum((v - CUBE_LEVELS[step]) ** 2 for v, step in zip(colour, steps, strict=True))
    grey_error = sum((v - 8 - 10 * grey) ** 2 for v in colour)
    # A wrong shade of the right hue looks better than grey.
    return f"5;{232 + grey if 2 * grey_error < cube_error else 16 + 36 * red + 6 * green + blue}"


def _shaded(grid: Grid) -> list[str]:
    """Stretches the picture's own range of light over the shades."""
    light = [[3 * red + 6 * green + blue for red, green, blue in row] for row in grid]
    cells = [
        list(map(sum, zip(*pair, strict=True)))
        for pair in zip(light[::2], light[1::2], strict=True)
    ]
    darkest, lightest = min(map(min, cells)), max(map(max, cells))
    if darkest == lightest:
        return [SHADES[len(SHADES) // 2] * len(row) for row in cells]

    def shade(value: int) -> str:
        # The curve thins out the middle tones, so that a sky does not drown the subject.
        return SHADES[int(len(SHADES) * ((value - darkest) / (lightest - darkest + 1)) ** 1.6)]

    return ["".join(map(shade, row)) for row in cells]


def show_picture(screen: Screen, library: Library, level: int, percent: int) -> None:
    """Below 0% the negative picture, that of level 0, stands in for the level's own."""
    number, clarity = 0 if percent < 0 else level, abs(percent)
    picture = library.picture(number)
    which = _("Picture {number}").format(number=number) if number else _("The negative picture")
    if clarity < 100:
        which = _("{picture}, {percent}% clear").format(picture=which, percent=clarity)
    # A photo called 6.jpg has no title worth the name.
    title = _in_language(screen, picture.title)
    titled = (
        which if title.isdigit() else _("{picture}: {title}").format(picture=which, title=title)
    )
    if screen.brief:
        description = _in_language(screen, picture.description) or _(
            "It is one of your own pictures."
        )
        screen.say(f"{titled}. {description}")
    else:
        screen.draw(picture_lines(screen, picture, clarity))
        # The title is part of the reward.
        screen.say(shorten(titled if clarity == 100 else which, screen.columns), ACCENT)


def _in_language(screen: Screen, words: Words) -> str:
    return words.get(screen.language) or words.get("en", "")
