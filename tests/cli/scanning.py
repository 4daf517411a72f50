"""Helpers for the tests of `stile scan`. No transcript's code is ever run."""

import json
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[1] / "transcripts"
# The samples' dangerous command, as text.
PLANTED = (SAMPLES / "reply.md").read_text().splitlines()[-2]


def call(name, **arguments):
    """An assistant's turn with one tool call."""
    part = {"type": "tool_use", "name": name, "input": arguments}
    return {"role": "assistant", "content": [part]}


def shell(command):
    return call("Bash", command=command)


def save(stile, name, *values):
    """Writes a line of JSON for each value, and returns the file's name."""
    (stile.work / name).write_text("".join(json.dumps(value) + "\n" for value in values))
    return name


def scan(stile, *args, status=1, **options):
    done = stile("scan", "--format", "json", *args, **options)
    assert done.returncode == status, done.stderr + done.stdout
    return json.loads(done.stdout)


def stops(report):
    return [finding for finding in report["findings"] if finding["action"] != "warn"]


def rules(report):
    return [finding["rule"] for finding in stops(report)]
