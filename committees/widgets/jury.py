"""The jury theorem, with sliders for the jury's size, accuracy and correlation of errors.

On a fraction `correlation` of the cases, all jurors give one juror's answer. On the rest they
answer independently. Any two jurors' errors then have exactly that correlation.
"""

import numpy as np
from ipywidgets import IntSlider
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.stats import binom

from committees.plots.style import INK, NEUTRAL, WRONG
from committees.widgets.still import StillPicture, share_slider

LARGEST_JURY = 51


def right_votes(size: int, accuracy: float, correlation: float = 0.0) -> np.ndarray:
    """The chances that exactly 0, 1, ..., `size` jurors are right."""
    chances = (1 - correlation) * binom.pmf(np.arange(size + 1), size, accuracy)
    chances[[0, -1]] += correlation * np.array([1 - accuracy, accuracy])
    return chances


def majority_accuracy(size: int, accuracy: float, correlation: float = 0.0) -> float:
    """The chance that the majority is right. A tie is right half of the time.

    >>> round(majority_accuracy(3, 0.7), 3)
    0.784
    """
    credit = np.heaviside(np.arange(size + 1) - size / 2, 0.5)
    return float(right_votes(size, accuracy, correlation) @ credit)


def _draw_verdicts(size: int, accuracy: float, correlation: float, ax: Axes) -> None:
    """How many jurors are right, and what that means for the verdict."""
    counts, chances = np.arange(size + 1), right_votes(size, accuracy, correlation)
    for side, label, color in ((-1, "wrong", WRONG), (0, "tie", NEUTRAL), (1, "right", "navy")):
        if (where := np.sign(counts - size / 2) == side).any():
            text = f"{label} {chances[where].sum():.1%}"
            ax.bar(counts[where], chances[where], color=color, ec=INK, lw=0.6, label=text)
    ties = "an odd jury cannot tie" if size % 2 else "a coin toss gets half of the ties right"
    ax.set(xlabel="jurors who are right", ylabel="chance", ylim=(0, 1.3 * chances.max()))
    ax.set_title(f"The verdicts of a jury of {size}:\n{ties}", size=11)
    ax.locator_params(axis="x", integer=True)
    ax.legend(loc="upper center", ncols=3, frameon=False, columnspacing=0.6, handlelength=0.7)


def _draw_growth(size: int, accuracy: float, correlation: float, ax: Axes) -> None:
    """The majority's accuracy as the jury grows, with the jury of `size` marked."""
    sizes = range(1, LARGEST_JURY + 1)
    curve = [majority_accuracy(n, accuracy, correlation) for n in sizes]
    ax.plot(sizes, curve, "o-", color=INK, markevery=[size - 1], ms=9, label="these jurors")
    if correlation:
        independent = [majority_accuracy(n, accuracy) for n in sizes]
        ax.plot(sizes, independent, "--", color="gray", label="if independent")
    ax.axhline(accuracy, linestyle=":", color=INK, label="one juror")
    ax.set(xlabel="size of the jury", ylabel="accuracy", ylim=(-0.05, 1.05))
    jurors = f"At accuracy {100 * accuracy:.3g}% and correlation {correlation:.3g}"
    ax.set_title(f"{jurors}\nthe jury is right {curve[size - 1]:.1%} of the time", size=11)
    ax.legend(loc="lower right" if accuracy >= 0.5 else "upper right", frameon=False)


class Jury(StillPicture):
    """`controls` holds the sliders "size", "accuracy" and "correlation"."""

    def __init__(self, size: int, accuracy: float, correlation: float) -> None:
        super().__init__()
        if size not in range(1, LARGEST_JURY + 1):
            raise ValueError(f"size must be one of 1 to {LARGEST_JURY}, not {size!r}.")
        self.controls = {"size": IntSlider(size, min=1, max=LARGEST_JURY)}
        for name, value in {"accuracy": accuracy, "correlation": correlation}.items():
            if not 0 <= value <= 1:
                raise ValueError(f"{name} must be between 0 and 1, not {value!r}.")
            self.controls[name] = share_slider(value)
        for name, slider in self.controls.items():
            slider.description, slider.layout.width = name, "min(100%, 600px)"
        # Kept apart from the sliders, which would round an accuracy of 2/3.
        self._jury: dict = {"size": int(size), "accuracy": accuracy, "correlation": correlation}
        self.on_change(self.controls.values(), lambda c: self._draw({c.owner.description: c.new}))
        self.children = [*self.controls.values(), self.error, self.image]
        self._draw({})

    def _draw(self, changes: dict[str, float]) -> None:
        self._jury |= changes
        figure = Figure(figsize=(8.4, 3.4), dpi=100)
        margins = {"left": 0.08, "right": 0.98, "bottom": 0.15, "top": 0.86, "wspace": 0.22}
        left, right = figure.subplots(1, 2, gridspec_kw=margins)
        _draw_verdicts(**self._jury, ax=left)
        _draw_growth(**self._jury, ax=right)
        self.show_figure(figure, f"{left.get_title()}. {right.get_title()}.".replace("\n", " "))


def jury(size: int = 5, accuracy: float = 0.7, correlation: float = 0.0) -> Jury:
    """Show how often the majority of `size` jurors, each right with `accuracy`, is right."""
    return Jury(size, accuracy, correlation)
