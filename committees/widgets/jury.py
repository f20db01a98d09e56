"""A jury whose size, accuracy and correlation of errors can be dragged."""

from ipywidgets import IntSlider
from matplotlib.figure import Figure

from committees.plots import jury as plots
from committees.widgets.still import StillPicture, share_slider


class Jury(StillPicture):
    """`controls` holds the sliders "size", "accuracy" and "correlation"."""

    def __init__(self, size: int, accuracy: float, correlation: float) -> None:
        super().__init__()
        if size not in range(1, plots.LARGEST_JURY + 1):
            raise ValueError(f"size must be one of 1 to {plots.LARGEST_JURY}, not {size!r}.")
        self.controls = {"size": IntSlider(size, min=1, max=plots.LARGEST_JURY)}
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
        plots.plot_right_votes(**self._jury, ax=left)
        plots.plot_jury_growth(**self._jury, ax=right)
        self.show_figure(figure, f"{left.get_title()}. {right.get_title()}.".replace("\n", " "))


def jury(size: int = 5, accuracy: float = 0.7, correlation: float = 0.0) -> Jury:
    """Show how often the majority of `size` jurors, each right with `accuracy`, is right."""
    return Jury(size, accuracy, correlation)
