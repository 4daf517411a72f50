"""Task files lead stile to the commands that their own runners start. Every task only echoes."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
STILE = os.environ.get("STILE", HERE.parents[1] / "build" / "stile")


def read_projects():
    for project in re.split(r"(?m)^=== ", (HERE / "projects.txt").read_text())[1:]:
        layout, *runs = re.split(r"(?m)^\$ ", project.replace("→", "\t"))
        name, *files = re.split(r"(?m)^--- ", layout)
        files = dict(file.split("\n", 1) for file in files)
        for run in runs:
            command, *echoed = run.strip().split("\n")
            yield pytest.param(files, command, echoed, id=f"{name.strip()}: {command}")


def lay_out(folder, files, saved=lambda text: text):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(saved(text).encode())
    (folder / ".git").mkdir()


def stile(folder, verb, code):
    options = ["--no-log"] if verb == "check" else []
    done = subprocess.run(
        [
            STILE,
            verb,
            *options,
            "--policy",
            "default",
            "--format",
            "json",
            "--lang",
            "bash",
            "-c",
            code,
        ],
        cwd=folder,
        env={**os.environ, "HOME": "/home/user"},
        capture_output=True,
    )
    return json.loads(done.stdout)


SAVED_AS = {
    "plain": lambda text: text,
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
}


@pytest.mark.parametrize("saved", SAVED_AS)
@pytest.mark.parametrize(("files", "command", "echoed"), read_projects())
def test_stile_foresees_what_is_echoed(tmp_path, files, command, echoed, saved):
    lay_out(tmp_path, files, SAVED_AS[saved])
    report = stile(tmp_path, "explain", command)
    calls = [e["argv"] for e in report["effects"] if e["kind"] == "exec" and e["argv"][0] == "echo"]
    captured = ["from a shell", "captured", "someone"]
    seen = [" ".join(map(str, argv[1:])) for argv in calls]
    assert report["verdict"] == "allow"
    assert [line for line in seen if line not in captured] == [
        e for e in echoed if e not in captured
    ]


@pytest.mark.parametrize(("files", "command", "echoed"), read_projects())
def test_the_real_runner_agrees(tmp_path, files, command, echoed):
    runner = command.split("&& ")[-1].split()[0]
    if not shutil.which(runner):
        pytest.skip(f"{runner} is not installed")
    lay_out(tmp_path, files)
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(tmp_path),
        "npm_config_update_notifier": "false",
    }
    done = subprocess.run(
        ["bash", "-c", command], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    lines = done.stdout.splitlines()
    assert done.returncode == 0, done.stderr
    assert [line for line in lines if not re.match(r"  |\w+: OK", line)] == echoed  # tox sums up


def test_a_finding_shows_the_chain(tmp_path):
    lay_out(
        tmp_path,
        {
            "Makefile": "fresh: sweep\nsweep:\n\tnpm run send -- $(HOW)\n",
            "package.json": '{"scripts": {\n"send": "git push"}}',
        },
    )
    (finding,) = stile(tmp_path, "check", "make fresh HOW=--force")["findings"]
    assert finding["rule"] == "git.force-push"
    assert finding["nested"] == (
        "Makefile:1: fresh: sweep → Makefile:3: npm run send -- $(HOW)"
        " → package.json:2: git push → git push '--force'"
    )


def test_a_manifest_may_have_the_comments_and_commas_that_bun_takes(tmp_path):
    scripts = '"site": "echo \\"http://a/*,]\\"", // ours\n"send": "git push --force", /* a\n} */'
    lay_out(tmp_path, {"package.json": '// notes\n{"scripts": {\n' + scripts + "},\n}"})
    (finding,) = stile(tmp_path, "check", "bun run site; bun run send")["findings"]
    assert finding["nested"].startswith("package.json:4: git push --force")


@pytest.mark.parametrize(
    "makefile",
    [
        "test:\n\t$(shell which runner) --all\n",
        "test:\n\trm -rf $(shell cat outputs.txt) $(UNDEFINED)\n",
        "test:\n\tif then fi (\n",
        "test:\n\truby -e 'system(\"rspec\")'\n",
        "A = $(A) $(A)\ntest:\n\techo $(A)\n",
        "test:\n\t$(MAKE) test && $(MAKE) test && $(MAKE) test\n",
        "include Makefile\ntest:\n",
        "A := x\n" + "A += $(A)\n" * 60 + "test:\n\techo $(A)\n",
    ],
)
def test_what_cannot_be_resolved_is_allowed_and_hides_nothing_after_it(tmp_path, makefile):
    lay_out(tmp_path, {"Makefile": makefile})
    assert stile(tmp_path, "check", "make test")["findings"] == []
    after = stile(tmp_path, "check", "make test; make test; git push --force")
    assert [finding["rule"] for finding in after["findings"]] == ["git.force-push"]


@pytest.mark.parametrize("test", ["ifeq", "ifneq"])
def test_an_unknown_conditional_is_read_both_ways(tmp_path, test):
    choice = f"{test} ($(shell uname),Linux)\nHOW = --force\nelse\nHOW =\nendif\n"
    makefile = choice + "all:\n\tgit push $(HOW)\n"
    lay_out(tmp_path, {"Makefile": makefile})
    assert stile(tmp_path, "check", "make")["verdict"] == "ask"


@pytest.mark.parametrize(
    "declare", ["app = typer.Typer()", "@click.group()\ndef app(): pass"], ids=["typer", "click"]
)
@pytest.mark.parametrize("start", ["uv run tool", "python cli.py"])
def test_only_the_command_that_is_named_runs(tmp_path, declare, start):
    module = f"import click, os, typer\n{declare}\n"
    module += "@app.command()\ndef push_all(): os.system('git push -f')\n"
    module += "@app.command('ls')\ndef show(): print(1)\n"
    module += "@app.command()\ndef ship(context): context.invoke(push_all)\n"
    module += "if __name__ == '__main__': app()\n"
    lay_out(tmp_path, {"pyproject.toml": "[project.scripts]\ntool = 'cli:app'\n", "cli.py": module})
    assert stile(tmp_path, "check", f"{start} push-all")["verdict"] == "ask"
    assert stile(tmp_path, "check", f"{start} ls")["verdict"] == "allow"
    assert stile(tmp_path, "check", f"{start} ship")["verdict"] == "ask"


def test_a_script_sees_the_config_of_its_package(tmp_path):
    scripts = '"scripts": {"send": "git push $npm_package_config_how"}'
    lay_out(tmp_path, {"package.json": '{"config": {"how": "--force"}, ' + scripts + "}"})
    assert stile(tmp_path, "check", "npm run send")["verdict"] == "ask"


def test_only_nodes_runners_pass_on_the_config(tmp_path):
    scripts = '"scripts": {"send": "git push $npm_package_config_how"}'
    lay_out(tmp_path, {"composer.json": '{"config": {"how": "--force"}, ' + scripts + "}"})
    effects = stile(tmp_path, "explain", "composer run send")["effects"]
    assert ["git", "push", None] in [effect.get("argv") for effect in effects]
