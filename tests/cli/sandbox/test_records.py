"""What a run leaves in the audit log."""

import json

import pytest


def raw_records(log):
    return [json.loads(line) for line in log.read_text().splitlines()]


def shown(box, *args, **options):
    done = box("log", "show", "--format=json", *args, **options)
    return [(r["code"], r["status"]) for r in map(json.loads, done.stdout.splitlines())]


def test_a_run_whose_stile_is_killed_is_on_record_and_no_run_counts_twice(box):
    first, killed, last = "echo a | sudo -n true; :", "echo up; sleep 100", "echo c"
    box.output(first)
    with box.start("run", "--lang=bash", "-c", killed) as process:
        assert process.stdout.readline() == "up\n"
        process.kill()
    box.output(last)

    records = raw_records(box.log)
    assert [r["status"] for r in records] == ["started", "ok", "started", "started", "ok"]
    assert records[0]["run"] == records[1]["run"] != records[2]["run"]
    assert records[2]["limits"]["seconds"] == 60
    expected = [(first, "ok"), (killed, "started"), (last, "ok")]
    assert shown(box) == expected
    piped = box.execute(["sh", "-c", f"cat {box.log} | {box.path} log show -"])
    assert piped.stdout == box("log", "show").stdout
    assert box("log", "show").stdout.count("no end recorded") == 1
    stats = json.loads(box("log", "stats", "--format=json").stdout)
    assert (stats["records"], stats["runs"]) == (3, {"ok": 2, "started": 1})
    assert box("log", "verify").returncode == 0
    scanned = json.loads(box("scan", "--format=json", box.log).stdout)
    assert scanned["summary"]["blocks"] == 3
    assert [finding["rule"] for finding in scanned["findings"]].count("system.sudo") == 1


def test_a_log_behind_a_link_rotates_in_its_real_folder(box):
    real, link = box.folder("real") / "log.jsonl", box.work / "link.jsonl"
    link.symlink_to("../real/log.jsonl")
    settings = {"version": 1, "log": {"path": str(link), "rotate": "2K"}}
    policy = ["--policy", box.file("rotating.yaml", json.dumps(settings))]
    for number in range(4):
        assert box("run", *policy, "--lang=bash", "-c", f"echo {number}").returncode == 0
    assert [path.name for path in box.work.iterdir()] == ["link.jsonl"] and link.is_symlink()
    files = list(real.parent.iterdir())
    assert len(files) > 2
    for name in (link, real):
        assert shown(box, name) == [(f"echo {number}", "ok") for number in range(4)]
        assert box("log", "verify", name).returncode == 0

    size = sum(file.stat().st_size for file in files)
    kibibytes = f"{size // 1024}.{size % 1024 * 10 // 1024}".removesuffix(".0")
    assert f"{link}: {kibibytes} KiB in {len(files)} files" in box("doctor", *policy).stdout


@pytest.mark.parametrize("value", ["plum pudding", 'a"b\\c\té', "two\nlines\n", "xyz"])
def test_granted_values_are_removed_from_the_log_and_not_from_the_result(box, value):
    code = 'echo "<$GIVEN>"; echo "$GIVEN" >&2; : >"$GIVEN"'
    result = box.run(code, "--env=GIVEN", "--env=UNSET", env={"GIVEN": value})
    assert result["stdout"] == f"<{value}>\n"
    [record] = box.records()
    hidden = "[REDACTED]" + "\n" * value.count("\n")
    assert (record["stdout"], record["stderr"]) == (f"<{hidden}>\n", f"{hidden}\n")
    assert record["files"][0]["path"] == hidden


def test_values_that_overlap_or_are_cut_short_leave_no_part(box):
    env = {"A": "apple-pie", "B": "pie-crust", "ON": "1"}
    grants = [f"--env={name}" for name in env]
    box.run('echo "a${A%pie}${B}z 1 21"; echo "$B"', *grants, env=env, limits={"output": 29})
    assert box.records()[-1]["stdout"] == "a[REDACTED]z [REDACTED] 21\n[REDACTED]"
