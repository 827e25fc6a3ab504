"""`actioncount run`."""

import errno
import io
import json
import os
import subprocess
import sys

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from actioncount import limits
from actioncount.textfile import read_stream
from tests.storage.helpers import commands
from tests.support.table import cli

FAULTY = "# The party\nadd Mara\n\n  # An indented comment\nshow nobody\nadd Dan\n"


@pytest.fixture
def run(phoenix, tmp_path):
    def run(script, *options, name="game"):
        path = tmp_path / "script.txt"
        path.write_bytes(script if isinstance(script, bytes) else script.encode())
        return cli("run", name, path, *options)

    return run


def test_it_stops_at_a_refusal_and_names_the_line(run, phoenix):
    result = run(FAULTY)
    assert (result.exit_code, result.stdout[:10]) == (1, "Added Mara")
    assert result.stderr.startswith("Line 5: ") and result.stderr.count("\n") == 1
    assert commands(phoenix.folder) == ["add Mara"]


def test_keep_going_with_json(run, phoenix):
    result = run(FAULTY, "--keep-going", "--json")
    objects = [json.loads(line) for line in result.stdout.splitlines()]
    assert [(each["line"], each["ok"]) for each in objects] == [(2, True), (5, False), (6, True)]
    assert all(each.keys() >= {"text", "clock", "rolls"} for each in objects)
    assert result.exit_code == 1
    assert commands(phoenix.folder) == ["add Mara", "add Dan"]


def test_line_numbers_hold_across_writes_and_seals(run, phoenix):
    result = run("note filler\n\n" * 300 + "nonsense\n")
    assert result.stderr.startswith("Line 601: ")
    assert len(commands(phoenix.folder)) == result.stdout.count("\n") == 300


def test_a_seed_fixes_the_dice(run):
    script, outputs = "add Mara driving 3\n" + "check mara driving\n" * 5, []
    for name, seed in (("a", 7), ("b", 7), ("c", 8)):
        cli("new", name)
        outputs.append(run(script, "--seed", seed, name=name).stdout)
    assert outputs[0] == outputs[1] != outputs[2]


@pytest.mark.parametrize("script", ["", "\n", "# Nothing\n", "\ufeff"])
def test_an_empty_script_succeeds(run, script):
    result = run(script)
    assert (result.exit_code, result.output) == (0, "")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_from_any_editor(run, phoenix, encoding, newline):
    assert (
        run(newline.join(["# Raid", "add Søren", "note café – €5"]).encode(encoding)).exit_code == 0
    )
    assert commands(phoenix.folder) == ["add Søren", "note café – €5"]


@pytest.mark.parametrize(
    "line", ["note Müller −5", "note Œil İpek Åsa −5", "note coding: cp1252 é", "note 李明 😀"]
)
def test_utf8_is_never_taken_for_windows_1252(run, phoenix, line):
    run(line)
    assert commands(phoenix.folder) == [line]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_any_short_text_decodes_rightly(encoding, size):
    @settings(max_examples=size(50, 3000))
    @given(st.text("#,;-5 \naZéëøñÅÞŠ’–€", max_size=30))
    def check(text):
        data = text.encode(encoding)
        # Now and then two accented letters happen to spell one character of UTF-8.
        assume(encoding != "cp1252" or data.isascii() or "\ufffd" in data.decode(errors="replace"))
        assert read_stream(io.BytesIO(data), "file").text == text

    check()


@pytest.mark.parametrize(
    ("data", "said"),
    [(b"add Mara\n\0\0\x81", "not a text file"), (b"add Mara\n" * 1_200_000, "over 10 MB")],
    ids=["binary", "huge"],
)
def test_a_file_that_is_no_script_runs_nothing(run, phoenix, data, said):
    result = run(data)
    assert result.exit_code == 1 and said in result.stderr
    assert commands(phoenix.folder) == []


def test_an_overlong_line_is_refused(run):
    assert run("note " + "x" * limits.LINE_LENGTH).stderr.startswith("Line 1: A line has at most")


def test_a_failed_save_stops_even_keep_going_and_acknowledges_nothing(run, phoenix, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    result = run("# The party\nadd Mara\nadd Dan\n", "--keep-going")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("Line 2: Not saved") and result.stderr.count("\n") == 1
    assert commands(phoenix.folder) == []


def test_a_pipe_is_answered_line_by_line_with_the_lock_free_between(phoenix):
    command = [sys.executable, "-m", "actioncount", "run", "game", "-", "--json"]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write("\ufeff# The party\r\nadd Zoë\r\n".encode())
        assert json.loads(process.stdout.readline())["line"] == 2
        phoenix.run("set zoë str 12")
        _, errors = process.communicate("note a\nadd Søren\n".encode("cp1252"))
    assert process.returncode == 1 and b"Line 4: Piped commands must be UTF-8" in errors
    assert commands(phoenix.folder) == ["add Zoë", "set zoë str 12", "note a"]
