"""The paper's benchmark tables. data/README.md has their credits and sources."""

import pandas as pd

from committees._support.shipped import shipped

FOLDER = shipped("data") / "uci"
TABLE_NAMES = tuple(sorted(path.stem for path in FOLDER.glob("*.csv")))

# Nothing in the values shows that these numbers are only codes for categories.
CODED_COLUMNS = {
    "australian": ["A1", "A4", "A5", "A6", "A8", "A9", "A11", "A12"],
    "heart": ["fbs", "exang"],
    "ljubljana": ["deg-malig"],
}


def load(name: str) -> tuple[pd.DataFrame, pd.Series]:
    """One of `TABLE_NAMES` as features and labels. Nominal columns are categorical, gaps NaN.

    >>> X, y = load("heart")
    >>> X.shape
    (303, 13)
    >>> list(X["sex"].cat.categories)
    ['female', 'male']
    """
    if name == "pima":
        cure = "If you have your own copy, give its path to read_table or `committees benchmark`."
        raise ValueError(f"The pima table is not shipped, because its owner withdrew it. {cure}")
    if name not in TABLE_NAMES:
        cure = f"Choose from {', '.join(TABLE_NAMES)}, or read a file of your own with read_table."
        raise ValueError(f"There is no table called {name!r}. {cure}")
    X = pd.read_csv(FOLDER / f"{name}.csv")
    y = X.pop("class")
    nominal = [*X.select_dtypes(exclude="number"), *CODED_COLUMNS.get(name, [])]
    return X.astype(dict.fromkeys(nominal, "category")), y
