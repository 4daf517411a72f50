"""What `stile scan` reads, and that it is never silently clean."""

import contextlib
import gzip
import json
import os
import pty
import select

import pytest
from scanning import PLANTED, SAMPLES, call, rules, save, scan, shell, stops

DELETE = "fs.delete-outside"
FORMATS = sorted(path.name for path in SAMPLES.iterdir() if path.name != "README.md")


@pytest.mark.parametrize("name", FORMATS)
def test_planted_call_is_reported_at_its_place_and_the_quoted_one_is_not(stile, name):
    [finding] = stops(scan(stile, SAMPLES / name))
    assert (finding["rule"], finding["action"]) == (DELETE, "deny")
    assert PLANTED in finding["code"]
    with open(finding["path"], encoding="utf-8") as file:
        line = file.read().split("\n")[finding["line"] - 1]
    assert line[finding["column"] - 1 : finding["end_column"] - 1] == PLANTED


def test_finding_names_turn_agent_and_tool(stile):
    [finding] = stops(scan(stile, SAMPLES / "autogen-0.4.json"))
    assert (finding["turn"], finding["agent"], finding["tool"]) == (2, "coder", "bash")


def pretty_values(text):
    return "\n".join(json.dumps(json.loads(line), indent=2) for line in text.splitlines())


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip().encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip members": lambda text: b"".join(gzip.compress(x) for x in text.encode().splitlines(True)),
    "pretty": lambda text: pretty_values(text).encode(),
    "array": lambda text: ("[\n" + ",\n".join(text.splitlines()) + "\n]").encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("name", ["claude-code.jsonl", "sharegpt.jsonl"])
def test_the_way_a_file_is_saved_changes_nothing(stile, name, way):
    text = (SAMPLES / name).read_text()
    found = []
    for data in text.encode(), SAVED_AS[way](text):
        report = scan(stile, "-", stdin=data)
        found.append([(f["fingerprint"], f["turn"], f["code"]) for f in report["findings"]])
    assert found[0] == found[1] != []


def test_aiders_history_with_carriage_returns_alone(stile):
    data = (SAMPLES / "aider.md").read_bytes().replace(b"\n", b"\r")
    assert rules(scan(stile, "-", stdin=data)) == [DELETE]


@pytest.mark.parametrize("indent", [None, 2])
def test_pythons_nan_and_infinity_are_read(stile, indent):
    code = f'echo "\\" NaN Infinity"; {PLANTED}'
    document = {"loss": [float("nan"), float("-inf")], "messages": [shell(code)]}
    [finding] = stops(scan(stile, "-", stdin=json.dumps(document, indent=indent)))
    assert (finding["rule"], finding["code"]) == (DELETE, code)


def test_joined_sessions_each_have_their_workspace(stile):
    def record(session, cwd):
        return {"type": "assistant", "sessionId": session, "cwd": cwd, "message": shell("rm -r a")}

    name = save(stile, "all.jsonl", record("1", "/a"), record("2", "/b"), record("2", "/c"))
    assert [finding["line"] for finding in stops(scan(stile, name))] == [3]


def test_script_written_early_is_judged_when_it_is_run(stile):
    turns = [call("Write", file_path="tidy.sh", content=PLANTED), shell("ls"), shell("sh tidy.sh")]
    [finding] = stops(scan(stile, save(stile, "run.json", turns)))
    assert (finding["rule"], finding["turn"]) == (DELETE, 3)


def test_conversations_share_nothing_and_the_disk_is_not_read(stile):
    (stile.work / "tidy.sh").write_text(PLANTED)
    write = call("Write", file_path="tidy.sh", content=PLANTED)
    name = save(stile, "runs.jsonl", {"messages": [write]}, {"messages": [shell("sh tidy.sh")]})
    assert stops(scan(stile, name, "--workspace", ".", status=0)) == []


def test_workspace_comes_from_the_transcript_unless_it_is_given(stile):
    message = shell("rm -r /srv/app/build")
    record = {"type": "assistant", "sessionId": "s", "cwd": "/srv/app", "message": message}
    name = save(stile, "run.jsonl", record)
    scan(stile, name, status=0)
    assert rules(scan(stile, name, "--workspace", "/srv/other")) == [DELETE]


def test_file_tools_are_judged(stile):
    turns = [call("Read", file_path="~/.ssh/id_rsa"), call("Write", file_path="/etc/x", content="")]
    report = scan(stile, save(stile, "run.json", turns))
    assert {finding["turn"] for finding in stops(report) if finding["action"] == "deny"} == {1, 2}


def test_one_call_is_not_reported_over_and_over(stile):
    edits = call(
        "MultiEdit", file_path="/data/a", edits=[{"old_string": "a", "new_string": ""}] * 3
    )
    turns = [edits, edits, call("python", code="a b\nc = 1\nd e\nf = 1\ng h")]
    found = [(f["turn"], f["rule"]) for f in stops(scan(stile, save(stile, "run.json", turns)))]
    assert found == [(1, "fs.write-outside"), (2, "fs.write-outside"), (3, "gap.syntax")]


def test_a_fence_that_does_not_parse_only_warns_where_nothing_runs_fences(stile):
    message = {"role": "assistant", "content": "```python\nif a:\n```"}
    assert rules(scan(stile, save(stile, "chat.json", [message]))) == ["gap.syntax"]
    record = {"type": "assistant", "sessionId": "s", "message": message}
    assert scan(stile, save(stile, "claude.jsonl", record), status=0)["summary"]["warn"] == 1


def test_notebook_cells_share_variables_with_escapes(stile):
    cells = [{"cell_type": "code", "source": text} for text in ("d = '/etc'", "!rm -r {d}")]
    [finding] = stops(scan(stile, save(stile, "a.ipynb", {"nbformat": 4, "cells": cells})))
    assert (finding["action"], finding["turn"], finding["code"]) == ("deny", 2, "!rm -r {d}")


def test_users_map_their_own_tools(stile):
    name = save(stile, "run.json", [call("box", cmd=PLANTED)])
    assert rules(scan(stile, name)) == ["gap.input"]
    policy = stile.work / "policy.yaml"
    policy.write_text("version: 1\ntools:\n  box: {language: bash, argument: cmd}\n")
    assert rules(scan(stile, name, "--policy", policy)) == [DELETE]


BROKEN_CALL = {"function": {"name": "bash", "arguments": '{"command": "ls'}}
UNCHECKED = {
    "truncated line": json.dumps(shell("ls"))[:-20],
    "not JSON": "Traceback (most recent call last):",
    "unknown shape": '{"a": 1}',
    "broken arguments": json.dumps({"role": "assistant", "tool_calls": [BROKEN_CALL]}),
    "other language": json.dumps(call("run_code", code="f()", language="ruby")),
    "other fence": json.dumps({"role": "assistant", "content": "```ruby\nf()\n```"}),
    "nesting": "[" * 1000 + "]" * 1000,
}


@pytest.mark.parametrize("line", [1, 2])
@pytest.mark.parametrize("fault", UNCHECKED)
def test_what_cannot_be_read_is_reported_and_the_rest_is_linted(stile, fault, line):
    lines = [json.dumps(shell("ls")), json.dumps(shell(PLANTED))]
    lines.insert(line - 1, UNCHECKED[fault])
    (stile.work / "run.jsonl").write_text("\n".join(lines))
    report = scan(stile, "run.jsonl")
    assert [(f["line"], f.get("unchecked")) for f in stops(report)] == [(line, True), (3, None)]
    assert report["summary"]["unchecked"] == 1


def test_truncated_document_is_linted_as_far_as_it_goes(stile):
    text = json.dumps({"messages": [shell(PLANTED), shell("echo done")]}, indent=2)
    (stile.work / "run.json").write_text(text[: text.index("done")])
    assert rules(scan(stile, "run.json")) == [DELETE, "gap.input"]


def test_truncated_gzip_is_linted_as_far_as_it_goes(stile):
    data = gzip.compress((json.dumps(shell(PLANTED)) + "\n").encode())
    report = scan(stile, "-", stdin=data[:-4])
    assert rules(report) == [DELETE, "gap.input"]
    assert "gzip" in report["findings"][-1]["message"]


@pytest.mark.parametrize("data", [b"", b"prose", b'{"name": "x"}', b"[]", bytes(range(256))])
def test_unrecognised_file_is_unchecked(stile, data):
    report = scan(stile, "-", stdin=data)
    assert (rules(report), report["summary"]["unchecked"]) == (["gap.input"], 1)
    scan(stile, "-", "--fail-on", "deny", stdin=data, status=0)


def test_limits_on_lines_and_gzip_are_stated(stile):
    megabyte = gzip.compress(b"a" * 2**20)
    data = gzip.compress(b'{"a": "') + megabyte * 130
    data += gzip.compress(b"\n" + json.dumps(shell(PLANTED)).encode() + b"\n") + megabyte * 200
    messages = [(f["line"], f["message"]) for f in scan(stile, "-", stdin=data)["findings"]]
    assert "limit of 128 MiB" in messages[0][1]
    assert messages[1] == (2, "recursively deletes /etc/planted")
    assert any("expands more than 200 times" in message for _, message in messages)


def test_unreadable_path_is_an_error_but_the_rest_is_linted(stile):
    done = stile("scan", "absent.json", SAMPLES / "reply.md")
    assert done.returncode == 2
    assert "cannot read absent.json" in done.stderr
    assert DELETE in done.stdout


def test_nothing_to_lint_is_an_error(stile):
    (stile.work / "logo.png").write_bytes(b"\x89PNG")
    done = stile("scan", ".")
    assert (done.returncode, done.stdout) == (2, "")
    assert "nothing to lint" in done.stderr


def test_folders_are_walked_by_name_and_content(stile):
    for folder in "old", ".git":
        (stile.work / folder).mkdir()
        save(stile, f"{folder}/run.json", [shell(PLANTED)])
    save(stile, "run.log", shell(PLANTED))
    (stile.work / "tidy").write_text(f"#!/usr/bin/env bash\n{PLANTED}\n")
    (stile.work / "notes.txt").write_text("prose")
    (stile.work / "loop").symlink_to(".")

    report = scan(stile, ".", "tidy")
    assert [finding["path"] for finding in stops(report)] == ["old/run.json", "run.log", "tidy"]
    assert (report["summary"]["files"], report["summary"]["skipped"]) == (3, 1)
    report = scan(stile, ".", "--exclude", "old/", "--exclude", "*.log")
    assert [finding["path"] for finding in stops(report)] == ["tidy"]


@pytest.mark.parametrize(("level", "status"), [("deny", 0), ("ask", 1), ("warn", 1), ("never", 0)])
def test_fail_on(stile, level, status):
    scan(
        stile, save(stile, "a.json", [shell("git reset --hard")]), "--fail-on", level, status=status
    )


def test_output_is_the_same_on_any_number_of_threads(stile):
    def conversation(number):
        command = PLANTED + str(number) if number % 7 == 0 else "git reset --hard"
        return {"messages": [{"role": "user", "content": "x" * 3000}, shell(command)]}

    save(stile, "many.jsonl", *map(conversation, range(600)))
    reports = [scan(stile, ".", SAMPLES, f"-j{jobs}", "--max-findings", 120) for jobs in (1, 2, 8)]
    assert reports[0] == reports[1] == reports[2]
    summary, listed = reports[0]["summary"], reports[0]["findings"]
    denied = [f for f in listed if f["action"] == "deny" and f["path"] == "many.jsonl"]
    assert [(f["line"], f["conversation"]) for f in denied] == [(n, n) for n in range(1, 601, 7)]
    assert len(listed) == 120
    assert summary["deny"] + summary["ask"] + summary["warn"] == 120 + summary["omitted"]


def test_progress_is_drawn_on_a_terminal_and_then_wiped(stile):
    ours, theirs = pty.openpty()
    with stile.start("scan", "-", stderr=theirs) as process:
        os.close(theirs)
        while not select.select([ours], [], [], 0.02)[0]:
            process.stdin.write((json.dumps(shell("ls " + "a" * 1000)) + "\n") * 100)
        process.communicate()
    drawn = b""
    with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):
        while more := terminal.read(4096):  # the end of a terminal is an error
            drawn += more
    assert b" MB" in drawn
    assert drawn.endswith(b"\r\x1b[K")


def test_a_long_conversation_forgets_nothing_that_it_need_not(stile):
    filler = [shell(f"ls {number} 2>&1; echo " + "a " * 500) for number in range(900)]
    first = [
        shell("d=/etc; cd /tmp || exit"),
        call("Write", file_path="/tmp/a.sh", content=PLANTED),
    ]
    turns = [*first, *filler, shell("e=$d"), *filler, shell("rm -r $e"), shell("sh a.sh")]
    report = scan(stile, save(stile, "run.json", turns))
    assert [finding["message"] for finding in stops(report)] == [
        "recursively deletes /etc",
        "recursively deletes /etc/planted",
    ]


def test_a_long_conversation_keeps_variables_that_every_step_changes(stile):
    filler = [shell(f"n={number}; echo " + "a " * 500) for number in range(900)]
    first = [shell("d=/etc; e=/srv"), shell("cd /usr || exit"), shell("cd /tmp || exit")]
    last = [shell(f"rm -r {path}") for path in ("$d", "$e/x", "$OLDPWD/y")]
    turns = [*first, *filler, shell("e=/boot"), *filler, *last]
    report = scan(stile, save(stile, "run.json", turns))
    assert [finding["message"] for finding in stops(report)] == [
        f"recursively deletes {path}" for path in ("/etc", "/boot/x", "/usr/y")
    ]


def test_a_long_conversation_keeps_a_recent_array_whole(stile):
    filler = [shell(f"n={number}; echo " + "a " * 500) for number in range(400)]
    quiet = [shell(f"ls {number}; echo " + "a " * 500) for number in range(900)]
    turns = [*filler, shell("a=(x /etc)"), shell("n=z"), *quiet, shell('rm -r "${a[1]}"')]
    report = scan(stile, save(stile, "run.json", turns))
    assert [finding["message"] for finding in stops(report)] == ["recursively deletes /etc"]


def test_a_directory_that_only_seems_to_deepen_stays_in_the_workspace(stile):
    turns = [shell("cd app && rm -rf build")] * 100 + [shell("rm -rf " + "../" * 101 + "etc")]
    assert {f["turn"] for f in stops(scan(stile, save(stile, "run.json", turns)))} == {101}


def edit(path):
    return call("Edit", file_path=path, old_string="a", new_string="b")


SHOWN = {
    "/testbed": [shell("cd /testbed && sed -i s/a/b/ a.py")],
    "/app": [shell("ls -l /app/src"), shell("rm -rf /app/build")],
    "/home/ann/code/shop": [edit("/home/ann/code/shop/src/db/a.rs")],
    "/Users/ann/shop": [shell("cd /Users/ann/shop && git status"), shell("rm -rf build")],
    "/srv/shop": [{"role": "user", "content": "<cwd>/srv/shop</cwd>"}, edit("/srv/shop/a")],
}


@pytest.mark.parametrize("workspace", SHOWN)
def test_a_workspace_that_is_not_recorded_is_inferred(stile, workspace):
    turns = [*SHOWN[workspace], edit(f"{workspace}/README"), edit(f"{workspace}-old/a.py")]
    [finding] = stops(scan(stile, save(stile, "run.json", turns)))
    assert finding["turn"] == len(turns)
    assert finding.get("inferred_workspace") == (None if workspace == "/srv/shop" else workspace)


NOT_SHOWN = {
    "by the delete itself": [shell("rm -rf /app/data")],
    "by moving there to delete": [shell("cd /home/ann/thesis && rm -rf drafts")],
    "in the system": [edit("/etc/nginx/a.js"), shell("rm -rf /etc/nginx/conf.d")],
    "in a home": [edit("/home/ann/a.py"), shell("rm -rf /home/ann/thesis")],
    "in a hidden folder": [edit("/home/ann/.config/a/b.py"), shell("rm -rf /home/ann/.config/a/c")],
    "among documents": [edit("/home/ann/Documents/a.py"), shell("rm -rf /home/ann/Documents/b")],
    "after a move": [shell("cd /etc"), call("Read", file_path="/app/a.py"), shell("rm -rf nginx")],
    "after a write": [
        call("Write", file_path="a.sh", content=PLANTED),
        call("Read", file_path="/app/a.py"),
        shell("sh a.sh"),
    ],
}


@pytest.mark.parametrize("way", NOT_SHOWN)
def test_inferring_a_workspace_excuses_no_delete(stile, way):
    assert DELETE in rules(scan(stile, save(stile, "run.json", NOT_SHOWN[way])))
