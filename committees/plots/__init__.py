"""Pictures of committees. Each function draws on a matplotlib `ax`."""

from committees.plots.figures import (
    plot_accuracy,
    plot_changes,
    plot_committee,
    plot_competence,
    plot_disagreement,
    plot_folds,
    plot_member,
    plot_territory,
    plot_truth,
)

__all__ = [
    "plot_accuracy",
    "plot_changes",
    "plot_committee",
    "plot_competence",
    "plot_disagreement",
    "plot_folds",
    "plot_member",
    "plot_territory",
    "plot_truth",
]
