"""What is found out about a file while it is read, and what its owner has to be told."""

from collections.abc import Hashable

import pandas as pd


class Sheet:
    def __init__(self, separator: str = "") -> None:
        self.separator = separator  # a workbook has none
        self.unnamed_columns = 0  # how many there are in a file with no header
        self.nominal: set[str] = set()  # the columns that an ARFF file declares so
        self.percentages: set[str] = set()
        self.decimal_marks: set[str] = set()  # those that some column cannot do without
        self.notes: list[str] = []  # for the summary alone
        self.cautions: list[str] = []  # losses and guesses: never passed over
        self.faults: dict[Hashable, str] = {}  # by column, to be refused all at once

    def leave_out(self, what: str, why: str) -> None:
        self.cautions.append(f"Left out {what}: {why}.")

    def fault(self, wrong: pd.Series, why: str) -> None:
        """Point at the first of these cells of one column, if there are any."""
        for row, cell in wrong.head(1).items():
            message = f"Row {row}, column {wrong.name!r} has {cell[:60]!r}{why}"
            self.faults.setdefault(wrong.name, message)

    def refuse_faults(self) -> None:
        if self.faults:
            raise ValueError("\n".join(self.faults.values()))


def listing(items: list, at_most: int = 12) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - at_most:,} more" if len(items) > at_most else ""
    return ", ".join(map(str, items[:at_most])) + more
