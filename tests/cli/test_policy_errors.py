"""A bad policy stops everything, and says where and why."""

import os

import pytest
from policies import CANARY, project_policy, verdict, write

RULE = "rules:\n  - id: a\n    "
EXCEPTION = "exceptions:\n  - rule: git.discard\n    "
BOMB = "lists:\n  l0: &l0 [a, a, a, a, a, a, a, a, a, a]\n" + "".join(
    f"  l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 10)}]\n" for n in range(1, 10)
)

# The file, the line and column of the fault, and the cause.
BAD = [
    ("", "1:1", "the file is empty"),
    ("- a", "1:1", "expected 'key: value' pairs, not a list"),
    ("version: 2\nnovelty: 1", "1:10", "upgrade stile"),
    ("version: one", "1:10", "expected 'version: 1'"),
    ("actoins: {}", "1:1", "unknown key 'actoins'; did you mean 'actions'?"),
    ("sandbox: {limit: {}}", "1:11", "did you mean 'limits'?"),
    ("mode: enforce\nmode: observe", "2:1", "duplicate key 'mode'; it is also on line 1"),
    ("actions:\n\tgit.discard: deny", "2:1", "a tab; indent with spaces"),
    ("actions: {a: b\nmode: x", "2:5", "that starts on line 1"),
    ("mode: enforce\n---\nmode: observe", "2:1", "a second YAML document"),
    ("mode: !!python/name:x a", "1:7", "tags are not supported"),
    ("lists: {a: [*b]}", "1:13", "unknown alias '*b'"),
    ("lists: &a {b: *a}", "1:15", "unknown alias '*a'"),
    (BOMB, "7:12", "expands to more than 200000 values"),
    ("a: " + "[" * 100 + "]" * 100, "1:35", "nested more than 32 deep"),
    ("mode: \x00", "1:7", "save the file as UTF-8 text"),
    ("extends: strcit", "1:10", "did you mean 'strict'?"),
    ("extends: absent.yaml", "1:10", "absent.yaml: No such file or directory"),
    ("extends: stile.yaml", "1:10", "a cycle"),
    ("include: [.]", "1:11", "not a regular file"),
    ("actions:\n  git.force-psuh: deny", "2:3", "did you mean 'git.force-push'?"),
    ("actions:\n  force-push: deny", "2:3", "did you mean 'git.force-push'?"),
    ("actions: {'gti.*': deny}", "1:11", "unknown rule 'gti.*'"),
    ("actions: {git.discard: block}", "1:24", "use deny, ask, warn or off"),
    ("lists: {protectd: {add: [a]}}", "1:9", "did you mean 'protected'?"),
    ("lists: {protectd: [./migrations]}", "1:9", "did you mean 'protected: {add"),
    ("lists: {protected_paths: [./migrations]}", "1:9", "did you mean 'protected: {add"),
    ("lists: {Protect: [./migrations]}", "1:9", "did you mean 'protected: {add"),
    ('lists: {protected: {add: "./a, ./migrations"}}', "1:26", "this is one entry"),
    ("lists:\n  protected: src, docs", "2:14", "this is one entry"),
    ("lists:\n  protected: ./a ./b", "2:14", "this is one entry"),
    ("lists:\n  protected: |\n    a\n    b", "2:14", "this is one entry"),
    ("lists: {protected: ['./{a,b}']}", "1:21", "this is one entry"),
    ("lists: {protected: ['.\\migrations']}", "1:21", "forward slashes: './migrations'"),
    ("lists: {mine: ['db\\seeds'], protected: [$mine]}", "1:16", "forward slashes: 'db/seeds'"),
    ("lists: {protected: [../other]}", "1:21", "cannot leave the workspace"),
    ("lists: {protected: [~sam/notes]}", "1:21", "write '~/notes'"),
    ("lists: {protected: ['./a ']}", "1:21", "write './a'"),
    (RULE + "match: {effect: write, path: 'a, b'}", "3:34", "this is one entry"),
    ("lists: {mine: ['https://a.example/x']}\nonly: {hosts: $mine}", "1:16", "write 'a.example'"),
    ("lists: {protected: {remove: [a]}}", "1:30", "'a' is not an entry of 'protected'"),
    ("lists: {a: [$b], b: [$a]}", "1:18", "this list names itself"),
    ("lists: {protected: [\u201ca\u201d]}", "1:21", "a curly quote"),
    ("lists: {protected: [/a\u00a0]}", "1:21", "an invisible character"),
    ("only: {programs: [/bin/ls]}", "1:19", "write 'ls'"),
    ("only: {hosts: ['https://a.example/x']}", "1:16", "write 'a.example'"),
    ("sandbox: {limits: {memory: lots}}", "1:28", "a size such as 512M"),
    ("sandbox: {limits: {seconds: 0}}", "1:29", "above zero"),
    ("sandbox: {limits: {cores: -1}}", "1:27", "a whole number"),
    ("sandbox: {hosts: ['https://a.example/x']}", "1:19", "such as 'a.example'"),
    ("sandbox: {env: [A=b]}", "1:17", "only a variable's name"),
    ("log: {required: maybe}", "1:17", "expected true or false"),
    ("tools: {box: {language: bash}}", "1:14", "'argument' is missing"),
    ("rules: [{match: {effect: exec}}]", "1:9", "'id' is missing"),
    (RULE + "message: m", "2:5", "exactly one of 'match', 'query' and 'pattern'"),
    (RULE + "match: {program: a}", "3:12", "'effect' is missing"),
    (RULE + "match: {effect: exce}", "3:21", "did you mean 'exec'?"),
    (RULE + "match: {effect: exec, progam: a}", "3:27", "did you mean 'program'?"),
    (RULE + "match: {effect: import, path: a}", "3:29", "this effect has no 'path'"),
    (RULE + "match: {effect: exec, program: npm publish}", "3:36", "a program is one word"),
    (RULE + "match: {effect: exec, program: []}", "3:36", "would match nothing"),
    (RULE + "match: {effect: read, path: $secrest}", "3:33", "unknown list 'secrest'"),
    (RULE + "match: {effect: exec}\n    message: runs {path}", "4:14", "unknown text field"),
    (RULE + "pattern: 'a(b'", "3:14", "invalid regular expression"),
    (RULE + "query: (call) @a", "2:5", "'language' is missing"),
    (RULE + "language: bash\n    query: (nonesuch) @a", "4:12", "invalid query"),
    (EXCEPTION + "match: {name: a}", "2:5", "'reason' is missing"),
    (EXCEPTION + "reason: r", "2:5", "'match' is missing"),
    (EXCEPTION + "reason: r\n    match: {}", "4:12", "would match everything"),
    (EXCEPTION + "reason: r\n    match: {path: a}", "4:13", "this effect has no 'path'"),
    (EXCEPTION + "reason: r\n    match: {name: a}\n    expires: 2027-02-30", "5:14", "not a date"),
    ("models: [{command: a, efects: []}]", "1:23", "did you mean 'effects'?"),
    ("models: [{command: a, effects: [{delete: $none}]}]", "1:42", "none"),
]


@pytest.mark.parametrize(("text", "place", "cause"), BAD, ids=lambda value: value[:40])
def test_fault_is_located_and_explained(stile, text, place, cause):
    path = project_policy(stile, text)
    done = stile("policy", "check", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"stile: error: {path}:{place}: ")
    assert cause in done.stderr


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (["check", "--lang", "bash", "-c", CANARY], 2),
        (["check", "--emit", "--lang", "bash", "-c", CANARY], 2),
        (["check", "--batch"], 2),
        (["explain", "--lang", "bash", "-c", CANARY], 2),
        (["run", "--write", ".", "--lang", "bash", "-c", CANARY], 125),
        (["scan", "-"], 2),
        (["mcp"], 2),
        (["rules", "list"], 2),
        (["policy", "show"], 2),
        (["policy", "trust"], 2),
        (["log", "show"], 2),
    ],
    ids=lambda value: " ".join(value[:2]) if isinstance(value, list) else "",
)
def test_every_command_stops(stile, command, status):
    project_policy(stile, "mode: observe\nactoins: {}")
    done = stile(*command, stdin='{"code": "ls", "lang": "bash"}\n')
    assert (done.returncode, done.stdout) == (status, "")
    assert "stile.yaml:2:1: unknown key" in done.stderr
    assert not (stile.work / "canary").exists()


def test_odd_names_can_be_protected_and_a_spare_list_is_only_noted(stile):
    project_policy(stile, "lists:\n  protected: {add: ['./Smith\\, J', ./My Notes]}\n  spare: [a]")
    assert verdict(stile, "touch 'Smith, J'") == verdict(stile, "touch 'My Notes/a'") == "deny"
    done = stile("policy", "check")
    assert done.returncode == 0
    assert "stile.yaml:3: nothing uses the list 'spare'" in done.stderr


def test_a_fault_is_reported_in_the_file_that_has_it(stile):
    project_policy(stile, "extends: team/a.yaml")
    write(stile.work / "team" / "a.yaml", "extends: b.yaml")
    write(stile.work / "team" / "b.yaml", "version: 1\nextends: ../stile.yaml")
    assert "team/b.yaml:2:10: " in stile("policy", "check").stderr


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda path: path.symlink_to("absent"), "No such file"),
        (os.mkfifo, "not a regular file"),
        (os.mkdir, "not a regular file"),
        (lambda path: path.write_text("#" * (2**20 + 1)), "too large"),
    ],
)
def test_a_file_that_cannot_be_read_is_never_passed_over(stile, make, cause):
    make(stile.work / "stile.yaml")
    done = stile("check", "--lang", "bash", "-c", "ls")
    assert done.returncode == 2
    assert cause in done.stderr


def test_check_warns_of_a_grant_that_cannot_be_used_here(stile):
    done = stile("policy", "check", write(stile.work / "a.yaml", "sandbox: {read: [absent]}"))
    assert done.returncode == 0
    assert "`stile run` would fail here: cannot grant reading" in done.stderr


def test_a_misspelt_preset_is_not_taken_for_a_file(stile):
    assert "did you mean 'strict'?" in stile("policy", "check", "--policy", "stirct").stderr


def test_a_files_text_cannot_drive_the_terminal(stile):
    project_policy(stile, '"\\e[2J\\u202e": 1')
    error = stile("policy", "check").stderr
    assert "unknown key" in error and error[:-1].isprintable()
