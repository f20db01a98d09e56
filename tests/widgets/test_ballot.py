import numpy as np
import pytest

from committees import equations as eq
from committees.widgets import ballot


def state(widget):
    votes, rows, competences = widget.controls.values()
    return (
        np.array([[vote.value for vote in votes]]),
        np.array([[[p.value for p in row] for row in rows]]),
        np.array([[competence.value for competence in competences]]),
    )


def test_every_kind_of_edit_keeps_the_bars_equal_to_the_equations():
    widget, rng = ballot(), np.random.default_rng(0)
    votes, rows, competences = widget.controls.values()
    edits = [(votes[0], c) for c in (1, 2, 0)]
    edits += [(s, v) for s in (rows[1][2], competences[3]) for v in (1, 0, rng.integers(100) / 100)]
    for control, value in edits:
        before = widget.image.value
        control.value = value
        v, p, c = state(widget)
        assert control.value == value
        assert widget.image.value != before
        np.testing.assert_allclose(p.sum(axis=2), 1)
        np.testing.assert_allclose(np.take_along_axis(p, v[..., None], 2)[..., 0], p.max(axis=2))
        np.testing.assert_allclose(widget.scores["voting"], eq.competence_voting(v, c, 3)[0])
        np.testing.assert_allclose(widget.scores["weighting"], eq.competence_weighting(p, c)[0])
        np.testing.assert_allclose(widget.scores["wta"], eq.winner_takes_all(v, c, 3)[0])


@pytest.mark.parametrize("n_classes", [2, 3, 10])
def test_sliders_hold_only_hundredths_that_sum_to_1(n_classes, monkeypatch):
    rng = np.random.default_rng(n_classes)
    widget = ballot(None, rng.dirichlet(np.ones(n_classes), 2), rng.random(2), rules="weighting")
    monkeypatch.setattr(widget, "_draw", lambda: None)
    votes, rows, _ = widget.controls.values()
    for member, c, value in rng.integers([2, n_classes, 101], size=(300, 3)).tolist():
        rows[member][c].value = value / 100
        assert rows[member][c].value == value / 100
        votes[rng.integers(2)].value = int(rng.integers(n_classes))
        v, p, competences = state(widget)
        assert set(p.flat) | set(competences.flat) <= {step / 100 for step in range(101)}
        np.testing.assert_allclose(p.sum(axis=2), 1)
        assert (np.take_along_axis(p, v[..., None], 2)[..., 0] == p.max(axis=2)).all()


def test_a_slow_drag_keeps_the_other_classes_in_proportion(monkeypatch):
    widget = ballot()
    monkeypatch.setattr(widget, "_draw", lambda: None)
    row = widget.controls["probabilities"][0]
    for step in [*range(50, 99), *range(99, -1, -1)]:
        row[0].value = step / 100
    assert [slider.value for slider in row] == [0, 0.8, 0.2]


def test_numbers_between_the_steps_are_counted_as_given_and_left_unchanged():
    p, competences = np.array([[2 / 3, 1 / 3], [0.125, 0.875]]), np.array([0.851, 0.854])
    widget = ballot(None, p, competences)
    assert widget.scores["wta"].tolist() == [0, 1]
    widget.controls["competences"][0].value = 0.5
    expected = eq.competence_weighting(p[None], np.array([[0.5, 0.854]]))[0]
    np.testing.assert_allclose(widget.scores["weighting"], expected)
    assert competences.tolist() == [0.851, 0.854]


def test_the_example_gives_a_different_winner_under_each_rule():
    assert [scores.argmax() for scores in ballot().scores.values()] == [0, 1, 2]


def test_votes_alone_are_counted_plainly_and_a_tie_is_told():
    widget = ballot([2, 1, 1, 2, 0], rules="voting")
    assert widget.scores["voting"].tolist() == [1, 2, 2]
    assert "Voting (2): a tie: the first, class 1, wins" in widget.alt_text
    assert widget.controls["competences"][0] not in widget.children[0].children
    assert widget.controls["probabilities"][0][0] not in widget.children[0].children


def test_members_count_equally_when_none_is_competent():
    widget = ballot([0, 1, 1], competences=[0, 0, 0])
    np.testing.assert_allclose(widget.scores["weighting"], [1 / 3, 2 / 3])


def test_the_note_on_no_competence_is_clear_of_the_bars(monkeypatch):
    widget, figures = ballot([0, 1, 9], competences=[0, 0, 0.5]), []
    monkeypatch.setattr(widget, "show_figure", lambda figure, _: figures.append(figure))
    widget.controls["competences"][2].value = 0
    (note,) = figures[0].texts
    assert "Every competence is 0" in note.get_text()
    assert not any(note.get_window_extent().overlaps(ax.bbox) for ax in figures[0].axes)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        *[({"votes": votes}, "class numbers") for votes in ([], ["a"], [-1], [0.5], [10**9], 1)],
        ({"votes": [0] * 16}, "1 to 15 members"),
        ({"probabilities": [0.5, 0.5]}, "members, classes"),
        ({"probabilities": [[0.5, 0.6]]}, "sum to 1"),
        ({"probabilities": [[np.nan, 1]]}, "sum to 1"),
        ({"votes": [2], "probabilities": [[0.5, 0.5]]}, "same members and classes"),
        ({"competences": [1, 1]}, "5 numbers"),
        ({"votes": [0], "competences": [2]}, "between 0 and 1"),
        ({"rules": ["vote"]}, "voting"),
        ({"rules": []}, "voting"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        ballot(**arguments)
