"""The surface that scenes are painted on, finer than the stored picture to smooth its edges."""

from collections.abc import Callable

import numpy as np
from PIL import Image, ImageDraw

from scripts.pictures.paints import Paint, rgb
from scripts.pictures.shapes import HIGH, WIDE, Floats, Shape, disc

STORED_SIZE = 320, 180
SUPERSAMPLING = 3
COLUMNS, ROWS = (SUPERSAMPLING * length for length in STORED_SIZE)
PIXELS_PER_DOT = np.array([COLUMNS / WIDE, ROWS / HIGH])
# The mosaic rounds the edges of its dots down, on average by this many of these pixels.
DOT_DRIFT = 0.45 * SUPERSAMPLING

# A function that takes a row of x and a column of y, and returns the opacity at each point.
OpacityMap = Callable[[Floats, Floats], Floats]
Window = tuple[slice, slice]


class Canvas:
    def __init__(self) -> None:
        self._pixels = np.zeros((ROWS, COLUMNS, 3))
        self._x = (np.arange(COLUMNS)[None, :] + 0.5) / PIXELS_PER_DOT[0]
        self._y = (np.arange(ROWS)[:, None] + 0.5) / PIXELS_PER_DOT[1]

    def fill(
        self,
        paint: Paint,
        shape: Shape,
        opacity: float | OpacityMap = 1,
        within: Shape | None = None,
    ) -> None:
        """Paint a shape over what is there, clipped to the shape `within` if that is given."""
        window = rows, columns = _bounds(shape)
        pixels = self._pixels[window]
        if not pixels.size:
            return
        x, y = self._x[:, columns], self._y[rows]
        cover = _mask(shape, window) * (opacity(x, y) if callable(opacity) else opacity)
        if within:
            cover *= _mask(within, window)
        colour = rgb(paint) if isinstance(paint, str) else paint(x, y)
        pixels += (colour - pixels) * np.clip(cover, 0, 1)[..., None]

    def glow(self, paint: Paint, x: float, y: float, radius: float, strength: float = 1) -> None:
        """Paint a disc that fades from opacity `strength` at its centre to nothing at its edge."""

        def fading(at_x: Floats, at_y: Floats) -> Floats:
            return strength * np.clip(1 - np.hypot(at_x - x, at_y - y) / radius, 0, 1) ** 2

        self.fill(paint, disc(x, y, radius), fading)

    def reflect(self, shore: float, squash: float = 1, ripple: float = 0.5) -> None:
        """Turn everything below y = `shore` into water that mirrors what is above it."""
        first = round(shore * PIXELS_PER_DOT[1])
        for depth in range(ROWS - first):
            source = self._pixels[max(0, first - 1 - int(depth * squash))]
            sway = ripple * PIXELS_PER_DOT[0] * np.sin(3 * depth / PIXELS_PER_DOT[1])
            shifted = np.clip(np.arange(COLUMNS) + round(sway), 0, COLUMNS - 1)
            self._pixels[first + depth] = source[shifted]

    def stored_pixels(self) -> bytes:
        """Return the picture as RGB bytes, scaled down to `STORED_SIZE`."""
        fine = Image.fromarray(self._pixels.round().astype(np.uint8))
        return fine.reduce(SUPERSAMPLING).tobytes()


def _bounds(shape: Shape) -> Window:
    """Return the rows and columns of the canvas that the shape's bounding box covers."""
    corners = np.vstack(shape.outlines) * PIXELS_PER_DOT - DOT_DRIFT
    left, top = np.clip(corners.min(axis=0), 0, (COLUMNS, ROWS)).astype(int)
    right, bottom = np.clip(corners.max(axis=0) + 1, 0, (COLUMNS, ROWS)).astype(int)
    return slice(top, bottom), slice(left, right)


def _mask(shape: Shape, window: Window) -> Floats:
    """Return an array for the window that is 1 inside the shape and 0 outside it."""
    rows, columns = window
    image = Image.new("L", (columns.stop - columns.start, rows.stop - rows.start))
    pen = ImageDraw.Draw(image)
    for outline in shape.outlines:
        corners = np.floor(outline * PIXELS_PER_DOT - DOT_DRIFT) - (columns.start, rows.start)
        pen.polygon(corners.ravel().tolist(), fill=1)
    return np.asarray(image, dtype=float)
