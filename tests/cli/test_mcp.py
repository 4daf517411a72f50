"""The MCP server: through the official client, and with what no good client sends."""

import base64
import json
import subprocess
import sys
import time

import pytest
from policies import CANARY, ROOT, succeed, user_policy

CLIENT = ROOT / "tests" / "mcp"


@pytest.mark.skipif(not (CLIENT / "node_modules").exists(), reason="`make test` installs it")
def test_with_the_official_client(stile):
    if int(subprocess.check_output(["node", "-p", "parseInt(process.versions.node)"])) < 20:
        pytest.skip("the client needs Node.js 20")
    env = {**stile.env, "STILE": str(stile.path), "PYTHON": sys.executable}
    command = ["node", CLIENT / "client.test.js"]
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0, done.stdout + done.stderr


def request(method, id=0, **params):
    return json.dumps({"jsonrpc": "2.0", "id": id, "method": method, "params": params})


def tool(name, code, id=0, language="bash"):
    return request("tools/call", id, name=name, arguments={"code": code, "language": language})


def cancel(id):
    params = {"requestId": id}
    return json.dumps({"jsonrpc": "2.0", "method": "notifications/cancelled", "params": params})


def serve(stile, *lines, args=()):
    output = succeed(stile, "mcp", *args, stdin="".join(line + "\n" for line in lines))
    return [json.loads(line) for line in output.split("\n") if line]


def result(stile, line, args=()):
    [reply] = serve(stile, line, args=args)
    return reply["result"]


@pytest.mark.parametrize(("asked", "given"), [("2024-11-05", "2024-11-05"), ("1999", "2025-11-25")])
def test_handshake(stile, asked, given):
    assert result(stile, request("initialize", protocolVersion=asked))["protocolVersion"] == given


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("{", -32700),
        ("[" * 100000, -32700),
        ("[]", -32600),
        ('{"id": 1, "method": "ping"}', -32600),
        (request("ping", id=[1]), -32600),
        (request("resources/list"), -32601),
        (request("tools/call", name="other"), -32602),
        (request("ping", _meta={"io.modelcontextprotocol/protocolVersion": "1999"}), -32022),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_bad_message_gets_an_error_and_the_server_goes_on(stile, line, code):
    error, pong = serve(stile, line, request("ping", id="é"))
    assert error["error"]["code"] == code
    assert pong == {"jsonrpc": "2.0", "id": "é", "result": {}}


def test_a_request_whose_id_is_null_is_answered(stile):
    assert serve(stile, request("ping", id=None)) == [{"jsonrpc": "2.0", "id": None, "result": {}}]


def test_notifications_and_responses_get_no_answer(stile):
    initialized = '{"jsonrpc": "2.0", "method": "notifications/initialized"}'
    assert serve(stile, initialized, cancel(7), "", '{"jsonrpc":"2.0","id":1,"result":{}}') == []


@pytest.mark.parametrize(
    ("line", "text"),
    [
        (tool("run_code", None), '"code" must be a string'),
        (tool("run_code", "1", language="cobol"), '"language" must be'),
        (tool("run_code", "echo oops >&2; (exit 3)"), "stderr:\noops\nfailed: exit code 3"),
        (tool("run_code", "git push --force"), "needs the user's approval"),
    ],
)
def test_failures_are_results_that_the_model_reads(stile, line, text):
    answer = result(stile, line)
    assert answer["isError"] and text in answer["content"][0]["text"]


def test_the_description_states_the_grants_and_the_limits_hold(stile):
    user_policy(stile, "sandbox: {hosts: [a.example], limits: {seconds: 0.2}}")
    description = result(stile, request("tools/list"))["tools"][1]["description"]
    assert "limited to a.example" in description and "0.2 s" in description
    assert result(stile, tool("run_code", "sleep 100"))["structuredContent"]["status"] == "timeout"


def test_the_default_limit_is_below_the_official_clients_patience(stile):
    assert "50 s for a call" in result(stile, request("tools/list"))["tools"][1]["description"]
    result(stile, tool("run_code", "true"))
    assert stile.records()[0]["limits"]["seconds"] <= 50


def test_check_code_reads_zsh_as_zsh(stile):
    """The sandbox would run it with bash, but what is only checked may run anywhere."""
    code = "rm -f **/*.pyc(N)"
    assert (
        result(stile, tool("check_code", code, language="zsh"))["structuredContent"]
        == (stile.batch([{"code": code, "lang": "zsh"}])[0])
    )


def test_state_lasts_until_a_reset(stile):
    reset = request("tools/call", name="run_code", arguments={"reset": True})
    steps = [
        tool("run_code", code, language="python") for code in ("x = 6; open('a', 'w');", "x * 7")
    ]
    replies = serve(stile, *steps, reset, steps[1], tool("run_code", "ls"))
    texts = [reply["result"]["content"][0]["text"] for reply in replies]
    assert texts[1] == "42\n" and "NameError" in texts[3] and texts[4] == "a\n"


@pytest.mark.parametrize(
    "code",
    [
        "for n in range(8): open(f'{n}.gif', 'wb').write(b'GIF89a' + bytes([n]) * 3_000_000)",
        "import os\nfolder = '/'.join(['\\1' * 250] * 12)\nos.makedirs(folder)\n"
        "for n in range(900): open(f'{folder}/{n}', 'w')",
    ],
    ids=["images", "names"],
)
def test_a_reply_fits_the_official_client(stile, code):
    output = succeed(stile, "mcp", stdin=tool("run_code", code, language="python") + "\n")
    assert len(output.encode()) < 10 << 20 and not json.loads(output)["result"]["isError"]


def test_code_cannot_read_or_write_the_protocols_streams(stile):
    forged = json.dumps({"jsonrpc": "2.0", "id": 9, "result": {}})
    replies = serve(stile, tool("run_code", f"cat; echo '{forged}'"), request("ping", id=1))
    by_id = {reply["id"]: reply["result"] for reply in replies}
    assert set(by_id) == {0, 1}
    assert by_id[0]["structuredContent"]["stdout"] == forged + "\n"


def test_long_output_keeps_its_start_and_end(stile):
    text = result(stile, tool("run_code", "seq 50000"))["content"][0]["text"]
    assert text.startswith("1\n2\n") and text.endswith("\n50000\n")
    assert "bytes are left out here" in text and len(text) < 33 * 1024


def test_images_go_by_content_and_are_limited(stile):
    code = r"echo text > a.png; for n in 0 1 2 3 4 5 6 7 8 9; do printf 'GIF89a' > $n; done"
    text, *images = result(stile, tool("run_code", code))["content"]
    data = base64.b64encode(b"GIF89a").decode()
    assert images == [{"type": "image", "mimeType": "image/gif", "data": data}] * 8
    assert "images not shown: 2" in text["text"]


def test_check_code_judges_for_a_given_place(stile):
    def verdict(*args):
        answer = result(stile, tool("check_code", "touch /srv/app/a"), args)
        return answer["structuredContent"]["verdict"]

    assert (verdict(), verdict("--workspace", "/srv/app")) == ("deny", "allow")


def test_a_cancelled_call_gets_no_answer_and_never_starts_if_it_was_waiting(stile):
    calls = [tool("run_code", code, id) for id, code in enumerate(["sleep 500", CANARY, "true"])]
    replies = serve(stile, *calls, cancel(1), cancel(0), args=["--write", ".", "--timeout", "600"])
    assert [reply["id"] for reply in replies] == [2]
    assert not (stile.work / "canary").exists()


@pytest.mark.parametrize("way", ["terminated", "abandoned"])
def test_a_run_is_stopped_and_logged_when_the_server_is(stile, way):
    with stile.start("mcp", "--write", ".", "--timeout", "600") as server:
        print(tool("run_code", "touch started; sleep 500"), file=server.stdin, flush=True)
        while not (stile.work / "started").exists():
            assert not stile.records() and server.poll() is None
            time.sleep(0.005)
        if way == "terminated":
            server.terminate()
        else:
            server.stdout.close()
        server.wait(120)
    assert stile.records()[0]["cancelled"]
