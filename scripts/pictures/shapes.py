"""Outlines, measured in the 75 by 42 dots that an 80x24 terminal shows, from the top left.

Points are written "x,y x,y". Angles are in degrees, clockwise.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

WIDE, HIGH = 75, 42
# Just past the edges, for shapes that must reach them.
RIGHT, BOTTOM = WIDE + 1, HIGH + 1
CURVE_STEPS = 10


@dataclass(frozen=True)
class Shape:
    """An area made of everything that any of its outlines encloses."""

    outlines: tuple[Floats, ...] = ()

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.outlines + other.outlines)

    def placed(self, x: float, y: float, scale: float = 1, turn: float = 0) -> "Shape":
        """Return the shape scaled and turned about 0,0, and then moved by x,y."""
        cos, sin = scale * np.cos(np.radians(turn)), scale * np.sin(np.radians(turn))
        matrix = np.array([[cos, sin], [-sin, cos]])
        return Shape(tuple(outline @ matrix + np.array([x, y]) for outline in self.outlines))

    def mirrored(self, x: float = 0) -> "Shape":
        """Return the shape reflected in the vertical line at `x`."""
        return Shape(tuple(outline * (-1, 1) + (2 * x, 0) for outline in self.outlines))


def points(text: str) -> Floats:
    """Parse space-separated points into an array with one row each, ignoring any "!" marks."""
    return np.array([word.rstrip("!").split(",") for word in text.split()], dtype=float)


def polygon(*texts: str) -> Shape:
    return Shape(tuple(map(points, texts)))


def box(left: float, top: float, right: float, bottom: float) -> Shape:
    return Shape((np.array([(left, top), (right, top), (right, bottom), (left, bottom)], float),))


def ellipse(x: float, y: float, across: float, down: float) -> Shape:
    angles = np.linspace(0, 2 * np.pi, 16 + int(6 * max(across, down)), endpoint=False)
    return Shape((np.column_stack([x + across * np.cos(angles), y + down * np.sin(angles)]),))


def disc(x: float, y: float, radius: float) -> Shape:
    return ellipse(x, y, radius, radius)


def discs(text: str) -> Shape:
    """Return a shape with a disc for each "x,y,radius" in the text."""
    return sum((disc(*point) for point in points(text)), Shape())


def blob(*texts: str) -> Shape:
    """Return a closed curve through each text's points. One that ends in "!" is a sharp corner."""
    return Shape(tuple(_curve(text, closed=True) for text in texts))


def stroke(*texts: str) -> Shape:
    """Return a curved brush stroke with round ends through each text's "x,y,thickness" points."""
    return sum((ribbon(_curve(text, closed=False)) for text in texts), Shape())


def ribbon(path: Floats) -> Shape:
    """Return the straight strokes that join a path's rows of x, y and thickness."""
    outlines = [disc(x, y, thickness / 2).outlines[0] for x, y, thickness in path]
    for start, end in pairwise(path):
        run, rise = end[:2] - start[:2]
        side = np.array([-rise, run]) / (2 * np.hypot(run, rise) or 1)
        corners = (start, 1), (end, 1), (end, -1), (start, -1)
        outlines.append(np.array([at[:2] + sign * side * at[2] for at, sign in corners]))
    return Shape(tuple(outlines))


def polar(x: float, y: float, distance: float, angle: float) -> tuple[float, float]:
    """Return the point at this distance and angle from x,y, where angle 0 is straight up."""
    return x + distance * np.sin(np.radians(angle)), y - distance * np.cos(np.radians(angle))


def _curve(text: str, closed: bool) -> Floats:
    """Return points along a Catmull-Rom spline through the points in the text."""
    knots = points(text)
    padded = np.pad(knots, ((1, 1), (0, 0)), "wrap" if closed else "edge")
    slopes = (padded[2:] - padded[:-2]) / 2
    slopes[[word.endswith("!") for word in text.split()]] = 0
    t = np.linspace(0, 1, CURVE_STEPS, endpoint=False)[:, None]
    pieces = []
    for here in range(len(knots) if closed else len(knots) - 1):
        there = (here + 1) % len(knots)
        eased = knots[here] + (knots[there] - knots[here]) * t * t * (3 - 2 * t)
        pieces.append(eased + t * (1 - t) * (slopes[here] * (1 - t) - slopes[there] * t))
    return np.vstack(pieces if closed else [*pieces, knots[-1:]])


EVERYWHERE = box(0, 0, RIGHT, BOTTOM)
