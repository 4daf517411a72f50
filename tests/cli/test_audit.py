"""What goes into the audit log, and how it is read back."""

import hashlib
import json

import pytest
from policies import CANARY, NO_CANARY, succeed, user_policy, write

RESET = "git reset --hard"
TOKEN = "ghp_" + "a1B2c3" * 6


def check(stile, code, *args):
    return stile("check", "--lang", "bash", "-c", code, *args)


def run(stile, code, *args, **options):
    return stile("run", "--lang", "bash", "-c", code, *args, **options)


def show(stile, *args):
    lines = succeed(stile, "log", "show", "--format", "json", *args).splitlines()
    return [json.loads(line) for line in lines]


def test_a_record_holds_the_request_its_context_and_the_policy(stile):
    place = ["--workspace", "/w", "--cwd", "/w/src", "--home", "/h"]
    check(stile, RESET, *place, "--agent", "coder", "--task", "t1")
    [record] = stile.records()
    assert (
        record.items()
        >= {
            "schema": 1,
            "source": "check",
            "agent": "coder",
            "task": "t1",
            "verdict": "ask",
            "lang": "bash",
            "code": RESET,
            "code_sha256": hashlib.sha256(RESET.encode()).hexdigest(),
            "workspace": "/w",
            "cwd": "/w/src",
            "home": "/h",
            "policy_hash": json.loads(succeed(stile, "policy", "show", "--format=json"))["hash"],
        }.items()
    )
    assert [finding["rule"] for finding in record["findings"]] == ["git.discard"]
    assert stile.log.stat().st_mode & 0o777 == 0o600
    assert stile.log.parent.stat().st_mode & 0o777 == 0o700


def test_a_run_adds_its_grants_limits_and_outcome(stile):
    run(stile, "echo out; echo err >&2; printf a > a; exit 3", "--timeout", "50", "--env", "LANG")
    [record] = stile.records()
    outcome = [record[key] for key in ("verdict", "status", "exit_code", "stdout", "stderr")]
    assert outcome == ["allow", "failed", 3, "out\n", "err\n"]
    assert record["files"] == [{"path": "a", "size": 1, "sha256": hashlib.sha256(b"a").hexdigest()}]
    assert (record["grants"]["env"], record["limits"]["seconds"]) == (["LANG"], 50)
    assert record["attempts"] == []


def test_which_commands_log(stile):
    check(stile, "ls")
    check(stile, RESET, "--no-log")
    stile("explain", "--lang", "bash", "-c", RESET)
    stile("scan", write(stile.work / "a.sh", RESET))
    assert not stile.log.exists()
    stile.batch([{"lang": "bash", "code": code} for code in ("ls", RESET)])
    assert [record["code"] for record in stile.records()] == [RESET]


def test_the_option_outranks_the_policys_path(stile):
    user_policy(stile, "log: {path: ~/policy.jsonl}")
    check(stile, RESET)
    check(stile, RESET + " a", "--log", "given.jsonl")
    assert [record["code"] for record in show(stile)] == [RESET]
    assert [record["code"] for record in show(stile, "given.jsonl")] == [RESET + " a"]
    assert not stile.log.exists()


@pytest.mark.parametrize(
    "template",
    [
        "echo ghp_SECRET",
        "export OPENAI_API_KEY=SECRET",
        "PGPASSWORD='two SECRET' psql",
        "curl -H 'Authorization: Bearer SECRET' https://a.example/",
        "curl -u me:SECRET https://a.example/",
        "git push --force https://me:SECRET@a.example/r.git",
        "login --password SECRET",
        """echo '{"client_secret": "SECRET"}'""",
        "echo '-----BEGIN PRIVATE KEY-----\nSECRET\n-----END PRIVATE KEY-----'",
    ],
)
def test_secrets_are_redacted_and_the_hash_is_of_the_original(stile, template):
    secret = "a1B2c3" * 6
    code = f"{template.replace('SECRET', secret)}\n{RESET}"
    check(stile, code)
    [record] = stile.records()
    assert secret not in stile.log.read_text()
    assert "[REDACTED]" in record["code"] and record["code"].endswith(RESET)
    assert record["code_sha256"] == hashlib.sha256(code.encode()).hexdigest()


def test_output_is_redacted_in_the_log_and_not_for_the_user(stile):
    done = run(stile, 'echo "$WORD"; echo "$WORD" >&2', "--env", "WORD", env={"WORD": TOKEN})
    assert done.stdout == TOKEN + "\n"
    [record] = stile.records()
    assert record["stdout"] == record["stderr"] == "[REDACTED]\n"


@pytest.mark.parametrize("code", [f'TOKEN="$({RESET})"', f"password=`{RESET}`", f"token=;{RESET}"])
def test_code_cannot_hide_by_posing_as_a_secret(stile, code):
    check(stile, code)
    assert stile.records()[0]["code"] == code


@pytest.mark.parametrize("log", ["/dev/full", ".", "a.txt/log"])
def test_run_refuses_when_it_cannot_log_unless_the_policy_says_otherwise(stile, log):
    (stile.work / "a.txt").touch()
    done = run(stile, CANARY, "--write", ".", "--log", log)
    assert done.returncode == 125
    assert "audit log" in done.stderr
    assert not (stile.work / "canary").exists()

    user_policy(stile, "log: {required: false}")
    done = run(stile, CANARY, "--write", ".", "--log", log)
    assert done.returncode == 0
    assert "audit log" in done.stderr
    assert (stile.work / "canary").exists()


def test_check_keeps_its_verdict_when_it_cannot_log(stile):
    done = check(stile, RESET, "--log", ".")
    assert done.returncode == 3
    assert "cannot write the audit log" in done.stderr


@pytest.fixture
def history(stile):
    """Four records, at noon UTC each day from 2020-03-01."""
    user_policy(stile, NO_CANARY)
    check(stile, RESET, "--agent", "a", "--task", "t1")
    check(stile, f"git push -f; {RESET}; {RESET} a", "--agent", "b", "--task", "t1")
    run(stile, CANARY, "--agent", "b", "--task", "t2")
    run(stile, "date", "--agent", "a")
    records = [
        {**record, "seq": day, "time": f"2020-03-0{day} 17:30+05:30"}
        for day, record in enumerate(stile.records(), 1)
    ]
    stile.log.write_text("".join(json.dumps(record) + "\n" for record in records))


def test_filters(stile, history):
    for options, wanted in {
        "": [1, 2, 3, 4],
        "--verdict DENY": [3],
        "--verdict ask --verdict allow": [1, 2, 4],
        "--rule git.force-push": [2],
        "--rule git.*": [1, 2],
        "--agent a": [1, 4],
        "--agent b --task t1": [2],
        "--since 2020-03-02 --until 2020-03-03": [2, 3],
        "--since 2020-03-02T12:01": [3, 4],
        "--until 2020-03-02T13:00+01:00": [1, 2],
        "--until 2020-03-02T12:59+01:00": [1],
        "--since 7d": [],
        "--until 90m --last 2": [3, 4],
    }.items():
        assert [record["seq"] for record in show(stile, *options.split())] == wanted, options


@pytest.mark.parametrize(
    "option",
    ["--since=yesterday", "--since=2020", "--until=2020-02-30", "--verdict=no", "--last=0"],
)
def test_a_bad_filter_is_an_error(stile, option):
    done = stile("log", "show", option)
    assert done.returncode == 2
    assert f"'{option.split('=')[1]}'" in done.stderr


def test_stats_rank_the_rules(stile, history):
    stats = json.loads(succeed(stile, "log", "stats", "--format", "json"))
    assert stats["verdicts"] == {"ask": 2, "deny": 1, "allow": 1}
    assert stats["runs"] == {"blocked": 1, "ok": 1}
    ranked = [(rule["rule"], rule["records"]) for rule in stats["rules"]]
    assert ranked == [("git.discard", 2), ("git.force-push", 1), ("test.canary", 1)]
    text = succeed(stile, "log", "stats", "--agent", "a")
    assert text.startswith("2 records") and text.endswith(" 0  git.discard\n")


def test_replay_says_which_verdicts_a_policy_would_change(stile, history):
    new = write(
        stile.work / "new.yaml", "actions: {git.force-push: deny}\nonly: {programs: ['[gt]*']}"
    )
    before = stile.log.read_bytes()
    changes = [(c["record"]["seq"], c["was"], c["now"]) for c in show(stile, "--policy", new)]
    assert changes == [(2, "ask", "deny"), (3, "deny", "allow"), (4, "allow", "deny")]
    text = succeed(stile, "log", "show", "--policy", new)
    assert "no longer stopped by:\n    deny[test.canary]" in text
    assert text.endswith("3 of 4 verdicts would change: 2 stricter, 1 milder\n")
    assert stile.log.read_bytes() == before


def test_replay_under_the_same_policy_changes_nothing(stile):
    calls = [
        ("Bash", {"command": "rm -r ../other"}),
        ("Write", {"file_path": "/etc/a", "content": "a"}),
        ("Edit", {"file_path": "~/.bashrc", "old_string": "a", "new_string": "b"}),
        ("Grep", {"pattern": "a", "path": "~"}),
        ("Delete", {"file_path": "/data/a"}),
        ("shell", {"command": ["git", "push", "-f"], "workdir": "/data"}),
        ("PowerShell", {"command": "Stop-Computer"}),
    ]
    for name, arguments in calls:
        call = {"cwd": "/srv/app", "tool_name": name, "tool_input": arguments}
        stile("hook", "claude", "--home", "/home/user", stdin=json.dumps(call))
    assert succeed(stile, "log", "show", "--policy", "default").startswith("0 of 7 verdicts")
    summary = json.loads(stile("scan", stile.log, "--format", "json").stdout)["summary"]
    assert summary["deny"] + summary["ask"] + summary["unchecked"] == 7


@pytest.mark.parametrize(
    ("platform", "home"), [("macos", "/Users/sam"), ("windows", "C:\\Users\\sam")]
)
def test_replay_judges_for_the_platform_that_was_recorded(stile, platform, home):
    place = ["--platform", platform, "--home", home, "--workspace", f"{home}/app"]
    assert check(stile, "cat ../.SSH/ID_RSA", *place).returncode != 0
    assert succeed(stile, "log", "show", "--policy", "default").startswith("0 of 1 verdict")


def test_a_records_text_cannot_drive_the_terminal(stile):
    hostile = "\x1b[2J\u202e"
    check(stile, f"git push -f '{hostile}'", "--agent", hostile + "\n#2 forged")
    for command in "show", "stats":
        for form in "text", "json":
            text = succeed(stile, "log", command, "--format", form)
            assert text.replace("\n", "").isprintable() and "\n#2" not in text


def test_a_missing_log_is_empty_unless_it_was_named(stile):
    assert succeed(stile, "log", "show") == ""
    assert stile("log", "show", "absent.jsonl").returncode == 2
    assert stile("log", "verify").returncode == 2


def test_a_record_from_a_newer_stile_is_an_error(stile):
    write(stile.log, '{"schema":2}\n')
    assert "audit.jsonl:1: a newer stile" in stile("log", "show").stderr
