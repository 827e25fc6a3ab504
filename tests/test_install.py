"""The package as a user installs it, away from the checkout."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from tests.support.terminal import Terminal

CHECKOUT = Path(__file__).parent.parent
# With the build backend to hand, pip need not fetch it.
_ISOLATION = ["--no-build-isolation"] if find_spec("hatchling") else []


def run(*argv, **options):
    result = subprocess.run(argv, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def pip(verb, *args):
    flags = ["--quiet", "--disable-pip-version-check", "--no-deps", *_ISOLATION]
    run(sys.executable, "-m", "pip", verb, *flags, *args)


def built_wheel(folder):
    pip("wheel", "--wheel-dir", folder, CHECKOUT)
    (wheel,) = folder.glob("*.whl")
    return wheel


def git_url(folder):
    """Commit a copy, so that the test sees the working tree and heeds its ignore rules."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    shutil.copytree(CHECKOUT / "tui", folder / "tui")
    for file in filter(Path.is_file, CHECKOUT.iterdir()):
        if file.name != ".git":
            shutil.copy(file, folder)
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for step in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Copy"]):
        run("git", *step, cwd=folder)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_copy_opens_the_demo(source, tmp_path, saves, monkeypatch):
    # A git hook sets these, and they would point the copy's git at the checkout.
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    site = tmp_path / "site"
    pip("install", "--no-compile", "--target", site, source(tmp_path / "source"))
    # Only the installed copy's demo has a character of this name.
    script = site / "actioncount" / "demo" / "phoenix.txt"
    script.write_text(f"add Installed pc ca 4\n{script.read_text('utf-8')}", "utf-8")
    program = [site / "bin" / "actioncount", "demo"]
    with Terminal(program, env={"PYTHONPATH": str(site)}, cwd=tmp_path) as terminal:
        terminal.wait_for("demo-raid", "Installed")
        terminal.write("\x11")
        assert terminal.wait_for_exit() == 0
    assert [path.name for path in saves.iterdir()] == ["demo-raid"]
