"""The scores of a run, fold by fold."""

from dataclasses import dataclass
from typing import Any

import pandas as pd


@dataclass(frozen=True, repr=False)
class Results:
    """The settings of a run, and its folds, indexed by table, repeat and fold."""

    settings: dict[str, Any]
    folds: pd.DataFrame

    @property
    def accuracy(self) -> pd.DataFrame:
        """One row for each fold and one column for each classifier, from 0 to 1."""
        return self._scores("correct").div(self.folds["n_test"], axis=0)

    @property
    def balanced_accuracy(self) -> pd.DataFrame:
        """Like `accuracy`: the mean recall of the classes that the test fold holds."""
        return self._scores("balanced")

    @property
    def tables(self) -> list[str]:
        return list(self.folds.index.unique("table"))

    @property
    def members(self) -> list[str]:
        return list(self.settings["members"])

    @property
    def rivals(self) -> list[str]:
        return list(self.settings["rivals"])

    @property
    def repeats(self) -> int:
        return self.folds.index.unique("repeat").size

    def _scores(self, kind: str) -> pd.DataFrame:
        names = self.settings["columns"]
        return self.folds[[f"{kind}:{name}" for name in names]].set_axis(names, axis=1)

    def __repr__(self) -> str:
        return (
            f"<Results: {len(self.folds)} folds of {len(self.tables)} table(s), "
            f"{len(self.settings['columns'])} columns>"
        )
