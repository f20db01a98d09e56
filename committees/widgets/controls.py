"""The explorer's controls: built from a committee and its data, and read back as parameters."""

from collections.abc import Callable
from typing import Any

import ipywidgets as w
import numpy as np
from sklearn.base import clone
from traitlets import validate

from committees.committee import Committee
from committees.competence import as_measures, name_of
from committees.datasets import TOY_NAMES, Toy
from committees.explanation import EQUATIONS
from committees.plots.plane import feature_name
from committees.rules import RULES
from committees.validation import unknown_choice

LARGEST_K = 30
TELLING: dict[str, Any] = {  # a member gets a slider for the first of these parameters that it has
    "n_neighbors": [1, 2, 3, 5, 7, 9, 15, 25],
    "max_depth": [1, 2, 3, 4, 6, 8, None],
    "var_smoothing": [1e-9, 0.01, 0.1, 1, 10],
    "gamma": [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
    "C": [0.001, 0.01, 0.1, 1, 10, 100],
}


class Group(w.HBox, w.ValueWidget):
    """Several widgets with one value: `read()` works it out, and `write(value)` sets them."""

    def __init__(self, parts: Any, read: Callable[[], Any], write: Callable[[Any], None]) -> None:
        super().__init__(list(parts), layout={"flex_flow": "row wrap", "grid_gap": "0 12px"})
        self._read, self._write, self._writing = read, write, False
        self.value = read()
        for part in self.children:
            part.observe(self._gather, "value")

    def _gather(self, _: Any) -> None:
        if not self._writing:
            self.value = self._read()

    @validate("value")
    def _scatter(self, proposal: Any) -> Any:
        self._writing = True
        try:
            self._write(proposal.value)
        finally:
            self._writing = False
        return self._read()


def toy_controls(toy: Toy) -> dict[str, Any]:
    seed = toy.random_state if isinstance(toy.random_state, int | np.integer) else 0
    return {
        "dataset": menu("data", TOY_NAMES, toy.name),
        "noise": _slider(w.FloatSlider, "noise", toy.noise, 0.25, 3, step=0.05),
        "n_samples": _slider(w.IntSlider, "points", toy.n_samples, 30, 1000, step=10),
        "seed": _slider(w.IntSlider, "seed", int(seed), 0, 20),
    }


def feature_control(columns: Any, chosen: Any) -> Group:
    options = [(feature_name(column), column) for column in columns]
    across, up = menu("across", options, chosen[0]), menu("up", options, chosen[1])

    def read() -> Any:  # choosing the other axis's feature swaps the two
        return group.value[::-1] if across.value == up.value else (across.value, up.value)

    def write(pair: Any) -> None:
        across.value, up.value = pair

    group = Group([across, up], read, write)
    return group


def committee_controls(committee: Committee, members: dict[str, Any]) -> dict[str, Any]:
    measures = as_measures(committee.competence)
    local = tuple(measure for measure in measures if measure != "global")
    start = "none" if not local else local[0] if len(local) == 1 else local
    locals_: dict[Any, str] = {"none": "none"}
    locals_ |= {
        name: f"{name} ({number})" for name, number in EQUATIONS.items() if name != "global"
    }
    locals_["sharp"] = "sharp (not in the paper)"
    locals_.setdefault(start, " × ".join(map(name_of, local)))
    rules = [(name_of(rule), rule) for rule in dict.fromkeys([*RULES, committee.rule])]
    k = _slider(w.IntSlider, "k", committee.n_neighbors, 1, LARGEST_K)
    k.continuous_update = True
    return {
        "members": _seats(list(members)),
        "member_params": _member_params(members),
        "rule": menu("rule", rules, committee.rule),
        "local": menu("local", [(label, value) for value, label in locals_.items()], start),
        "global": _tick("global (9)", "global" in measures),
        "cv_members": _tick("CV members", bool(committee.cv_members)),
        "n_neighbors": k,
        "radius": _slider(w.FloatSlider, "radius (0: use k)", committee.radius or 0, 0, 1.5, 0.05),
    }


def committee_params(values: dict[str, Any], members: dict[str, Any]) -> dict[str, Any]:
    """The parameters of `Committee` that the controls' values stand for."""
    tuned = dict(members)
    for key, value in values["member_params"].items():
        name, _, parameter = key.partition("__")
        tuned[name] = clone(tuned[name]).set_params(**{parameter: value})
    seated = [(name, tuned[name]) for name in values["members"]]
    return {"members": seated, "cv_members": values["cv_members"]} | deciding_params(values)


def deciding_params(values: dict[str, Any]) -> dict[str, Any]:
    local = () if values["local"] == "none" else as_measures(values["local"])
    return {
        "rule": values["rule"],
        "competence": ("global",) * values["global"] + local,
        "n_neighbors": values["n_neighbors"],
        "radius": values["radius"] or None,
    }


def point_control(point: Any, middle: Any) -> Group:
    """Its value is (across, up), or None while no point is chosen."""
    start = checked_point(middle if point is None else point)
    shown = _tick("explain the point", point is not None)
    boxes = [
        w.FloatText(value, description=name, step=0.1, **_look("130px"))
        for name, value in zip(("across", "up"), start, strict=True)
    ]

    def write(point: Any) -> None:
        if point is not None:
            boxes[0].value, boxes[1].value = checked_point(point)
        shown.value = point is not None

    group = Group(
        [shown, *boxes], lambda: tuple(b.value for b in boxes) if shown.value else None, write
    )
    for box in boxes:
        box.observe(lambda _: setattr(shown, "value", True), "value")
    return group


def checked_point(point: Any) -> tuple[float, float]:
    values = np.asarray(point, dtype=float).ravel()
    if values.shape != (2,) or not np.isfinite(values).all():
        raise ValueError(f"point must be two finite numbers, not {point!r}.")
    return float(values[0]), float(values[1])


def menu(label: str, options: Any, value: Any) -> w.Dropdown:
    return w.Dropdown(options=options, value=value, description=label, **_look("auto"))


def _seats(names: list[str]) -> Group:
    ticks = {name: _tick(name, True) for name in names}

    def write(sitting: Any) -> None:
        if not sitting or set(sitting) - set(names):
            raise ValueError(f"Seat one or more of {names}, not {sitting!r}.")
        for name, tick in ticks.items():
            tick.value = name in sitting
            tick.disabled = list(sitting) == [name]  # the last member cannot leave

    return Group(ticks.values(), lambda: tuple(n for n in names if ticks[n].value), write)


def _member_params(members: dict[str, Any]) -> Group:
    """Its value maps `name__parameter` to a value."""
    sliders, steps = {}, {}
    for name, member in members.items():
        params = member.get_params()
        linear = any(key.endswith("kernel") and v == "linear" for key, v in params.items())
        kinds = [kind for kind in TELLING if not (linear and kind == "gamma")]
        found = [(kind, key) for kind in kinds for key in params if key.split("__")[-1] == kind]
        for kind, key in found[:1]:
            values = sorted(dict.fromkeys([params[key], *TELLING[kind]]), key=_numbers_first)
            # Options are text, because a selection widget takes None for "nothing selected".
            steps[f"{name}__{key}"] = {str(value): value for value in values}
            sliders[f"{name}__{key}"] = w.SelectionSlider(
                options=list(map(str, values)),
                value=str(params[key]),
                description=f"{name} {kind}",
                continuous_update=False,
                **_look("270px"),
            )

    def write(values: dict[str, Any]) -> None:
        for key, value in values.items():
            if value not in steps[key].values():
                raise unknown_choice(f"step of {key}", value, steps[key].values())
            sliders[key].value = next(text for text, step in steps[key].items() if step == value)

    return Group(
        sliders.values(), lambda: {k: steps[k][s.value] for k, s in sliders.items()}, write
    )


def _numbers_first(value: Any) -> float:
    return np.inf if value is None or isinstance(value, str) else value


def _slider(kind: Any, label: str, value: Any, low: float, high: float, step: float = 1) -> Any:
    """A slider whose range stretches to hold its starting value."""
    limits = {"min": min(low, value), "max": max(high, value), "step": step}
    look = _look(f"{160 + 6 * len(label)}px")
    return kind(value, **limits, description=label, continuous_update=False, **look)


def _tick(label: str, value: bool) -> w.Checkbox:
    return w.Checkbox(value, description=label, indent=False, layout={"width": "auto"})


def _look(width: str) -> dict[str, Any]:
    return {"layout": {"width": width}, "style": {"description_width": "initial"}}
