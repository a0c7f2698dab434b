"""What fills a shape: one colour, written "rrggbb", or a blend of several."""

from collections.abc import Callable

import numpy as np

from scripts.pictures.shapes import Floats

# A function that takes a row of x and a column of y, and returns the RGB colour at each point.
Blend = Callable[[Floats, Floats], Floats]
Paint = str | Blend


def rgb(colour: str) -> Floats:
    return np.array(list(bytes.fromhex(colour)), dtype=float)


def ramp(colours: str, share: Floats) -> Floats:
    """Return the colour at each `share` of a gradient, whose colours lie evenly from 0 to 1."""
    stops = np.array([rgb(colour) for colour in colours.split()])
    places = np.linspace(0, 1, len(stops))
    return np.stack([np.interp(share, places, channel) for channel in stops.T], axis=-1)


def downward(top: float, bottom: float, colours: str) -> Blend:
    """Return a vertical gradient through the space-separated colours."""
    return lambda _x, y: ramp(colours, (y - top) / (bottom - top))


def across(start: float, end: float, colours: str) -> Blend:
    """Return a horizontal gradient through the space-separated colours."""
    return lambda x, _y: ramp(colours, (x - start) / (end - start))


def outward(centre_x: float, centre_y: float, radius: float, colours: str) -> Blend:
    """Return a radial gradient through the space-separated colours."""
    return lambda x, y: ramp(colours, np.hypot(x - centre_x, y - centre_y) / radius)
