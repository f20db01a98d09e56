from collections import Counter

from matplotlib.figure import Figure

from committees.plots.scheme import plot_scheme


def test_the_lines_make_48_paths_and_one_of_them_is_bold():
    ax = plot_scheme(Figure().subplots())
    paths = Counter({text.get_position(): 1 for text in ax.texts if text.get_position()[1] == 0})
    for line in ax.lines:  # drawn from the top down
        start, end = map(tuple, line.get_xydata())
        paths[end] += paths[start]
    assert sum(count for (_, height), count in paths.items() if height == -3) == 48
    assert sum(line.get_linewidth() > 1 for line in ax.lines) == 3
