"""A folder of results: resumed, refused, edited, or written by the first release."""

import csv
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from sklearn.frozen import FrozenEstimator
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from committees.benchmark import Table1, load_results, protocol, report
from committees.benchmark.fold import score_fold
from committees.benchmark.results import append_line, open_folder
from committees.benchmark.settings import described

FORMAT_1 = Path(__file__).parent / "format1"  # written by version 0.1.0


@pytest.fixture(scope="module")
def finished(small_run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    small_run(out=folder)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "run")


@pytest.fixture
def scored(monkeypatch):
    calls = []
    monkeypatch.setattr(protocol, "score_fold", lambda *a: calls.append(a) or score_fold(*a))
    return calls


def assert_same(a, b):
    pd.testing.assert_frame_equal(a.accuracy, b.accuracy)
    pd.testing.assert_frame_equal(a.balanced_accuracy, b.balanced_accuracy)


def contents(folder):
    return {path: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("cut", [3, 300])
def test_a_run_killed_in_mid_line_resumes_to_the_same_numbers(
    small_run, small_results, folder, scored, cut
):
    lines = (folder / "folds.csv").read_bytes().splitlines(keepends=True)
    (folder / "folds.csv").write_bytes(b"".join(lines[:8]) + lines[8][:-cut])
    assert len(load_results(folder).folds) == 7
    assert_same(small_run(out=folder), small_results)
    assert_same(load_results(folder), small_results)
    assert len(scored) == 3


def test_more_repetitions_add_to_a_folder(small_run, folder, scored):
    assert small_run(out=folder, repeats=2).repeats == 2
    assert small_run(out=folder).repeats == 1
    assert (len(scored), load_results(folder).repeats) == (10, 2)


def test_other_settings_or_data_are_refused_and_nothing_is_lost(small_run, table, folder):
    (X, y), before = table, contents(folder)
    for cause, change in [
        ("seed", {"seed": 1}),
        ("members", {"members": [("knn", KNeighborsClassifier()), ("bayes", GaussianNB())]}),
        ("rivals", {"rivals": []}),
        ("measures", {"measures": {"mine": "sharp"}}),
        ("data", {"tables": {"NA": (X + 1e-9, y)}}),
        ("data", {"tables": {"NA": (X, y[::-1])}}),
        ("data", {"tables": {"NA": (X.astype("category"), y)}}),
    ]:
        with pytest.raises(ValueError, match=f"other {cause}"):
            small_run(out=folder, **change)
    assert contents(folder) == before


def test_a_measure_that_failed_can_be_mended_but_one_that_ran_cannot_change(small_run, tmp_path):
    with pytest.raises(ValueError, match="must return"):
        small_run(out=tmp_path, measures={"mine": lambda e: 1})
    small_run(out=tmp_path, measures={"mine": lambda e: e.validation_accuracy**2})
    small_run(out=tmp_path, measures={"mine": lambda e: e.validation_accuracy**2})
    with pytest.raises(ValueError, match="other measures"):
        small_run(out=tmp_path, measures={"mine": lambda e: e.validation_accuracy**3})


IMPORTS = """
import functools, types, threading, numpy as np, pandas as pd
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
"""
CODE = [  # each makes `it`, which depends on the number put in place of ?
    "it = make_pipeline(FunctionTransformer(lambda X: X[:, :?]), GaussianNB())",
    "it = (lambda n: lambda e: e**n)(?)",
    "def it(e, n=?): return e**n",
    "def it(e, *, n=?): return e**n",
    "N = ?\ndef it(e): return [x**N for x in e]",
    "def helper(e): return it(e - ?)\ndef it(e): return helper(e)",
    "it = functools.partial(pow, exp=?)",
    "W = np.arange(5000); W[2500] = ?\nit = lambda e: e * W",
    "W = pd.DataFrame({'a': ['x'], 'b': ?})\nit = lambda e: e * W",
    "it = lambda e: e in {'a', 'b', 'c', '?'}",
    "@functools.cache\ndef helper(): return ?\nit = lambda e: helper()",
    "@np.errstate(all='ignore')\ndef it(e): return ?",
    "mine = types.ModuleType('mine'); mine.f = lambda: ?\nit = lambda e: mine.f()",
    "class A(GaussianNB):\n def fit(s, X, y): return super().fit(X * ?, y)\nit = A()",
    "class A(GaussianNB): N = ?\nclass B(A): pass\nit = B()",
    "class A:\n @property\n def n(s): return ?\n def f(s, e): return s.n\nit = A().f",
    "class A:\n @staticmethod\n def f(e): return ?\nit = lambda e: A.f(e)",
    "lock, rng = threading.Lock(), np.random.default_rng(?)\nit = lambda e: (lock, rng)",
    "it = GaussianNB(priors=np.array([?, 1]))",
]


def description(code, number, before=""):
    cell = {"__name__": "__main__"}
    exec(IMPORTS + before + code.replace("?", str(number)), cell)
    return described(cell["it"])


@pytest.mark.parametrize("code", CODE)
def test_any_change_of_code_is_noticed_but_running_it_again_is_not(code):
    assert description(code, 1) == description(code, 1, before="\n\nshape = 7\n")
    assert description(code, 1)[1] != description(code, 2)[1]


def test_an_edit_to_ones_own_module_is_noticed_wherever_it_is_imported(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    for code in [
        "from my_code import f as it",
        "def it(e):\n import my_code\n return my_code.f(e)",
    ]:
        descriptions = []
        for power in (2, 30):
            (tmp_path / "my_code.py").write_bytes(b"def f(e): return e ** %d" % power)
            descriptions.append(description(code, 0))
            del sys.modules["my_code"]
        assert descriptions[0] != descriptions[1]


def test_what_a_frozen_rival_learnt_is_noticed(table):
    X, y = table
    first, second = (described(FrozenEstimator(GaussianNB().fit(X * k, y))) for k in (1, 2))
    assert first != second


def test_code_is_described_alike_in_another_process():
    script = "import runpy, sys, json; t = runpy.run_path(sys.argv[1]); "
    script += "print(json.dumps([t['description'](code, 1) for code in t['CODE']]))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output([sys.executable, "-c", script, __file__], env=environment)
    assert json.loads(printed) == [description(code, 1) for code in CODE]


def save_again(folder, edit, **options):
    """As a spreadsheet would, with the last fold still to run."""
    path = folder / "folds.csv"
    edit(pd.read_csv(path, keep_default_na=False)[:-1].copy()).to_csv(path, index=False, **options)


@pytest.mark.parametrize(
    ("edit", "options"),
    [
        (lambda t: t, {"encoding": "utf-8-sig", "lineterminator": "\r\n"}),
        (lambda t: t, {"quoting": csv.QUOTE_ALL, "float_format": "%.6f", "lineterminator": "\r"}),
        (lambda t: t[::-1], {}),
        (lambda t: t.assign(note="mine, größer").iloc[:, ::-1], {}),
    ],
)
def test_a_harmless_edit_is_read_rightly(small_run, small_results, folder, scored, edit, options):
    save_again(folder, edit, **options)
    notes = (folder / "folds.csv").read_text(encoding="utf-8").count("mine, größer")
    assert_same(small_run(out=folder), small_results)
    assert_same(load_results(folder), small_results)
    assert len(scored) == 1
    assert (folder / "folds.csv").read_text(encoding="utf-8").count("mine, größer") == notes


def test_a_last_line_needs_no_line_end(small_results, folder):
    (folder / "folds.csv").write_bytes((folder / "folds.csv").read_bytes().rstrip())
    assert_same(load_results(folder), small_results)


@pytest.mark.parametrize(
    ("edit", "options", "cause"),
    [
        (lambda t: t, {"sep": ";", "decimal": ","}, ""),
        (lambda t: t, {"sep": ";"}, "no column 'table'"),
        (lambda t: t, {"encoding": "utf-16"}, ""),
        (lambda t: t.assign(note="größer"), {"encoding": "cp1252"}, "utf-8"),
        (lambda t: t.drop(columns="correct:knn"), {}, "no column 'correct:knn'"),
        (lambda t: t.round(2), {}, "row 2"),
        (lambda t: t.assign(table="N/A"), {}, "row 2"),
        (lambda t: t.assign(n_test=t["n_test"].where(t["fold"] != 3)), {}, "row 5"),
        (lambda t: t.assign(fold=t["fold"].to_numpy()[::-1]), {}, "row 2"),
    ],
)
def test_any_other_edit_is_refused_and_nothing_is_added(small_run, folder, edit, options, cause):
    save_again(folder, edit, **options)
    before = contents(folder)
    for use in (lambda: small_run(out=folder), lambda: load_results(folder)):
        with pytest.raises(ValueError, match=f"(?s)folds.csv has been edited.*{cause}"):
            use()
    assert contents(folder) == before


def test_a_strangers_folds_file_is_left_alone(small_run, tmp_path):
    (tmp_path / "folds.csv").write_bytes(b"mine")
    with pytest.raises(ValueError, match="settings.json"):
        small_run(out=tmp_path)
    assert (tmp_path / "folds.csv").read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["=1+1", "'quoted", "007", 'a,"é"'])
def test_any_name_of_a_table_is_read_back(folder, name):
    settings = load_results(folder).settings
    settings["tables"][name] = settings["tables"]["NA"]
    append_line(folder, settings, open_folder(folder, settings)[0] | {"table": name})
    open_folder(folder, settings)
    assert set(load_results(folder).tables) == {"NA", name}


def test_format_1_opens_whole():
    """The sums are those that version 0.1.0 gave."""
    results = load_results(FORMAT_1)
    assert (results.tables, results.accuracy.shape) == (["=skewed", "rare"], (20, 71))
    assert results.accuracy.sum().sum() == pytest.approx(1182.16667)
    assert results.balanced_accuracy.sum().sum() == pytest.approx(1033.0664)
    assert Table1(results).means.shape == (2, 17)
    assert "By balanced accuracy" in str(report(results, "=skewed"))


def test_format_1_gives_no_verdict_from_its_balanced_accuracy_on_a_rare_class():
    text = str(report(load_results(FORMAT_1), "rare"))
    assert "too rare" in text and "By balanced" not in text


def test_format_1_is_not_mixed_with_format_2(small_run, tmp_path):
    folder = shutil.copytree(FORMAT_1, tmp_path / "old")
    before = contents(folder)
    with pytest.raises(ValueError, match="other format"):
        small_run(out=folder)
    assert contents(folder) == before
