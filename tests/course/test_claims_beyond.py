"""What lesson 10 says about the patchwork holds for other seeds too."""

import numpy as np
import pytest

from committees import Committee, paper_members
from committees.datasets import toy
from committees.members import SVMClassifier


def by_log_odds(evidence):
    V = evidence.validation_accuracy.clip(0.5, 0.999)
    return np.log(V / (1 - V))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_log_odds_gains_and_copies_hurt_it_but_not_sharp(seed):
    data = toy("patchwork", random_state=seed)
    X, y = data.sample(2000, random_state=100 + seed)
    five = Committee(rule="voting", competence=by_log_odds).fit(data.X, data.y)
    copies = [(f"copy{i}", SVMClassifier("linear")) for i in range(6)]
    crowded = five.variant(members=paper_members() + copies)
    assert five.score(X, y) > five.variant(competence="global").score(X, y) + 0.03
    assert five.score(X, y) > crowded.score(X, y) + 0.03
    assert np.corrcoef(five.ledger_.correct_cv).min() > 0
    sharp = [c.variant(rule="weighting", competence="sharp").score(X, y) for c in (five, crowded)]
    assert sharp[0] == pytest.approx(sharp[1], abs=0.01)
