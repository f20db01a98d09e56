from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from committees.widgets import ballot, jury


@pytest.mark.parametrize("make", [ballot, jury])
def test_a_widget_leaves_its_picture_beside_its_view(make):
    widget = make()
    data, metadata = widget._repr_mimebundle_()
    assert data["application/vnd.jupyter.widget-view+json"]["model_id"] == widget.model_id
    assert b64decode(data["image/png"]) == widget.image.value
    assert bytes(widget.image.value).startswith(b"\x89PNG")
    assert metadata["image/png"]["alt"] == widget.alt_text != ""
    assert Image.open(BytesIO(widget.image.value)).width == 2 * metadata["image/png"]["width"]
    assert data["text/plain"] == make()._repr_mimebundle_()[0]["text/plain"]


def test_an_error_in_a_callback_is_shown_and_raised_and_the_widget_recovers(monkeypatch):
    def fail(*_):
        raise RuntimeError("<b>no ink</b>")

    widget = ballot([0, 1, 1], rules="voting")
    with monkeypatch.context() as patch:
        patch.setattr(widget, "show_figure", fail)
        with pytest.raises(RuntimeError):
            widget.controls["votes"][0].value = 1
    assert "&lt;b&gt;no ink" in widget.error.value
    widget.controls["votes"][1].value = 0
    assert widget.error.value == ""
    assert widget.scores["voting"].tolist() == [1, 2]
