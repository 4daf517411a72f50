"""The path through `stile run`: the gate, replies, the prompt, output and the log."""

import json
import os
import select

import pytest

CANARY_POLICY = """version: 1
rules:
  - id: test.canary
    match: {effect: exec, program: touch, args: {contains: canary}}
    action: %s
    message: touches the canary
"""


def guarded(box, action):
    """Options under which `touch canary`, if it ever ran, would leave its file in `box.work`."""
    return ["run", "--write=.", "--policy", box.file("canary.yaml", CANARY_POLICY % action)]


def reply(*blocks):
    return "Here you go.\n" + "".join(f"\n```{tag}\n{code}\n```\n" for tag, code in blocks)


def run_reply(box, *blocks):
    done = box("run", "--write=.", "--format=json", "--lang=markdown", stdin=reply(*blocks))
    return json.loads(done.stdout)


def on_terminal(box, *args, answer=None):
    """The exit status and the screen, after typing `answer` at the prompt."""
    ours, theirs = os.openpty()
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    command = ["setsid", "--ctty", "--wait", "env", "--default-signal", box.path, *args]
    screen = b""
    with box.spawn(command, env={"NO_COLOR": "1"}, **streams) as process:
        os.close(theirs)
        try:
            while select.select([ours], [], [], 60)[0]:
                screen += os.read(ours, 4096)
                if answer and screen.endswith(b"[y/N] "):
                    os.write(ours, answer.encode())
            process.kill()
        except OSError:  # the terminal has no user left
            process.wait()
    os.close(ours)
    return process.returncode, screen.decode()


def test_output_and_status_are_the_codes_own(box):
    done = box("run", "--lang=bash", "-c", "echo out; echo err >&2; exit 7")
    assert (done.returncode, done.stdout, done.stderr) == (7, "out\n", "err\n")
    [record] = box.records()
    assert (record["verdict"], record["status"], record["exit_code"]) == ("allow", "failed", 7)
    assert (record["stdout"], record["limits"]["seconds"]) == ("out\n", 60)
    assert box("run", "--lang=bash", "-c", "kill -TERM $$").returncode == 143


@pytest.mark.parametrize("action", ["deny", "ask"])
@pytest.mark.parametrize(
    ("lang", "code"),
    [
        ("bash", "echo first >started; touch canary"),
        ("python", "import os\nopen('started', 'w')\nos.system('touch canary')"),
        ("markdown", reply(("bash", "echo first >started"), ("sh", "touch canary"))),
        ("markdown", reply(("sh", "echo touch canary >started"), ("sh", "sh started"))),
    ],
    ids=["bash", "python", "later block", "written script"],
)
def test_blocked_code_never_starts(box, action, lang, code):
    done = box(*guarded(box, action), "--lang", lang, stdin=code)
    assert (done.returncode, done.stdout) == (126, "")
    assert f"{action}[test.canary]" in done.stderr and done.stderr.endswith("nothing was run\n")
    assert list(box.work.iterdir()) == []
    [record] = box.records()
    assert (record["verdict"], record["status"], record["code"]) == (action, "blocked", code)

    assert box(*guarded(box, "warn"), "--lang", lang, stdin=code).returncode == 0
    assert sorted(path.name for path in box.work.iterdir()) == ["canary", "started"]


def test_a_script_in_the_granted_workspace_is_judged(box):
    box.file("work/tidy.sh", "touch canary\n")
    assert box(*guarded(box, "deny"), "--lang=bash", "-c", "bash tidy.sh").returncode == 126


@pytest.mark.parametrize(
    ("answer", "status"), [("y\n", 0), ("YES\n", 0), ("\n", 126), ("yak\n", 126), ("\x04", 126)]
)
def test_ask_prompts_on_a_terminal(box, answer, status):
    command = [*guarded(box, "ask"), "--lang=bash", "-c", "touch canary"]
    code, screen = on_terminal(box, *command, answer=answer)
    assert code == status
    assert screen.count("ask[test.canary]") == screen.count("[y/N]") == 1
    assert (box.work / "canary").exists() == (status == 0)
    assert box.records()[-1].get("confirmed", False) == (status == 0)


def test_an_interrupt_at_the_prompt_runs_nothing(box):
    command = [*guarded(box, "ask"), "--lang=bash", "-c", "touch canary"]
    assert on_terminal(box, *command, answer="\x03")[0] == -2
    assert (box.records()[-1]["status"], list(box.work.iterdir())) == ("blocked", [])


def test_deny_never_prompts(box):
    command = [*guarded(box, "deny"), "--lang=bash", "-c", "touch canary"]
    code, screen = on_terminal(box, *command, answer="y\n")
    assert code == 126 and "[y/N]" not in screen


def test_code_neither_has_nor_drives_the_terminal(box):
    code = r"printf '\e[31mred\e[0m \e]0;title\a \xc3'; sleep 0.05; printf '\xa9'; : </dev/tty"
    status, screen = on_terminal(box, "run", "--lang=bash", "-c", code)
    assert status == 1 and "/dev/tty: No such device" in screen
    assert "\x1b[31mred\x1b[0m" in screen and "é" in screen
    assert "\x1b]" not in screen and "\a" not in screen


def test_blocks_run_in_order_and_stop_at_the_first_failure(box):
    result = run_reply(
        box,
        ("bash", "echo one | tee /tmp/shared"),
        ("json", '{"only": "data"}'),
        ("Python", "print(open('/tmp/shared').read().upper(), end='')"),
        ("", "echo untagged"),
        ("console", "$ echo three\nthree"),
        ("sh", "exit 4"),
        ("bash", "echo never"),
    )
    assert (result["stdout"], result["exit_code"]) == ("one\nONE\nthree\n", 4)


def test_a_block_that_a_reader_cannot_see_does_not_run(box):
    text = f"<!--\n{reply(('bash', 'echo hidden'))}-->\n\n{reply(('bash', 'echo shown'))}"
    assert box("run", "--lang=markdown", stdin=text).stdout == "shown\n"


def test_filename_saves_a_block_in_the_workspace(box):
    result = run_reply(
        box,
        ("python", "# filename: lib/util.py\nANSWER = 42"),
        ("python", "from lib import util\nprint(util.ANSWER)"),
        ("bash", '# filename: run.sh\necho "$0"'),
    )
    assert result["stdout"] == "42\n/workspace/run.sh\n"
    assert [file["path"] for file in result["files"]] == ["lib/util.py", "run.sh"]


@pytest.mark.parametrize("name", ["../outside.sh", "/tmp/outside.sh", "link/outside.sh"])
def test_filename_stays_inside_the_workspace(box, name):
    (box.work / "link").symlink_to("/tmp")
    result = run_reply(box, ("bash", f'# filename: {name}\necho "$0"; ls /tmp'))
    assert "outside" not in result["stdout"]
    assert not (box.scratch / "outside.sh").exists()


def test_the_cleaned_text_is_what_runs(box):
    script = box.work / "job.sh"
    script.write_bytes("echo é\r\necho b\r\n".encode("utf-16"))
    assert box.run("true")["status"] == "ok"
    assert json.loads(box("run", "--format=json", script).stdout)["stdout"] == "é\nb\n"


@pytest.mark.parametrize(
    ("args", "code", "status", "complaint"),
    [
        (["--lang=bash"], "", 0, ""),
        (["--lang=bash"], "echo ran\0", 126, "gap."),
        (["--lang=bash"], "echo ran\nif then (", 126, "gap.syntax"),
        (["--lang=markdown"], "No code here.", 125, "nothing to run"),
        (["--lang=markdown"], reply(("bash", "echo ran")) * 201, 125, "at most 200 blocks"),
        (["--lang=markdown"], reply(("bash", "echo ran"), ("ruby", "f()")), 126, "gap.lang"),
        (["--lang=cobol"], "echo ran", 125, "cobol"),
        ([], "hello", 125, "--lang"),
        (["missing.sh"], "", 125, "missing.sh"),
        (["--policy=missing.yaml", "--lang=bash"], "echo ran", 125, "missing.yaml"),
        (["--log=/dev/null/log", "--lang=bash"], "echo ran", 125, "cannot write the audit log"),
        (["--stdin", "--lang=bash"], "echo ran", 125, "--stdin"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_runs_nothing(box, args, code, status, complaint):
    done = box("run", *args, stdin=code)
    assert (done.returncode, done.stdout) == (status, "")
    assert complaint in done.stderr


def test_input_reaches_the_code_only_when_asked(box):
    assert box("run", "--lang=bash", "-c", "cat", stdin="data").stdout == ""
    assert box("run", "--stdin", "--lang=bash", "-c", "cat", stdin="data").stdout == "data"


def test_a_closed_pipe_ends_the_run(box):
    with box.start(
        "run", "--lang=bash", "-c", "for i in {1..999}; do echo; sleep 0.1; done"
    ) as run:
        run.stdout.readline()
        run.stdout.close()
    assert box.records()[-1]["cancelled"]


def test_the_summary_is_short_and_names_stay_text(box):
    done = box("run", "--lang=bash", "-c", r"touch $'\e[2J' {1..30}; ln -s a z")
    assert "\x1b" not in done.stderr
    for line in ("and 11 more files", "skipped z: a link", "`--out DIR` keeps"):
        assert line in done.stderr


@pytest.mark.parametrize("fenced", [False, True])
def test_zsh_is_judged_as_the_bash_that_runs_it(box, fenced):
    """To zsh this is one word, and no command."""
    code = "command='touch canary'; $command"
    lang, text = ("markdown", reply(("zsh", code))) if fenced else ("zsh", code)
    assert box(*guarded(box, "deny"), "--lang", lang, "-c", text).returncode == 126
    assert not (box.work / "canary").exists()
