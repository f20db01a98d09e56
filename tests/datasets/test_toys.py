import numpy as np
import pytest

from committees import Committee
from committees.datasets import TOY_NAMES, toy


@pytest.mark.parametrize("name", TOY_NAMES)
@pytest.mark.parametrize("noise", [0.5, 1, 3])
def test_posterior_matches_the_class_frequencies_of_a_large_sample(name, noise):
    data = toy(name, 20_000, noise=noise)
    for label, chances in enumerate(data.posterior(data.X).T):
        bins = np.digitize(chances, [0.05, 0.3, 0.5, 0.7, 0.95])
        surplus = np.bincount(bins, (data.y == label) - chances)
        deviation = np.sqrt(np.bincount(bins, chances * (1 - chances)))
        assert (np.abs(surplus) <= 4 * deviation + 1).all()


@pytest.mark.parametrize("name", TOY_NAMES)
def test_posterior_sums_to_one_even_far_from_the_data(name):
    posterior = toy(name, noise=0.01).posterior([[0, 0], [1e4, -1e4]])
    assert posterior.shape == (2, 3 if name == "blobs" else 2)
    np.testing.assert_allclose(posterior.sum(axis=1), 1)


@pytest.mark.parametrize("name", TOY_NAMES)
def test_more_noise_lowers_the_bayes_limit(name):
    toys = [toy(name, 2000, noise=noise) for noise in (0.5, 1, 2)]
    low, usual, high = (data.posterior(data.X).max(axis=1).mean() for data in toys)
    assert low > usual > high
    assert usual > 0.85


def test_the_seed_decides_the_points():
    data = toy("moons", 50, random_state=3)
    X, y = data.sample(50, 3)
    assert X.shape == (50, 2)
    np.testing.assert_array_equal(X, data.X)
    np.testing.assert_array_equal(y, data.y)
    assert not np.isin(data.sample(50, 4)[0], X).any()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"name": "moon"}, "patchwork.*moons"),
        ({"name": "moons", "n_samples": 0}, "n_samples"),
        *[({"name": "moons", "noise": noise}, "noise") for noise in (0, -1, np.nan, np.inf, "1")],
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        toy(**arguments)


def test_posterior_needs_two_coordinates():
    with pytest.raises(ValueError, match="2 coordinates"):
        toy("moons").posterior([[1, 2, 3]])


def test_patchwork_has_three_experts_and_rewards_competence_for_most_seeds():
    experts, gains = [], []
    for seed in range(10, 15):
        data = toy("patchwork", random_state=seed)
        X, y = data.sample(2000, 99)
        committee = Committee().fit(data.X, data.y)
        query = committee.query(X)
        decision = committee.decide(query)
        hits = decision.opinions.votes == y[:, None]
        stripes, island = (X[:, 0] < -0.8) & (X[:, 1] > 2.5), X[:, 0] - X[:, 1] > 3.7
        patches = stripes, island, ~stripes & ~island
        experts.append([committee.member_names_[hits[p].mean(axis=0).argmax()] for p in patches])
        plain = [committee.variant(rule=rule, competence=()) for rule in ("voting", "weighting")]
        best_plain = max(np.mean(other.decide(query).winners == y) for other in plain)
        gains.append(np.mean(decision.winners == y) - best_plain)
    assert ((np.array(experts) == ["tree", "knn", "svm_rbf"]).sum(axis=0) >= 3).all()
    assert min(gains) > 0
    assert np.median(gains) > 0.04
