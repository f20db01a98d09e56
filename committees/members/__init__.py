"""The five classifiers that sit on the paper's committees."""

from sklearn.base import BaseEstimator

from committees.members.bayes import NaiveBayesClassifier
from committees.members.knn import KNNClassifier
from committees.members.svm import SVMClassifier
from committees.members.tree import SSVTreeClassifier


def paper_members() -> list[tuple[str, BaseEstimator]]:
    """The paper's members with the paper's parameters, as (name, classifier) pairs."""
    return [
        ("knn", KNNClassifier(n_neighbors=5)),
        ("tree", SSVTreeClassifier()),
        ("bayes", NaiveBayesClassifier()),
        ("svm_rbf", SVMClassifier(kernel="rbf", gamma=0.1, C=10)),
        ("svm_linear", SVMClassifier(kernel="linear", C=1)),
    ]
