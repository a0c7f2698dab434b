"""Scales a picture to a grid of cells, blurred into blocks that shrink as its clarity grows."""

from itertools import accumulate, pairwise

from yahtz.reveal.library import Picture

Colour = tuple[int, int, int]
Grid = list[list[Colour]]

# How many blocks lie along the longer side when the clarity is 0.
BLOCKS_AT_ZERO = 4


def fitted_size(picture: Picture, most_wide: int, most_high: int) -> tuple[int, int]:
    """Return the largest width and height within the limits that keep the picture's proportions."""
    scale = min(most_wide / picture.width, most_high / picture.height)
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def mosaic(picture: Picture, width: int, height: int, clarity: int) -> Grid:
    """Return the picture as `height` rows of `width` colours, averaged over rectangular blocks.

    `clarity` runs from 0 (a few blocks) to 100 (full detail). Each percent multiplies the number of
    blocks by the same factor.
    """
    longest = min(max(width, height), max(picture.width, picture.height))
    blocks = (BLOCKS_AT_ZERO / longest) ** (1 - clarity / 100) * longest
    blocks_per_cell = blocks / max(width, height)
    columns = _spans(width, picture.width, blocks_per_cell)
    grid: Grid = []
    for repeat, top, bottom in _spans(height, picture.height, blocks_per_cell):
        grid += [_row_of_blocks(picture, top, bottom, columns)] * repeat
    return grid


def _spans(cells: int, pixels: int, blocks_per_cell: float) -> list[tuple[int, int, int]]:
    """Divide one side of the grid into blocks.

    Return, for each block, its length in cells and the start and end of its range of pixels.
    """
    blocks = min(cells, max(2, round(cells * blocks_per_cell)))
    spans = []
    for first, end in pairwise(block * cells // blocks for block in range(blocks + 1)):
        start = first * pixels // cells
        spans.append((end - first, start, max(start + 1, end * pixels // cells)))
    return spans


def _row_of_blocks(
    picture: Picture, top: int, bottom: int, columns: list[tuple[int, int, int]]
) -> list[Colour]:
    """Return one row of cells, each in its block's mean colour over pixel rows `top:bottom`."""
    stride = 3 * picture.width
    rows = [picture.pixels[y * stride : (y + 1) * stride] for y in range(top, bottom)]
    sums = list(map(sum, zip(*rows, strict=True)))
    red, green, blue = ([0, *accumulate(sums[channel::3])] for channel in range(3))
    row: list[Colour] = []
    for repeat, left, right in columns:
        area = (right - left) * len(rows)
        r, g, b = red[right] - red[left], green[right] - green[left], blue[right] - blue[left]
        row += [(r // area, g // area, b // area)] * repeat
    return row
