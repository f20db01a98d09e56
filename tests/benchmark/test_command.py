import os
import subprocess
import sys

import pytest

from committees.benchmark import Table1, command, load_results
from committees.cli import main
from committees.datasets import TABLE_NAMES


@pytest.fixture(autouse=True)
def in_a_fresh_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments):
    main(["benchmark", *arguments])


def test_a_file_is_described_run_kept_and_not_run_twice(table, tmp_path, capsys, monkeypatch):
    table[0].assign(ill=table[1])[["ill", "a", "b"]].to_csv("mine.csv", index=False)
    arguments = "mine.csv", "--target", "ill", "--sample", "40", "--jobs", "1"
    run(*arguments)
    printed = capsys.readouterr().out
    (folder,) = (tmp_path / "committees-results").iterdir()
    assert "40 rows, target 'ill'" in printed
    assert "#g-best" not in printed
    assert load_results(folder).folds["n_test"].sum() == 40
    assert load_results(folder).rivals == ["random forest"]
    for name in ("table1.html", "table1.tex"):
        assert "#g-best" in (folder / name).read_text(encoding="utf-8")
    monkeypatch.setattr("committees.benchmark.protocol.score_fold", None)
    run(*arguments)
    assert capsys.readouterr().out == printed


def test_two_files_of_one_name_are_refused(table, tmp_path):
    for folder in ("a", "b"):
        (tmp_path / folder).mkdir()
        table[0].assign(ill=table[1]).to_csv(f"{folder}/mine.csv", index=False)
    with pytest.raises(SystemExit, match="same name"):
        run("a/mine.csv", "b/mine.csv")


def test_shipped_tables_get_table_1_and_no_report(monkeypatch, capsys):
    monkeypatch.setattr(command, "run_benchmark", lambda *_, **__: load_results())
    run("wine", "--out", ".")
    printed = capsys.readouterr().out
    assert str(Table1(load_results())) in printed and "worth it" not in printed


def test_any_letters_pass_through_an_ascii_locale(table):
    file, target = (os.fsdecode(text.encode()) for text in ("żółć.csv", "płeć"))
    table[0].assign(płeć=table[1])[["płeć", "a", "b"]][20:].to_csv(file, index=False)
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    arguments = ["benchmark", file, "--target", target, "--jobs", "1", "--out", "out"]
    printed = subprocess.check_output(
        [sys.executable, "-m", "committees.cli", *arguments],
        env=os.environ | locale | {"PYTHONIOENCODING": "ascii"},
    )
    assert rb"target 'p\u0142e\u0107'" in printed
    assert load_results("out").tables == ["żółć.csv"]


@pytest.mark.parametrize(
    ("arguments", "tables", "repeats"),
    [
        ((), command.QUICK_TABLES, 1),
        (("--full",), TABLE_NAMES, 10),
        (("sonar", "--repeats", "3"), ("sonar",), 3),
    ],
)
def test_the_size_of_a_run(monkeypatch, arguments, tables, repeats):
    def stop(tables, repeats, **_):
        raise LookupError(tuple(tables), repeats)

    monkeypatch.setattr(command, "run_benchmark", stop)
    with pytest.raises(LookupError) as stopped:
        run(*arguments)
    assert stopped.value.args == (tables, repeats)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["hart"], "Choose from"),
        (["pima"], "not shipped"),
        (["wine", "--target", "class"], "own files"),
        (["wine", "--repeats", "0"], "repeats"),
        (["wine", "absent.csv"], "absent.csv"),
    ],
)
def test_mistakes_are_named_and_leave_nothing_behind(arguments, message, tmp_path):
    with pytest.raises(SystemExit, match=message):
        run(*arguments)
    assert not list(tmp_path.iterdir())
