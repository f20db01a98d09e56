"""The jury theorem, for jurors whose errors may be correlated.

On a fraction `correlation` of the cases, all jurors give one juror's answer. On the rest they
answer independently. Any two jurors' errors then have exactly that correlation.
"""

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import binom

from committees.plots.style import INK, NEUTRAL, WRONG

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


def plot_right_votes(size: int, accuracy: float, correlation: float, ax: Axes) -> None:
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


def plot_jury_growth(size: int, accuracy: float, correlation: float, ax: Axes) -> None:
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
