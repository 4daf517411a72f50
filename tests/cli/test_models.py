"""Users' models beside the built-in ones, and rules on keyword arguments."""

import pytest
from policies import project_policy, succeed, user_policy, verdict, write

SWEEP = "subcommands: {sweep: {effects: [{delete: $operands, recursive: true}]}}"


def judged(stile, section, code, lang="bash"):
    policy = write(stile.work / "own.yaml", f"version: 1\n{section}\n")
    return verdict(stile, code, "--policy", policy, lang=lang)


@pytest.mark.parametrize(
    ("model", "code", "wanted"),
    [
        (f"command: git, {SWEEP}", "git push --force", "ask"),
        (f"command: git, {SWEEP}", "git sweep /etc", "deny"),
        (f"command: git, {SWEEP}", "git -c a=b sweep /etc", "deny"),
        (f"command: git, {SWEEP}", "git -C sweep status /etc", "allow"),
        (f"command: git, replace: true, {SWEEP}", "git push --force", "allow"),
        (f"command: git, replace: true, {SWEEP}", "git sweep /etc", "deny"),
        ("command: git, subcommands: {push: {}}", "git push --force", "ask"),
        ("command: git, subcommands: {push: {replace: true}}", "git push --force", "allow"),
        ("command: git, subcommands: {push: {replace: true}}", "git reset --hard", "ask"),
        ("command: rm, flags: {quiet: [-q]}", "rm -q -r /etc", "deny"),
        ("command: echo", "echo rm -r /etc | sh", "deny"),
        ("command: hostname, stdout: build", 'rm -r "$(hostname)"', "allow"),
        ("command: python3.12", "python3.12 -c 'import shutil; shutil.rmtree(\"/etc\")'", "deny"),
    ],
)
def test_a_model_of_a_command_extends_the_built_in_one(stile, model, code, wanted):
    assert judged(stile, f"models: [{{{model}}}]", code) == wanted


@pytest.mark.parametrize(
    ("model", "code", "wanted"),
    [
        ("call: shutil.rmtree", "shutil.rmtree('/etc')", "deny"),
        ("call: shutil.rmtree, replace: true", "shutil.rmtree('/etc')", "allow"),
        ("call: os.path.join", "shutil.rmtree(os.path.join('/', 'etc'))", "deny"),
        ("call: os.getcwd, returns: /etc", "shutil.rmtree(os.getcwd() + '/a')", "deny"),
    ],
)
def test_a_model_of_a_call_extends_the_built_in_one(stile, model, code, wanted):
    assert judged(stile, f"models: [{{{model}}}]", f"import os, shutil\n{code}", "python") == wanted


def test_a_project_extends_the_users_model(stile):
    user_policy(stile, f"version: 1\nmodels: [{{command: git, {SWEEP}}}]")
    project_policy(stile, "version: 1\nmodels: [{command: git, subcommands: {tidy: {}}}]")
    succeed(stile, "policy", "trust")
    assert verdict(stile, "git sweep /etc") == "deny"
    assert verdict(stile, "git push --force") == "ask"


@pytest.mark.parametrize(
    ("keywords", "code", "wanted"),
    [
        ("shell: true", "subprocess.run('ls', shell=True)", "deny"),
        ("shell: true", "subprocess.run('ls', shell=1)", "deny"),
        ("shell: true", "subprocess.run('ls', **{'shell': True})", "deny"),
        ("shell: true", "functools.partial(subprocess.run, shell=True)('ls')", "deny"),
        ("shell: true", "subprocess.run('ls', shell=os.environ.get('A'))", "ask"),
        ("shell: true", "subprocess.run('ls', shell=False)", "allow"),
        ("shell: true", "subprocess.run('ls')", "allow"),
        ("verify: false", "kit.get('a', verify=False)", "deny"),
        ("verify: false", "kit.get('a')", "allow"),
        ("host: 'prod*', port: 5432", "kit.connect(host='prod-' + input(), port=5432)", "deny"),
        ("host: 'prod*', port: 5432", "kit.connect(host='prod-1', port=5433)", "allow"),
        ("host: {contains: prod}", "kit.connect(host='a-prod' if input() else 'dev')", "deny"),
        ("host: [a, b]", "kit.connect(host=input())", "allow"),
        ("timeout: {not: '*'}", "kit.get('a')", "deny"),
        ("timeout: {not: '*'}", "kit.get('a', timeout=5)", "allow"),
    ],
)
def test_a_rule_sees_keyword_arguments(stile, keywords, code, wanted):
    match = f"{{effect: call, name: [subprocess.*, kit.*], keywords: {{{keywords}}}}}"
    rules = f"rules: [{{id: own, action: deny, maybe: ask, match: {match}}}]"
    assert (
        judged(stile, rules, f"import functools, kit, os, subprocess\n{code}", "python") == wanted
    )


@pytest.mark.parametrize(
    "match",
    [
        "effect: call, keywords: shell",
        "effect: call, keywords: {}",
        "effect: call, keywords: {not: {shell: true}}",
        "effect: exec, keywords: {shell: true}",
    ],
)
def test_a_bad_test_of_keywords_is_refused(stile, match):
    policy = write(stile.work / "bad.yaml", f"version: 1\nrules: [{{id: a, match: {{{match}}}}}]\n")
    done = stile("policy", "check", policy)
    assert done.returncode != 0 and "bad.yaml:2:" in done.stderr
