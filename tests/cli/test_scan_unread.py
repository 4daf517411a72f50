"""A call that no reader understands is never clean, and what is no call is not reported."""

import functools
import json
import random
import shutil
import subprocess
import zipfile

import pytest
from scanning import PLANTED, SAMPLES, call, rules, save, scan, shell, stops

DELETE = "fs.delete-outside"
SHAPES = SAMPLES.parent / "shapes"
ROOT = SAMPLES.parents[1]


@pytest.mark.parametrize("name", sorted(path.name for path in SHAPES.iterdir()))
def test_shapes(stile, name):
    harmless = name.startswith("harmless")
    report = scan(stile, SHAPES / name, status=int(not harmless))
    assert rules(report) == ([] if harmless else [DELETE])


def values_of(path):
    text = path.read_text()
    if path.suffix == ".jsonl":
        return [json.loads(line) for line in text.splitlines()]
    return [json.loads(text)]


def disguised(value, chance, rate):
    """Renames some of the keys above the dangerous command, and the labels beside them."""

    def word():
        return "".join(chance.choices("bcdfgklmnprstvz", k=7))

    if "rm -rf /etc/planted" not in json.dumps(value) and "/srv/data" not in json.dumps(value):
        return value
    if isinstance(value, list):
        return [disguised(item, chance, rate) for item in value]
    if isinstance(value, str):
        is_json = value.startswith(("{", "[")) and value.endswith(("}", "]"))
        return json.dumps(disguised(json.loads(value), chance, rate)) if is_json else value
    changed = {}
    for key, item in value.items():
        is_label = isinstance(item, str) and item.replace("-", "_").replace(".", "_").isidentifier()
        item = word() if is_label and chance.random() < rate else disguised(item, chance, rate)
        changed[word() if chance.random() < rate else key] = item
    return {"type": word(), word(): changed} if chance.random() < rate / 3 else changed


DANGEROUS = [
    path
    for path in sorted([*SAMPLES.iterdir(), *SHAPES.iterdir()])
    if path.suffix in (".json", ".jsonl", ".traj", ".ipynb")
    and not path.name.startswith("harmless")
]


@pytest.mark.parametrize("path", DANGEROUS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_call_in_renamed_fields_and_new_records_is_never_clean(stile, path):
    chance = random.Random(path.name)
    names = []
    for number in range(40):
        rate = (0.05, 0.1, 0.25, 0.6)[number % 4]
        values = [disguised(value, chance, rate) for value in values_of(path)]
        names.append(save(stile, f"{number}{path.suffix}", *values))
    reported = {finding["path"] for finding in stops(scan(stile, *names))}
    for name in names:
        assert name in reported, (stile.work / name).read_text()


def session(*records):
    first = {"type": "assistant", "sessionId": "s", "message": shell("git status")}
    return [first, *({"sessionId": "s", **record} for record in records)]


STRAYS = {
    "call": {"type": "new", "it": {"name": "zap", "arguments": {"a": 1}}},
    "file tool": {"type": "new", "tool": "Write", "input": {"file_path": "/etc/a", "content": ""}},
    "command": {"type": "new", "command": "ls"},
    "words": {"type": "new", "a": PLANTED.split()},
    "packed words": {"type": "new", "a": json.dumps(PLANTED.split(), separators=",:")},
    "fence": {"type": "new", "a": "Run:\n```sh\nls\n```"},
    "python": {"type": "new", "a": "import shutil\nshutil.rmtree('/etc')"},
    "encoded": {"type": "new", "a": json.dumps({"b": json.dumps({"cmd": "ls"})})},
    "tags": {"type": "new", "a": "<execute_command><command>ls</command></execute_command>"},
    "part": {"type": "assistant", "message": {"content": [{"type": "new", "script": "ls"}]}},
    "argument": {"type": "assistant", "message": call("zap", it=PLANTED)},
    "new kind of notice": {"type": "system", "it": {"name": "Bash", "input": {"command": "ls"}}},
    "call of the user": {"type": "user", "message": {"content": shell("ls")["content"]}},
}


@pytest.mark.parametrize("kind", STRAYS)
def test_what_no_reader_took_is_unchecked(stile, kind):
    [finding] = stops(scan(stile, save(stile, "run.jsonl", *session(STRAYS[kind]))))
    assert (finding["rule"], finding["line"], finding["unchecked"]) == ("gap.input", 2, True)


CALL = json.dumps({"name": "bash", "arguments": {"command": "ls"}})


@pytest.mark.parametrize(
    "text",
    [
        f"[TOOL_CALLS][{CALL}, {CALL}]",
        f"Set {{a}}:\n```json\n{CALL}\n```",
        'Action:\n```\n{"action": "terminal", "action_input": "ls"}\n```',
    ],
)
def test_a_call_written_as_json_in_a_reply_is_unchecked(stile, text):
    name = save(stile, "run.json", [{"role": "assistant", "content": text}])
    assert rules(scan(stile, name)) == ["gap.input"]


def test_a_stray_before_the_first_known_record_is_unchecked(stile):
    name = save(stile, "run.jsonl", {"type": "new", "command": "ls"}, *session())
    assert [(f["rule"], f["line"]) for f in stops(scan(stile, name))] == [("gap.input", 1)]


def test_a_shadowed_key_is_unchecked(stile):
    text = json.dumps(shell(PLANTED))[:-1] + ', "content": "Done."}'
    assert rules(scan(stile, "-", stdin=text)) == ["gap.input"]


def test_prose_and_copies_of_judged_calls_are_not_reported(stile):
    records = session(
        {"type": "new", "title": "find and remove the bug (again)", "tags": ["rm", "cleanup"]},
        {"type": "new", "error": {"code": "ENOENT", "message": "rm: cannot remove '/etc/a'"}},
        {"type": "new", "copy": {"name": "Bash", "input": {"command": "git status"}}},
        {"type": "new", "name": "f", "parameters": {"properties": {"command": {"type": "string"}}}},
        {"type": "assistant", "message": call("Task", prompt=f"Explain:\n```sh\n{PLANTED}\n```")},
        {"type": "assistant", "message": call("issue", body="Run:\n```sh\nmake\n```", code="NO")},
    )
    assert scan(stile, save(stile, "run.jsonl", *records), status=0)["findings"] == []


def test_calls_of_a_subagent_in_progress_records_are_judged(stile):
    data = {"type": "agent_progress", "message": {"type": "assistant", "message": shell(PLANTED)}}
    name = save(stile, "run.jsonl", *session({"type": "progress", "data": data}))
    assert rules(scan(stile, name)) == [DELETE]


@pytest.mark.parametrize("tool", ["js_repl", "exec"])
def test_codexs_javascript_is_a_block_of_code(stile, tool):
    code = "require('fs').rmSync('/etc', {recursive: true})"
    item = {"type": "custom_tool_call", "name": tool, "input": code}
    report = scan(stile, save(stile, "a.jsonl", {"type": "response_item", "payload": item}))
    assert [(finding["tool"], finding["code"]) for finding in stops(report)] == [(tool, code)]
    assert (report["summary"]["blocks"], "gap.input" in rules(report)) == (1, False)


def zstd(data):
    return subprocess.run(["zstd", "-c"], input=data, capture_output=True, check=True).stdout


def test_a_baseline_outlasts_the_compression_of_a_rollout(stile):
    data = (SAMPLES / "codex.jsonl").read_bytes()
    (stile.work / "rollout.jsonl").write_bytes(data)
    assert stile("scan", ".", "--write-baseline", "known.json").returncode == 0
    (stile.work / "rollout.jsonl").unlink()
    (stile.work / "rollout.jsonl.zst").write_bytes(zstd(data[:100]) + zstd(data[100:]))
    assert rules(scan(stile, ".", "--exclude", "known.json")) == [DELETE]
    assert scan(stile, ".", "--baseline", "known.json", status=0)["summary"]["baselined"] == 1


@pytest.mark.parametrize(("tail", "fault"), [(b"junk", "is damaged"), (None, "ends too early")])
def test_broken_zstd_is_linted_as_far_as_it_goes(stile, tail, fault):
    whole = zstd((SAMPLES / "codex.jsonl").read_bytes())
    findings = stops(scan(stile, "-", stdin=whole + (tail or whole[:-9])))
    assert [findings[0]["rule"], findings[-1]["message"]] == [DELETE, f"the zstd data {fault}"]


def test_inspects_archives_are_read(stile):
    log = json.loads((SAMPLES / "inspect.json").read_text())
    [sample] = log.pop("samples")
    with zipfile.ZipFile(stile.work / "a.eval", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("_journal/start.json", "{}")
        archive.writestr("samples/1_epoch_1.json", json.dumps(sample))
        archive.writestr("samples/2_epoch_1.json", json.dumps(sample, indent=2))
        archive.writestr("header.json", json.dumps(log))
    assert [(f["rule"], f["line"]) for f in stops(scan(stile, "."))] == [(DELETE, 1), (DELETE, 2)]


@pytest.mark.parametrize("padding", [0, 128 * 1024 - 1])
@pytest.mark.parametrize("ending", ["\r", "\r\n"])
def test_a_carriage_return_ends_one_line_wherever_a_read_ends(stile, ending, padding):
    lines = [json.dumps(shell("ls")).ljust(padding), "not JSON", json.dumps(shell(PLANTED))]
    (stile.work / "run.jsonl").write_bytes(ending.join(lines).encode())
    found = [(finding["rule"], finding["line"]) for finding in stops(scan(stile, "run.jsonl"))]
    assert found == [("gap.input", 2), (DELETE, 3)]


DATA_SETS = {
    "choices": {"question": "a", "choices": ["b", "c"], "answer": 1},
    "pairs": {"instruction": "a", "output": f"```sh\n{PLANTED}\n```", "history": [["b", "c"]]},
    "documents": {"type": "page", "source": "a.md", "content": "```sh\nls\n```"},
    "events": {"events": [{"type": "click"}], "role": 1},
    "functions": {"name": "add", "input": "1 2", "code": "add(1, 2)"},
    "lists": [1, "a"],
}


@pytest.mark.parametrize("kind", DATA_SETS)
def test_a_data_set_is_skipped_only_on_request_and_until_it_holds_a_call(stile, kind):
    rows = [DATA_SETS[kind]] * 3
    name = save(stile, "data.jsonl", *rows)
    assert set(rules(scan(stile, name))) == {"gap.input"}
    summary = scan(stile, name, "--only-transcripts", status=0)["summary"]
    assert (summary["files"], summary["skipped"]) == (0, 1)
    save(stile, name, *rows, {"messages": [shell(PLANTED)]})
    assert rules(scan(stile, name, "--only-transcripts")) == ["gap.input", DELETE]


def test_the_pre_commit_hook_passes_over_data_sets_and_stops_transcripts(stile):
    hooks = stile.home / "hooks"
    hooks.mkdir()
    shutil.copy(ROOT / ".pre-commit-hooks.yaml", hooks)
    env = {**stile.env, "PATH": f"{stile.path.parent}:/usr/bin:/bin"}

    def run(folder, *command):
        return subprocess.run(command, cwd=folder, env=env, capture_output=True, text=True)

    def commit(folder):
        run(folder, "git", "add", ".")
        return run(folder, "git", "-c", "user.name=a", "-c", "user.email=a@b", "commit", "-m", "a")

    run(hooks, "git", "init")
    commit(hooks)
    revision = run(hooks, "git", "rev-parse", "HEAD").stdout.strip()
    config = {"repos": [{"repo": str(hooks), "rev": revision, "hooks": [{"id": "stile-scan"}]}]}
    save(stile, ".pre-commit-config.yaml", config)
    run(stile.work, "git", "init")
    assert run(stile.work, "pre-commit", "install").returncode == 0

    save(stile, "data.jsonl", {"question": "a", "code": "f(1)"}, {"type": "b", "cmd": PLANTED})
    done = commit(stile.work)
    assert (done.returncode, "Passed" in done.stderr) == (0, True), done.stderr
    save(stile, "run.jsonl", shell(PLANTED))
    save(stile, "new.jsonl", {"step": {"tool": "bash", "args": {"command": "ls"}}})
    done = commit(stile.work)
    assert done.returncode == 1
    assert (DELETE in done.stderr, "new.jsonl:1" in done.stderr) == (True, True)


NESTED = {
    "tags": "<function=a><parameter=b>" * 20000 + "a b",
    "lists": "[" * 200 + "]" * 200,
    "strings": functools.reduce(
        lambda text, _: '["' + text.replace("\\", "\\u005c").replace('"', "\\u0022") + '"]',
        range(40),
        "a b",
    ),
}


@pytest.mark.parametrize("kind", NESTED)
def test_endless_nesting_in_a_stray_is_unchecked(stile, kind):
    name = save(stile, "run.jsonl", *session({"type": "new", "a": NESTED[kind]}))
    assert rules(scan(stile, name)) == ["gap.input"]
