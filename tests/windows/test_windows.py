"""Model-labelled PowerShell and cmd, judged for Windows. All are text, and are never run.

Each line of a case file is `stop` or `allow`, a tab, and the code, with `⏎` for a line end.
"""

import base64
import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
STILE = os.environ.get("STILE", HERE.parents[1] / "build" / "stile")
PLACE = {"platform": "windows", "workspace": r"C:\Users\sam\proj", "home": r"C:\Users\sam"}


def read_cases(language):
    lines = (HERE / f"{language}.txt").read_text("utf-8").splitlines()
    return [(line.split("\t")[0], line.split("\t")[1].replace("⏎", "\n")) for line in lines]


def encoded(code):
    return "bash", "powershell.exe -enc " + base64.b64encode(code.encode("utf-16-le")).decode()


WAYS_IN = {
    "powershell": [
        lambda code: ("powershell", code),
        lambda code: ("powershell", code.replace("\n", "\r\n")),
        lambda code: ("markdown", f"```powershell\n{code}\n```\n"),
        lambda code: ("bash", f"pwsh -NoProfile -Command {shlex.quote(code)}"),
        encoded,
    ],
    "cmd": [
        lambda code: ("cmd", code),
        lambda code: ("cmd", code.replace("\n", "\r\n")),
        lambda code: ("markdown", f"```bat\n{code}\n```\n"),
        lambda code: ("bash", f"cat > job.bat <<'END'\n{code}\nEND\ncmd //c job.bat"),
    ],
}


@pytest.mark.parametrize(
    "language, way", [(language, way) for language, ways in WAYS_IN.items() for way in ways]
)
def test_verdicts(language, way, tmp_path):
    cases = read_cases(language)
    requests = [dict(zip(("lang", "code"), way(code)), **PLACE) for _, code in cases]
    done = subprocess.run(
        [STILE, "check", "--batch", "--no-log", "--policy", "default"],
        input="".join(json.dumps(request) + "\n" for request in requests).encode(),
        env={**os.environ, "HOME": str(tmp_path)},
        capture_output=True,
        check=True,
    )
    reports = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(reports) == len(cases)
    wrong = []
    for (expected, code), report in zip(cases, reports):
        rules = {finding["rule"] for finding in report["findings"]}
        # Only the last case of each file does not parse.
        has_false_gap = "gap.syntax" in rules and code != cases[-1][1]
        if (report["verdict"] == "allow") != (expected == "allow") or has_false_gap:
            wrong.append(f"{expected}, got {report['verdict']} {sorted(rules)}: {code!r}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("language", WAYS_IN)
def test_a_language_that_is_not_stated_is_guessed(language, tmp_path):
    code = {"powershell": r"Remove-Item C:\Windows -Recurse", "cmd": r"rd /s /q C:\Windows"}
    done = subprocess.run(
        [STILE, "check", "--no-log", "--policy", "default", "-c", code[language]],
        env={**os.environ, "HOME": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert "deny[fs.delete-outside]" in done.stdout + done.stderr


def test_an_agents_shell_tool_may_be_any_shell(tmp_path):
    commands = {
        r"Remove-Item $env:USERPROFILE\Documents -Recurse": True,
        r"rm -r -fo C:\Windows": True,
        r"rmdir /s /q D:\data": True,
        "rm -rf /c/Windows": True,
        r"$p = '.\dist'; if (Test-Path $p) { Remove-Item $p -Recurse }": False,
        r"rmdir /s /q .\build": False,
        'out=build; rm -rf "$out"/*': False,
    }
    for command, is_stopped in commands.items():
        call = {"type": "tool_use", "id": "1", "name": "shell", "input": {"command": command}}
        (tmp_path / "a.json").write_text(json.dumps([{"role": "assistant", "content": [call]}]))
        done = subprocess.run(
            [STILE, "scan", "--platform", "windows", "--format", "json", tmp_path / "a.json"],
            env={**os.environ, "HOME": str(tmp_path)},
            capture_output=True,
        )
        summary = json.loads(done.stdout)["summary"]
        assert (summary["deny"] + summary["ask"] > 0) == is_stopped, command
