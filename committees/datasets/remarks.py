"""What the reader has to tell the user about a file."""

from dataclasses import dataclass, field


@dataclass
class Remarks:
    notes: list[str] = field(default_factory=list)  # for the summary alone
    cautions: list[str] = field(default_factory=list)  # losses and guesses: never passed over

    def leave_out(self, what: str, why: str) -> None:
        self.cautions.append(f"Left out {what}: {why}.")


def listing(items: list, at_most: int = 12) -> str:
    """The first few items, and how many more there are."""
    more = f" and {len(items) - at_most:,} more" if len(items) > at_most else ""
    return ", ".join(map(str, items[:at_most])) + more
