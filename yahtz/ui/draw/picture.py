"""Shows a picture with its caption: half blocks in colour, or ASCII shading."""

from collections.abc import Callable
from functools import cache
from itertools import zip_longest

from yahtz.language import N_, _
from yahtz.reveal.library import Library, Picture, Words
from yahtz.reveal.mosaic import Colour, Grid, fitted, mosaic
from yahtz.reveal.progress import GAINS_OVER, LOSES_UNDER, Standing
from yahtz.ui.draw.board import signed
from yahtz.ui.draw.panel import PANEL_WIDTH, figure
from yahtz.ui.terminal.screen import ACCENT, GOOD, Screen
from yahtz.ui.terminal.text import painted_width, shorten

# Darkest first, for light letters on a dark background.
SHADES = " .:-=+*#%@"
CUBE_LEVELS = (0, 95, 135, 175, 215, 255)
# Below the picture: its caption and a prompt. One more row keeps the line before it in view.
SPARE_ROWS = 3


# Points of percentage from one size of rectangle to the next.
STAGE = 10
NARROWEST_BESIDE = 20

# The codes of a cell's upper and lower colour, or its shade twice.
Cell = tuple[str, str]


def picture_lines(
    screen: Screen, picture: Picture, clarity: int, columns: int, rows: int
) -> list[str]:
    """Between two stages the finer one sweeps down, so that every point changes something.

    A cell is taken to be twice as tall as it is wide, so it holds two square dots.
    """
    width, height = fitted(picture, columns, 2 * max(1, rows))
    in_colour = screen.color and screen.utf8 and screen.colours >= 256
    code = _true_colour if screen.colours > 256 else _palette_colour

    def cells_at(stage: int) -> list[Cell]:
        grid = mosaic(picture, width, height + height % 2, stage)
        return _coloured(grid, code) if in_colour else [(c, c) for c in "".join(_shaded(grid))]

    beyond = clarity % STAGE
    cells = cells_at(clarity - beyond)
    if beyond:
        finer = cells_at(clarity - beyond + STAGE)
        changing = [place for place, cell in enumerate(cells) if cell != finer[place]]
        for place in changing[: len(changing) * beyond // STAGE]:
            cells[place] = finer[place]
    lines = [cells[start : start + width] for start in range(0, len(cells), width)]
    return [_half_blocks(row) if in_colour else "".join(c for c, _same in row) for row in lines]


def _coloured(grid: Grid, code: Callable[[Colour], str]) -> list[Cell]:
    rows = zip(grid[::2], grid[1::2], strict=True)
    return [cell for top, low in rows for cell in zip(map(code, top), map(code, low), strict=True)]


def _half_blocks(cells: list[Cell]) -> str:
    """Sends a colour only where it changes."""
    line, ink, paper = [], "", ""
    for top, bottom in cells:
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


def beside_picture(
    screen: Screen, lines: list[str], library: Library, standing: Standing, rows: int
) -> list[str]:
    """The lines with the picture on their right, in at most so many rows, if there is room."""
    edge = max(map(painted_width, lines)) + 2
    if (room := screen.columns - 1 - edge) < NARROWEST_BESIDE:
        return lines
    number, clarity = _in_view(*standing)
    drawn = picture_lines(screen, library.picture(number), clarity, room, max(rows, len(lines)))
    pairs = zip_longest(lines, drawn, fillvalue="")
    return [line + " " * (edge - painted_width(line)) + part for line, part in pairs]


def _in_view(level: int, percent: int) -> tuple[int, int]:
    """Which picture, and how clear. Below 0% the negative one stands in for the level's own."""
    return 0 if percent < 0 else level, abs(percent)


def show_picture(screen: Screen, library: Library, level: int, percent: int) -> None:
    number, clarity = _in_view(level, percent)
    picture = library.picture(number)
    which = _("Picture {number}").format(number=number) if number else _("The negative picture")
    if clarity < 100:
        which = _("{picture}, {percent}% clear").format(picture=which, percent=clarity)
    # A photo called 6.jpg has no title worth the name.
    title = _in_language(screen, picture.title)
    titled = (
        which if title.isdigit() else _("{picture}: {title}").format(picture=which, title=title)
    )
    # The title is part of the reward.
    caption = titled if clarity == 100 else which
    if screen.brief:
        screen.say(
            f"{caption}. {_earned_words(_in_language(screen, picture.description), clarity)}"
        )
    else:
        columns, rows = screen.size
        screen.draw(picture_lines(screen, picture, clarity, columns, rows - SPARE_ROWS))
        screen.say(shorten(caption, columns), ACCENT)


def _earned_words(description: str, clarity: int) -> str:
    if not (words := description.split()):
        return _("It is one of your own pictures.")
    if clarity == 100:
        return description
    earned = words[: min(len(words) - 1, -(-len(words) * clarity // 100))]
    return " ".join([*earned, "..."]) if earned else _("Nothing can be made out yet.")


def _in_language(screen: Screen, words: Words) -> str:
    return words.get(screen.language) or words.get("en", "")


PERCENTAGE_CAVEAT = N_("Until the last turn, the coach ignores that 180 to 220 points all earn 0%.")
COLD = "1;31"
CELLS = PANEL_WIDTH // 2


def thermometer(screen: Screen, standing: Standing) -> list[str]:
    full, empty, zero = "█·┃" if screen.rich else "#.|"
    # Any move from zero shows, and only 100 fills the tube.
    size = abs(standing.percent)
    filled = max(size * CELLS // 100, min(size, 1))
    below, above = (filled, 0) if standing.percent < 0 else (0, filled)
    cold = empty * (CELLS - below) + screen.paint(full * below, COLD)
    warm = screen.paint(full * above, GOOD) + empty * (CELLS - above)
    return [
        figure(_("Level {level}").format(level=standing.level), signed(standing.percent)),
        cold + zero + warm,
        signed(-100).ljust(CELLS) + "0" + signed(100).rjust(CELLS),
        _("Total under {low} loses").format(low=LOSES_UNDER),
        _("Total over {high} gains").format(high=GAINS_OVER),
    ]
