"""What lesson 8 and docs/benchmark.md say in words about the stored results."""

import pytest

from committees.benchmark import Table1, load_results, statistics

VOTING, EQ16, EQ17 = "single voting", "cv weighting G+Lcv", "cv weighting G+LWcv"


@pytest.fixture(scope="module")
def results():
    return load_results()


@pytest.fixture(scope="module")
def means(results):
    return 100 * statistics.table_means(results.accuracy)


def test_the_papers_counts_under_both_tests(results):
    def counts(table):
        n = table.n_best
        members = table.top[results.members].any(axis=1).sum()
        first = [n[VOTING], n.drop(results.members).max(), n[results.members].max(), n["bayes"]]
        return [*first, members, 16 - n[EQ16], 16 - n[EQ17], *table.n_group_best.iloc[1:]]

    assert counts(Table1(results)) == [2, 7, 8, 1, 12, 12, 10, 21, 22, 19]
    assert counts(Table1(results, corrected=True)) == [10, 13, 12, 3, 15, 3, 3, 56, 60, 65]


def test_ranks_part_committees_from_weak_members_but_not_from_each_other(results):
    twenty = results.accuracy[Table1(results).means.columns]
    ranks, critical = statistics.mean_ranks(twenty), statistics.critical_difference(twenty)
    assert set(ranks.index[ranks > ranks.min() + critical]) >= {"knn", "tree", "bayes"}
    assert ranks.drop(results.members).max() < ranks.min() + critical
    gains = statistics.gains(twenty).mean()
    assert gains.drop(results.members).abs().max() < 1
    assert -1 < gains["svm_rbf"] < 0 and gains[results.members].drop("svm_rbf").max() < -2


def test_competence_helps_a_little_and_on_few_tables(results):
    effects = statistics.choice_effects(results.accuracy)
    assert effects.filter(like="with ").mean().between(0, 0.5).all()
    assert effects["wta, not voting"].mean() < 0
    for _, gains in effects.filter(like="with L").items():
        assert gains.nlargest(3).sum() > gains.sum() / 2 and (gains < 0).sum() >= 3


def test_the_steadiness_is_not_owed_to_competence(results):
    spread = statistics.spread(results.accuracy)
    steadier = spread[[VOTING, "cv weighting"]].sub(spread[EQ17], axis=0)
    p = statistics.summarise(steadier)["p"]
    assert steadier[VOTING].mean() > 0 and p[VOTING] < 0.05 < p["cv weighting"]


def test_wta_is_weakest_with_local_competence(means):
    mean = means.mean()
    for measure in ("L", "LW", "Lcv", "LWcv", "G+Lcv", "G+LWcv"):
        others = mean[[f"cv voting {measure}", f"cv weighting {measure}"]]
        wta, first = mean[f"cv wta {measure}"], mean[f"cv wta {measure} first"]
        assert max(wta, first) < others.min()
        assert "G" in measure or wta - first > others.max() - wta
    alone = mean[["cv voting G", "cv weighting G", "cv wta G", "cv wta G first"]]
    assert alone.max() - alone.min() < 0.3


def test_the_rivals(results, means):
    top = means[results.members].max(axis=1)
    unsuited = (top - means["tree"]).nlargest(4).index
    for rival in ("bagged trees", "boosted trees"):
        assert means[rival].between(means["tree"], top)[unsuited].all()
    ahead = means.mean() - means[EQ17].mean()
    assert abs(ahead["random forest"]) < 0.3 and 0.2 < ahead["stacking"] < 1
