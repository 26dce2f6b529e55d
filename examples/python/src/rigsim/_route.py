"""The line that a driver follows."""
from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._convert import ANY, Doubles, array, spread
from ._errors import ArgumentError, UnsupportedError
from ._map import Map

TANGENT_REACH = 2.0  # m either way, so that the heading turns smoothly through a corner of the line
LEAST_LENGTH = 30.0  # m
ACROSS = [0, 2]      # x and z


class Route:
    """Points along the middle of a road, with its width at each. It is a loop if it ends within a width of its start.

    Places along it are metres from its first point, measured level.
    """

    def __init__(self, points: ArrayLike, widths: ArrayLike = 10.0) -> None:
        places = array(points, "points", np.float64, ANY, 3)
        sizes = spread(widths, "widths", np.float64, len(places))
        if not (len(places) >= 2 and np.isfinite(places).all() and np.isfinite(sizes).all() and (sizes > 0).all()):
            raise ArgumentError("a route needs two finite points or more, and widths above 0")
        self.is_loop = bool(len(places) > 2 and np.linalg.norm(places[-1] - places[0]) < sizes[0])
        rows = np.column_stack([places, sizes])
        rows = np.vstack([rows, rows[0]]) if self.is_loop else rows
        self._line, self._heights, self._widths = rows[:, 0] + 1j * rows[:, 2], rows[:, 1].copy(), rows[:, 3].copy()
        self._distances = np.append(0, np.cumsum(np.linalg.norm(np.diff(rows[:, ACROSS], axis=0), axis=1)))
        self.length = float(self._distances[-1])
        if self.length < LEAST_LENGTH:
            raise ArgumentError(f"a route must be at least {LEAST_LENGTH:g} m long")

    @classmethod
    def of_map(cls, map: Map) -> Route:
        """The longest of its roads."""
        points = map.items("road_points")
        roads = [points[road.first_point:road.first_point + road.point_count] for road in map.items("roads")]
        if not roads:
            raise UnsupportedError("the map has no roads: give a route of your own")
        longest = max(roads, key=lambda road: float(
            np.linalg.norm(np.diff([point.position for point in road], axis=0), axis=-1).sum()))
        return cls([point.position for point in longest], [point.width for point in longest])

    def _along(self, places: Doubles, values: NDArray[Any]) -> NDArray[Any]:
        return np.interp(places % self.length if self.is_loop else places, self._distances, values)

    def point(self, places: Doubles) -> Doubles:
        """x and z, in a last axis."""
        return self._along(places, self._line)[..., None].view(np.float64)  # both at once, as a complex number

    def height(self, places: Doubles) -> Doubles:
        return self._along(places, self._heights)

    def width(self, places: Doubles) -> Doubles:
        return self._along(places, self._widths)

    def tangent(self, places: Doubles) -> Doubles:
        inside = places if self.is_loop else np.clip(places, 0, self.length)
        return unit(self.point(inside + TANGENT_REACH) - self.point(inside - TANGENT_REACH))

    def follow(self, places: Doubles, points: Doubles) -> tuple[Doubles, Doubles]:
        """The places beside some points, and how far to the right of the line those are.

        The search starts from where they last were, so a route may cross itself, and a short cut gains nothing.
        """
        for _ in range(2):
            tangents, gaps = self.tangent(places), points - self.point(places)
            places = places + dot(tangents, gaps)
            places = places if self.is_loop else np.clip(places, 0, self.length)
        return places, rightwards(tangents, gaps)


def dot(a: Doubles, b: Doubles) -> Doubles:
    product: Doubles = np.add(a[..., 0] * b[..., 0], a[..., 1] * b[..., 1])
    return product


def rightwards(ahead: Doubles, vectors: Doubles) -> Doubles:
    """How far the vectors reach to the right, seen from above."""
    reach: Doubles = ahead[..., 0] * vectors[..., 1] - ahead[..., 1] * vectors[..., 0]
    return reach


def unit(vectors: Doubles) -> Doubles:
    lengths: Doubles = np.maximum(np.sqrt(dot(vectors, vectors)), np.finfo(float).tiny)
    return vectors / lengths[..., None]
