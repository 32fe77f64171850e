"""Where the located tweets are, gathered on a grid."""

import math
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np
from django.db.models import QuerySet
from numpy.typing import NDArray

from analysis.selectors.overview_slices import Slice, sliced
from coding.models import Tweet
from coding.selectors.filters import TweetFilter

# Cells along the longer side: of the plot, and of the list of busiest areas.
_DOT_CELLS, _AREA_CELLS = 60, 10
_AREAS_LISTED = 8
_STRAY_SHARE = 0.02  # on each side
_LEAST_DEGREES = 0.02

# A row for each of: longitude that runs on past the date line, latitude, longitude as stored.
Points = NDArray[np.float64]


def located(tweets: QuerySet[Tweet], selection: TweetFilter) -> dict[str, Any] | None:
    pairs = tweets.filter(latitude__isnull=False).values_list("longitude", "latitude")
    flat = np.fromiter(chain.from_iterable(pairs.iterator(10_000)), np.float64)
    if not flat.size:
        return None
    longitude, latitude = flat[::2], flat[1::2]
    everywhere = np.stack([_unbroken(longitude, selection.box), latitude, longitude])
    points = _without_strays(everywhere)
    cells, counts = _gathered(points, _DOT_CELLS)
    x, y = (np.bincount(cells, axis) / counts for axis in points[:2])
    return {
        "all": sliced(len(latitude), replace(selection, box=selection.box or [-180, -90, 180, 90])),
        "shown": _area(points, selection),
        "areas": _busiest(points, selection),
        "frame": _frame(points),
        "dots": [
            {"x": east, "y": north, "count": count}
            for east, north, count in zip(x.tolist(), y.tolist(), counts.tolist(), strict=True)
        ],
    }


def _unbroken(longitude: Points, box: list[float]) -> Points:
    """Tweets on both sides of the date line are neighbours. A chosen area decides for itself."""
    if box:
        return np.where(longitude < box[0], longitude + 360, longitude)
    eastward = np.where(longitude < 0, longitude + 360, longitude)
    return eastward if np.ptp(eastward) < np.ptp(longitude) / 2 else longitude


def _without_strays(points: Points) -> Points:
    """A few tweets from far away would shrink all the others to one dot."""
    low = np.quantile(points[:2], _STRAY_SHARE, axis=1, method="lower", keepdims=True)
    high = np.quantile(points[:2], 1 - _STRAY_SHARE, axis=1, method="higher", keepdims=True)
    reach = (high - low).max()
    if reach < _LEAST_DEGREES:
        return points
    is_near = ((points[:2] >= low - reach) & (points[:2] <= high + reach)).all(axis=0)
    return points if is_near.all() else points[:, is_near]


def _frame(points: Points) -> dict[str, float]:
    """With a margin, and never a sliver. `ratio` is its width over its height on the ground."""
    (west, south), (east, north) = points[:2].min(axis=1), points[:2].max(axis=1)
    x, y = (west + east) / 2, (south + north) / 2
    shrink = max(math.cos(math.radians(y)), 0.1)  # of a degree of longitude, at that latitude
    width, height = (east - west) * shrink, north - south
    least = max(width / 2.5, height / 1.5, _LEAST_DEGREES)
    width, height = 1.12 * max(width, least), 1.12 * max(height, least)
    return {
        "west": x - width / shrink / 2,
        "east": x + width / shrink / 2,
        "south": y - height / 2,
        "north": y + height / 2,
        "ratio": width / height,
    }


def _gathered(points: Points, across: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The square that each point is in, numbered without gaps, and how many each square holds."""
    frame = _frame(points)
    columns, rows = across * min(frame["ratio"], 1), across / max(frame["ratio"], 1)
    column = (points[0] - frame["west"]) * columns // (frame["east"] - frame["west"])
    row = (points[1] - frame["south"]) * rows // (frame["north"] - frame["south"])
    squares = (row * across + column).astype(np.intp)
    counts = np.bincount(squares)
    return (np.cumsum(counts > 0) - 1)[squares], counts[counts > 0]


def _busiest(points: Points, selection: TweetFilter) -> list[Slice]:
    cells, counts = _gathered(points, _AREA_CELLS)
    ranked = np.argsort(-counts, kind="stable")[:_AREAS_LISTED]
    return [_area(points[:, cells == cell], selection) for cell in ranked]


def _area(points: Points, selection: TweetFilter) -> Slice:
    """Its box touches its outermost tweets, so it holds none of the next square's."""
    x, y, longitude = points
    box = [longitude[x.argmin()], y.min(), longitude[x.argmax()], y.max()]
    north, east = y.mean(), (x.mean() + 180) % 360 - 180
    label = f"{abs(north):.2f}° {'SN'[int(north >= 0)]}, {abs(east):.2f}° {'WE'[int(east >= 0)]}"
    return sliced(len(x), replace(selection, box=list(map(float, box))), label)
