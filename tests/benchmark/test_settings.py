import numpy as np
from sklearn.feature_selection import SelectKBest
from sklearn.svm import SVC

from committees.benchmark.settings import described


def test_settings_are_described_alike_in_every_process():
    assert described(SelectKBest())["score_func"].endswith(".f_classif")
    assert described(SVC(class_weight={np.int64(1): np.float32(2)}))["class_weight"] == {"1": 2}
