"""How quickly does the explorer answer? Run: python benchmarks/explorer.py

Each time is the median CPU time from a change to a finished PNG, with 300 points and six maps of
150 × 150: five of competence, and the committee. The other side is `interact` with an inline
figure of the same size. It is given the same remembered opinions and neighbours, so only the
drawing differs. Neither time includes the browser. The exit status is 1 if a target is missed.
The radius has none: both sides search for the ball's rows again at each change.
"""

import gc
import sys
from contextlib import redirect_stdout
from io import StringIO
from itertools import cycle, islice
from statistics import median
from time import process_time
from unittest.mock import patch

import matplotlib.pyplot as plt
import psutil
from IPython.core.pylabtools import print_figure
from ipywidgets import interactive
from threadpoolctl import threadpool_limits

from committees import Committee, training
from committees.datasets import toy
from committees.plots.plane import SIDE, as_plane
from committees.widgets import explore

TARGET = 8
FLAT_MB = 20
DATA = toy("patchwork", 300)
CHANGES = {
    "n_neighbors": [15, 3, 9, 1, 5],
    "rule": ["voting", "wta", "weighting"],
    "local": ["local", "local_weighted", "local_cv", "local_weighted_cv"],
}
RADII = [0.2, 0.4, 0.6, 0.8, 1.0]
POINTS = [(x / 2, -x / 3) for x in range(-4, 5)]


def inline_panel():
    """The controls of an `interact` that redraws the panel in the usual way."""
    committee, plane = Committee().fit(DATA.X, DATA.y), as_plane(DATA)
    query = committee.query(plane.grid)
    extent = plane.low[0], plane.high[0], plane.low[1], plane.high[1]

    def draw(n_neighbors=5, rule="weighting", local="local_weighted_cv", radius=0):
        changed = committee.variant(
            n_neighbors=n_neighbors, rule=rule, competence=("global", local), radius=radius or None
        )
        decision = changed.decide(query)
        figure, axes = plt.subplots(2, 3, figsize=(7.8, 6.5), dpi=100, sharex=True, sharey=True)
        maps = [*decision.competence.T, decision.shares[:, 1]]
        for ax, values, name in zip(axes.flat, maps, [*changed.member_names_, "all"], strict=True):
            cells = values.reshape(SIDE, SIDE)
            image = ax.imshow(cells, extent=extent, origin="lower", aspect="auto", vmin=0, vmax=1)
            for label, marker in enumerate("o^"):
                ax.scatter(*DATA.X[DATA.y == label].T, s=12, marker=marker, label=f"class {label}")
            ax.set_title(name)
        figure.legend(*ax.get_legend_handles_labels(), loc="lower center", ncols=2)
        figure.colorbar(image, ax=axes, orientation="horizontal", fraction=0.03)
        print_figure(figure)  # what the inline backend does with each figure
        plt.close(figure)

    rules, measures = CHANGES["rule"], CHANGES["local"]
    with redirect_stdout(StringIO()):
        panel = interactive(draw, n_neighbors=(1, 30), rule=rules, local=measures, radius=(0, 1.5))
    return dict(zip([*CHANGES, "radius"], panel.children, strict=False))


def milliseconds(act, values):
    times = []
    for value in values:
        start = process_time()
        with redirect_stdout(StringIO()):  # interact clears its output with escape codes
            act(value)
        times.append(1000 * (process_time() - start))
    return median(times)


def setter(control):
    return lambda value: setattr(control, "value", value)


def megabytes():
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


def main():
    plt.switch_backend("agg")
    explorer, inline = explore(DATA), inline_panel()
    controls, ratios, usual = explorer.controls, [], {}
    print(f"{'':28}{'explorer':>10}{'interact':>10}{'ratio':>8}   (target {TARGET})")

    def report(what, ours, theirs, has_target=True):
        if has_target:
            ratios.append(theirs / ours)
        print(f"{what:28}{ours:7.0f} ms{theirs:7.0f} ms{theirs / ours:8.1f}")

    with patch.object(training, "_fit_and_validate", wraps=training._fit_and_validate) as fit:
        for name, values in CHANGES.items():
            usual[name] = milliseconds(setter(inline[name]), values)
            report(name, milliseconds(setter(controls[name]), values), usual[name])
        redraw = median(usual.values())
        report("a click", milliseconds(lambda point: explorer.click(*point), POINTS), redraw)
        with_point = milliseconds(setter(controls["n_neighbors"]), CHANGES["n_neighbors"])
        report("n_neighbors, point explained", with_point, usual["n_neighbors"])
        controls["point"].value = None
        ours, theirs = (milliseconds(setter(side["radius"]), RADII) for side in (controls, inline))
        report("radius (no target)", ours, theirs, has_target=False)
        controls["radius"].value = 0
        steps = cycle((name, value) for name, values in CHANGES.items() for value in values)
        before = megabytes()
        for name, value in islice(steps, 500):
            controls[name].value = value
        growth, n_fitted = megabytes() - before, fit.call_count
        print(f"models trained by all of these: {n_fitted}")
        print(f"memory over 500 changes: {growth:+.1f} MB")

        one = milliseconds(setter(controls["member_params"]), [{"svm_rbf__gamma": 1}])
        retrained = sorted({call.args[0] for call in fit.call_args_list})
        print(f"a parameter of svm_rbf: {one:.0f} ms, retraining {retrained}")
    print(f"new data, CV members: {milliseconds(setter(controls['seed']), [1, 2, 3]):.0f} ms")
    return min(ratios) >= TARGET and not n_fitted and growth < FLAT_MB and retrained == ["svm_rbf"]


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(not main())
