import csv
import re
from html import unescape
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure

from committees import Committee, paper_members
from committees.benchmark import Results, load_results, report, statistics
from committees.benchmark.columns import COMMITTEES, DEFAULT, MAJORITY, SHARP, column_names
from committees.benchmark.report import Gain, verdict, winners
from committees.benchmark.settings import settings_of
from committees.cli import main
from committees.datasets import read_table
from committees.plots import plot_committee
from committees.widgets import explore

MEMBERS = ["knn", "tree"]
OTHER = "single wta L"


def made_up(means=None, *, noise=1.0, balanced=None, members=MEMBERS, table="t", seed=0):
    """Ten folds in which every column scores 80%, and the majority 50%, unless `means` differs."""
    columns = column_names(members, ["mine"], [])
    means = pd.Series(dict.fromkeys(columns, 80.0) | {MAJORITY: 50.0} | (means or {}))
    index = pd.MultiIndex.from_product([[table], [0], range(10)], names=["table", "repeat", "fold"])
    wobble = np.random.default_rng(seed).normal(0, noise, (10, len(columns)))
    scores = (pd.DataFrame(wobble, index, columns) + means) / 100
    parts = [(1000 * scores).add_prefix("correct:"), scores.add_prefix("balanced:")]
    folds = pd.concat(parts, axis=1).assign(n_test=1000)
    for name, score in (balanced or {}).items():
        folds[f"balanced:{name}"] = score / 100
    settings = {"columns": columns, "members": members, "rivals": [], "folds": 10}
    settings |= {"format": 2, "measures": ["mine"], "tables": {table: {}}}
    return Results(settings, folds)


def text_of(results):
    return " ".join(str(report(results)).split())


@pytest.mark.parametrize(
    ("means", "noise", "words"),
    [
        ({"tree": 90}, 1, r"No\. No committee beats the top member, tree\. Use tree alone"),
        ({}, 0, r"No\. No committee beats the top member"),
        ({"tree": 86}, 4, r"No\. No committee .* tree, but the gap is within the noise\. For now"),
        (dict.fromkeys(COMMITTEES, 90), 1, r"Yes\. The default .* Use Committee\(members\)\."),
        ({"knn": 90, OTHER: 95}, 5, r"Not proven\. No committee beats the top member, knn, by"),
        (
            {MAJORITY: 83, OTHER: 83},
            1,
            r"Not proven\. Neither a member nor a committee clearly beats",
        ),
        ({SHARP: 95}, 1, r"Yes\. .* Use Committee\(members, .*competence=\('sharp',\)\)\."),
        ({"mine": 95}, 1, r"Yes\. .* Use Committee\(members, competence=measures\['mine'\]\)"),
        ({MAJORITY: 80}, 0, r"No\. Neither"),
        ({MAJORITY: 90, DEFAULT: 90}, 1, r"Not proven\. Neither"),
    ],
)
def test_verdicts(means, noise, words):
    assert re.match(
        rf"Is a committee worth it on t\? {words}", text_of(made_up(means, noise=noise))
    )


@pytest.mark.parametrize("default", [80, 85])
def test_a_clear_winner_is_given_as_code_that_makes_it(default):
    code = re.search(
        r"Yes\..* Use (Committee\(.*?\))\.", text_of(made_up({OTHER: 95, DEFAULT: default}))
    )
    assert (
        COMMITTEES[OTHER]._asdict().items()
        <= eval(code[1], {"Committee": Committee, "members": None}).get_params().items()
    )


def test_the_luckiest_of_48_equal_committees_is_rarely_recommended():
    runs = [(100 * run.accuracy, run) for run in (made_up(seed=seed) for seed in range(100))]
    picks = [(scores, *winners(scores, run)) for scores, run in runs]
    assert sum(Gain(scores, top, member).points > 0 for scores, member, top, _ in picks) > 90
    assert sum(verdict(*run).startswith("Yes") for run in runs) <= 5


def test_the_papers_members_need_no_mention():
    results = made_up(dict.fromkeys(COMMITTEES, 90), members=list(dict(paper_members())))
    results.settings["members"] = settings_of({}, paper_members(), {}, [], 0)["members"]
    assert "Use Committee()." in text_of(results)
    results.settings["members"] = load_results().settings["members"]  # in format 1
    assert "Use Committee()." in text_of(results)


def test_an_interval_leaves_out_zero_when_the_corrected_test_is_significant():
    folds = made_up(dict(zip(COMMITTEES, np.linspace(80, 84, 48), strict=True))).accuracy
    gaps = folds[list(COMMITTEES)].sub(folds["knn"], axis=0)
    significant = (statistics.p_values(gaps, corrected=True) < 0.05) & (gaps.mean() > 0)
    assert 0 < significant.sum() < 48
    assert [Gain(folds, c, "knn").is_clear for c in gaps] == list(significant)


def test_every_member_and_baseline_is_listed_and_the_steps_add_up():
    means = {"knn": 70, "tree": 78, "single voting": 75, "single weighting": 77, DEFAULT: 83}
    text = text_of(made_up(means, noise=0))
    for words in [
        "default committee 83.0 +5.0 +/- 0.0",
        "plain voting 75.0 -3.0",
        "member knn 70.0 -8.0",
        "member tree 78.0 (top member)",
        "majority class 50.0 -28.0",
        "the average member 74.0 let the members vote 75.0 +1.0",
        "competence 83.0 +3.0",
        "4.0 points above the average one",
        "The steps add 9.0",
        "measure sharp 80.0 +2.0",
        "'sharp' is our own",
        "+/- is widened, as 50 competed",
        "measure mine 80.0 +2.0",
    ]:
        assert words in text
    assert text.count("best member") == 1
    assert "balanced" not in text and "nan" not in text


def test_skewed_classes_get_a_verdict_by_balanced_accuracy_too():
    means = dict.fromkeys(COMMITTEES, 90) | {MAJORITY: 75}
    text = text_of(made_up(means, balanced={MAJORITY: 50, "tree": 95}))
    assert "By accuracy: Yes." in text
    assert "By balanced accuracy: No. No committee beats the top member, tree." in text
    assert re.search(r"majority class 7\d\.\d 50\.0", text)


def test_equal_classes_in_small_folds_are_not_called_skewed(small_run):
    X, y = np.arange(30.0)[:, None], np.resize(["a", "b"], 30)
    results = small_run({"t": (X, y)}, rivals=[])
    assert results.accuracy[MAJORITY].mean() == pytest.approx(1 / 3)
    assert "skewed" not in text_of(results)


def test_an_unknown_or_unfinished_table_is_refused():
    results = made_up()
    with pytest.raises(ValueError, match="no table 'other'"):
        report(results, "other")
    with pytest.raises(ValueError, match="unfinished"):
        report(Results(results.settings, results.folds[:1]))


def test_only_whole_repetitions_are_reported():
    results = made_up()
    begun = results.folds[:3].rename(index={0: 1}, level="repeat")
    assert text_of(Results(results.settings, pd.concat([results.folds, begun]))) == text_of(results)


def assert_literal(html, *names):
    """The names can be read, open no element, and give MathJax no pair of dollars."""
    pieces = re.split(r"<[^>]*>", html)
    assert all(name in unescape("".join(pieces)) for name in names)
    assert "<b>x" not in html
    assert "mathjax_ignore" in html or all(piece.count("$") < 2 for piece in pieces)


def test_names_of_members_and_tables_stay_text():
    names = ["<b>x$a_$", "=<b>x.csv"]
    assert_literal(report(made_up(members=names[:1], table=names[1]))._repr_html_(), *names)


FILE = "=1+1 $a_$ &amp;.csv"  # Windows allows no < in a file's name
COLUMNS, LABELS = ["<b>x$a_$", "_=cost $^$"], ["_<b>x", "=$1_$"]


@pytest.fixture
def hostile_file(table, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    X, y = table
    cells = X.set_axis(COLUMNS, axis=1).assign(**{"=class": np.where(y == "no", *LABELS)})
    cells.to_csv(FILE, index=False)
    return FILE


def test_the_command_reports_on_a_hostile_file_and_exports_text(hostile_file, capsys, monkeypatch):
    monkeypatch.setattr("committees.benchmark.protocol.tree_rivals", list)
    main(["benchmark", FILE, "--target", "=class", "--jobs", "1", "--out", "out"])
    printed, results = capsys.readouterr().out, load_results("out")
    assert printed.endswith(f"from there.\n\n{report(results, FILE)}\n")
    assert all(name in printed for name in [f"worth it on {FILE}?", *COLUMNS, *LABELS])
    assert_literal(report(results)._repr_html_(), FILE)
    assert_literal(Path("out", "table1.html").read_text(encoding="utf-8"), FILE)
    assert_no_formula(Path("out", "table1.csv"))


def test_a_hostile_file_name_is_no_formula_in_the_stored_folds(small_run, table, tmp_path):
    small_run({FILE: table}, out=tmp_path)
    assert load_results(tmp_path).tables == [FILE]
    assert_no_formula(tmp_path / "folds.csv")


def assert_no_formula(path):
    rows = csv.reader(path.read_text(encoding="utf-8-sig").splitlines())
    cells = [cell for row in rows for cell in row]
    assert any(FILE in cell for cell in cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


@pytest.fixture
def drawn(monkeypatch):
    """All that matplotlib draws as plain text, not as a formula."""
    texts, draw = [], RendererAgg.draw_text

    def record(self, gc, x, y, text, prop, angle, ismath=False, mtext=None):
        texts.append("" if ismath else text)
        draw(self, gc, x, y, text, prop, angle, ismath, mtext)

    monkeypatch.setattr(RendererAgg, "draw_text", record)
    return texts


def test_hostile_columns_and_labels_stay_text_in_pictures_and_html(hostile_file, drawn):
    X, y = read_table(hostile_file)
    explorer = explore((X, y), Committee(cv=2), view="committee", point=(0, 0))
    assert_literal(explorer._screen.picture, *LABELS)
    assert_literal(explorer.explanation.value, *LABELS)

    drawn.clear()
    committee = Committee(cv=2).fit(X, y)
    plot_committee(committee, (X, y), ax=Figure().subplots()).figure.savefig("plot.png")
    assert all(name in " ".join(drawn) for name in COLUMNS)
    assert_literal(committee.explain(X.iloc[0])._repr_html_(), *LABELS)


ROWS = "a,b\n" + "1.5,x\n2.5,y\n3.5,x\n" * 10


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        (None, [], "my.csv"),
        ("", [], "empty|no rows"),
        (ROWS, ["--target", "outcome"], "outcome"),
        (ROWS + "high,x\n", [], "Row 32, column 'a'"),
        ("a,b\n" + "1.5,x\n2.5,y\n" * 3, [], "too small"),
        pytest.param(ROWS + "1.5,x\n" * 20_000, ["--sample", "30000"], "limit", id="long"),
        (ROWS, ["--repeats", "0"], "repeats"),
        (ROWS, ["--jobs", "0"], "jobs"),
        (ROWS, ["--out", "my.csv"], "my.csv"),
    ],
)
def test_an_error_is_one_message_and_a_failing_exit(
    content, arguments, message, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    if content is not None:
        Path("my.csv").write_text(content, encoding="utf-8")
    with pytest.raises(SystemExit) as stop:
        main(["benchmark", "my.csv", *arguments])
    # Python prints an exit code that is text to stderr, and exits with 1.
    assert re.fullmatch(rf"committees: .*({message}).*", stop.value.code)
    assert content is None or Path("my.csv").read_text(encoding="utf-8") == content
