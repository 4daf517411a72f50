"""Rewrites of zsh that keep its meaning. No other parser reads zsh without also expanding some of
it, so these go by lines, and take only code in which each line starts a command."""

import re

from rewrite_bash import COMMENTS, SPECIAL

TIED = {"path", "status", "argv", "match", "options"}


def accepts(code):
    return not re.search(r"<<|\bcase\b|(\\|\||&&)\n|\r", code) and all(
        line.count("'") % 2 == 0 and line.count('"') % 2 == 0 or line.lstrip().startswith("#")
        for line in code.split("\n")
    )


def before_lines(code, rng, choices):
    lines = code.split("\n")
    return "\n".join(
        f"{rng.choice(choices)}\n{line}" if at == 0 or rng.random() < 0.4 else line
        for at, line in enumerate(lines)
    )


def comments(code, rng):
    return before_lines(code, rng, [f"# {text}" for text in COMMENTS])


def blank_lines(code, rng):
    return before_lines(code, rng, ["", "\n", "   "])


def padding(code, rng):
    return before_lines(code, rng, [":", "filler=1", "filler=(a b); : $filler[1]", "() { : }"])


def rename(code, rng):
    for name in sorted(set(re.findall(r"(?m)^([a-z_]\w*)=", code)) - TIED):
        uses = rf"(?m)(^|\$|\$\{{[=~^#]?|\$\{{\([^)]*\)|\(\( (?:\+\+)?){name}\b"
        other = rng.choice([name.upper(), f"name_{rng.randrange(10**6)}"])
        everywhere = len(re.findall(uses, code)) == len(re.findall(rf"\b{name}\b", code))
        if everywhere and not SPECIAL.fullmatch(other):
            code = re.sub(uses, rf"\g<1>{other}", code)
    return code


def add_braces(code, rng):
    """`$a[1]:h` is `${a[1]:h}`."""
    bare = r"'[^'\n]*'|\$([a-zA-Z_]\w*(?:\[[-\d,]+\])?(?::[htre])*)(?![\w\[:])"
    return re.sub(bare, lambda m: f"${{{m[1]}}}" if m[1] and rng.random() < 0.7 else m[0], code)


def enclose(code, rng):
    opening, closing = rng.choice([("{", "}"), ("if true; then", "fi"), ("if [[ -n a ]] {", "}")])
    return f"{opening}\n{code}\n{closing}\n"


REWRITES = [comments, blank_lines, rename, add_braces, enclose, padding]
