"""Number the axes of small maps that stand close together, whatever the units of the data."""

from typing import Literal

from matplotlib.axes import Axes
from matplotlib.axis import Axis

OVERHANG, SPACE = 2, 12  # pixels: past the map's edge, and between two numbers


def number_axis(ax: Axes, name: Literal["x", "y"]) -> None:
    axis = ax.xaxis if name == "x" else ax.yaxis
    ax.ticklabel_format(axis=name, style="plain", useOffset=False)  # "1e6" would hit the title
    for steps in 4, 8, 16:  # finer until two numbers fit, since one alone gives no scale
        ax.locator_params(name, nbins=steps)
        labels = axis.get_ticklabels()
        if name == "y" and any(label.get_window_extent().x0 < 0 for label in labels):
            for label in labels:  # too wide for the margin
                label.set(rotation=90, verticalalignment="center")
        if len(numbers := _numbers_that_fit(axis, f"interval{name}")) >= 2:
            break
    axis.set_ticks(list(numbers), list(numbers.values()))


def _numbers_that_fit(axis: Axis, along: str) -> dict[float, str]:
    """Leave out those that would touch the one before, or reach past the map."""
    free, end = getattr(axis.axes.bbox, along) + [-OVERHANG, OVERHANG]
    numbers = {}
    for value, label in zip(axis.get_ticklocs(), axis.get_ticklabels(), strict=True):
        start, stop = getattr(label.get_window_extent(), along)
        if free <= start and stop <= end:
            numbers[value], free = label.get_text(), stop + SPACE
    return numbers
