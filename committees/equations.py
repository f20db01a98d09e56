r"""Equations (2) to (17) of the paper, in its order. They are the only implementation.

Axes always run points, members, then classes or neighbours. Classes are numbered from 0.
The voting rules return each class's sum, because the sums say how close the vote was;
`winner` is the arg max that finishes them. A committee takes any rule and any factors, so it
forms (7) as `winner` of (6), and (14) to (17) with `product`, just as their functions here do.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Votes = NDArray[np.integer]  # (points, members): the class that each member chose
Probabilities = NDArray[np.floating]  # (points, members, classes)
Competence = NDArray[np.floating]  # (points, members)
Scores = NDArray[np.floating]  # (points, classes)
Hits = NDArray[np.bool_]  # (points, members, neighbours): was the member right there?
Distances = NDArray[np.floating]  # (points, neighbours)
Accuracies = NDArray[np.floating]  # (members,)

ROUNDING = 1e-10  # numbers that differ by less than this fraction are equal


def voting(votes: Votes, n_classes: int) -> Scores:
    r"""Eq. (2): one member, one vote.

    .. math:: V(x) = \arg\max_c \sum_{j=1}^N 1_{F_j(x) = c}

    >>> voting(np.array([[0, 2, 2]]), n_classes=3)
    array([[1., 0., 2.]])
    """
    return competence_voting(votes, np.ones_like(votes, dtype=float), n_classes)


def weighting(probabilities: Probabilities) -> Scores:
    r"""Eq. (3): the mean of the members' probabilities.

    .. math:: p^w(i|x) = \frac{1}{N} \sum_{j=1}^N p(i|x, F_j)

    >>> weighting(np.array([[[0.9, 0.1], [0.3, 0.7]]]))
    array([[0.6, 0.4]])
    """
    return probabilities.mean(axis=1)


def winner(scores: Scores) -> NDArray[np.integer]:
    r"""Eq. (4): the class with the highest score, or the first of those that tie.

    .. math:: W(x) = \arg\max_i p^w(i|x)

    >>> winner(np.array([[0.2, 0.5, 0.3], [0.4, 0.2, 0.4]]))
    array([1, 0])
    """
    return is_highest(scores).argmax(axis=1)


def winner_takes_all(votes: Votes, competence: Competence, n_classes: int) -> Scores:
    r"""Eq. (5): only the most competent member votes. If several tie, they all do.

    .. math:: WTA_C(x) = F_i(x), \quad i = \arg\max_j C(F_j, x)

    >>> winner_takes_all(np.array([[0, 0, 1]]), np.array([[0.6, 0.6, 0.8]]), n_classes=2)
    array([[0., 1.]])
    """
    return competence_voting(votes, is_highest(competence).astype(float), n_classes)


def competence_weighting(probabilities: Probabilities, competence: Competence) -> Scores:
    r"""Eq. (6): the members' probabilities, each counted as far as the member is competent.

    .. math:: p_C^w(i|x) = \frac{\sum_j C(F_j, x) \, p(i|x, F_j)}
                                {\sum_c \sum_j C(F_j, x) \, p(c|x, F_j)}

    >>> competence_weighting(np.array([[[0.9, 0.1], [0.3, 0.7]]]), np.array([[0.2, 0.6]]))
    array([[0.45, 0.55]])
    """
    sums = (competence[:, :, None] * probabilities).sum(axis=1)
    return sums / sums.sum(axis=1, keepdims=True)


def competence_winner(probabilities: Probabilities, competence: Competence) -> NDArray[np.integer]:
    r"""Eq. (7): the most probable class under (6).

    .. math:: W_C(x) = \arg\max_i p_C^w(i|x)

    >>> competence_winner(np.array([[[0.9, 0.1], [0.3, 0.7]]]), np.array([[0.2, 0.6]]))
    array([1])
    """
    return winner(competence_weighting(probabilities, competence))


def competence_voting(votes: Votes, competence: Competence, n_classes: int) -> Scores:
    r"""Eq. (8): each member's vote is worth its competence.

    .. math:: V_C(x) = \arg\max_c \sum_{j=1}^N C(F_j, x) \, 1_{F_j(x) = c}

    >>> competence_voting(np.array([[0, 0, 1]]), np.array([[0.2, 0.4, 0.8]]), n_classes=2)
    array([[0.6, 0.8]])
    """
    return np.array([(competence * (votes == c)).sum(axis=1) for c in range(n_classes)]).T


def global_competence(validation_accuracy: Accuracies, n_points: int) -> Competence:
    r"""Eq. (9): each member's cross-validated accuracy, the same at every point.

    .. math:: C_G(F_j, x) = V(F_j)

    >>> global_competence(np.array([0.9, 0.7]), n_points=2)
    array([[0.9, 0.7],
           [0.9, 0.7]])
    """
    return np.tile(validation_accuracy, (n_points, 1))


def local_competence(correct: Hits) -> Competence:
    r"""Eq. (10): how often each member is right among the neighbours of x.

    .. math:: C_L(F_j, x) = \frac{1}{|N_x|} \sum_{v \in N_x} 1_{F_j(v) = c(v)}

    >>> local_competence(np.array([[[True, True, False, True]]]))
    array([[0.75]])
    """
    return correct.mean(axis=-1)


def local_weighted_competence(correct: Hits, distances: Distances) -> Competence:
    r"""Eq. (11): like (10), but a right answer counts for less the farther away it is.

    .. math:: C_{LW}(F_j, x) = \frac{1}{|N_x|} \sum_{v \in N_x}
                               \frac{1_{F_j(v) = c(v)}}{1 + \|x - v\|}

    >>> local_weighted_competence(np.array([[[True, True]]]), np.array([[0.0, 1.0]]))
    array([[0.75]])
    """
    closeness = 1 / (1 + distances)
    return (correct * closeness[:, None, :]).mean(axis=-1)


def local_cv_competence(correct_cv: Hits) -> Competence:
    r"""Eq. (12): (10), with each neighbour v put to the submodel that never trained on it.

    .. math:: C_L^{CV}(F_j, x) = \frac{1}{|N_x|} \sum_{v \in N_x} 1_{F_j^k(v) = c(v)}

    >>> local_cv_competence(np.array([[[True, False, False, True]]]))
    array([[0.5]])
    """
    return local_competence(correct_cv)


def local_weighted_cv_competence(correct_cv: Hits, distances: Distances) -> Competence:
    r"""Eq. (13): (11), with each neighbour v put to the submodel that never trained on it.

    .. math:: C_{LW}^{CV}(F_j, x) = \frac{1}{|N_x|} \sum_{v \in N_x}
                                    \frac{1_{F_j^k(v) = c(v)}}{1 + \|x - v\|}

    >>> local_weighted_cv_competence(np.array([[[False, True]]]), np.array([[0.0, 1.0]]))
    array([[0.25]])
    """
    return local_weighted_competence(correct_cv, distances)


def global_and_local(accuracy: Accuracies, correct: Hits) -> Competence:
    r"""Eq. (14): (9) times (10).

    .. math:: C_{G+L}(F, x) = C_G(F, x) \, C_L(F, x)

    >>> global_and_local(np.array([0.8]), np.array([[[True, False]]]))
    array([[0.4]])
    """
    return product([global_competence(accuracy, len(correct)), local_competence(correct)])


def global_and_local_weighted(
    accuracy: Accuracies, correct: Hits, distances: Distances
) -> Competence:
    r"""Eq. (15): (9) times (11).

    .. math:: C_{G+LW}(F, x) = C_G(F, x) \, C_{LW}(F, x)

    >>> global_and_local_weighted(np.array([0.8]), np.array([[[True]]]), np.array([[3.0]]))
    array([[0.2]])
    """
    local = local_weighted_competence(correct, distances)
    return product([global_competence(accuracy, len(local)), local])


def global_and_local_cv(accuracy: Accuracies, correct_cv: Hits) -> Competence:
    r"""Eq. (16): (9) times (12).

    .. math:: C_{G+L}^{CV}(F, x) = C_G(F, x) \, C_L^{CV}(F, x)

    >>> global_and_local_cv(np.array([0.9]), np.array([[[True, False, True]]]))
    array([[0.6]])
    """
    return global_and_local(accuracy, correct_cv)


def global_and_local_weighted_cv(
    accuracy: Accuracies, correct_cv: Hits, distances: Distances
) -> Competence:
    r"""Eq. (17): (9) times (13). With the rule (7), this is the default committee.

    .. math:: C_{G+LW}^{CV}(F, x) = C_G(F, x) \, C_{LW}^{CV}(F, x)

    >>> global_and_local_weighted_cv(np.array([0.9]), np.array([[[True]]]), np.array([[1.0]]))
    array([[0.45]])
    """
    return global_and_local_weighted(accuracy, correct_cv, distances)


def product(factors: Sequence[Competence]) -> Competence:
    """Any product of competences is a competence: the pattern of (14) to (17).

    >>> product([np.array([[0.9, 0.5]]), np.array([[0.2, 1.0]])])
    array([[0.18, 0.5 ]])
    """
    return np.prod(factors, axis=0)


def is_highest(values: NDArray[np.floating]) -> NDArray[np.bool_]:
    """Mark the highest of each row, and whatever equals it but for rounding.

    >>> is_highest(np.array([[0.1 + 0.2, 0.3, 0.2]]))
    array([[ True,  True, False]])
    """
    highest = values.max(axis=1, keepdims=True)
    return values >= highest - ROUNDING * np.abs(highest)
