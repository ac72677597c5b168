"""What every command does with its output and its paths, whichever shell starts it."""

import errno
import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import game
from game.cli import autopilot, main
from game.cli.arguments import COMMANDS

CODES = "\x1b[31m\x1b]0;title\x07\x9b2J\x7f\r\u202e\u2066"
TEXT = f"[red]a{CODES}z[/blue]"
QUOTED = json.dumps(TEXT)
ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
LEVEL = '[[level]]\ntitle = "Склад 倉庫"\nsolution = "r"\nmap = "#P+@#"\n'
KIND = f"[kind.gem]\nextends = 'crate'\nPortal = {{ channel = {QUOTED} }}\n{LEVEL}"
RECORDING = f"""{LEVEL}[recording]
moves = "r"
ticks = 1
ending = {{ status = {QUOTED}, tick = 1, score = 0, lives = 1 }}
"""
NOISY_MOD = f"""import sys
def register(registry):
    print({TEXT!r}, flush=True)
    sys.stderr.writelines([{TEXT!r}, "\\n"])
"""
FLAGS = {"convert": "--out out.toml", "screenshot": "--out out.png", "diff": "--disable input"}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(Path(game.__file__).parents[1]))
    files = {"kind.toml": KIND, "game.toml": RECORDING, "two.toml": LEVEL * 2}
    for name, text in (files | {"noisy.py": NOISY_MOD, "[x] 1.toml": LEVEL}).items():
        Path(name).write_text(text, encoding="utf-8")


def python(*arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return subprocess.run([sys.executable, *arguments], encoding="utf-8", **options)


@pytest.mark.parametrize("file", ["kind.toml", "game.toml"])
@pytest.mark.parametrize("command", sorted(COMMANDS.keys() - {"play", "edit"}))
def test_no_command_prints_an_escape(command, file, capsys):
    main([command, file, "--mod", "noisy.py", *FLAGS.get(command, "").split()])
    for text in capsys.readouterr():
        assert "[red]a" in text
        assert not ACTIVE.search(text)


@pytest.mark.parametrize("run", [main, autopilot.main])
@pytest.mark.parametrize("word", [TEXT, f"--{CODES}"])
def test_nor_does_a_complaint(run, word, capsys):
    with pytest.raises(SystemExit, match="2"):
        sys.exit(run([word]))
    assert not ACTIVE.search(capsys.readouterr().err)


def test_nor_does_a_worker_process():
    done = python("-m", "game", "solve", "two.toml", "--jobs", "2", "--mod", "noisy.py")
    assert done.stdout.count("[red]a") == 3
    assert not ACTIVE.search(done.stdout + done.stderr)


def test_nor_does_a_traceback():
    done = python("-c", f"import game.cli; game.cli.exit_status(lambda: getattr(0, {TEXT!a}))")
    assert "AttributeError" in done.stderr
    assert not ACTIVE.search(done.stderr)


def test_markup_is_shown_as_it_is_and_json_keeps_everything(capsys):
    main(["kinds", "kind.toml"])
    assert re.search(r"\[red]a.*z\[/blue]", capsys.readouterr().out)
    main(["kinds", "kind.toml", "--json"])
    kinds = {kind["name"]: kind for kind in json.loads(capsys.readouterr().out)["kinds"]}
    assert kinds["gem"]["components"]["Portal"]["channel"] == TEXT


def test_redirected_output_is_utf8_whatever_the_code_page(monkeypatch):
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["info", "two.toml"]) == 0
    assert "Склад 倉庫" in sys.stdout.buffer.getvalue().decode()


@pytest.mark.parametrize("arguments", ["kinds", "--help", "solve two.toml --jobs 2"])
def test_a_closed_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    done = python("-m", "game", *arguments.split(), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("number", "status"), [(errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_a_failed_write_is_reported_unless_it_is_a_windows_pipe(number, status, capsys):
    class Failing(io.TextIOWrapper):
        def write(self, text):
            raise OSError(number, "the cause")

    with Failing(Path("out").open("wb")) as stream, pytest.MonkeyPatch.context() as patch:
        patch.setattr(sys, "stdout", stream)
        assert main(["systems"]) == status
    assert ("cannot write the output: the cause" in capsys.readouterr().err) == bool(status)


def test_it_runs_with_no_streams_as_under_pythonw(monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    assert main(["solve", "two.toml"]) == 0


@pytest.mark.parametrize(
    ("word", "files"),
    [
        ("????.toml", ["game.toml", "kind.toml"]),
        ("[x]*", ["[x] 1.toml"]),
        ("[x] 1.toml", ["[x] 1.toml"]),
        ('"[x] 1.toml"', ["[x] 1.toml"]),
        ("'k*.toml'", ["kind.toml"]),
        ("~/kind.toml", ["kind.toml"]),
    ],
)
def test_patterns_quotes_and_the_home_folder(word, files, capsys, monkeypatch, tmp_path):
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    main(["verify", word, "--json"])
    levels = json.loads(capsys.readouterr().out)["levels"]
    assert [Path(level["file"]).name for level in levels] == files


def test_flags_take_quoted_paths_too():
    assert main(["convert", '"two.toml"', "--out", '"a b.toml"', "--mod", '"noisy.py"']) == 0
    assert Path("a b.toml").exists()


@pytest.mark.parametrize(
    ("line", "cause"), [("info *.toml", "one FILE is enough"), ("verify *.sok", "*.sok")]
)
def test_a_pattern_that_matches_too_much_or_nothing(line, cause, capsys):
    assert main(line.split()) == 2
    assert cause in capsys.readouterr().err
