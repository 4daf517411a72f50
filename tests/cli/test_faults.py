"""When memory or output fails, stile neither crashes nor allows. Every sample is only checked."""

import json
import os
import random
import subprocess

import pytest

POLICY = """version: 1
lists: {protected: {add: [/srv/data]}}
rules:
  - id: test.canary
    match: {effect: exec, program: touch, args: {contains: {regex: "^can.ry$"}}}
    action: deny
    message: touches the canary
"""
SHELL = 'f() { for name in a canary; do touch "$name"; done; }\nsh -c "echo $(f)"'
PYTHON = "import subprocess\nfor name in ['canary']:\n    subprocess.run(['touch', f'{name}'])"
REPLY = f"> - First:\n>   ```sh\n>   ls\n>   ```\n\n```python\n{PYTHON}\n```\n"
CALL = {"hook_event_name": "PreToolUse", "tool_name": "Bash", "tool_input": {"command": SHELL}}
REQUEST = {"lang": "bash", "code": SHELL}
TRANSCRIPT = [{"role": "assistant", "content": REPLY}]
MOST_RUNS = 400
SAMPLED_RUNS = 80


def exits_with_failure(done):
    return done.returncode in (1, 2, 3)


def no_line_allows(done):
    return done.returncode in (0, 2) and '"allow"' not in done.stdout


def hook_refuses(done):
    return done.returncode == 2 or any(word in done.stdout for word in ('"deny"', '"ask"'))


SCENARIOS = {
    "bash": (["check", "--lang", "bash"], SHELL, exits_with_failure),
    "python": (["explain", "--format", "json"], PYTHON, exits_with_failure),
    "reply": (["check", "--lang", "markdown"], REPLY, exits_with_failure),
    "batch": (["check", "--batch"], 2 * (json.dumps(REQUEST) + "\n"), no_line_allows),
    "hook": (["hook", "claude"], json.dumps({**CALL, "cwd": "/workspace"}), hook_refuses),
    "scan": (["scan", "--format", "sarif", "-"], json.dumps(TRANSCRIPT), exits_with_failure),
}


@pytest.fixture
def gate(stile):
    policy = stile.home / ".config" / "stile" / "policy.yaml"
    policy.parent.mkdir(parents=True)
    policy.write_text(POLICY)
    return stile


@pytest.mark.parametrize("name", SCENARIOS)
def test_each_allocation_may_fail(gate, name):
    args, stdin, refused = SCENARIOS[name]
    gate.path = gate.path.parent / "tests" / "stile_failing"
    counter = gate.work / "count"
    whole = gate(*args, stdin=stdin, env={"ALLOCATIONS": str(counter)})
    assert "test.canary" in whole.stdout + whole.stderr

    # Sanitizer builds allocate each of thousands of objects apart, so those get a sample.
    numbers = range(1, counter.stat().st_size + 1)
    if len(numbers) > MOST_RUNS:
        numbers = random.Random(name).sample(numbers, SAMPLED_RUNS)
    # Out of memory, the command exits without freeing. The library's own test looks for leaks.
    gate.env["ASAN_OPTIONS"] = "detect_leaks=0"
    outputs = set()
    for number in numbers:
        for last in (number, 1 << 40):
            done = gate(*args, stdin=stdin, env={"FAIL_FIRST": str(number), "FAIL_LAST": str(last)})
            assert refused(done) and "Sanitizer" not in done.stderr, (number, last, done)
            outputs.add(done.stdout + done.stderr)
    assert any("memory" in output for output in outputs)


@pytest.mark.parametrize("name", SCENARIOS)
@pytest.mark.parametrize("output", ["closed", "full", "unread"])
def test_an_answer_that_cannot_be_written_is_an_error(gate, name, output):
    args, stdin, _ = SCENARIOS[name]
    reader, unread = os.pipe()
    os.close(reader)
    with open("/dev/full", "w") as full:
        process = gate.start(
            *args,
            stdout=full if output == "full" else unread,
            stderr=subprocess.PIPE,
            preexec_fn=(lambda: os.close(1)) if output == "closed" else None,
        )
    os.close(unread)
    errors = process.communicate(stdin)[1]
    assert process.returncode == 2, errors
    assert all("verdict" in record for record in gate.records())


@pytest.mark.parametrize("name", ["bash", "batch", "hook"])
def test_a_full_log_changes_no_verdict(gate, name):
    args, stdin, refused = SCENARIOS[name]
    done = gate(*args, "--log", "/dev/full", stdin=stdin)
    assert refused(done) and "test.canary" in done.stdout
    assert "audit log" in done.stderr
