"""Menus, sliders and ticks in one look, and groups of them that act as one control."""

from collections.abc import Callable, Iterable
from typing import Any

import ipywidgets as w
from traitlets import TraitType, validate

from committees._support.checks import unknown_choice
from committees._support.reuse import same
from committees.plots.plane import as_point, feature_name

LABEL, SNUG = {"description_width": "initial"}, {"width": "auto"}
TELLING: dict[str, Any] = {  # a member gets a menu for the first of these parameters that it has
    "n_neighbors": [1, 2, 3, 5, 7, 9, 15, 25],
    "max_depth": [1, 2, 3, 4, 6, 8, None],
    "var_smoothing": [1e-9, 0.01, 0.1, 1, 10],
    "gamma": [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100],
    "C": [0.001, 0.01, 0.1, 1, 10, 100],
    "alpha": [0.01, 0.1, 1, 10, 100, 1000],
}
WRAP = {"flex_flow": "row wrap", "grid_gap": "0 10px"}


def menu(label: str, options: Any, value: Any) -> w.Dropdown:
    return w.Dropdown(options=options, value=value, description=label, style=LABEL, layout=SNUG)


def tick(label: str, value: bool) -> w.Checkbox:
    return w.Checkbox(value, description=label, indent=False, layout=SNUG)


def slider(label: str, value: float, low: float, high: float, step: float = 1) -> Any:
    """Its range stretches to hold `value`, and its track to fill spare room in the row."""
    kind = w.IntSlider if isinstance(step, int) else w.FloatSlider
    limits = {"min": min(low, value), "max": max(high, value), "step": step}
    room = {"flex": f"1 0 {160 + 6 * len(label)}px", "max_width": "380px"}
    look = {"description": label, "style": LABEL, "layout": room}
    return kind(value, **limits, **look, continuous_update=False)


class Group(w.HBox, w.ValueWidget):
    """Several widgets with one value: `read()` works it out, and `write(value)` sets them."""

    value: Any = TraitType(None)  # the inherited trait would let None past `_scatter`

    def __init__(self, parts: Iterable[w.Widget], read: Callable, write: Callable) -> None:
        super().__init__(list(parts), layout=WRAP)
        self._read, self._write, self._is_writing = read, write, False
        self.value = read()
        for part in self.children:
            part.observe(self._gather, "value")

    def _gather(self, _: Any) -> None:
        if not self._is_writing:
            self.value = self._read()

    @validate("value")
    def _scatter(self, proposal: Any) -> Any:
        self._is_writing = True
        try:
            self._write(proposal.value)
        finally:
            self._is_writing = False
        return self._read()


def feature_pair(columns: Iterable[Any], chosen: list[Any]) -> Group:
    """Its value is the columns (across, up). Choosing the other axis's column swaps the two."""
    options = [(feature_name(column), column) for column in columns]
    across, up = menu("column across", options, chosen[0]), menu("column up", options, chosen[1])

    def read() -> Any:
        return group.value[::-1] if across.value == up.value else (across.value, up.value)

    def write(pair: Any) -> None:
        across.value, up.value = pair

    group = Group([across, up], read, write)
    return group


def coordinates(point: Any, middle: Any) -> Group:
    """Its value is (across, up), or None while no point is chosen."""
    chosen = tick("explain the point", point is not None)
    across, up = (
        w.FloatText(value, description=name, step=0.1, style=LABEL, layout={"width": "130px"})
        for name, value in zip(("across", "up"), middle, strict=True)
    )

    def read() -> Any:
        return (across.value, up.value) if chosen.value else None

    def write(point: Any) -> None:
        if point is not None:
            across.value, up.value = as_point(point)
        chosen.value = point is not None

    write(point)
    for box in (across, up):  # typing a coordinate chooses the point
        box.observe(lambda _: chosen.set_trait("value", True), "value")
    return Group([chosen, across, up], read, write)


def seats(names: list[str]) -> Group:
    """Its value is the names of the members that sit."""
    ticks = {name: tick(name, True) for name in names}

    def write(sitting: Any) -> None:
        if not sitting or set(sitting) - set(names):
            raise ValueError(f"Seat one or more of {names}, not {sitting!r}.")
        for name in names:
            ticks[name].value = name in sitting
            ticks[name].disabled = list(sitting) == [name]  # the last member cannot leave

    return Group(ticks.values(), lambda: tuple(name for name in names if ticks[name].value), write)


def member_params(members: dict[str, Any]) -> Group:
    """Its value maps `name__parameter` to a value."""
    menus = {}
    for name, member in members.items():
        params = member.get_params(deep=True)
        if key := _telling_parameter(params):
            kind = key.split("__")[-1]
            # Each step is wrapped, because a menu takes None for "nothing selected".
            options = [(str(s), (s,)) for s in dict.fromkeys([*TELLING[kind], params[key]])]
            menus[f"{name}__{key}"] = menu(f"{name} {kind}", options, (params[key],))

    def write(values: dict[str, Any]) -> None:
        for key, value in values.items():
            if key not in menus:
                raise unknown_choice("parameter", key, menus)
            if value not in (steps := [step for _, (step,) in menus[key].options]):
                raise unknown_choice(f"step of {key}", value, steps)
        for key, value in values.items():
            menus[key].value = (value,)

    return Group(menus.values(), lambda: {key: m.value[0] for key, m in menus.items()}, write)


def _telling_parameter(params: dict[str, Any]) -> str | None:
    """The parameter, perhaps of a pipeline's step, that gets the member's menu."""
    is_linear = any(key.endswith("kernel") and params[key] == "linear" for key in params)
    kinds = [kind for kind in TELLING if not (is_linear and kind == "gamma")]
    keys = [key for key, value in params.items() if not same(value, "deprecated")]
    return next((key for kind in kinds for key in keys if key.split("__")[-1] == kind), None)
