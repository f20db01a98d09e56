"""What all our widgets share: a picture for readers with no kernel, and errors that show."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from io import BytesIO
from typing import Any

import ipywidgets
from matplotlib.figure import Figure


class StillPicture(ipywidgets.VBox):
    """A column of widgets that also leaves a PNG in the notebook.

    A subclass draws into `image`, keeps `alt_text` true to it, puts `image` and `error` among
    its children, and runs each callback inside `with self.showing_errors():`.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self.image = ipywidgets.Image(format="png", layout={"max_width": "100%"})
        self.error = ipywidgets.HTML()
        self.alt_text = ""
        super().__init__(*args, **kwargs)

    def show_figure(self, figure: Figure, alt_text: str) -> None:
        png = BytesIO()
        figure.savefig(png, format="png", dpi=100, facecolor="white")
        self.image.value, self.alt_text = png.getvalue(), alt_text
        self.image.layout.width = f"{figure.get_figwidth() * 100:.0f}px"

    def still(self) -> bytes:
        """The PNG that stands in for the widget."""
        return bytes(self.image.value)

    @contextmanager
    def showing_errors(self) -> Iterator[None]:
        """Show an error in the widget, since JupyterLab would only log it, and raise it too."""
        self.error.value = ""
        try:
            yield
        except Exception as error:
            self.error.value = (
                '<div role="alert" style="border-left: 4px solid #d55e00; padding-left: 8px; '
                f'line-height: 1.4"><b>{type(error).__name__}:</b> {escape(str(error))}</div>'
            )
            raise

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        data = super()._repr_mimebundle_(**kwargs)
        data["text/plain"] = f"<{type(self).__name__}: run this cell to use it>"
        data["image/png"] = b64encode(self.still()).decode("ascii")
        return data, {"image/png": {"alt": self.alt_text}}
