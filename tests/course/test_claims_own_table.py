"""What lesson 9 says, on other splits than the one that it shows, and on a student's own file."""

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import recall_score
from sklearn.model_selection import train_test_split

from committees import Committee, paper_members
from committees.benchmark import run_benchmark, statistics
from committees.course.exercises.lesson9 import EXERCISES, messy_text, temporary_file
from committees.course.handout import lessons
from committees.datasets import inspect_table, load

MEMBERS = [*paper_members(), ("guest", LogisticRegression(max_iter=1000))]
(BALANCED,) = [e.answer for e in EXERCISES if e.name == "balanced_competence"]
each_seed = pytest.mark.parametrize("seed", range(1, 5))


@pytest.fixture(scope="module")
def clinic():
    with temporary_file(messy_text().replace(";high;", ";?;")) as path:
        table = inspect_table(path)
    assert not path.parent.exists()
    return table


def split(clinic, seed):
    return train_test_split(clinic.X, clinic.y, stratify=clinic.y, random_state=seed)


def screening_recalls(clinic, seed):
    """The recall of (healthy, ill) after training on 120 and 12, by measure."""
    y = clinic.y.iloc[np.random.default_rng(seed).permutation(300)]
    few = [*y.index[y == "healthy"][:120], *y.index[y == "ill"][:12]]
    committee = Committee(cv=5).fit(clinic.X.loc[few], y[few])
    variants = {
        "bayes": committee.variant(members=[paper_members()[2]]),
        "equal": committee.variant(competence=()),
        "default": committee,
        "local": committee.variant(competence="local_cv"),
        "balanced": committee.variant(competence=BALANCED),
    }
    X, y = clinic.X.drop(index=few), clinic.y.drop(index=few)
    return {name: recall_score(y, c.predict(X), average=None) for name, c in variants.items()}


@each_seed
def test_an_id_passes_the_test_and_fails_next_week(clinic, seed):
    X, X_test, y, y_test = split(clinic, seed)
    leaky = Committee(cv=5).fit(X.assign(id=X.index), y)
    assert leaky.score(X_test.assign(id=X_test.index), y_test) > 0.92
    assert leaky.score(X_test.assign(id=1301 + np.arange(len(X_test))), y_test) < 0.65


@each_seed
def test_k_hardly_matters_and_the_patient_of_the_tour_is_found_ill(clinic, seed):
    X, X_test, y, y_test = split(clinic, seed)
    committee = Committee(MEMBERS, cv=5).fit(X, y)
    accuracy = committee.score(X_test, y_test)
    assert accuracy > 0.7
    assert abs(committee.variant(n_neighbors=25).score(X_test, y_test) - accuracy) < 0.05
    with temporary_file(messy_text(new=True)) as path:
        new = clinic.read_new(path)
    assert new["top pulse"].iloc[0] == load("heart")[0].loc[245, "thalach"]
    assert new["top pulse"].iloc[0] < clinic.X["top pulse"].min()
    assert committee.predict(new)[0] == "ill"


@each_seed
def test_the_ill_lie_at_the_upper_left(clinic, seed):
    X, _, y, _ = split(clinic, seed)
    X = X[["top pulse", "ST drop"]]
    assert np.sign(X[y == "ill"].mean() - X[y == "healthy"].mean()).tolist() == [-1, 1]


def test_no_committee_is_clearly_better_on_other_folds(clinic):
    settings = {"members": MEMBERS, "rivals": [], "repeats": 1, "n_jobs": 1, "progress": False}
    results = run_benchmark({"clinic": (clinic.X, clinic.y)}, seed=1, **settings)
    best = results.accuracy[results.members].mean().idxmax()
    gain = results.accuracy[["cv weighting G+LWcv"]].sub(results.accuracy[best], axis=0)
    assert statistics.p_values(gain, corrected=True).item() > 0.05


def test_competence_wastes_the_member_that_finds_the_ill_and_balance_wins_some_back(clinic):
    trials = [screening_recalls(clinic, seed) for seed in range(1, 9)]
    healthy, ill = (
        {name: np.mean([t[name][c] for t in trials]) for name in trials[0]} for c in (0, 1)
    )
    assert ill["bayes"] > ill["balanced"] > ill["local"] + 0.04
    assert ill["bayes"] > ill["default"] + 0.1
    assert ill["default"] == pytest.approx(ill["equal"], abs=0.03)
    assert 0 <= healthy["local"] - healthy["balanced"] < 0.03


def test_the_balanced_measure_on_the_diagram():
    (exercise,) = [e for e in EXERCISES if e.answer is BALANCED]
    hits = np.array([[[1, 1, 1, 1, 0], [1, 0, 1, 0, 1]]]) > 0
    classes = np.array([[0, 0, 0, 0, 1]]), np.repeat([0, 1], [120, 12])
    assert exercise.use(BALANCED, hits, *classes)[0] == pytest.approx([4 / 14, 12 / 14])


def lesson_on(**names):
    notebook = nbformat.read(lessons()[9], as_version=4)
    for name, value in names.items():
        settings = notebook.cells[1]
        settings.source = settings.source.replace(f'\n{name} = ""', f"\n{name} = {value!r}")
    for cell in notebook.cells:
        cell.get("outputs", []).clear()
    return notebook


def outputs_of(notebook):
    return [output for cell in notebook.cells for output in cell.get("outputs", [])]


def test_run_all_takes_a_workbook_with_gaps_and_ids_as_far_as_predictions(tmp_path):
    X, y = load("wine")
    wines = X.iloc[:, :3].mask(np.random.default_rng(0).random((len(X), 3)) < 0.05)
    wines = wines.assign(grape=y.map("grape {}".format), ID=X.index.map("W-{:03}".format))
    wines[::2].to_excel(tmp_path / "wines.xlsx", index=False)
    wines[1:6:2].drop(columns="grape").to_csv(tmp_path / "new.csv", index=False)
    notebook = lesson_on(FILE="wines.xlsx", TARGET="grape", NEW_FILE="new.csv")
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    shown = "\n".join(o.data["text/plain"] for o in outputs_of(notebook) if "data" in o)
    assert "worth it on wines.xlsx" in shown and "W-005" in shown and "share: grape 3" in shown
    assert {path.name for path in tmp_path.iterdir()} == {"wines.xlsx", "new.csv"}


def test_a_refused_file_stops_run_all_with_one_line(tmp_path):
    (tmp_path / "mine.csv").write_text(messy_text(), encoding="utf-8")
    notebook = lesson_on(FILE="mine.csv")
    with pytest.raises(CellExecutionError):
        NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (line,) = outputs_of(notebook)[-1].traceback
    assert line.startswith("✗") and "'high'" in line
