from itertools import product

import numpy as np
import pytest

from committees.widgets import jury
from committees.widgets.jury import majority_accuracy, right_votes


@pytest.mark.parametrize("size", range(1, 8))
def test_independent_jurors_agree_with_a_list_of_all_outcomes(size):
    outcomes = np.array(list(product([0, 1], repeat=size)))
    chances, share = np.where(outcomes, 0.7, 0.3).prod(axis=1), outcomes.mean(axis=1)
    expected = chances[share > 0.5].sum() + chances[share == 0.5].sum() / 2
    assert majority_accuracy(size, 0.7) == pytest.approx(expected)


def test_two_jurors_have_the_stated_accuracy_and_correlation():
    for accuracy, correlation in np.random.default_rng(0).random((20, 2)):
        _, one, both = right_votes(2, accuracy, correlation)
        assert one / 2 + both == pytest.approx(accuracy)
        assert (both - accuracy**2) / (accuracy * (1 - accuracy)) == pytest.approx(correlation)


@pytest.mark.parametrize("name", ["size", "accuracy", "correlation"])
def test_each_slider_redraws_at_both_ends(name):
    widget = jury(6, 0.7, 0.2)
    slider = widget.controls[name]
    for end in (slider.min, slider.max):
        before = widget.image.value
        slider.value = end
        expected = majority_accuracy(*(control.value for control in widget.controls.values()))
        assert widget.image.value != before
        assert f"is right {expected:.1%}" in widget.alt_text


def test_an_even_jury_says_what_becomes_of_ties():
    assert "a coin toss gets half of the ties right" in jury(4).alt_text
    assert "coin" not in jury(5).alt_text


def test_an_accuracy_between_the_steps_is_used_as_given():
    widget = jury(3, 2 / 3)
    widget.controls["size"].value = 5
    assert widget.controls["accuracy"].value == 0.67
    assert f"is right {192 / 243:.1%}" in widget.alt_text


@pytest.mark.parametrize(
    ("name", "value"), [("size", 0), ("size", 52), ("accuracy", 70), ("correlation", np.nan)]
)
def test_bad_arguments_are_named(name, value):
    with pytest.raises(ValueError, match=name):
        jury(**{name: value})
