"""A shortcut for the neighbour search: rule out most rows with one rough matrix product."""

import numpy as np


class Shortlist:
    """Marks every row of `rows` that could be among a point's k nearest. It never misses one."""

    def __init__(self, rows: np.ndarray) -> None:
        # Centred and scaled, so that any table fits into single precision, which is twice as fast.
        self.center = rows.mean(axis=0)
        self.scale = np.abs(rows - self.center).max() or 1.0
        v = (rows - self.center) / self.scale
        self.sketch = np.vstack([-2 * v.T, (v**2).sum(axis=1)]).astype(np.float32)

    @np.errstate(over="ignore", invalid="ignore")
    def candidates(self, X: np.ndarray, k: int) -> np.ndarray:
        """(points, rows): a mask."""
        x, (n_terms, n_rows) = (X - self.center) / self.scale, self.sketch.shape
        # |x - v|² = |x|² - 2 x·v + |v|², and |x|² does not change the order.
        rough = np.column_stack([x, np.ones(len(x))]).astype(np.float32) @ self.sketch
        # Each group's minimum is some row's value, so at least k rows are within the k-th of them.
        n_groups = min(n_rows, 64 * k)
        grouped = rough[:, : n_rows // n_groups * n_groups].reshape(len(x), -1, n_groups)
        kth = np.partition(grouped.min(axis=1), k - 1, axis=1)[:, k - 1]
        # Each term can add an error of 6e-8 of their total size, which for rows this near is at
        # most 9|x|² + 4|kth|. The margin covers that twice: for the row, and for the k-th itself.
        margin = 1e-6 * (n_terms + 3) * (2 * (x**2).sum(axis=1) + np.abs(kth)) + 1e-30
        return ~(rough > (kth + margin).astype(np.float32)[:, None])  # an overflow keeps the row
