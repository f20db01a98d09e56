"""Is a committee worth it on this table, and which one? docs/own-table.md has the rules."""

from dataclasses import dataclass

import pandas as pd
from scipy import stats

from committees.benchmark.columns import COMMITTEES, DEFAULT, MAJORITY
from committees.benchmark.statistics import ALPHA, DECIMALS, standard_errors


@dataclass
class Gain:
    """A difference in percentage points, and half the width of its interval."""

    points: float
    noise: float

    @property
    def is_clear(self) -> bool:
        return self.points > self.noise

    def __str__(self) -> str:
        return f"{self.points:+z.1f} +/- {self.noise:.1f}"


def gain(scores: pd.DataFrame, name: str, over: str, picked_from: int = 1) -> Gain:
    """By the corrected t-test, widened (Bonferroni) if `name` is the best of several."""
    gaps = scores[[name]].sub(scores[over], axis=0)
    t = stats.t.isf(ALPHA / 2 / picked_from, len(gaps) - 1)
    return Gain(round(gaps[name].mean(), DECIMALS), t * standard_errors(gaps, corrected=True)[name])


def winners(scores: pd.DataFrame, members: list[str]) -> tuple[str, str]:
    """The best member and the best committee. The default committee wins a tie."""
    means = scores.mean().round(DECIMALS)
    return means[members].idxmax(), means[[DEFAULT, *COMMITTEES]].idxmax()


def verdict(scores: pd.DataFrame, members: list[str]) -> str:
    """The answer in words. `scores` is one table's (folds, columns), in per cent."""
    member, best = winners(scores, members)
    many = len(COMMITTEES)
    default_gain, best_gain = gain(scores, DEFAULT, member), gain(scores, best, member, many)
    no = f"No. No committee beats the best member, {member}."

    hopes = [(member, len(members)), (DEFAULT, 1), (best, many)]
    if not any(gain(scores, name, MAJORITY, picked_from).is_clear for name, picked_from in hopes):
        return (
            f"{no if best_gain.points <= 0 else 'Not proven.'} Neither a member nor a committee "
            "clearly beats always answering the majority class. Look for more rows or more "
            "telling columns."
        )
    if best_gain.points <= 0:
        return f"{no} Use {member} alone."
    default_will_do = default_gain.is_clear and not gain(scores, best, DEFAULT, many).is_clear
    if best_gain.is_clear and not default_will_do:
        settings = ", ".join(f"{k}={v!r}" for k, v in COMMITTEES[best]._asdict().items())
        return (
            f"Yes. The committee '{best}' beats the best member, {member}, by {best_gain} points, "
            f"allowing for its being the best of {many}. Use Committee({settings})."
        )
    if default_gain.is_clear:
        return (
            f"Yes. The default committee beats the best member, {member}, by {default_gain} "
            "points, and no other is clearly better. Use Committee()."
        )
    return (
        f"Not proven. No committee beats the best member, {member}, by more than noise: the "
        f"default differs from it by {default_gain} points. On this evidence {member} alone "
        "will do."
    )
