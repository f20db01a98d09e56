"""A jury whose size, accuracy and correlation of errors can be dragged."""

from numbers import Integral

from ipywidgets import FloatSlider, IntSlider
from matplotlib.figure import Figure
from sklearn.utils import check_scalar

from committees.plots.jury import (
    LARGEST_JURY,
    majority_accuracy,
    plot_jury_growth,
    plot_right_votes,
)
from committees.widgets.still import StillPicture


class Jury(StillPicture):
    """`controls` holds the sliders "size", "accuracy" and "correlation"."""

    def __init__(self, size: int, accuracy: float, correlation: float) -> None:
        super().__init__()
        check_scalar(size, "size", Integral, min_val=1, max_val=LARGEST_JURY)
        self.controls = {"size": IntSlider(size, min=1, max=LARGEST_JURY)}
        for name, value in {"accuracy": accuracy, "correlation": correlation}.items():
            if not 0 <= value <= 1:
                raise ValueError(f"{name} must be between 0 and 1, not {value!r}.")
            self.controls[name] = FloatSlider(value, min=0, max=1, step=0.01)
        for name, slider in self.controls.items():
            slider.description, slider.layout.width = name, "min(100%, 600px)"
        self.on_change(self.controls.values(), lambda _: self._draw())
        self.children = [*self.controls.values(), self.error, self.image]
        self._draw()

    def _draw(self) -> None:
        size, accuracy, correlation = (control.value for control in self.controls.values())
        figure = Figure(figsize=(8.4, 3.2), dpi=100)
        margins = {"left": 0.08, "right": 0.98, "bottom": 0.16, "top": 0.9, "wspace": 0.22}
        left, right = figure.subplots(1, 2, gridspec_kw=margins)
        plot_right_votes(size, accuracy, correlation, left)
        plot_jury_growth(size, accuracy, correlation, right)
        self.show_figure(
            figure,
            f"A jury of {size}, each with accuracy {accuracy:.0%}, and with a correlation of "
            f"{correlation:.2f} between errors, is right "
            f"{majority_accuracy(size, accuracy, correlation):.1%} of the time.",
        )


def jury(size: int = 5, accuracy: float = 0.7, correlation: float = 0.0) -> Jury:
    """Show how often the majority of `size` jurors, each right with `accuracy`, is right."""
    return Jury(size, accuracy, correlation)
