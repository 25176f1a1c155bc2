import os
import signal
import subprocess
import sys

import pytest

from alucc.files import made_cache_folder

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs /dev/fd and signals")

WRITER = """
import select, sys
from pathlib import Path
from alucc.files import replacing
with replacing(Path("outer")), replacing(Path("inner")) as stream:
    stream.write(b"new")
    print(flush=True)
    # A signal that came just before an endless read would never be handled.
    while not select.select([sys.stdin], [], [], 0.02)[0]:
        pass
"""


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
@pytest.mark.parametrize("mode", ["ab", "wb"])
def test_a_descriptor_is_written_where_it_stands(tmp_path, name, mode):
    (tmp_path / "link").symlink_to("/dev/stdout")
    (tmp_path / "p.alu").write_text("inp z")
    with open(tmp_path / "log", mode, buffering=0) as log:
        log.write(b"before\n")
        command = [sys.executable, "-m", "alucc", "p.alu", "--emit", "ast", "-o", name]
        subprocess.run(command, cwd=tmp_path, stdout=log, check=True)
        log.write(b"after\n")
    first, second, _, last = (tmp_path / "log").read_text().splitlines()
    assert (first, second, last) == ("before", "program", "after")


def writing(folder, **keywords):
    (folder / "inner").write_text("old")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    child = subprocess.Popen(
        [sys.executable, "-c", WRITER], cwd=folder, **pipes, **keywords
    )
    child.stdout.readline()
    return child


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_nothing_behind(tmp_path, name):
    number = signal.Signals[name]
    with writing(
        tmp_path, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
    ) as child:
        child.send_signal(number)
        assert child.wait(60) == -number
    assert os.listdir(tmp_path) == ["inner"]
    assert (tmp_path / "inner").read_text() == "old"


def test_an_ignored_signal_stays_ignored(tmp_path):
    def as_under_nohup():
        signal.signal(signal.SIGHUP, signal.SIG_IGN)

    with writing(tmp_path, preexec_fn=as_under_nohup) as child:
        child.send_signal(signal.SIGHUP)
    assert (child.returncode, (tmp_path / "inner").read_text()) == (0, "new")


@pytest.mark.parametrize("damage", ["truncated", "no folder"])
def test_parsing_needs_no_cache(tmp_path, damage):
    command = [sys.executable, "-m", "alucc", "run", "-", "7"]
    environment = {**os.environ, "XDG_CACHE_HOME": str(tmp_path / "cache")}
    if damage == "no folder":
        (tmp_path / "cache").touch()
    for _ in range(2):
        done = subprocess.run(
            command, input=b"inp z", env=environment, capture_output=True, check=True
        )
        assert (done.stdout, done.stderr) == (b"w=0 x=0 y=0 z=7\n", b"")
        for path in tmp_path.glob("cache/alucc/*"):
            path.write_bytes(path.read_bytes()[:200])


def test_another_users_cache_is_not_trusted(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    owner = made_cache_folder().stat().st_uid
    monkeypatch.setattr(os, "geteuid", lambda: owner + 1)
    with pytest.raises(PermissionError):
        made_cache_folder()
