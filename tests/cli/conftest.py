"""Runs the built command as a user would, away from any real home, policy or log."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Stile:
    """Call it to run stile. `work`, the default directory, is an empty folder beside `home`."""

    def __init__(self, scratch):
        self.path = Path(os.environ.get("STILE", ROOT / "build" / "stile")).resolve()
        self.home = scratch / "home"
        self.work = scratch / "work"
        self.home.mkdir(exist_ok=True)
        self.work.mkdir(exist_ok=True)
        self.log = self.home / ".local" / "state" / "stile" / "audit.jsonl"
        self.env = {
            "PATH": os.environ["PATH"],
            "LANG": "C.UTF-8",
            "HOME": str(self.home),
            "XDG_CONFIG_HOME": str(self.home / ".config"),
            "XDG_STATE_HOME": str(self.home / ".local" / "state"),
            "XDG_DATA_HOME": str(self.home / ".local" / "share"),
            "XDG_CACHE_HOME": str(self.home / ".cache"),
            **{name: value for name, value in os.environ.items() if name.endswith("SAN_OPTIONS")},
        }

    def __call__(self, *args, stdin="", env=None, cwd=None, timeout=120):
        """`stdin` is text or bytes. The output is text, with its line endings untouched."""
        done = subprocess.run(
            [self.path, *map(str, args)],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            env={**self.env, **(env or {})},
            cwd=cwd or self.work,
            capture_output=True,
            timeout=timeout,
        )
        done.stdout = done.stdout.decode(errors="surrogateescape")
        done.stderr = done.stderr.decode(errors="surrogateescape")
        return done

    def start(self, *args, **options):
        """A running stile, with text pipes to its input and output."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        options = {**pipes, "env": self.env, "cwd": self.work, **options}
        return subprocess.Popen([self.path, *map(str, args)], **options)

    def batch(self, requests, *args, command="check"):
        """The reports for `requests`, in order."""
        lines = "".join(json.dumps(request) + "\n" for request in requests)
        done = self(command, "--batch", *args, stdin=lines)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.split("\n") if line]

    def records(self, log=None):
        """What the audit log holds, but for the starts of runs."""
        log = log or self.log
        lines = log.read_bytes().splitlines() if log.exists() else []
        return [record for record in map(json.loads, lines) if record.get("status") != "started"]


@pytest.fixture
def stile(tmp_path):
    return Stile(tmp_path)
