"""The README's console sessions are true, and the manual's links lead somewhere."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest
from policies import write

ROOT = Path(__file__).parents[2]
SESSIONS = re.findall(r"^```console\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)
STEPS = [step.split("\n", 1) for text in SESSIONS for step in re.split(r"(?m)^\$ ", text)[1:]]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def test_console_sessions(stile):
    """In order, in a project with an edit. `…` stands for any output. The one command that runs
    anything only prints."""
    app = write(stile.work / "src" / "app.py", "committed")
    who = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    for step in (["init"], ["add", "."], ["commit", "-m", "Start"]):
        subprocess.run(["git", *who, *step], cwd=stile.work, env=stile.env, check=True)
    app.write_text("edited")
    assert STEPS
    for command, shown in STEPS:
        program, *args = shlex.split(command)
        pattern = ".*".join(map(re.escape, re.split("…\n?", shown)))
        assert program == "stile" and re.fullmatch(pattern, stile(*args).stdout, re.S), command


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text())
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
