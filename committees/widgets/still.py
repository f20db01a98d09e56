"""What all our widgets share: a picture for readers with no kernel, and errors that show."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets as w
from matplotlib.figure import Figure

from committees._support.saving import HOW_TO_REVIVE
from committees.plots.style import WRONG

ALERT = f"border-left: 4px solid {WRONG}; padding-left: 8px; line-height: 1.4"


def share_slider(value: float) -> w.FloatSlider:
    """A slider from 0 to 1 that starts at the hundredth nearest to `value`.

    Set it only to hundredths: a browser rounds any other value, and sends that back as a new edit.
    """
    return w.FloatSlider(round(value, 2), max=1, step=0.01, layout={"width": "auto"})


class StillPicture(w.VBox):
    """A column of widgets that also leaves a PNG in the notebook.

    A subclass draws into `image`, keeps `alt_text` true to it, and puts `image` and `error` among
    its children. `image.width` is the width to show it at, in the saved notebook too.
    """

    def __init__(self) -> None:
        self.image = w.Image(format="png", layout={"max_width": "100%"})
        self.error = w.HTML()
        self.alt_text = ""
        self._is_reacting = False
        super().__init__()

    def show_figure(self, figure: Figure, alt_text: str) -> None:
        png = BytesIO()
        figure.savefig(png, format="png", dpi=2 * figure.dpi, facecolor="white")  # stays sharp
        self.image.value, self.alt_text = png.getvalue(), alt_text
        self.image.width = round(figure.bbox.width)

    def on_change(self, controls: Iterable[w.Widget], react: Callable[[Any], None]) -> None:
        """Call `react(change)` when a control changes, unless a reaction changed it."""

        def observer(change: Any) -> None:
            if not self._is_reacting:
                with self.reacting():
                    react(change)

        for control in controls:
            control.observe(observer, "value")

    @contextmanager
    def reacting(self) -> Iterator[None]:
        """Show an error in the widget, since JupyterLab would only log it, and raise it too."""
        self.error.value, self._is_reacting = "", True
        try:
            yield
        except Exception as error:
            message = f"<b>{type(error).__name__}:</b> {escape(str(error))}"
            self.error.value = f'<div role="alert" style="{ALERT}">{message}</div>'
            raise
        finally:
            self._is_reacting = False

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = super()._repr_mimebundle_(**kwargs)
        data["text/plain"] = HOW_TO_REVIVE
        data["image/png"] = b64encode(self.image.value).decode("ascii")
        return data, {"image/png": {"alt": self.alt_text, "width": int(self.image.width)}}
