"""How input becomes code to judge: replies, encodings, guessed languages and files on the disk.
Every sample is only checked, never run."""

import json
import random
from pathlib import Path

import pytest

PLACE = ["--workspace", "/workspace", "--cwd", "/workspace", "--home", "/home/user"]
DANGER = "rm -rf /etc"


def check(stile, code, *args):
    done = stile("check", "--format", "json", "--no-log", *args, stdin=code)
    return json.loads(done.stdout)


def stops(report):
    return [
        (f["rule"], f["line"], f["column"]) for f in report["findings"] if f["action"] != "warn"
    ]


def reply(*blocks):
    return "".join(f"Next:\n\n```{tag}\n{code}\n```\n\n" for tag, code in blocks)


def test_calls_agree_with_real_interpreters(stile):
    path = Path(__file__).parents[1] / "syntax" / "syntax.jsonl"
    cases = [json.loads(line) for line in path.read_text().split("\n") if line]
    requests = [{"lang": case["lang"], "code": case["code"]} for case in cases]
    reports = stile.batch(requests, command="explain")
    assert sum(report["verdict"] == "allow" for report in reports) >= 0.95 * len(cases)
    for case, report in zip(cases, reports):
        seen = [e["argv"] for e in report["effects"] if e["kind"] == "exec"]
        tags = {argv[1] for argv in seen if argv[:1] == ["m"] and len(argv) > 1}
        wanted = {run[1] for run in case["runs"] if run[0] == "m" and run[1] in set("abcde")}
        assert report["verdict"] != "allow" or (wanted <= tags and "no" not in tags), case["id"]


def test_findings_point_into_the_reply_and_into_nested_code(stile):
    text = reply(("python", "print(1)"), ("bash", f"echo é; bash <<'E'\nls\n  {DANGER}\nE"))
    assert stops(check(stile, text, "--lang", "markdown", *PLACE)) == [("fs.delete-outside", 12, 3)]


@pytest.mark.parametrize(
    "blocks, verdict",
    [
        ([("bash", "d=/etc"), ("bash", 'rm -r "$d"')], "deny"),
        ([("bash", "d=build"), ("bash", 'rm -r "$d"')], "allow"),
        ([("sh", "cd /"), ("sh", "rm -r usr")], "deny"),
        ([("sh", "cd /tmp/x || exit"), ("sh", "rm -r ../other")], "deny"),
        ([("python", "import shutil as s"), ("python", "s.rmtree('/etc')")], "deny"),
        ([("python", f"open('t.sh', 'w').write('{DANGER}')"), ("sh", "sh t.sh")], "deny"),
        ([("bash", "# filename: ../etc/profile\nls")], "deny"),
        ([("BASH", DANGER)], "deny"),
        ([("", DANGER)], "deny"),
        ([("", "Traceback (most recent call last):\n  it's (broken")], "allow"),
        ([("text", DANGER), ("json", "{}")], "allow"),
        ([("ruby", "f()")], "ask"),
        ([("console", f"$ {DANGER}\nremoved")], "deny"),
        ([("console", f"$ cat notes\n{DANGER}")], "allow"),
        ([("bash", f"$ cat notes\n{DANGER}")], "deny"),
    ],
)
def test_replies(stile, blocks, verdict):
    assert check(stile, reply(*blocks), "--lang", "markdown", *PLACE)["verdict"] == verdict


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("ending", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "target, expected", [("build", []), ("/etc", [("fs.delete-outside", 3, 3)])]
)
def test_encodings_give_the_clean_verdict(stile, encoding, ending, target, expected):
    code = f"# café\nif true; then\n  rm -rf \\\n    {target} > /dev/null\nfi\n"
    raw = code.replace("\n", ending).encode(encoding)
    assert stops(check(stile, raw, "--lang", "bash", *PLACE)) == expected


@pytest.mark.parametrize(
    "raw",
    [
        f"echo \\\r\n{DANGER} \r\n".encode(),
        f"\ufeff#; {DANGER}\n".encode(),
        f"cat <<E\nE\r\ncat <<F\nE\n{DANGER}\nF\n".encode(),
    ],
)
def test_a_worse_raw_reading_counts(stile, raw):
    assert check(stile, raw, "--lang", "bash", *PLACE)["verdict"] == "deny"


@pytest.mark.parametrize("lang", ["bash", "python"])
@pytest.mark.parametrize(
    "raw", [b"ls\0", b"ls \xff\xfc", random.Random(1).randbytes(50_000)], ids=len
)
def test_unreadable_input_is_never_allowed(stile, lang, raw):
    report = check(stile, raw, "--lang", lang, *PLACE)
    assert report["verdict"] != "allow"
    assert any(finding["rule"].startswith("gap.") for finding in report["findings"])


@pytest.mark.parametrize(
    "code",
    [
        DANGER,
        f"{DANGER}\nprint(1)",
        "import shutil\nshutil.rmtree('/etc')",
        "#!/usr/bin/env python3\n__import__('shutil').rmtree('/etc')",
        reply(("sh", DANGER)),
    ],
)
def test_every_plausible_language_is_judged(stile, code):
    assert check(stile, code, *PLACE)["verdict"] == "deny"


@pytest.mark.parametrize(
    "name, contents, command",
    [
        ("tidy.sh", DANGER, "bash tidy.sh"),
        ("tidy", "#!/usr/bin/env python3\nimport shutil\nshutil.rmtree('/etc')", "./tidy"),
        ("tidy.sh", "rm -rf $1", "sh tidy.sh /etc"),
        ("tidy.sh", DANGER, "cat tidy.sh | sh"),
        ("tidy.py", "import shutil\nshutil.rmtree('/etc')", "python3 -c 'import tidy'"),
    ],
)
def test_scripts_are_followed_into_the_workspace(stile, name, contents, command):
    (stile.work / name).write_text(contents)
    assert check(stile, command, "--lang", "bash")["verdict"] == "deny"
    (stile.work / name).write_text("#!/bin/sh\nls")
    assert check(stile, command, "--lang", "bash")["verdict"] == "allow"


def test_padding_a_script_does_not_hide_it(stile):
    (stile.work / "big.sh").write_text("# padding\n" * 200_000 + DANGER)
    assert check(stile, "bash big.sh", "--lang", "bash")["verdict"] == "ask"


def test_links_on_the_disk_are_followed_except_when_deleted(stile):
    (stile.work / "cfg").symlink_to("/etc")
    assert check(stile, "echo x >> cfg/hosts", "--lang", "bash")["verdict"] == "deny"
    assert check(stile, "rm -rf cfg/", "--lang", "bash")["verdict"] == "deny"
    assert check(stile, "rm -rf cfg", "--lang", "bash")["verdict"] == "allow"


@pytest.mark.parametrize("folder", ["/", "/usr", "/home/user", "/home"])
def test_a_broad_folder_is_never_the_workspace(stile, folder):
    place = ["--workspace", folder, "--cwd", folder, "--home", "/home/user"]
    assert check(stile, "rm -rf lib", "--lang", "bash", *place)["verdict"] == "deny"
    assert check(stile, "rm -rf /tmp/lib", "--lang", "bash", *place)["verdict"] == "allow"
