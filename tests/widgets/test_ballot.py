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
    edits += [(s, v) for s in (rows[1][2], competences[3]) for v in (1, 0, rng.random())]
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
