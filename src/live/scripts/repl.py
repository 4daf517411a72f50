"""Runs a session's steps in one Python; repl.h has the protocol.

All of this file is compiled before the first step can run, so it imports only what Python has
loaded anyway, and what few steps need is in extras.py.
"""

import _ast
import _signal  # type: ignore[import]
import _thread
import builtins
import os
import sys

ALLOW_AWAIT, IS_COROUTINE = 0x2000, 0x80

channel = os.dup(3)  # which programs do not inherit
os.close(3)
sending = _thread.allocate_lock()
sources: "dict[str, str]" = {}
running = False

repl = sys.modules["stile_repl"] = sys.modules["__main__"]
main = sys.modules["__main__"] = type(sys)("__main__")


def extra(name: str, *arguments: object) -> object:
    if "stile_extras" not in sys.modules:
        module = sys.modules["stile_extras"] = type(sys)("stile_extras")
        path = os.path.join(os.path.dirname(__file__), "extras.py")
        with open(path, "rb") as file:
            exec(compile(file.read(), path, "exec"), vars(module))
    return getattr(sys.modules["stile_extras"], name)(*arguments)


def send(head: str, body: "bytes | None" = None) -> None:
    data = f"{head}\n".encode() if body is None else f"{head} {len(body)}\n".encode() + body
    with sending:
        while data:
            data = data[os.write(channel, data) :]


def newest_process() -> str:
    with open("/proc/loadavg", "rb", buffering=0) as file:
        return file.read(128).split()[-1].decode()


def on_interrupt(number: int, frame: object) -> None:
    if running and not sending.locked():
        raise KeyboardInterrupt


def listen() -> None:
    _signal.signal(_signal.SIGINT, on_interrupt)
    _signal.signal(_signal.SIGURG, on_interrupt)


class ImportWatch:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> object:
        return extra("adapted", name, path) if name in ("linecache", "matplotlib.pyplot") else None


def run(source: str, name: str) -> None:
    sources[name] = source
    if "linecache" in sys.modules:
        extra("share_source", name)
    sys.path_importer_cache.clear()  # an earlier step may have installed something
    tree = compile(source, name, "exec", _ast.PyCF_ONLY_AST | ALLOW_AWAIT)
    codes = []
    if tree.body and isinstance(tree.body[-1], _ast.Expr) and source.rstrip()[-1] != ";":
        codes.append(compile(_ast.Expression(tree.body.pop().value), name, "eval", ALLOW_AWAIT))
    for code in compile(tree, name, "exec", ALLOW_AWAIT), *codes:
        value = eval(code, vars(main))
        if code.co_flags & IS_COROUTINE:
            value = extra("awaited", value)
    if value is not None:
        plain = type(value).__module__ == "builtins"
        text = repr(value) if plain else str(extra("describe", value))
        send("result", text.encode(errors="backslashreplace"))


def step(source: str, number: str) -> "tuple[object, int]":
    global running
    listen()
    try:
        try:
            running = True
            run(source, f"<step {number}>")
            return 0, 1
        finally:
            running = False
    except BaseException as error:
        return extra("report", error), 0


def serve() -> None:
    own_process = os.getpid()
    listen()
    send(f"ready {newest_process()}")
    while True:
        parts = [os.read(channel, 65536)]
        while parts[-1][-1:] not in (b"", b"\0"):
            parts.append(os.read(channel, 65536))
        if not parts[-1]:
            return
        number, source = b"".join(parts)[:-1].decode(errors="replace").split("\n", 1)
        status, whole = step(source, number)
        if os.getpid() != own_process:  # the step forked
            os._exit(1 if status else 0)
        if "matplotlib.pyplot" in sys.modules or sys.stdout is not sys.__stdout__:
            extra("finish")
        send(f"done {newest_process()} {number} {status} {whole}")


sys.argv = [""]
sys.path[:1] = [""]
sys.meta_path.insert(0, ImportWatch)  # type: ignore[arg-type]
vars(builtins)["display"] = lambda *values: extra("display", *values)
serve()
