"""Every connection aims at the test's own listener. tests/unit/sandbox_test.c has the proxy's
decisions about other addresses."""

import os
import socket

import pytest

from .support import attempts, eventually, processes_naming, read_head, serving

CURL = "curl -sS --max-time 60"


def to_proxy(*pieces):
    """Python that sends the proxy some bytes, and prints the status of its answer."""
    return f"""
        import os, socket
        proxy = socket.create_connection(("127.0.0.1", int(os.environ["http_proxy"][17:])))
        for piece in {pieces}:
            proxy.sendall(piece)
        print(proxy.recv(100).split()[1].decode())
    """


def resolving(box, script):
    """An environment in which names resolve as a shell script says."""
    box.file("bin/getent", f"#!/bin/bash\n{script}\n", 0o755)
    return {"PATH": f"{box.scratch}/bin:/usr/bin:/bin"}


def test_without_a_grant_a_connection_fails_and_is_recorded(box, site):
    probe = f"{CURL} http://{site.address}/"
    result = box.run(f"{probe}; {probe}")
    assert (result["status"], site.connections) == ("failed", 0)
    assert attempts(result) == [("connect", site.address)]
    assert result["attempts"][0]["count"] == 2
    assert box.records()[-1]["attempts"] == result["attempts"]
    assert box.unprotected(probe) == "hello\n"
    text = box("run", "--lang=bash", "-c", probe).stderr
    assert f"refused: connect {site.address}: the sandbox has a loopback of its own" in text


def test_datagrams_are_recorded_too(box):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        address = listener.getsockname()
        code = f"""
            import socket
            sender = socket.socket(type=socket.SOCK_DGRAM)
            sender.sendto(b"a", {address})
            sender.sendmsg([b"b"], [], 0, {address})
        """
        [attempt] = box.run(code, lang="python")["attempts"]
        assert (attempt["target"], attempt["count"]) == (f"127.0.0.1:{address[1]}", 2)
        with pytest.raises(BlockingIOError):
            listener.recv(1, socket.MSG_DONTWAIT)


def test_a_lookup_fails_and_its_name_is_recorded(box):
    """The sandbox's own server answers. Outside its namespace, nothing would be looked up."""
    ours = os.readlink("/proc/self/ns/net")
    result = box.run(f"[ $(readlink /proc/self/ns/net) != '{ours}' ] && getent hosts a.invalid")
    assert (result["exit_code"], attempts(result)) == (2, [("resolve", "a.invalid")])


def test_attempts_past_the_limit_are_counted(box):
    code = """
        import socket
        for number in range(130):
            socket.socket(socket.AF_UNIX).connect_ex(f"missing-{number}")
    """
    result = box.run(code, lang="python")
    assert (len(result["attempts"]), result["attempts_omitted"]) == (100, 30)


def test_curl_and_requests_reach_a_granted_host_unconfigured(box, site):
    site.pages["/big"] = b"x" * 3_000_000
    code = f"""
        set -e; url=http://{site.address}
        {CURL} $url/ -H 'Host: other.test'
        {CURL} --proxytunnel $url/
        {CURL} $url/big -o /tmp/big; {CURL} --data-binary @/tmp/big $url/ | wc -c
        python3 -c "import requests; print(requests.get('$url').text, end='')"
    """
    result = box.run(code, "--allow-host", site.address)
    assert (result["stdout"], result["attempts"]) == ("hello\nhello\n3000000\nhello\n", [])
    assert site.headers[0].get_all("Host") == [site.address]
    assert box.records()[-1]["grants"]["hosts"] == [site.address]


def test_a_grant_opens_only_its_own_port_and_only_through_the_proxy(box, site):
    with socket.create_server(("127.0.0.1", 0)) as other:
        granted = f"127.0.0.1:{other.getsockname()[1]}"
        url = f"http://{site.address}/"
        code = f"{CURL} {url}; {CURL} --proxytunnel {url}; {CURL} --noproxy '*' {url}"
        result = box.run(code, hosts=[granted])
    assert result["stdout"] == "stile: the host is not granted\n"
    assert attempts(result) == [("proxy", site.address), ("connect", site.address)]
    assert site.connections == 0


def test_a_name_for_a_loopback_address_needs_that_address_too(box, site):
    name = f"localhost:{site.port}"
    refused = box.run(f"{CURL} http://{name}/", hosts=[name])
    assert (attempts(refused), site.connections) == ([("proxy", name)], 0)
    assert "needs its own grant" in refused["stdout"]
    assert box.output(f"{CURL} http://{name}/", hosts=[name, site.address]) == "hello\n"


def test_only_granted_names_are_resolved(box, site):
    asked = box.scratch / "asked"
    script = f'echo "$2" >>{asked}; [ "$2" = a.site.test ] && echo "127.0.0.1  STREAM $2"'
    code = f"for name in a.site b.site other; do {CURL} http://$name.test:{site.port}/; done"
    output = box.output(code, hosts=["*.site.test", site.address], env=resolving(box, script))
    assert output == "hello\nstile: the name does not resolve\nstile: the host is not granted\n"
    assert asked.read_text().split() == ["a.site.test", "b.site.test"]


def test_a_slow_lookup_ends_with_the_run(box):
    env = resolving(box, f"exec -a {box.scratch}/lookup sleep 100")
    script = box.file("job.sh", f"{CURL} http://a.test/")
    with box.start("run", *box.policy(hosts=["a.test"]), script, env=env) as process:
        assert eventually(lambda: processes_naming(f"{box.scratch}/lookup"))
        process.terminate()
    assert not processes_naming(f"{box.scratch}/lookup")


def test_the_proxy_answers_what_it_cannot_serve(box):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        for pieces, status in [
            ([b"GET / HTTP/1.1\r\n\r\n"], "400\n"),
            ([b"x" * 32768], "400\n"),
            ([f"CONNECT {address} HT".encode(), b"TP/1.1\r\n\r\n"], "502\n"),
        ]:
            assert box.output(to_proxy(*pieces), lang="python", hosts=[address]) == status


def test_the_proxy_serves_any_number_in_turn_but_not_at_once(box, site):
    code = f"""
        import os, socket, urllib.request
        for _ in range(140):
            urllib.request.urlopen("http://{site.address}/").read()
        proxy = ("127.0.0.1", int(os.environ["http_proxy"][17:]))
        idle = [socket.create_connection(proxy) for _ in range(128)]
        print(socket.create_connection(proxy).recv(100).split()[1].decode())
    """
    assert box.output(code, lang="python", hosts=[site.address]) == "503\n"


def connections(result):
    return [(item["kind"], item["target"], item["count"]) for item in result["connections"]]


def test_one_connection_carries_many_requests_and_each_is_logged(box, site):
    code = f"""
        import http.client
        client = http.client.HTTPConnection("127.0.0.1", 3128)
        client.connect()
        client.auto_open, answers = False, set()
        for number in range(200):
            client.request(*[("GET", "http://{site.address}/"),
                             ("POST", "http://{site.address}/", b"hello\\n")][number % 2])
            answers.add(client.getresponse().read())
        print(answers)
    """
    result = box.run(code, lang="python", hosts=[site.address])
    assert result["stdout"] == "{b'hello\\n'}\n"
    assert connections(result) == connections(box.records()[-1]) == [("http", site.address, 200)]


@pytest.mark.parametrize(
    "first",
    ["\r\n", "Content-Length: 2\r\n\r\nab", "Transfer-Encoding: chunked\r\n\r\n0\r\n\r\n"],
    ids=["no body", "counted", "chunked"],
)
def test_a_second_request_is_checked_and_never_reaches_the_first_host(box, site, first):
    received = []

    def keep_everything(stream):
        read_head(stream)
        stream.write(b"HTTP/1.1 200 OK\r\nContent-Length: 0\r\n\r\n")
        received.append(stream.read())

    with serving(keep_everything) as port:
        both = f"PUT http://127.0.0.1:{port}/ HTTP/1.1\r\n{first}"
        both += f"GET http://{site.address}/second HTTP/1.1\r\n\r\n"
        code = f"""
            import re, socket
            proxy = socket.create_connection(("127.0.0.1", 3128), 10)
            proxy.sendall({both.encode()})
            print(*re.findall("HTTP/1.1 (...)", proxy.makefile().read()))
        """
        result = box.run(code, lang="python", hosts=[f"127.0.0.1:{port}"])
    assert b"second" not in received[0]
    assert (result["stdout"], site.connections) == ("200 403\n", 0)
    assert attempts(result) == [("proxy", site.address)]


@pytest.mark.parametrize(
    ("options", "answer", "shown"),
    [
        ("", b"200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n", "ab 1,ab 0,"),
        ("", b"103 Hints\r\n\r\nHTTP/1.1 200 OK\r\nContent-Length: 1\r\n\r\na", "a 1,a 0,"),
        ("", b"204 Empty\r\n\r\n", " 1, 0,"),
        ("-I -o /dev/null -o /dev/null", b"200 OK\r\nContent-Length: 9\r\n\r\n", " 1, 0,"),
        ("", b"200 OK\r\n\r\nto the end", "to the end 1,to the end 1,"),
        ("", b"?\r\n\r\n", "stile: the host gave no HTTP answer\n 1," * 2),
    ],
    ids=["chunked", "interim", "empty", "head", "unframed", "garbled"],
)
def test_every_kind_of_response_ends_in_the_right_place(box, options, answer, shown):
    with serving(lambda stream: (read_head(stream), stream.write(b"HTTP/1.1 " + answer))) as port:
        url = f"http://127.0.0.1:{port}/"
        code = f"{CURL} {options} -w ' %{{num_connects}},' {url} {url}"
        assert box.output(code, hosts=["127.0.0.1"]) == shown


def test_a_connection_that_switches_protocols_becomes_a_tunnel(box):
    def shout(stream):
        assert "Connection: upgrade" in read_head(stream)
        stream.write(b"HTTP/1.1 101 Switching\r\nUpgrade: shout\r\nConnection: Upgrade\r\n\r\n")
        stream.write(stream.readline().upper())

    with serving(shout) as port:
        head = f"GET http://127.0.0.1:{port}/ HTTP/1.1\\r\\nConnection: Upgrade\\r\\nUpgrade: shout"
        code = f"exec 5<>/dev/tcp/127.0.0.1/3128; printf '{head}\\r\\n\\r\\nhi\\n' >&5; tail -1 <&5"
        assert box.output(code, hosts=["127.0.0.1"]) == "HI\n"


def test_a_grant_with_a_port_reaches_a_plain_tcp_service(box):
    """The server speaks first, as many databases do."""

    def greet(stream):
        stream.write(b"ready\n")
        stream.write(stream.readline().upper())

    env = resolving(box, 'echo "127.0.0.1  STREAM $2"')
    with serving(greet) as port:
        address, name = f"127.0.0.1:{port}", f"db.test:{port}"

        def talking(host):
            return f"exec 5<>/dev/tcp/{host}/{port} && head -1 <&5 && echo a >&5 && cat <&5"

        assert attempts(box.run(talking("127.0.0.1"))) == [("connect", address)]
        result = box.run(
            f"{talking('localhost')}; {talking('db.test')}", hosts=[address, name], env=env
        )
        assert (result["stdout"], result["attempts"]) == ("ready\nA\n" * 2, [])
        assert connections(result) == [("tcp", address, 1), ("tcp", name, 1)]
        alone = box.run(f"cat </dev/tcp/db.test/{port}", hosts=[name], env=env)
        assert (alone["stdout"], attempts(alone)) == ("", [("proxy", name)])


def test_a_granted_address_of_another_machine_gets_a_listener_inside(box):
    """Nothing connects: the addresses are for documentation, and only the table is read."""
    listening = box.output("cat /proc/net/tcp", hosts=["192.0.2.7:5432", "192.0.2.7:80"])
    assert "070200C0:1538 00000000:0000 0A" in listening and "070200C0:0050" in listening


def test_the_hosts_own_proxy_is_used(box, site):
    heads = []

    def upstream(stream):
        heads.append(read_head(stream))
        if heads[-1].startswith("CONNECT"):
            stream.write(b"HTTP/1.1 200 Connected\r\n\r\n")
            read_head(stream)
        stream.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nupstream\n")

    with serving(upstream) as port:
        url = f"http://me:p%40ss@127.0.0.1:{port}/"
        env = resolving(box, '[ "$2" != far.test ] && echo "127.0.0.1  STREAM $2"')
        env.update(http_proxy=url, HTTPS_PROXY=url, no_proxy="other, .near.test")
        code = f"""
            {CURL} http://far.test/x; {CURL} --proxytunnel http://far.test/
            {CURL} http://a.near.test:{site.port}/ http://{site.address}/
            {CURL} http://other.test/ http://inward.test/; env | grep -c p%40ss
        """
        hosts = ["far.test", "inward.test", "*.near.test", site.address]
        result = box.run(code, hosts=hosts, env=env)
        socks = box.output(
            f"{CURL} http://far.test/", hosts=hosts, env={**env, "http_proxy": "socks5://a"}
        )
    assert result["stdout"].startswith("upstream\nupstream\nhello\nhello\nstile: ")
    assert result["stdout"].endswith("\n0\n")
    assert attempts(result) == [("proxy", "other.test:80"), ("proxy", "inward.test:80")]
    assert [head.split()[:2] for head in heads] == [
        ["GET", "http://far.test/x"],
        ["CONNECT", "far.test:80"],
    ]
    assert all("Proxy-Authorization: Basic bWU6cEBzcw==" in head for head in heads)
    assert "not an http:// one" in socks
