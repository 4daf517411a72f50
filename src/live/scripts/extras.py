"""The parts of repl.py that are loaded when a step first needs them."""

from __future__ import annotations

import contextlib
import io
import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

repl: Any = sys.modules["stile_repl"]
loop: Any = None

PICTURES = {"_repr_png_": "image/png", "_repr_jpeg_": "image/jpeg"}
TABLE_OPTIONS = ("display.max_columns", 50, "display.width", 200)


def share_source(name: str) -> None:
    """So that tracebacks and `inspect` show a step's lines."""
    source = repl.sources[name]
    vars(sys.modules["linecache"])["cache"][name] = (
        len(source),
        None,
        source.splitlines(True),
        name,
    )


def adapted(name: str, path: Any) -> ModuleSpec | None:
    """Finds a module as Python would, and adapts it once it has been executed."""
    spec = PathFinder.find_spec(name, path)
    if spec is None or spec.loader is None:
        return spec
    execute = spec.loader.exec_module

    def execute_and_adapt(module: ModuleType) -> None:
        execute(module)
        if module.__name__ == "linecache":
            for step in repl.sources:
                share_source(step)
        elif module.__name__ == "matplotlib.pyplot":
            vars(module)["show"] = show_figures
            vars(module)["Figure"].show = lambda figure, warn=True: show_figure(figure)

    vars(spec.loader)["exec_module"] = execute_and_adapt
    return spec


def awaited(coroutine: Any) -> object:
    """One loop serves every step, so that tasks and connections outlive theirs."""
    import asyncio

    global loop
    if loop is None or loop.is_closed():
        loop = asyncio.new_event_loop()
    task = loop.create_task(coroutine)
    try:
        return loop.run_until_complete(task)
    finally:
        task.cancel()


def report(error: BaseException) -> int:
    """Prints what Python would on its way out, and returns the exit code."""
    if isinstance(error, SystemExit):
        if error.code is None or isinstance(error.code, int):
            return (error.code or 0) % 256
        print(error.code, file=sys.__stderr__)
        return 1
    import traceback

    summary = traceback.TracebackException.from_exception(error)
    ours = (repl.__file__, report.__code__.co_filename)
    summary.stack[:] = [frame for frame in summary.stack if frame.filename not in ours]
    print("".join(summary.format()), end="", file=sys.__stderr__)
    return 130 if isinstance(error, KeyboardInterrupt) else 1


def show_figure(figure: Any) -> None:
    """With savefig's defaults, so that a saved copy can be recognised, unless they cut it off."""
    image = io.BytesIO()
    figure.savefig(image, format="png")
    with contextlib.suppress(AttributeError):  # not every canvas has a renderer
        drawn, page = figure.get_tightbbox(figure.canvas.get_renderer()), figure.bbox_inches
        if min(drawn.x0, drawn.y0, page.x1 - drawn.x1, page.y1 - drawn.y1) < 0:
            image = io.BytesIO()
            figure.savefig(image, format="png", bbox_inches="tight")
    repl.send("display image/png", image.getvalue())
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close(figure)


def show_figures(*args: object, **options: object) -> None:
    """Shows and closes each open figure, as a notebook does."""
    pyplot: Any = sys.modules["matplotlib.pyplot"]
    try:
        for figure in [pyplot.figure(number) for number in pyplot.get_fignums()]:
            if figure.axes or figure.images or figure.texts:
                show_figure(figure)
    finally:
        pyplot.close("all")


def show_picture(value: Any) -> bool:
    figures = sys.modules.get("matplotlib.figure")
    if figures and isinstance(value, figures.Figure):
        show_figure(value)
        return True
    for method, mime in PICTURES.items():
        if hasattr(type(value), method) and isinstance(data := getattr(value, method)(), bytes):
            repl.send(f"display {mime}", data)
            return True
    return False


def text_of(value: object) -> str:
    """pandas would fit a table to a terminal, and there is none."""
    pandas = sys.modules.get("pandas")
    if not pandas or pandas.get_option("display.max_columns") != 0:
        return repr(value)
    with pandas.option_context(*TABLE_OPTIONS):
        return repr(value)


def describe(value: object) -> str:
    show_picture(value)
    return text_of(value)


def display(*values: object) -> None:
    for value in values:
        if not show_picture(value):
            print(text_of(value))


def finish() -> None:
    try:
        repl.running = True
        if "matplotlib.pyplot" in sys.modules:
            show_figures()
        if sys.stdout:
            sys.stdout.flush()
    except BaseException as error:
        repl.running = False
        report(error)
    repl.running = False
