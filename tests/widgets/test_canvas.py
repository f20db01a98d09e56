from itertools import combinations

import numpy as np
import pytest

from committees.plots.maps import Map
from committees.plots.plane import SIDE, as_plane
from committees.plots.views import View
from committees.widgets.canvas import Canvas

RANGES = {  # and how many numbers there must be room for
    "pulse": (0, 190, 2),
    "salary": (-20_000, 145_000, 2),
    "price": (2e6, 9e6, 2),
    "dose": (1e-4, 9e-4, 2),
    "latitude": (51.501, 51.509, 2),
    "timestamp": (1.6e9, 1.6e9 + 900, 1),
}


@pytest.mark.parametrize("n_maps", [2, 6, 7])
@pytest.mark.parametrize(("low", "high", "fewest"), RANGES.values(), ids=RANGES)
def test_axes_can_be_read_in_any_units(low, high, fewest, n_maps):
    assert_axes_can_be_read(low, high, fewest, n_maps)


@pytest.mark.parametrize("seed", range(20))
def test_axes_can_be_read_for_random_ranges(seed):
    random = np.random.default_rng(seed)
    low, high = np.sort(random.normal(size=2)) * 10 ** random.uniform(-2, 5)
    assert_axes_can_be_read(low, high, fewest=2, n_maps=7)


def assert_axes_can_be_read(low, high, fewest, n_maps):
    plane = as_plane(([[low, low], [high, high]], [0, 1]))
    cells = np.zeros(SIDE**2, dtype=int)
    blank = Map("member", cells, np.ones((1, 3)), cells)
    figure = Canvas(plane, View("caption", [blank] * n_maps))._figure

    boxes = []
    for ax in figure.axes:
        for axis in (axis for axis in (ax.xaxis, ax.yaxis) if axis.get_visible()):
            labels = axis.get_ticklabels()
            numbers = [float(label.get_text().replace("−", "-")) for label in labels]
            assert len(numbers) >= fewest
            assert numbers == pytest.approx(axis.get_ticklocs(), abs=(high - low) / 1e6)
            boxes += [label.get_window_extent() for label in labels]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
