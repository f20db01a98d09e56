"""What is found out about a file while it is read, and what its owner has to be told."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass
class Sheet:
    separator: str = ""  # none in a workbook
    unnamed_columns: int = 0  # how many there are in a file with no header
    nominal: set[str] = field(default_factory=set)  # the columns that an ARFF file declares so
    percentages: set[str] = field(default_factory=set)
    decimal_marks: set[str] = field(default_factory=set)  # those that a column cannot do without
    notes: list[str] = field(default_factory=list)  # for the summary alone
    cautions: list[str] = field(default_factory=list)  # losses and guesses: never passed over
    faults: dict[str, str] = field(default_factory=dict)  # by column, to be refused all at once

    def leave_out(self, what: str, why: str) -> None:
        self.cautions.append(f"Left out {what}: {why}.")

    def fault(self, wrong: pd.Series, why: str) -> None:
        """Point at the first of these cells of one column, if there are any."""
        if len(wrong):
            where = f"Row {wrong.index[0]}, column {wrong.name!r} has {wrong.iloc[0][:60]!r}"
            self.faults.setdefault(wrong.name, where + why)

    def refuse_faults(self) -> None:
        if self.faults:
            raise ValueError("\n".join(self.faults.values()))


def listing(items: list, at_most: int = 12) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - at_most:,} more" if len(items) > at_most else ""
    return ", ".join(map(str, items[:at_most])) + more
