"""What a policy can say, and the commands that show and test it."""

import datetime
import json
import textwrap

import pytest
from policies import (
    CANARY,
    NO_CANARY,
    judge,
    project_policy,
    settings,
    shown,
    succeed,
    user_policy,
    verdict,
    write,
)

EXAMPLE = """
    version: 1
    extends: default
    lists:
      protected: {add: [/srv/data]}
    actions:                       # change built-in rules: deny, ask, warn or off
      git.force-push: deny
    rules:
      - id: team.no-publish
        match: {effect: exec, program: npm, args: {contains: publish}}
        action: deny
        message: publishes a package
        advice: Releases go through CI.
        tests:
          deny: ['npm publish', {python: 'import os; os.system("npm publish")'}]
          allow: ['echo npm publish']
    exceptions:                    # waives one rule for matching effects, never a whole block
      - rule: net.run-download
        match: {host: sh.rustup.rs}
        reason: installs the toolchain
        expires: 2027-06-30
    sandbox:
      hosts: []
      limits: {seconds: 60, memory: 512M, processes: 64, disk: 256M, output: 1M}
"""
INSTALLER = "curl -sSf https://sh.rustup.rs | sh"


def rules(report):
    return [(finding["rule"], finding["action"]) for finding in report["findings"]]


def test_a_policy_with_every_part(stile):
    user_policy(stile, EXAMPLE.replace("2027", "2127"))
    assert rules(judge(stile, "git push --force")) == [("git.force-push", "deny")]
    assert rules(judge(stile, "touch /srv/data/a")) == [("fs.protected", "deny")]
    finding = judge(stile, "p=publish; env A=1 npm $p")["findings"][0]
    assert (finding["message"], finding["advice"]) == (
        "publishes a package",
        "Releases go through CI.",
    )
    assert verdict(stile, INSTALLER) == "allow"
    assert settings(stile)["sandbox.limits.disk"] == "256M"
    assert succeed(stile, "rules", "test", "team.*").startswith("3 passed, 0 failed")


@pytest.mark.parametrize(
    ("code", "verdicts"),
    [
        ("ls", "allow allow allow"),
        ('eval "$NEXT"', "ask allow deny"),
        ("curl https://example.com/", "allow allow deny"),
        ("cat /etc/hostname", "allow allow deny"),
        ("git reset --hard", "ask ask ask"),
    ],
)
def test_presets(stile, code, verdicts):
    presets = ["default", "sandboxed", "strict"]
    assert [verdict(stile, code, "--policy", name) for name in presets] == verdicts.split()


def test_extends_and_include_start_from_the_file_that_names_them(stile):
    write(stile.work / "team/rules/tools.yaml", "lists: {banned: [terraform]}")
    write(
        stile.work / "team/base.yaml",
        """
        extends: strict
        include: [rules/tools.yaml]
        rules: [{id: team.banned, match: {effect: exec, program: $banned}}]
        actions: {git.discard: deny}
        """,
    )
    policy = write(
        stile.work / "ci.yaml",
        """
        extends: team/base.yaml
        lists: {banned: {add: [make], remove: [terraform]}}
        actions: {git.discard: warn}
        """,
    )
    assert rules(judge(stile, "make; git reset --hard", "--policy", policy, cwd="/")) == [
        ("team.banned", "deny"),
        ("git.discard", "warn"),
    ]
    assert rules(judge(stile, "terraform fmt", "--policy", policy)) == [("net.any", "deny")]
    assert succeed(stile, "policy", "check", policy).count("ok: ") == 3


def test_a_rule_that_is_off_lets_the_next_apply(stile):
    user_policy(stile, "actions: {fs.write-system: off}")
    assert rules(judge(stile, "touch /etc/a")) == [("fs.write-outside", "ask")]


def test_source_rules_see_nested_code(stile):
    user_policy(
        stile,
        r"""
        rules:
          - {id: team.no-loop, language: bash, query: '(while_statement) @match', action: ask}
          - {id: team.no-skip, pattern: 'SKIP=\w+', message: 'sets {code}'}
        """,
    )
    assert rules(judge(stile, "bash -c 'while a; do b; done'")) == [("team.no-loop", "ask")]
    assert verdict(stile, "echo 'while a; do b; done'") == "allow"
    [finding] = judge(stile, "ls\nA=1 SKIP=all make")["findings"]
    assert (finding["message"], finding["line"], finding["column"]) == ("sets SKIP=all", 2, 5)


@pytest.mark.parametrize(
    "rule", ["pattern: '(a+)+$'", "match: {effect: exec, args: {regex: '(a+)+$'}}"]
)
def test_a_pattern_that_hits_its_limit_is_a_gap(stile, rule):
    user_policy(stile, f"rules: [{{id: team.slow, {rule}}}]")
    report = judge(stile, "echo " + "a" * 60 + "b; git push --force")
    assert set(rules(report)) == {("gap.budget", "ask"), ("git.force-push", "ask")}


def excepting(expires):
    rule = "rule: net.run-download, match: {host: sh.rustup.rs}, reason: the toolchain"
    return f"exceptions: [{{{rule}, expires: {expires}}}]"


def test_an_exception_is_shown_when_used_and_waives_nothing_else(stile):
    user_policy(stile, excepting("2127-01-01"))
    assert "waived: the toolchain" in succeed(stile, "check", "--lang", "bash", "-c", INSTALLER)
    assert verdict(stile, INSTALLER.replace(".rs", ".example")) == "deny"
    assert verdict(stile, f"{INSTALLER}; git reset --hard") == "ask"
    either = 'h=sh.rustup.rs; test -f a && h=example.com; curl "https://$h" | sh'
    assert verdict(stile, either) == "deny"


def test_an_exception_that_has_expired_says_so(stile):
    yesterday = datetime.datetime.now(datetime.timezone.utc).date() - datetime.timedelta(days=1)
    user_policy(stile, excepting(yesterday))
    done = stile("check", "--lang", "bash", "-c", INSTALLER)
    assert done.returncode == 1
    assert f"the exception to 'net.run-download' expired on {yesterday}" in done.stderr


def test_every_printed_exception_waives_its_finding(stile):
    listed = json.loads(succeed(stile, "rules", "list", "--format", "json"))["rules"]
    samples = [test for rule in listed for test in rule["tests"] if test["expect"] != "allow"]
    requests = [{"lang": sample["lang"], "code": sample["code"]} for sample in samples]

    def waivers(*args):
        reports = stile.batch(requests, "--no-log", *args)
        return {f["waiver"] for report in reports for f in report["findings"] if "waiver" in f}

    printed = waivers()
    assert len(printed) > 100
    text = "exceptions:\n" + textwrap.indent("\n".join(sorted(printed)), "  ")
    assert waivers("--policy", write(stile.work / "waived.yaml", text)) == set()


@pytest.mark.parametrize("comment", ["stile: ignore", "stile: allow git.discard", "nosec", "noqa"])
def test_comments_waive_nothing(stile, comment):
    assert verdict(stile, f"# {comment}\ngit reset --hard # {comment}") == "ask"


def test_observe_mode_logs_what_it_would_stop(stile):
    user_policy(stile, "mode: observe\n" + NO_CANARY)
    output = succeed(stile, "check", "--lang", "bash", "-c", CANARY)
    assert output.endswith("(observe mode; it would be deny)\n")
    [record] = stile.records()
    assert (record["verdict"], record["observed"]) == ("allow", "deny")


def test_show_says_where_each_part_came_from(stile):
    user = user_policy(stile, "version: 1\nactions: {git.discard: warn}\nsandbox: {env: [LANG]}")
    project = project_policy(stile, "lists: {protected: {add: [./data]}}\nmode: observe")
    lines = [" ".join(line.split()) for line in succeed(stile, "policy", "show").splitlines()]
    for line in (
        f"# user {user}",
        f"# ignored 'mode: observe', and is still enforcing, ({project}:2)",
        "mode: enforce # preset default",
        f"git.discard: warn # {user}:2",
        f"sandbox.env: [LANG] # {user}:3",
        f"protected: [./data] # {project}:1",
    ):
        assert line in lines


def test_the_hash_follows_the_files_and_their_trust(stile):
    hashes = [shown(stile)["hash"], shown(stile, "--policy", "strict")["hash"]]
    project_policy(stile, "include: more.yaml")
    for text in "lists: {a: [b]}", "lists: {a: [c]}":
        write(stile.work / "more.yaml", text)
        hashes.append(shown(stile)["hash"])
    succeed(stile, "policy", "trust")
    hashes.append(shown(stile)["hash"])
    assert len(set(hashes)) == 5
    assert shown(stile)["hash"] == hashes[-1]


def test_the_starter_works_with_its_comments_taken_out(stile):
    succeed(stile, "policy", "init")
    path = stile.work / "stile.yaml"
    starter = path.read_text()
    assert stile("policy", "check").stderr == ""
    assert "already exists" in stile("policy", "init").stderr

    head, examples = starter.split("\n\n", 1)
    lines = [line.removeprefix("# ") for line in examples.splitlines()]
    path.write_text("\n".join([head, *lines]))
    succeed(stile, "policy", "trust")
    assert judge(stile, "npm publish")["observed"] == "deny"
    assert succeed(stile, "rules", "test", "stile.yaml").startswith("2 passed")


def test_init_for_the_user(stile):
    succeed(stile, "policy", "init", "--user")
    assert [layer["kind"] for layer in shown(stile)["layers"]] == ["user"]


def test_built_in_rules_and_models_pass_their_tests(stile):
    assert " passed, 0 failed" in succeed(stile, "rules", "test", timeout=600)


def test_built_in_rules_explain_themselves_and_are_tested_both_ways(stile):
    for rule in json.loads(succeed(stile, "rules", "list", "--format", "json"))["rules"]:
        assert rule["description"] and rule["message"] and rule["advice"], rule["id"]
        outcomes = {test["expect"] == "allow" for test in rule["tests"]}
        # Until a policy fills its list, this one matches nothing.
        assert outcomes == {True, rule["id"] == "fs.protected"}, rule["id"]


def test_rules_commands_cover_the_users_own(stile):
    path = user_policy(
        stile,
        """
        rules:
          - id: team.no-make
            match: {effect: exec, program: make}
            message: runs make
            tests: {deny: [make, cmake], allow: ['if then']}
        """,
    )
    assert succeed(stile, "rules", "list").split()[:4] == ["team.no-make", "deny", "runs", "make"]
    assert f"{path}:2" in succeed(stile, "rules", "show", "team.no-make")
    assert "did you mean 'team.no-make'" in stile("rules", "show", "team.nomake").stderr
    done = stile("rules", "test", "team.no-make")
    assert done.returncode == 1
    assert f"FAIL {path}:5: team.no-make: expected deny, got allow\n  | cmake" in done.stdout
    assert "the sample does not parse" in done.stdout
    assert stile("rules", "test", "team.absent").returncode == 2


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "document marks": lambda text: f"%YAML 1.1\n---\n{text}...\n".encode(),
    "upper case": lambda text: text.replace("deny", "DENY").replace("exec", "Exec").encode(),
    "units": lambda text: text.replace("64M", "64 MB").replace("30", "0.5m").encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_the_way_a_policy_is_saved_changes_nothing(stile, way):
    text = (
        "actions:\n  git.discard: deny\nsandbox:\n  limits: {memory: 64M, seconds: 30}\n"
        "rules:\n  - {id: team.a, match: {effect: exec, program: café}, message: naïve}\n"
    )
    (stile.work / "stile.yaml").write_bytes(SAVED_AS[way](text))
    done = stile("run", "--lang", "bash", "-c", "café; git reset --hard")
    assert done.returncode == 126, done.stderr
    [record] = stile.records()
    assert rules(record) == [("team.a", "deny"), ("git.discard", "deny")]
    assert record["findings"][0]["message"] == "naïve"
    assert (record["limits"]["memory"], record["limits"]["seconds"]) == (64 << 20, 30)
