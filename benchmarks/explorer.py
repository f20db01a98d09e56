"""How quickly does the explorer answer? Run: python benchmarks/explorer.py [--quick]

The picture has 300 points and six maps of 150 × 150: five of competence, and the committee. The
other side is `interact` with an inline figure of the same size and content, at one pixel for each
of the screen's. It is given the same remembered opinions, neighbours and sums, so only the drawing
differs.

A change is timed in the kernel, as the median CPU time until the picture is ready to send. A drag
is timed in Chromium, as the median time from a move of the mouse until the frame with the new
decision has been laid out and painted. The exit status is 1 if a target is missed. `--quick` only
checks that the script runs: it makes one change of each kind, with no browser.
"""

import gc
import runpy
import sys
from contextlib import redirect_stdout
from io import StringIO
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time
from types import SimpleNamespace
from unittest.mock import patch

import matplotlib.pyplot as plt
import numpy as np
import psutil
from IPython.core.pylabtools import print_figure
from IPython.display import Image, display
from ipywidgets import interactive
from threadpoolctl import threadpool_limits

from committees import Committee, cv_committee
from committees._support.balls import decide
from committees.datasets import toy
from committees.plots.plane import SIDE, as_plane
from committees.widgets import explore

TARGET, DRAG_TARGET, FLAT_MB = 15, 8, 20
DATA = toy("patchwork", 300)
CHANGES = {
    "n_neighbors": [15, 3, 9, 1, 5],
    "rule": ["voting", "wta", "weighting"],
    "local": ["local", "local_weighted", "local_cv", "local_weighted_cv"],
}
RADII = [0.2, 0.4, 0.6, 0.8, 1.0]
POINTS = [(x / 2, -x / 3) for x in range(-4, 5)]
N_MOVES = 21
# Resolves with the milliseconds from the next move until `selector` has new, painted content.
STOPWATCH = """selector => { window.lap = new Promise(resolve => {
  const content = () => document.querySelector(selector), before = content().outerHTML;
  let start;
  addEventListener("pointermove", event => start = event.timeStamp, {once: true, capture: true});
  const watcher = new MutationObserver(async () => {
    if (!content() || content().outerHTML === before) return;
    watcher.disconnect();
    await content().decode?.();
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
  });
  watcher.observe(document.body, {subtree: true, childList: true});
}) }"""


def inline_panel(explains=False):
    """An `interact` that redraws the picture in the usual way. Its last slider moves the point."""
    committee, plane = Committee().fit(DATA.X, DATA.y), as_plane(DATA)
    query = committee.query(plane.grid)
    place = {"extent": np.column_stack([plane.low, plane.high]).ravel(), "origin": "lower"}

    def draw(n_neighbors=5, rule="weighting", local="local_weighted_cv", radius=0, across=0):
        changed = committee.variant(
            n_neighbors=n_neighbors, rule=rule, competence=("global", local), radius=radius or None
        )
        decision, ledger = decide(changed, query), changed.ledger_
        say = decision.weights / decision.weights.mean(axis=1, keepdims=True)
        colors, votes = (
            [*say.T, 0.5 + decision.shares[:, 1]],
            [*decision.opinions.votes.T, decision.winners],
        )
        kinds = [*(ledger.correct_cv if "cv" in local else ledger.correct), DATA.y == 0]
        figure, axes = plt.subplots(2, 3, figsize=(7.8, 6.5), dpi=100, sharex=True, sharey=True)
        for n, (ax, name) in enumerate(zip(axes.flat, [*changed.members_, "all"], strict=True)):
            look = {"cmap": "PRGn", "vmin": 0.5, "vmax": 1.5, "alpha": plane.clarity}
            image = ax.imshow(colors[n].reshape(SIDE, SIDE), aspect="auto", **place, **look)
            ax.contour(votes[n].reshape(SIDE, SIDE), [0.5], colors="black", **place)
            ax.plot(*DATA.X[kinds[n]].T, ".", label="right")
            ax.plot(*DATA.X[~kinds[n]].T, "x", label="wrong")
            if explains:
                ax.plot(across, 0, "*")
            ax.set_title(name)
        figure.legend(*ax.get_legend_handles_labels(), loc="lower center", ncols=2)
        figure.colorbar(image, ax=axes, orientation="horizontal", fraction=0.03)
        display(Image(print_figure(figure)))  # what the inline backend does with each figure
        plt.close(figure)
        if explains:
            display(changed.explain([across, 0]))

    ranges = {"n_neighbors": (1, 30), "radius": (0, 1.5), "across": (-4, 4, 0.01)}
    return interactive(draw, rule=CHANGES["rule"], local=CHANGES["local"], **ranges)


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


def drag(call, handle, result):
    """Run `call` in JupyterLab, drag `handle`, and time each move until `result` shows anew."""
    script = Path(__file__).resolve()
    lab = SimpleNamespace(**runpy.run_path(str(script.parents[1] / "tests/widgets/real_lab.py")))
    cell = f"import runpy; globals().update(runpy.run_path({str(script)!r})); {call}"
    with (
        TemporaryDirectory() as folder,
        lab.notebook(Path(folder), cell, 1400, shows=result) as page,
    ):
        box, times = page.locator(handle).last.bounding_box(), []
        x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        page.mouse.move(x, y)
        page.mouse.down()
        for move in range(1, N_MOVES + 1):
            page.wait_for_timeout(300)
            page.wait_for_function(lab.IS_IDLE)
            page.evaluate(STOPWATCH, result)
            page.mouse.move(x + 3 * move, y)
            times.append(page.evaluate("lap"))
    return median(times)


def report(what, ours, theirs):
    print(f"{what:30}{ours:7.0f} ms{theirs:7.0f} ms{theirs / ours:8.1f}")
    return theirs / ours


def main(is_quick):
    plt.switch_backend("agg")
    explorer, some = explore(DATA), slice(1 if is_quick else None)
    with redirect_stdout(StringIO()):
        inline = dict(zip([*CHANGES, "radius"], inline_panel().children, strict=False))
    controls, ratios, usual = explorer.controls, [], {}
    print(f"{'':30}{'explorer':>10}{'interact':>10}{'ratio':>8}")
    with patch.object(cv_committee, "fit_model", wraps=cv_committee.fit_model) as fit:
        for name, values in CHANGES.items():
            usual[name] = milliseconds(setter(inline[name]), values[some])
            ours = milliseconds(setter(controls[name]), values[some])
            ratios.append(report(name, ours, usual[name]))
        first = milliseconds(setter(controls["radius"]), [0.1])
        ours, theirs = (milliseconds(setter(s["radius"]), RADII[some]) for s in (controls, inline))
        ratios.append(report("radius", ours, theirs))
        controls["radius"].value = 0
        ours = milliseconds(lambda point: explorer.click(*point), POINTS[some])
        ratios.append(report("a click", ours, median(usual.values())))
        ours = milliseconds(setter(controls["n_neighbors"]), [14, 4, 10, 2, 6][some])
        ratios.append(report("n_neighbors, point explained", ours, usual["n_neighbors"]))
        print(f"the first radius, which sums the rings for all the others: {first:.0f} ms")
        if is_quick:
            return True

        steps = cycle((name, value) for name, values in CHANGES.items() for value in values)
        before = megabytes()
        for name, value in islice(steps, 500):
            controls[name].value = value
        growth, n_fitted = megabytes() - before, fit.call_count
        print(f"models trained by all of these: {n_fitted}")
        print(f"memory over 500 changes: {growth:+.1f} MB")
        one = milliseconds(setter(controls["member_params"]), [{"svm_rbf__gamma": 1}])
        print(f"a parameter of svm_rbf: {one:.0f} ms, training {fit.call_count - n_fitted} models")
    print(f"new data, CV members: {milliseconds(setter(controls['seed']), [1, 2, 3]):.0f} ms")
    print(f"the still picture: {milliseconds(lambda _: explorer.image, [None]):.0f} ms")

    ours = drag("explore(DATA, point=(0, 0))", ".map", ".committees-explanation div")
    theirs = drag("inline_panel(explains=True)", ".noUi-handle", ".widget-output img")
    drags = report("a drag, mouse to pixels", ours, theirs)
    return min(ratios) >= TARGET and drags >= DRAG_TARGET and not n_fitted and growth < FLAT_MB


if __name__ == "__main__":
    with threadpool_limits(1):
        sys.exit(not main(is_quick="--quick" in sys.argv))
