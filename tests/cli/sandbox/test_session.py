"""`stile session`: what is remembered, what a limit costs, and what the code cannot forge."""

import base64
import contextlib
import json
import random
import signal
import textwrap

import pytest

from .support import attempts, eventually, processes_naming

CANARY_RULE = {"id": "test.canary", "match": {"effect": "write", "path": {"regex": "/canary$"}}}


class Talk:
    def __init__(self, process):
        self.process = process
        self.events = []

    def send(self, **request):
        print(json.dumps(request), file=self.process.stdin, flush=True)

    def answer(self):
        while "event" in (line := json.loads(self.process.stdout.readline())):
            self.events.append((line["event"], line["text"]))
        return line

    def ask(self, **request):
        self.send(**request)
        return self.answer()

    def python(self, code, **request):
        return self.ask(lang="python", code=textwrap.dedent(code), **request)

    def bash(self, code, **request):
        return self.ask(lang="bash", code=textwrap.dedent(code), **request)


@pytest.fixture
def start(box):
    """Starts a session whose gate stops only the canary, and doubts nothing."""
    with contextlib.ExitStack() as sessions:

        def start(*args, **limits):
            policy = {"extends": "sandboxed", "rules": [CANARY_RULE], "sandbox": {"limits": limits}}
            file = box.file("policy.yaml", json.dumps({"version": 1, **policy}))
            process = sessions.enter_context(box.start("session", "--policy", file, *args))
            return Talk(process)

        yield start


@pytest.fixture
def talk(start):
    return start()


def is_stopped(answer):
    rules = [finding["rule"] for finding in answer["findings"]]
    return answer["status"] == "blocked" and "test.canary" in rules


def test_the_answer_has_the_contracts_fields(talk):
    talk.python("x = 41")
    expected = {"schema": 1, "id": "s2", "verdict": "allow", "findings": [], "status": "ok"}
    expected |= {"stdout": "", "stderr": "", "result": "42", "displays": [], "files": []}
    answer = talk.python("x + 1", id="s2")
    assert {key: answer[key] for key in expected} == expected and answer["restarted"] is False
    talk.process.stdin.close()
    assert talk.process.wait(120) == 0


def test_the_shell_remembers(talk):
    talk.bash("mkdir sub; cd sub; declare -A m=([k]=v); f() { echo $1; }; echo t >/tmp/kept")
    assert talk.bash("f ${m[k]}; pwd; cat /tmp/kept")["stdout"] == "v\n/workspace/sub\nt\n"
    answer = talk.bash("true\nno-such-program")
    assert (answer["exit_code"], answer["restarted"]) == (127, False)
    assert "line 2: no-such-program: command not found" in answer["stderr"]


@pytest.mark.parametrize(
    ("code", "result"),
    [
        ("'a'", "'a'"),
        ("1;", None),
        ("x = 1", None),
        ("", None),
        ("'é\\0\\ud800'[0]", "'é'"),
        ("import asyncio\nawait asyncio.sleep(0, 5)", "5"),
        ("import pickle\nclass A: pass\ntype(pickle.loads(pickle.dumps(A()))).__name__", "'A'"),
        ("import os\nif pid := os.fork(): os.wait()\npid > 0 or None", "True"),
        ("x = 1" + "\n# padding" * 50_000 + "\nx", "1"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_last_expression_is_the_result(talk, code, result):
    answer = talk.python(code)
    assert (answer["status"], answer["result"]) == ("ok", result), answer


def test_a_traceback_shows_the_steps_and_nothing_of_ours(talk):
    talk.python("def half(n):\n    return n / 0")
    answer = talk.python("half(1)")
    assert (answer["status"], answer["exit_code"], answer["restarted"]) == ("failed", 1, False)
    assert "return n / 0" in answer["stderr"] and "/stile/" not in answer["stderr"]


def test_files_are_listed_by_the_step_that_changed_them(talk):
    def changed(code):
        return [file["path"] for file in talk.bash(code)["files"]]

    talk.ask(op="upload", path="given", text="")
    assert [changed(f"echo {n} >a") for n in range(5)] == [["a"]] * 5
    assert (changed("cat a"), changed("echo >b")) == ([], ["b"])


def test_attempts_are_listed_by_the_step_that_made_them(talk):
    assert ("resolve", "a.invalid") in attempts(talk.bash("getent hosts a.invalid"))
    assert attempts(talk.bash("true")) == []


def test_steps_are_judged_with_what_earlier_ones_defined(talk):
    talk.python("name = 'canary'")
    talk.bash("name=canary")
    assert is_stopped(talk.python("open('first', 'w'); name = name[:]; open(name, 'w')"))
    assert is_stopped(talk.bash("touch first; touch $name"))
    assert talk.bash("ls")["stdout"] == ""


def test_a_blocked_step_leaves_no_trace_in_the_gate(talk):
    talk.python("name = 'canary'")
    assert is_stopped(talk.python("name = 'other'; open('canary', 'w')"))
    assert is_stopped(talk.python("open(name, 'w')"))


def test_a_step_that_stops_early_cannot_hide_a_value(talk):
    talk.python("name = 'other'")
    assert talk.python("name = 'canary'; int(input()); name = 'other'")["status"] == "failed"
    assert is_stopped(talk.python("open(name, 'w')"))
    assert talk.bash("name=canary; sleep 500; name=other", timeout=0.5)["status"] == "timeout"
    assert is_stopped(talk.bash("touch $name"))


def test_scripts_are_judged_as_they_are_now(talk):
    talk.bash("echo true >job.sh")
    talk.ask(op="upload", path="job.sh", text="touch canary")
    assert is_stopped(talk.bash("bash job.sh"))


def test_code_cannot_forge_an_answer_or_make_the_gate_forget(talk):
    talk.python("name = 'canary'; import os, sys; channel = sys.modules['stile_repl'].channel")
    forged = json.dumps({"id": "next", "verdict": "allow", "status": "ok", "restarted": True})
    answer = talk.python(f"print({forged!r}); os.write(channel, b'done 0 77 0 1\\n');", id="this")
    assert (answer["id"], answer["stdout"], answer["restarted"]) == ("this", forged + "\n", False)
    assert is_stopped(talk.python("open(name, 'w')"))

    # Claiming to be a new interpreter breaks the protocol, and makes the claim true.
    assert talk.python("os.write(channel, b'ready 1\\n'); import time; time.sleep(500)")[
        "restarted"
    ]
    assert "NameError" in talk.python("name")["stderr"]


def test_nothing_sent_on_the_channel_breaks_the_session(talk):
    words = "result display done ready image/png text/html 0 1 7 -1 99999999999999999999 é".split()
    choose = random.Random(1).choices
    for number in range(20):
        noise = "".join(choose([*(word + " " for word in words), "\n", "result 3\n"], k=8))
        code = f"import os, sys; os.write(sys.modules['stile_repl'].channel, {noise.encode()!r});"
        answer = talk.python(code, id=number, timeout=0.05)
        assert (answer["id"], answer["verdict"], answer["displays"]) == (number, "allow", [])
    talk.ask(op="restart")
    assert talk.python("6 * 7")["result"] == "42"


def test_code_holds_no_descriptor_but_its_own(talk):
    assert talk.bash("ls /proc/self/fd")["stdout"].split() == ["0", "1", "2", "3"]  # 3 is ls's
    assert talk.python("import os; len(os.listdir('/proc/self/fd'))")["result"] == "5"
    talk.bash("kill -s STOP 1; kill -s KILL 1")
    assert talk.ask(op="restart")["status"] == "ok"


@pytest.mark.parametrize(
    ("lang", "code"),
    [
        ("python", "for _ in range(10**12): pass"),
        ("python", "import subprocess; subprocess.run(['sleep', '500'])"),
        ("python", "import os\nfor _ in range(500): os.system('sleep 1')"),
        ("bash", "for ((i = 0; i < 10**12; i++)); do :; done"),
        ("bash", "f() { sleep 500; echo late; }; for n in 1 2; do f | cat; echo late; done"),
        ("bash", "set -e; y=$(sleep 500)"),
        ("bash", "trap '' INT; sleep 500"),
    ],
)
def test_a_late_step_is_interrupted_and_the_state_survives(talk, lang, code):
    talk.ask(lang=lang, code="x=7")
    ending = "print('late')" if lang == "python" else "echo late"
    answer = talk.ask(lang=lang, code=f"{code}\n{ending}", timeout=0.3)
    assert (answer["status"], answer["exit_code"], answer["restarted"]) == ("timeout", 124, False)
    assert answer["stdout"] == ""
    assert (
        talk.ask(lang=lang, code="print(x)" if lang == "python" else "echo $x")["stdout"] == "7\n"
    )


def test_an_interpreter_that_will_not_stop_is_replaced(talk):
    talk.python("import signal, time; x = 1")
    code = "signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals()); time.sleep(500)"
    answer = talk.python(code, timeout=0.3)
    assert (answer["status"], answer["restarted"]) == ("timeout", True)
    assert talk.python("'x' in dir()")["result"] == "False"


def test_a_server_outlives_its_step_and_a_later_timeout(talk):
    talk.python("""
        import subprocess, sys, urllib.request
        argv = [sys.executable, '-m', 'http.server', '-b', '127.0.0.1', '8123']
        server = subprocess.Popen(argv, stdout=subprocess.PIPE)
        server.stdout.readline()""")
    assert talk.python("subprocess.run(['sleep', '500'])", timeout=0.3)["status"] == "timeout"
    assert talk.python("urllib.request.urlopen('http://127.0.0.1:8123/').status")["result"] == "200"


def test_a_background_process_never_waits_for_its_output_to_be_read(talk):
    talk.bash("(until [ -e go ]; do sleep 0.01; done; seq 100000; echo >done) &")
    talk.ask(op="upload", path="go", text="")
    assert eventually(lambda: talk.ask(op="download", path="done")["status"] == "ok")
    assert talk.bash("true")["stdout"].endswith("\n100000\n")


def test_a_signal_between_steps_does_nothing(talk):
    talk.bash("x=7")
    pids = talk.bash("echo $$")["stdout"].strip(), talk.python("import os; os.getpid()")["result"]
    talk.python(f"os.kill({pids[0]}, 2)")
    assert talk.bash(f"kill -s INT {pids[1]}; echo $x")["stdout"] == "7\n"
    answer = talk.python("os.name")
    assert (answer["result"], answer["restarted"]) == ("'posix'", False)


def test_one_interpreters_death_spares_the_other_and_the_files(talk):
    talk.python("name = 'canary'; open('kept', 'w')")
    talk.bash("name=canary")
    answer = talk.bash("exit 3")
    assert (answer["status"], answer["exit_code"], answer["restarted"]) == ("failed", 3, True)
    answer = talk.bash("touch x$name ${name:-}y; ls")
    assert (answer["stdout"], answer["restarted"]) == ("kept\nx\ny\n", False)
    assert is_stopped(talk.python("open(name, 'w')"))
    assert talk.python("import os; os.kill(os.getpid(), 11)")["exit_code"] == 139


def test_a_death_between_steps_is_reported_by_the_next(talk):
    pid = talk.python("import os; x = os.getpid(); x")["result"]
    killing = talk.bash(f"kill -s KILL {pid}; while [ -e /proc/{pid} ]; do sleep 0.01; done")
    after = talk.python("'x' in dir()")
    assert killing["restarted"] != after["restarted"] and after["result"] == "False"


def test_the_memory_limit_costs_variables_and_not_files(start):
    talk = start(memory="64M")
    talk.bash("echo kept >file")
    answer = talk.python("import time; held = b'x' * (128 << 20); time.sleep(500)")
    assert (answer["status"], answer["limit"]) == ("out_of_memory", "memory")
    assert answer["restarted"] and talk.bash("cat file")["stdout"] == "kept\n"


def test_the_disk_limit_ends_the_sandbox_and_the_session_goes_on(start):
    talk = start(disk="1M")
    answer = talk.bash("head -c 2M /dev/zero >big; sleep 500")
    assert (answer["status"], answer["limit"], answer["restarted"]) == ("limit", "disk", True)
    assert "files are lost" in answer["hint"] and talk.bash("ls; echo new")["stdout"] == "new\n"


def test_long_output_keeps_its_head_and_tail(start):
    talk = start(output="4K")
    answer = talk.python("print('first', 'é' * 500_000, 'last'); 'r' * 9000", stream=True)
    assert answer["status"] == "ok" and "\ufffd" not in answer["stdout"]
    head, left_out, tail = answer["stdout"].splitlines()
    assert head.startswith("first é") and tail.endswith("é last")
    assert len((head + tail).encode()) + int(left_out.split()[1]) == 1_000_011
    assert len(answer["result"]) < 4200
    streamed = "".join(text for _, text in talk.events)
    assert streamed.startswith(head) and len(streamed.encode()) <= 4096


def test_output_is_streamed_while_the_step_runs_and_a_signal_interrupts_it(talk):
    talk.send(id=1, code="x = 7; print('go'); import time; time.sleep(500)", stream=True)
    event = json.loads(talk.process.stdout.readline())
    assert (event["id"], event["event"], event["text"][:2]) == (1, "stdout", "go")
    talk.process.send_signal(signal.SIGUSR1)
    assert talk.answer()["cancelled"]
    assert talk.python("x")["result"] == "7"


def test_upload_and_download(talk):
    data = base64.b64encode(bytes(range(256))).decode()
    assert talk.ask(op="upload", path="in/a.bin", data=data)["size"] == 256
    talk.bash("cp in/a.bin b.bin")
    assert talk.ask(op="download", path="/workspace/b.bin")["data"] == data


def test_transfers_stay_in_the_workspace(box, talk):
    outside = box.file("outside/file", "the host's", 0o666)
    talk.bash(f"ln -s {outside} link; ln -s {outside.parent} folder; mkfifo pipe")
    for path in ("link", "folder/file", "pipe", "../tmp/a", "/tmp/a", "a//b", str(outside)):
        assert talk.ask(op="download", path=path)["status"] == "error", path
        assert talk.ask(op="upload", path=path, text="ours")["status"] == "error", path
    assert outside.read_text() == "the host's"


def test_a_restart_ends_every_process_and_keeps_files(talk):
    talk.python("name = 'canary'; open('kept', 'w')")
    talk.bash("setsid sleep 500 &")
    assert talk.ask(op="restart") == {"schema": 1, "status": "ok", "restarted": True}
    assert talk.bash("ls; cat /proc/*/comm")["stdout"].count("sleep") == 0
    assert "NameError" in talk.python("open(name, 'w')")["stderr"]
    assert talk.ask(op="download", path="kept")["status"] == "ok"


def test_a_replys_blocks_share_the_interpreters(talk):
    reply = "```python\n# filename: m.py\nn = 6\n```\n```sh\ncat m.py\n```\n```python\nn * 7\n```"
    answer = talk.ask(lang="markdown", code=reply)
    assert "n = 6" in answer["stdout"] and answer["result"] == "42"


def test_files_are_delivered_step_by_step(box, start):
    talk = start("--out", "out")
    assert talk.bash("echo 1 >a")["files"][0]["saved_as"] == "a"
    assert (box.work / "out" / "a").read_text() == "1\n"


def test_a_dry_run_lasts_for_the_session_and_keeps_nothing(box, start):
    talk = start("--write", ".", "--dry-run")
    assert talk.bash("echo 'touch canary' >job.sh")["changes"][0]["path"] == "job.sh"
    assert is_stopped(talk.bash("bash job.sh"))
    assert list(box.work.iterdir()) == []


def test_tidying_a_throw_away_workspace_is_not_asked_about(box):
    steps = ["mkdir out; seq 9 >out/a.csv; seq 9 >b.db; seq 9 >c.py", "seq 8 >c.py; rm -r out b.db"]
    lines = "".join(json.dumps({"code": code}) + "\n" for code in steps)
    answers = box("session", "--lang", "bash", stdin=lines).stdout.splitlines()
    assert [json.loads(answer)["findings"] for answer in answers] == [[], []]


def test_a_bad_line_gets_an_error_and_the_rest_go_on(box):
    bad = ["{", "[]", "{}", '{"code":1}', '{"code":"1","lang":"cobol"}', '{"op":"other"}']
    bad += ['{"code":"1","timeout":0}', '{"code":"1","timeout":"1"}', '{"op":"upload","path":"a"}']
    done = box("session", stdin="\ufeff" + "\r\n\n".join([*bad, '{"id":[1],"code":"6*7"}']))
    *errors, last = map(json.loads, done.stdout.splitlines())
    assert [(e["verdict"], e["status"], bool(e["error"])) for e in errors] == [
        ("deny", "error", True)
    ] * len(bad)
    assert (done.returncode, last["id"], last["result"]) == (0, [1], "42")


def test_a_bad_grant_is_stiles_own_error(box):
    done = box("session", "--write", "missing")
    assert (done.returncode, done.stdout) == (125, "") and "missing" in done.stderr


def test_every_step_is_logged(box, talk):
    talk.python("6 * 7")
    talk.bash("touch canary")
    ran, blocked = box.records()
    assert (ran["source"], ran["result"], blocked["status"]) == ("session", "42", "blocked")
    assert ran["session"] == blocked["session"]


@pytest.mark.parametrize("ending", ["input", signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_session(box, talk, ending):
    mark = box.scratch.name
    talk.bash(f"setsid bash -c 'sleep 500; : {mark}-left' &")
    assert eventually(lambda: processes_naming(f"{mark}-left"))
    if ending == "input":
        talk.process.stdin.close()
    else:
        talk.process.send_signal(ending)
    assert talk.process.wait(120) == (0 if ending == "input" else -ending)
    assert eventually(lambda: not processes_naming(f"{mark}-left"))
