import re
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from committees.benchmark import Results, Table1, load_results, statistics
from committees.benchmark.columns import COMMITTEES


def random_scores(seed=0, tables=3, columns="abc"):
    levels = [[f"t{i}" for i in range(tables)], range(2), range(10)]
    index = pd.MultiIndex.from_product(levels, names=["table", "repeat", "fold"])
    values = np.random.default_rng(seed).uniform(0.7, 0.9, (len(index), len(columns)))
    return pd.DataFrame(values, index, list(columns))


@pytest.mark.parametrize("seed", range(5))
def test_the_t_tests(seed):
    scores = random_scores(seed, tables=1)
    differences = scores[["a"]].sub(scores["b"], axis=0)
    plain = stats.ttest_rel(scores["a"], scores["b"])
    corrected = 2 * stats.t.sf(abs(plain.statistic) / np.sqrt(1 + 20 / 9), 19)
    assert statistics.p_values(differences)["a"] == pytest.approx(plain.pvalue)
    assert statistics.p_values(differences, corrected=True)["a"] == pytest.approx(corrected)


def test_identical_columns_are_both_best_and_a_steady_loser_is_not():
    scores = random_scores(columns="a").assign(twin=lambda s: s.a, worse=lambda s: s.a - 0.01)
    assert statistics.is_best(scores).sum().tolist() == [3, 3, 0]
    assert statistics.at_top(scores).sum().tolist() == [3, 3, 0]
    assert statistics.mean_ranks(scores).tolist() == [1.5, 1.5, 3]
    summary = statistics.summarise(statistics.gains(scores, "a"))
    assert summary.loc["twin"].tolist() == [0, 0, 0, 1]
    assert summary.loc["worse"].tolist()[:3] == pytest.approx([-1, 0, 3])


def test_the_critical_difference_of_4_classifiers_on_14_tables():
    scores = random_scores(tables=14, columns="abcd")
    assert statistics.critical_difference(scores) == pytest.approx(1.25, abs=0.005)


def test_spread_is_across_repetitions_and_not_folds():
    scores = random_scores(columns="a")
    scores["a"] = [fold / 20 + repeat / 100 for _, repeat, fold in scores.index]
    np.testing.assert_allclose(statistics.spread(scores), np.std([0, 1], ddof=1))


def test_matched_pairs_find_a_planted_effect_and_no_other():
    planted = {n: 0.8 + 0.02 * ("local_cv" in c.competence) for n, c in COMMITTEES.items()}
    effects = statistics.choice_effects(random_scores().assign(**planted)).mean()
    assert effects.pop("with Lcv") == pytest.approx(2)
    assert effects.tolist() == pytest.approx([0] * 7)


def test_table_1_counts_and_marks_alike_in_every_form():
    table = Table1(load_results())
    assert table.means.shape == (16, 20)
    assert table.n_group_best.sum() == table.n_best.sum() == table.top.to_numpy().sum()
    stars, tops = table.best.to_numpy().sum(), table.n_best.sum()
    assert str(table).count("*") - 1 == table.to_latex().count("*") - 1 == stars
    assert table.to_html().count("font-weight:bold") == tops
    assert table.to_latex().count(r"\textbf") == tops
    assert len(re.findall(r"\d\+", str(table))) == tops - stars
    assert "nan" not in str(table).lower()


def test_table_1_exports_plain_numbers():
    table = Table1(load_results())
    numbers = pd.read_csv(StringIO(table.to_csv()), index_col=0)
    pd.testing.assert_frame_equal(numbers, table.means, atol=1e-4)


def test_latex_has_whole_rows_and_takes_no_name_for_a_command(small_results):
    folds = small_results.folds.rename(index={"NA": "[a]\\b&%$#_{}~^<>|\nc"})
    latex = Table1(Results(small_results.settings, folds)).to_latex()
    assert (
        r"{[a]\textbackslash{}b\&\%\$\#\_\{\}\textasciitilde{}\textasciicircum{}"
        r"\textless{}\textgreater{}\textbar{} c} & " in latex
    )
    rows = [line for line in latex.splitlines() if line.endswith(r"\\")]
    spans = [sum(int(n) - 1 for n in re.findall(r"multicolumn{(\d+)}", row)) for row in rows]
    assert [row.count(" & ") + span for row, span in zip(rows, spans, strict=True)] == [17] * 6


def test_names_stay_text(small_results):
    name = "=<b>1"
    table = Table1(Results(small_results.settings, small_results.folds.rename(index={"NA": name})))
    assert name not in table.to_html() and "=&lt;b&gt;1" in table.to_html()
    assert f"\n'{name}," in table.to_csv()


def test_an_unknown_column_is_named(small_results):
    with pytest.raises(ValueError, match="'svm'"):
        Table1(small_results, {"mine": ["knn", "svm"]})
