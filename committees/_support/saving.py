"""Keep our widgets' pictures in a saved notebook. This is also a Jupyter Server extension.

A widget dies with its kernel, but JupyterLab still prefers the saved view of it, which shows an
error, to the picture beside it. Every server imports this module, so it imports nothing heavy.
"""

import re
from typing import Any

from nbformat.v4 import new_output

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
HOW_TO_REVIVE = "A picture of the widget as it starts. To use it, run this cell and those above."
# The second form is in notebooks that were saved with version 0.1.
OURS = re.compile(rf"{HOW_TO_REVIVE}|<(Ballot|Jury|Explorer|ResultsBrowser): run this cell .*>")


def keep_pictures(notebook: dict[str, Any]) -> None:
    """Turn each output of one of our widgets into two: its picture, and how to revive it."""
    for cell in notebook["cells"]:
        for place, output in reversed(list(enumerate(cell.get("outputs", [])))):
            data = output.get("data", {})
            if WIDGET_VIEW in data and OURS.fullmatch("".join(data.get("text/plain", ""))):
                del data[WIDGET_VIEW], data["text/plain"]
                line = new_output("display_data", {"text/plain": HOW_TO_REVIVE})
                cell["outputs"].insert(place + 1, line)


def _before_save(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook":
        keep_pictures(model["content"])


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_save)  # beside the user's own hook
