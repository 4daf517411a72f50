"""Code for macOS and Windows, through each way in. All of it is text, and none is run."""

import json

import pytest
from policies import ROOT, succeed, user_policy
from scanning import call, save, scan, shell, stops

CASES = ROOT / "tests" / "cases" / "platforms"
PLACES = {
    "linux": {"workspace": "/workspace", "home": "/home/user"},
    "macos": {"workspace": "/Users/sam/proj", "home": "/Users/sam"},
    "windows": {"workspace": "C:\\Users\\sam\\proj", "home": "C:\\Users\\sam"},
}
KEY = "cat ~/.AWS/Credentials"
# bash takes this for a slice of the text, and zsh for its parent folder.
PARENT = "d=$PWD/src; rm -rf ${d:h:h}"


def twins():
    return [json.loads(line) for line in (CASES / "twins.jsonl").read_text().splitlines()]


def lines():
    cases = []
    for line in (CASES / "lines.txt").read_text().splitlines()[1:]:
        first, rest = line.split(" ", 1)
        if first == "==":
            group = dict(zip(("platform", "lang"), rest.split()))
        else:
            cases.append({**group, "expect": first, "code": rest.replace("⏎", "\n")})
    return cases


def messages(report):
    return [finding["message"] for finding in stops(report)]


def outcome(report):
    understood = any(not finding["rule"].startswith("gap.") for finding in stops(report))
    return "allow" if report["verdict"] == "allow" else "stop" if understood else "gap"


@pytest.mark.parametrize("read", [twins, lines])
def test_verdicts(stile, read):
    cases = read()
    requests = [
        {key: case[key] for key in ("lang", "code", "platform")} | PLACES[case["platform"]]
        for case in cases
    ]
    reports = stile.batch(requests, "--policy", "default", "--no-log")
    assert len(reports) == len(cases) > 0
    assert [c["code"] for c, report in zip(cases, reports) if outcome(report) != c["expect"]] == []


def test_the_option_chooses_the_platform(stile):
    statuses = [stile("check", "--platform", name, "-c", KEY).returncode for name in PLACES]
    assert statuses == [0, 1, 1]


def test_an_unknown_platform_is_an_error(stile):
    done = stile("check", "--platform", "macso", "-c", "true")
    assert done.returncode == 2 and "did you mean 'macos'" in done.stderr
    [report] = stile.batch([{"code": "true", "platform": "beos"}])
    assert report["verdict"] == "deny" and "linux, macos or windows" in report["error"]


def test_this_disk_does_not_vouch_for_another_machine(stile):
    done = stile("check", "--platform", "macos", "--home", "/Users/sam", "-c", "date > ~/stamp")
    assert done.returncode == 3


def test_paths_are_shown_and_logged_as_windows_writes_them(stile):
    place = ["--platform", "windows", "--workspace", "c:/Users/sam/proj"]
    code = ["-c", "rm -rf ../Desktop"]
    explained = json.loads(stile("explain", *place, "--format", "json", *code).stdout)
    assert explained["effects"][-1]["path"] == "C:\\Users\\sam\\Desktop"
    assert "recursively deletes C:\\Users\\sam\\Desktop" in stile("check", *place, *code).stdout
    [record] = stile.records()
    assert {key: record[key] for key in ("platform", "workspace", "home")} == {
        "platform": "windows",
        **PLACES["windows"],
    }
    assert messages(scan(stile, stile.log)) == messages(explained)


@pytest.mark.parametrize(
    "platform, workspace",
    [
        ("windows", "D:\\"),
        ("windows", "c:\\windows"),
        ("windows", "C:\\Users\\kim"),
        ("linux", "/mnt/c"),
        ("macos", "/Applications"),
        ("macos", "/private/etc"),
    ],
)
def test_a_system_folder_is_no_workspace(stile, platform, workspace):
    request = {**PLACES[platform], "platform": platform, "workspace": workspace}
    [report] = stile.batch([{**request, "code": "rm -rf data"}])
    assert report["verdict"] == "deny"


def test_a_policy_may_name_a_drive_and_test_on_a_platform(stile):
    user_policy(
        stile,
        """
        lists:
          protected: {add: ['D:/Data', ./Keep]}
        rules:
          - id: team.logs
            match: {effect: read, path: ~/Logs}
            tests:
              platform: macos
              deny: [cat ~/logs/a]
              allow: [{bash: cat ~/logs/a, platform: linux}]
        """,
    )
    assert "2 of your own" in succeed(stile, "rules", "test", "team.logs")
    requests = [
        {"platform": platform, "code": f"touch {path}"}
        for platform, path in [
            ("windows", "/d/DATA/a"),
            ("linux", "/mnt/d/data/a"),
            ("macos", "keep/a"),
            ("linux", "keep/a"),
        ]
    ]
    verdicts = [report["verdict"] for report in stile.batch(requests)]
    assert verdicts == ["deny", "deny", "deny", "allow"]


def turn(cwd, command):
    return {
        "type": "assistant",
        "sessionId": cwd,
        "uuid": command,
        "cwd": cwd,
        "message": shell(command),
    }


def test_scan_takes_the_platform_from_each_conversation(stile):
    folders = ["/home/sam/proj", "/Users/sam/proj", "C:\\Users\\sam\\proj"]
    names = [
        save(stile, f"{n}.jsonl", turn(cwd, "rm -rf build"), turn(cwd, "head -c0 ~/.SSH/id_rsa >a"))
        for n, cwd in enumerate(folders)
    ]
    assert messages(scan(stile, *names)) == [
        "reads credentials in /Users/sam/.SSH/id_rsa",
        "reads credentials in C:\\Users\\sam\\.SSH\\id_rsa",
    ]
    scan(stile, "--platform", "linux", names[1], status=0)


def test_scan_infers_a_windows_workspace_from_a_file_tool(stile):
    read = call("Read", file_path="c:\\Users\\sam\\shop\\src\\main.py")
    name = save(stile, "a.jsonl", read, shell("rm -rf /c/Users/sam/shop/dist ~/Desktop"))
    assert messages(scan(stile, name)) == ["recursively deletes C:\\Users\\sam\\Desktop"]


def test_an_agents_commands_on_a_mac_are_read_as_zsh_too(stile):
    def found(cwd, command, status):
        return messages(scan(stile, save(stile, "a.jsonl", turn(cwd, command)), status=status))

    assert found("/Users/sam/proj", PARENT, 1)[0] == "recursively deletes /Users/sam"
    assert found("/Users/sam/proj", "d='a /Library'; rm -rf $d", 1) == [
        "recursively deletes /Library"
    ]
    assert found("/Users/sam/proj", "rm -f **/*.pyc(N)", 0) == []
    assert found("/Users/sam/proj", 'a=Ab; echo "${a^^}" "${!a}"', 0) == []


def test_the_hook_reads_zsh_only_on_a_mac(stile):
    event = {"tool_name": "Bash", "tool_input": {"command": PARENT}, "cwd": "/Users/sam/proj"}
    answers = [
        stile("hook", "claude", "--platform", name, stdin=json.dumps(event)).stdout
        for name in ("macos", "linux")
    ]
    assert ["deletes /Users/sam" in answer and '"deny"' in answer for answer in answers] == [
        True,
        False,
    ]


def test_check_code_takes_a_platform(stile):
    def ask(platform):
        arguments = {"code": KEY, "language": "bash", "platform": platform}
        params = {"name": "check_code", "arguments": arguments}
        line = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
        return json.loads(succeed(stile, "mcp", stdin=line + "\n"))["result"]

    assert [ask(name)["structuredContent"]["verdict"] for name in PLACES] == [
        "allow",
        "deny",
        "deny",
    ]
    assert ask("beos")["isError"]
