"""The classifiers that the benchmark compares, and the names of their columns."""

from typing import Any, NamedTuple

from sklearn.ensemble import AdaBoostClassifier, BaggingClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

LOCAL = {"local": "L", "local_weighted": "LW"}
LOCAL_CV = {"local_cv": "Lcv", "local_weighted_cv": "LWcv"}  # only for CV-committees
SYMBOLS = {"global": "G"} | LOCAL | LOCAL_CV


class Configuration(NamedTuple):
    """One path through the paper's Figure 1. The fields are parameters of `Committee`."""

    cv_members: bool
    rule: str
    competence: tuple[str, ...]

    @property
    def name(self) -> str:
        """Such as "single voting" or "cv weighting G+LWcv"."""
        measures = "+".join(SYMBOLS[measure] for measure in self.competence)
        return f"{'cv' if self.cv_members else 'single'} {self.rule} {measures}".strip()


_FIGURE_1 = [
    Configuration(cv_members, rule, overall + local)
    for cv_members in (False, True)
    for rule in ("voting", "weighting", "wta")
    for overall in [(), ("global",)]
    for local in [(), *((measure,) for measure in (LOCAL | LOCAL_CV if cv_members else LOCAL))]
]
COMMITTEES = {configuration.name: configuration for configuration in _FIGURE_1}
VOTING = "single voting"  # plain voting, the baseline
DEFAULT = "cv weighting G+LWcv"  # (17): the paper's best, and what `Committee()` is

# Our copy of the paper does not list the 15 committees of its Table 1. These fit its text, and
# were fixed before any result was seen.
_SINGLE = ["voting", "weighting", "weighting L", "weighting LW", "wta LW"]
_CV = ["voting", "weighting", "weighting Lcv", "weighting LWcv", "wta LWcv"]
_GLOBAL = ["weighting G", "voting G+LWcv", "weighting G+Lcv", "weighting G+LWcv", "wta G+LWcv"]
RECONSTRUCTION = {
    "committees of single models": [f"single {name}" for name in _SINGLE],
    "CV-committees": [f"cv {name}" for name in _CV],
    "CV-committees, global": [f"cv {name}" for name in _GLOBAL],
}

SHARP = "cv weighting sharp"  # our own measure, which is not among the paper's 48
ALL_COMMITTEES = COMMITTEES | {SHARP: Configuration(True, "weighting", ("sharp",))}

FIRST_WINS = " first"  # ends the name of a WTA column whose ties go to the first member
BEST_MEMBER, STACKING, MAJORITY = "best member", "stacking", "majority class"


def tree_rivals() -> list[tuple[str, Any]]:
    """Committees of one kind of model. They are not tuned, and neither are the members."""
    boosted_tree = DecisionTreeClassifier(max_depth=5, min_samples_leaf=5)
    return [
        ("bagged trees", BaggingClassifier(n_estimators=25)),
        ("boosted trees", AdaBoostClassifier(boosted_tree, n_estimators=50)),
        ("random forest", RandomForestClassifier(n_estimators=100)),
    ]


def column_names(members: list[str], measures: list[str], rivals: list[str]) -> list[str]:
    """Every column of a run, in the order in which it is stored."""
    first_wins = [name + FIRST_WINS for name, c in COMMITTEES.items() if c.rule == "wta"]
    committees = [*COMMITTEES, *first_wins, SHARP, *measures]
    names = [*members, *committees, BEST_MEMBER, STACKING, MAJORITY, *rivals]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise ValueError(f"Two columns would be called {repeated[0]!r}. Rename yours.")
    return names
