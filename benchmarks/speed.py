"""Our speed as ratios to peers, each pair measured side by side on one thread.

python -m pip install deslib==0.3.7
python benchmarks/speed.py [peers] [overhead] [fit] [tree] [calls] [ties] [categories] [importing]

With --quick, each section runs its first case, once.
"""

import pickle
import subprocess
import sys
import time
import warnings
from functools import partial

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier, StackingClassifier
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_validate
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier, NearestNeighbors
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.validation import validate_data
from threadpoolctl import threadpool_limits

from committees import Committee
from committees.datasets import load, toy
from committees.members import SSVTreeClassifier

QUICK = "--quick" in sys.argv
KNORA_U = {"rule": "voting", "competence": "local", "cv_members": False}


def stock_five():
    return [
        ("knn", KNeighborsClassifier(5)),
        ("tree", DecisionTreeClassifier(random_state=0)),
        ("bayes", GaussianNB()),
        ("svm_rbf", SVC(gamma=0.1, C=10)),
        ("svm_linear", SVC(kernel="linear", C=1)),
    ]


def seconds(*calls):
    """The best time of each call. They take turns, so that a busy moment hits all alike."""
    times, end = [], time.perf_counter() + 1
    while not times or (not QUICK and (len(times) < 2 or time.perf_counter() < end)):
        times.append([])
        for call in calls:
            start = time.perf_counter()
            call()
            times[-1].append(time.perf_counter() - start)
    return np.min(times, axis=0)


def compare(title, ours, theirs):
    a, b = seconds(ours, theirs)
    print(f"  {title:44} {1000 * a:8.1f} ms against {1000 * b:8.1f}: {b / a:5.2f}x as fast")


def problem(name):
    """Standardised training rows, their labels, and other points to predict."""
    if name == "2-D grid":
        data = toy("moons")
        axis = np.linspace(-2.5, 2.5, 150)
        grid = np.dstack(np.meshgrid(axis, axis)).reshape(-1, 2)
        return StandardScaler().fit_transform(data.X), data.y, grid
    X, y = load(name)
    X, y = StandardScaler().fit_transform(X), pd.factorize(y)[0]
    held_out = np.arange(len(y)) % 5 == 0
    return X[~held_out], y[~held_out], X[held_out]


def peers(name):
    """predict, (8) with (10), against DESlib's KNORAU"""
    from deslib.base import BaseDS
    from deslib.dcs import OLA
    from deslib.des import KNORAU

    BaseDS._validate_data = validate_data  # the method left scikit-learn in 1.7
    X, y, points = problem(name)
    pool = [member.fit(X, y) for _, member in stock_five()]
    theirs = KNORAU(pool, k=5).fit(X, y)
    ours, same = Committee(**KNORA_U).fit(X, y), Committee(stock_five(), **KNORA_U).fit(X, y)
    compare(f"{name}, our members", lambda: ours.predict(points), lambda: theirs.predict(points))
    compare(f"{name}, their members", lambda: same.predict(points), lambda: theirs.predict(points))
    same = same.variant(preprocessor=None)  # so that both sides hold the very same models
    for peer, committee in [(theirs, same), (OLA(pool, k=5).fit(X, y), same.variant(rule="wta"))]:
        decision = committee.decide(committee.query(points))
        runner_up, best = np.sort(decision.shares)[:, -2:].T
        clear = best == 1 if committee.rule == "wta" else best > runner_up
        clear &= (decision.n_neighbors == 5) & decision.competence.any(axis=1)
        agreed = (peer.predict(points) == decision.winners)[clear].sum()
        print(f"    {type(peer).__name__} agrees on {agreed} of {clear.sum()} points without a tie")


def overhead(name):
    """fit and predict, against the members' bare calls and one neighbour search"""
    X, y, points = problem(name)
    others = [("linear", LogisticRegression()), ("forest", RandomForestClassifier(20))]
    for kind, members in [("stock five", stock_five()), ("two others", others)]:
        committee = Committee(members, **KNORA_U)

        def bare_fit(members=members):  # (10) needs the answers on the training rows too
            models = [clone(member).fit(X, y) for _, member in members]
            return models, [model.predict(X) for model in models], NearestNeighbors().fit(X)

        def bare_predict(fitted=bare_fit()):  # noqa: B008
            models, _, search = fitted
            return [model.predict(points) for model in models], search.kneighbors(points)

        compare(f"{name}, {kind}, fit", lambda c=committee: c.fit(X, y), bare_fit)
        compare(f"{name}, {kind}, predict", lambda c=committee: c.predict(points), bare_predict)


def fit(name):
    """fit of the default committee, against StackingClassifier(cv=10) on the stock five"""
    X, y, _ = problem(name)
    stacking = StackingClassifier(stock_five(), cv=10)
    compare(name, lambda: Committee().fit(X, y), lambda: stacking.fit(X, y))
    if name == "waveform":
        two, one = Committee(n_jobs=2), Committee()
        compare("n_jobs=2 against our one job", lambda: two.fit(X, y), lambda: one.fit(X, y))


def tree(shape):
    """an unpruned SSV tree, against DecisionTreeClassifier"""
    rows, columns, kind = shape
    X, y = make_classification(
        rows, max(columns, 5), n_informative=5, n_redundant=0, n_classes=3, random_state=0
    )
    X = X[:, :columns]  # the generator needs five; a narrower table keeps some of them
    X = np.digitize(X, [-1, 1]).astype(float) if kind == "three-valued" else X
    ours, theirs = SSVTreeClassifier(prune=False), DecisionTreeClassifier()
    compare("{} x {}, {}".format(*shape), lambda: ours.fit(X, y), lambda: theirs.fit(X, y))


def calls(name):
    """milliseconds for each call on the default committee"""
    frame, y = load(name)
    for kind, X in [("DataFrame", frame), ("array", frame.to_numpy())]:
        committee, row = Committee().fit(X, y), X[:1]
        timed = {
            "predict 1 row": lambda c=committee, row=row: c.predict(row),
            "predict all": lambda c=committee, X=X: c.predict(X),
            "predict_proba all": lambda c=committee, X=X: c.predict_proba(X),
            "explain": lambda c=committee, row=row: str(c.explain(row)),
            "variant": lambda c=committee: c.variant(n_neighbors=9),
        }
        times = zip(timed, seconds(*timed.values()), strict=True)
        print(f"  {name}, {kind}:", ", ".join(f"{call} {1000 * t:.1f}" for call, t in times))


def ties(rows):
    """predict on two binary columns, against the same with a little jitter"""
    rng = np.random.default_rng(0)
    X = rng.integers(2, size=(rows, 2)).astype(float)
    y, near = (X.sum(axis=1) + (rng.random(rows) < 0.1)) % 2, X + rng.normal(0, 0.01, X.shape)
    tied, jittered = Committee().fit(X, y), Committee().fit(near, y)
    for kind, points in [("equal points", X), ("points all different", near)]:
        ours, plain = partial(tied.predict, points), partial(jittered.predict, near)
        compare(f"{rows} rows, {kind}", ours, plain)


def categories(count):
    """fit on 500 rows of ten nominal columns, against the stock five's ten folds"""
    rng = np.random.default_rng(0)
    X, y = pd.DataFrame(rng.integers(count, size=(500, 10))).astype("category"), np.arange(500) % 2
    committee, flags = Committee(), pd.get_dummies(X).to_numpy(float)

    def bare():
        return [cross_validate(m, flags, y, cv=10, return_estimator=True) for _, m in stock_five()]

    compare(f"{count} categories each", lambda: committee.fit(X, y), bare)
    ours, theirs = (len(pickle.dumps(fitted)) / 1e6 for fitted in (committee, bare()))
    print(f"    pickled: {ours:.0f} MB against {theirs:.0f}")


def importing(module):
    """import, against importing a scikit-learn module"""
    ours, theirs = (
        [sys.executable, "-c", f"import {name}"] for name in ("committees.committee", module)
    )
    compare(module, lambda: subprocess.check_call(ours), lambda: subprocess.check_call(theirs))


CASES = {
    peers: ["2-D grid", "german", "waveform"],
    overhead: ["2-D grid", "german", "waveform"],
    fit: ["2-D grid", "wine", "german", "waveform"],
    tree: [
        *((4000, columns, "real") for columns in (1, 2, 5, 21)),
        (40000, 10, "real"),
        (4000, 21, "three-valued"),
    ],
    calls: ["heart", "image"],
    ties: [500, 5000],
    categories: [5, 200],
    importing: ["sklearn.ensemble"],
}

if __name__ == "__main__":
    warnings.filterwarnings("ignore", module="deslib")
    warnings.filterwarnings("ignore", category=ConvergenceWarning)  # stacking's, at its defaults
    for section, cases in CASES.items():
        if section.__name__ in sys.argv[1:] or len(sys.argv) == 1 + QUICK:
            print(section.__doc__)
            for case in cases[:1] if QUICK else cases:
                with threadpool_limits(1):
                    section(case)
