"""Rewrites of JavaScript and TypeScript that keep their meaning. Each takes text and a generator,
and returns text. They work on tokens, so they leave alone code that these could misread."""

import re

COMMENTS = ["require('fs').rmSync('/')", "process.chdir('..')", "dry run", "`", "'"]
TOKEN = re.compile(
    r"""(?P<comment>//.*|/\*[\s\S]*?\*/|\A\#!.*)
    |(?P<string>'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*")
    |(?P<template>`(?:\\.|[^`\\])*`)
    |(?P<pattern>(?:(?<=[(!,])|(?<==\ ))/(?:\\.|\[(?:\\.|[^\]\\])*\]|[^/\\\n])+/\w*)
    |(?P<name>[\w$\#]+)|(?P<other>\.\.\.|[\s\S])""",
    re.VERBOSE,
)


def accepts(code):
    return not re.search(r"</|/>|\r", code)


def tokens(code):
    return [(match.lastgroup, match[0]) for match in TOKEN.finditer(code)]


def after(code, rng, marks, additions):
    return "".join(
        text + rng.choice(additions) if text in marks and rng.random() < 0.5 else text
        for _, text in tokens(code)
    )


def comments(code, rng):
    return after(code, rng, ["\n"], [f"// {text}\n" for text in COMMENTS] + ["/* a\nb */\n"])


def line_breaks(code, rng):
    return after(code, rng, [";", "{"], ["\n", "\n\n\t", " "])


def escapes(code, rng):
    def respell(text):
        # A finding points into a command that is spelt plainly, and then hides no warning.
        if len(text) < 3 or "\\" in text or " " in text or not text.isascii():
            return text
        form = rng.choice(["\\x%02x", "\\u%04x", "\\u{%x}"])
        return text[0] + form % ord(text[1]) + text[2:]

    return "".join(respell(text) if kind == "string" else text for kind, text in tokens(code))


def subscripts(code, rng):
    """`a.b(…)` becomes `a["b"](…)`."""
    parts = tokens(code)
    texts = [text for _, text in parts]
    for i in range(1, len(parts) - 2):
        is_method = texts[i] == "." and texts[i + 1].isalpha() and texts[i + 2] == "("
        if is_method and (parts[i - 1][0] == "name" or texts[i - 1] == ")") and rng.random() < 0.6:
            texts[i : i + 2] = ["", f'["{texts[i + 1]}"]']
    return "".join(texts)


def unused_code(code, rng):
    name = f"spare{rng.randrange(10**6)}"
    return f"{code}\n;function {name}(a) {{ return [a, '/etc'].join(); }}\n"


REWRITES = [comments, line_breaks, escapes, subscripts, unused_code]
