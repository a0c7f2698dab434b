"""Draws the picture game's pictures, in colour or ASCII shading, and its thermometer."""

import math
from collections.abc import Callable
from functools import cache
from itertools import chain, zip_longest

from yahtz.draw.board import signed
from yahtz.draw.panel import PANEL_WIDTH, panel_line
from yahtz.language import _
from yahtz.levels import GAINS_OVER, LOSES_UNDER, Standing
from yahtz.reveal.library import Library, Picture, Words
from yahtz.reveal.mosaic import Colour, Grid, fitted_size, mosaic
from yahtz.terminal.screen import ACCENT, GOOD, Screen
from yahtz.terminal.text import painted_width, shorten

# Darkest first, for light letters on a dark background.
SHADES = " .:-=+*#%@"
# The six strengths of red, green and blue in the 256-colour palette.
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
# Below the picture: its caption and a prompt. One more row keeps the line before it in view.
SPARE_ROWS = 3
# The mosaic's rectangles get smaller each time the clarity rises by this many percent.
CLARITY_STEP = 10
# With fewer free columns than this, no picture is drawn beside the board.
NARROWEST_BESIDE = 20

# One character of a picture: the codes of its upper and lower colour, or its ASCII shade twice.
Cell = tuple[str, str]


def picture_lines(
    screen: Screen, picture: Picture, clarity: int, columns: int, rows: int
) -> list[str]:
    """Draw a picture as a mosaic, `clarity` percent clear, within `columns` by `rows`.

    Between two multiples of CLARITY_STEP the finer mosaic replaces the coarser from the top down,
    so that every percent changes something.
    """
    # A cell is taken to be twice as tall as it is wide, so it holds two square dots.
    width, height = fitted_size(picture, columns, 2 * max(1, rows))
    in_colour = screen.color and screen.utf8 and screen.colours >= 256
    colour_code = _true_colour_code if screen.colours > 256 else _palette_code

    def cells_at(step_clarity: int) -> list[Cell]:
        grid = mosaic(picture, width, height + height % 2, step_clarity)
        return _coloured_cells(grid, colour_code) if in_colour else _shaded_cells(grid)

    past_step = clarity % CLARITY_STEP
    cells = cells_at(clarity - past_step)
    if past_step:
        finer = cells_at(clarity - past_step + CLARITY_STEP)
        changing = [index for index, cell in enumerate(cells) if cell != finer[index]]
        for index in changing[: len(changing) * past_step // CLARITY_STEP]:
            cells[index] = finer[index]
    lines = [cells[start : start + width] for start in range(0, len(cells), width)]
    return [_half_blocks(row) if in_colour else "".join(c for c, _same in row) for row in lines]


def _coloured_cells(grid: Grid, colour_code: Callable[[Colour], str]) -> list[Cell]:
    """Pair each dot with the one below it, and return their colour codes in reading order."""
    upper, lower = (map(colour_code, chain(*rows)) for rows in (grid[::2], grid[1::2]))
    return list(zip(upper, lower, strict=True))


def _half_blocks(cells: list[Cell]) -> str:
    """Draw a row of cells as half blocks, with an escape code only where a colour changes."""
    line, foreground, background = [], "", ""
    for top, bottom in cells:
        # The lower half block leaves no seam where a font is shorter than its line.
        changes = [f"48;{top}"] if top != background else []
        if bottom not in (top, foreground):
            changes.append(f"38;{bottom}")
            foreground = bottom
        background = top
        code = f"\x1b[{';'.join(changes)}m" if changes else ""
        line.append(code + ("▄" if bottom != top else " "))
    return "".join(line) + "\x1b[m"


def _true_colour_code(colour: Colour) -> str:
    """Return the part of an escape code that names a 24-bit colour."""
    # Steps of four cannot be seen, and let neighbours share a code.
    return "2;{};{};{}".format(*(value & ~3 for value in colour))


# Without the cache, a picture that fills a large window takes about twice as long to appear.
@cache
def _palette_code(colour: Colour) -> str:
    """Return the part of an escape code that names the nearest colour of the 256.

    It chooses among the 216 colours and 24 greys that every 256-colour terminal shares.
    """
    red, green, blue = steps = [0 if v < 48 else max(1, (v - 35) // 40) for v in colour]
    grey = min(23, max(0, (sum(colour) // 3 - 3) // 10))
    cube_error = sum((v - CUBE_LEVELS[step]) ** 2 for v, step in zip(colour, steps, strict=True))
    grey_error = sum((v - 8 - 10 * grey) ** 2 for v in colour)
    # A wrong shade of the right hue looks better than grey.
    return f"5;{232 + grey if 2 * grey_error < cube_error else 16 + 36 * red + 6 * green + blue}"


def _shaded_cells(grid: Grid) -> list[Cell]:
    """Draw the grid in ASCII, stretching its own range of brightness over all of SHADES."""
    light = [[3 * red + 6 * green + blue for red, green, blue in row] for row in grid]
    cells = list(map(sum, zip(chain(*light[::2]), chain(*light[1::2]), strict=True)))
    darkest, lightest = min(cells), max(cells)

    def shade(value: int) -> str:
        if darkest == lightest:
            return SHADES[len(SHADES) // 2]
        # The curve thins out the middle tones, so that a sky does not drown the subject.
        return SHADES[int(len(SHADES) * ((value - darkest) / (lightest - darkest + 1)) ** 1.6)]

    return [(mark, mark) for mark in map(shade, cells)]


def beside_picture(
    screen: Screen, lines: list[str], library: Library, standing: Standing, rows: int
) -> list[str]:
    """Return the lines with the current picture on their right, if the window has room.

    The picture is at most `rows` tall, or as tall as the lines if they are taller.
    """
    left_edge = max(map(painted_width, lines)) + 2
    if (room := screen.columns - 1 - left_edge) < NARROWEST_BESIDE:
        return lines
    number, clarity = _picture_and_clarity(*standing)
    drawn = picture_lines(screen, library.picture(number), clarity, room, max(rows, len(lines)))
    # Any blank rows go above the lines, which keeps them next to what is printed below.
    pairs = zip_longest([""] * (len(drawn) - len(lines)) + lines, drawn, fillvalue="")
    return [line + " " * (left_edge - painted_width(line)) + part for line, part in pairs]


def _picture_and_clarity(level: int, percent: int) -> tuple[int, int]:
    """Return the number of the picture to show, and how clear it is.

    Below 0%, picture 0 (the negative one) stands in for the level's own.
    """
    return 0 if percent < 0 else level, abs(percent)


def show_picture(screen: Screen, library: Library, level: int, percent: int) -> None:
    """Print the picture for a level and percentage, with a caption. In brief mode, describe it."""
    number, clarity = _picture_and_clarity(level, percent)
    picture = library.picture(number)
    which = _("Picture {number}").format(number=number) if number else _("The negative picture")
    if clarity < 100:
        which = _("{picture}, {percent}% clear").format(picture=which, percent=clarity)
    title = _in_language(screen, picture.title)
    # The title is part of the reward, but a photo called 6.jpg has none worth the name.
    has_title = clarity == 100 and not title.isdigit()
    caption = _("{picture}: {title}").format(picture=which, title=title) if has_title else which
    if screen.brief:
        description = _in_language(screen, picture.description)
        screen.say(f"{caption}. {_revealed_description(description, clarity)}")
    else:
        columns, rows = screen.size
        screen.draw(picture_lines(screen, picture, clarity, columns, rows - SPARE_ROWS))
        screen.say(shorten(caption, columns), ACCENT)


def _revealed_description(description: str, clarity: int) -> str:
    """Return the first `clarity` percent of a description's words, and the last only at 100."""
    if not (words := description.split()):
        return _("It is one of your own pictures.")
    if clarity == 100:
        return description
    revealed = words[: min(len(words) - 1, math.ceil(len(words) * clarity / 100))]
    return " ".join([*revealed, "..."]) if revealed else _("Nothing can be made out yet.")


def _in_language(screen: Screen, words: Words) -> str:
    """Return the text in the screen's language, or failing that in English."""
    return words.get(screen.language) or words.get("en", "")


NEGATIVE_STYLE = "1;31"
# The thermometer's length on each side of zero.
HALF_TUBE = PANEL_WIDTH // 2


def thermometer(screen: Screen, standing: Standing) -> list[str]:
    """Draw the panel lines that show the level, and the percentage as a bar from -100 to 100."""
    full, empty, zero = "█·┃" if screen.rich else "#.|"
    # Any move from zero shows, and only 100 fills the tube.
    size = abs(standing.percent)
    filled = max(size * HALF_TUBE // 100, min(size, 1))
    below, above = (filled, 0) if standing.percent < 0 else (0, filled)
    negative_half = empty * (HALF_TUBE - below) + screen.paint(full * below, NEGATIVE_STYLE)
    positive_half = screen.paint(full * above, GOOD) + empty * (HALF_TUBE - above)
    return [
        panel_line(_("Level {level}").format(level=standing.level), signed(standing.percent)),
        negative_half + zero + positive_half,
        signed(-100).ljust(HALF_TUBE) + "0" + signed(100).rjust(HALF_TUBE),
        _("Total under {low} loses").format(low=LOSES_UNDER),
        _("Total over {high} gains").format(high=GAINS_OVER),
    ]
