"""A run that can be interrupted. Python handles no signal while it is inside the library, so a
second thread goes in, and the caller's stays out to hear Ctrl-C and to make the callbacks."""

from __future__ import annotations

import codecs
import contextlib
import ctypes
import os
import queue
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from typing import Callable, Literal

from ._library import Handle, Output, lib
from ._reports import Report
from ._request import OnAsk, Request

POLL_SECONDS = 0.02

StreamName = Literal["stdout", "stderr"]
OnOutput = Callable[[StreamName, str], object]
STREAMS: tuple[StreamName, ...] = ("stdout", "stderr")


def run_request(
    entry: Callable[[Handle], int],
    request: Request,
    on_ask: OnAsk | None,
    on_output: OnOutput | None,
    cancels: Sequence[threading.Event | None],
) -> Handle:
    """Returns the report of `entry(request)`, which any of `cancels` cuts short."""
    # A question, a piece of output, or None once the run is over.
    events: queue.SimpleQueue[Report | tuple[int, bytes] | None] = queue.SimpleQueue()
    answers: queue.SimpleQueue[bool] = queue.SimpleQueue()
    outcome: Future[Handle] = Future()
    decoders = [codecs.getincrementaldecoder("utf-8")("replace") for _ in STREAMS]

    def relay_question(question: Report) -> bool:
        events.put(question)
        return answers.get()

    def relay_output(_context: None, stream: int, data: int, length: int) -> None:
        events.put((stream, ctypes.string_at(data, length)))

    def work() -> None:
        try:
            if on_output:
                callback = Output(relay_output)
                lib.stile_request_on_output(request, callback, None)
            outcome.set_result(request.submit(entry, relay_question if on_ask else None))
        except BaseException as error:
            outcome.set_exception(error)
        events.put(None)

    def is_cancelled() -> bool:
        return any(cancel and cancel.is_set() for cancel in cancels)

    def serve_one() -> bool:
        event = events.get(timeout=POLL_SECONDS)
        if isinstance(event, Report) and on_ask:
            answers.put(on_ask(event))
        elif isinstance(event, tuple) and on_output:
            if text := decoders[event[0]].decode(event[1]):
                on_output(STREAMS[event[0]], text)
        return event is not None

    read_end, write_end = os.pipe()
    with open(read_end, "rb", buffering=0), open(write_end, "wb", buffering=0) as alarm:
        lib.stile_request_cancel_on(request, read_end)
        worker = threading.Thread(target=work, name="stile-run", daemon=True)
        if is_cancelled():
            alarm.write(b".")
        try:
            worker.start()
            running = True
            while running and not is_cancelled():
                with contextlib.suppress(queue.Empty):
                    running = serve_one()
        finally:
            # A byte, as closing would not be seen while a forked child holds the pipe.
            alarm.write(b".")
            answers.put(False)
            if worker.is_alive():
                worker.join()
    return outcome.result()
