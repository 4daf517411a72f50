"""stile.h, as ctypes sees it. Every call releases the GIL."""

from __future__ import annotations

import ctypes
import os
import weakref
from ctypes import POINTER, c_bool, c_char_p, c_int, c_size_t, c_void_p
from typing import Callable, NoReturn, Union

StrPath = Union[str, "os.PathLike[str]"]


class CFinding(ctypes.Structure):
    _fields_ = [
        *((name, c_char_p) for name in ("rule", "action", "message", "advice", "source")),
        ("line", c_size_t),
        ("column", c_size_t),
    ]


Confirm = ctypes.CFUNCTYPE(c_bool, c_void_p, c_void_p)
Output = ctypes.CFUNCTYPE(None, c_void_p, c_int, c_void_p, c_size_t)

lib = ctypes.CDLL(os.path.join(os.path.dirname(os.path.abspath(__file__)), "libstile.so"))


def _declare(name: str, result: type | None, *parameters: type) -> None:
    function = getattr(lib, "stile_" + name)
    function.restype = result
    function.argtypes = parameters


_declare("version", c_char_p)
_declare("policy_load", c_void_p, c_char_p, c_char_p)
_declare("policy_error", c_char_p, c_void_p)
_declare("policy_notices", c_char_p, c_void_p)
_declare("policy_hash", c_char_p, c_void_p)
_declare("policy_free", None, c_void_p)
_declare("request_new", c_void_p)
_declare("request_add_code", None, c_void_p, c_char_p, c_char_p, c_size_t)
_declare("request_add_file", None, c_void_p, c_char_p, c_char_p, c_size_t)
_declare("request_set", None, c_void_p, c_char_p, c_char_p)
_declare("request_on_ask", None, c_void_p, Confirm, c_void_p)
_declare("request_on_output", None, c_void_p, Output, c_void_p)
_declare("request_cancel_on", None, c_void_p, c_int)
_declare("request_free", None, c_void_p)
_declare("check", c_void_p, c_void_p, c_void_p)
_declare("run", c_void_p, c_void_p, c_void_p)
_declare("scan", c_void_p, c_void_p, c_void_p, POINTER(c_char_p), c_size_t)
_declare("session_new", c_void_p, c_void_p, c_void_p)
_declare("session_check", c_void_p, c_void_p, c_void_p)
_declare("session_free", None, c_void_p)
_declare("sandbox_new", c_void_p, c_void_p, c_void_p)
_declare("sandbox_run", c_void_p, c_void_p, c_void_p)
_declare("sandbox_start", c_char_p, c_void_p)
_declare("sandbox_restart", c_char_p, c_void_p)
_declare("sandbox_upload", c_char_p, c_void_p, c_char_p, c_char_p, c_size_t)
_declare("sandbox_download", c_char_p, c_void_p, c_char_p, POINTER(c_void_p), POINTER(c_size_t))
_declare("sandbox_free", None, c_void_p)
_declare("report_verdict", c_int, c_void_p)
_declare("report_error", c_char_p, c_void_p)
_declare("report_finding", POINTER(CFinding), c_void_p, c_size_t)
_declare("report_text", c_char_p, c_void_p)
_declare("report_json", c_char_p, c_void_p)
_declare("report_free", None, c_void_p)


class Handle:
    """Owns a pointer of the library's, and keeps `parent` alive until that is freed."""

    def __init__(
        self, pointer: int | None, free: Callable[[int | None], None], parent: Handle | None = None
    ) -> None:
        if not pointer:
            raise MemoryError("stile ran out of memory")
        self._as_parameter_ = c_void_p(pointer)
        # Not at exit, when a daemon thread may still be inside the library.
        weakref.finalize(self, lambda _parent: free(pointer), parent).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("only a Gate and reports can be pickled or copied deeply")


def c_string(text: StrPath) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:  # C would see only the part before it
        raise ValueError(f"embedded null byte in {text!r}")
    return encoded


def text_of(string: bytes | None) -> str:
    return (string or b"").decode(errors="replace")
