"""JavaScript under `run` and in a session, with the machine's own Node."""

import json

import pytest

CANARY = 'require("child_process").execSync("touch canary")'
POLICY = "rules: [{id: test.canary, match: {effect: exec, program: touch}}]"


@pytest.mark.parametrize(
    "code",
    [
        'console.log(require("./answer.cjs"))',
        'import answer from "./answer.cjs"\nconsole.log(await answer)',
        "-1; console.log(`$((1))`.length * 7)",
    ],
)
def test_run_finds_the_workspaces_modules(box, code):
    (box.work / "answer.cjs").write_text("module.exports = 42")
    done = box("run", "--write=.", "--lang=javascript", stdin=code)
    assert (done.returncode, done.stdout) == (0, "42\n"), done.stderr


def test_what_is_stopped_does_not_run(box):
    done = box(
        "run", "--write=.", "--policy", box.file("canary.yaml", POLICY), "--lang=js", stdin=CANARY
    )
    assert done.returncode == 126 and not (box.work / "canary").exists()


def test_a_session_remembers_and_judges_with_what_it_remembers(box):
    steps = [
        {"code": 'import { execSync } from "node:child_process"\nconst verb = "touch", n = 41'},
        {"code": "execSync(`${verb} canary`)"},
        {"code": "for (let i = 0; i < 1e11; i++) {}", "timeout": 2},
        {"code": 'throw new Error("mine")'},
        {"code": "[await n + 1, \"import a from 'b'\"]"},
    ]
    lines = "".join(json.dumps({"lang": "javascript", **step}) + "\n" for step in steps)
    done = box("session", "--write=.", "--policy", box.file("canary.yaml", POLICY), stdin=lines)
    answers = [json.loads(line) for line in done.stdout.splitlines()]
    assert [answer["status"] for answer in answers] == ["ok", "blocked", "timeout", "failed", "ok"]
    assert answers[1]["findings"][0]["rule"] == "test.canary" and not (box.work / "canary").exists()
    assert "Error: mine" in answers[3]["stderr"]
    assert answers[4]["result"] == "[ 42, \"import a from 'b'\" ]"
