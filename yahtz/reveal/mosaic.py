"""Fits a picture to a grid, muddled into rectangles that shrink as it clears."""

from itertools import accumulate, pairwise

from yahtz.reveal.library import Picture

Colour = tuple[int, int, int]
Grid = list[list[Colour]]

BLOCKS_AT_ZERO = 4


def fitted(picture: Picture, most_wide: int, most_high: int) -> tuple[int, int]:
    """The largest size that keeps the picture's proportions."""
    scale = min(most_wide / picture.width, most_high / picture.height)
    return max(1, round(picture.width * scale)), max(1, round(picture.height * scale))


def mosaic(picture: Picture, width: int, height: int, clarity: int) -> Grid:
    """Each percent of clarity multiplies the number of rectangles by the same amount."""
    longest = min(max(width, height), max(picture.width, picture.height))
    share = (BLOCKS_AT_ZERO / longest) ** (1 - clarity / 100) * longest / max(width, height)
    columns = _spans(width, picture.width, share)
    grid: Grid = []
    for repeat, top, bottom in _spans(height, picture.height, share):
        grid += [_band(picture, top, bottom, columns)] * repeat
    return grid


def _spans(cells: int, pixels: int, share: float) -> list[tuple[int, int, int]]:
    """For each rectangle along one side: its length in cells, and its first and end pixel."""
    blocks = min(cells, max(2, round(cells * share)))
    spans = []
    for first, end in pairwise(block * cells // blocks for block in range(blocks + 1)):
        start = first * pixels // cells
        spans.append((end - first, start, max(start + 1, end * pixels // cells)))
    return spans


def _band(
    picture: Picture, top: int, bottom: int, columns: list[tuple[int, int, int]]
) -> list[Colour]:
    stride = 3 * picture.width
    rows = [picture.pixels[y * stride : (y + 1) * stride] for y in range(top, bottom)]
    sums = list(map(sum, zip(*rows, strict=True)))
    red, green, blue = ([0, *accumulate(sums[channel::3])] for channel in range(3))
    band: list[Colour] = []
    for repeat, left, right in columns:
        area = (right - left) * len(rows)
        mean = (
            (red[right] - red[left]) // area,
            (green[right] - green[left]) // area,
            (blue[right] - blue[left]) // area,
        )
        band += [mean] * repeat
    return band
