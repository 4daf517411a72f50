"""Rewrites of cmd's batch files that keep their meaning."""

import re

COMMANDS = r"(?im)^(?:rd|rmdir|del|move|xcopy|robocopy|taskkill|type)(?= )"


def accepts(code):
    return code.count("(") == code.count(")")


def recase(code, rng):
    words = rf"{COMMANDS}|(?<= )/[sqfy](?= )"
    return re.sub(words, lambda m: rng.choice([m[0].upper(), m[0].lower()]), code)


def carets(code, rng):
    def escaped(match):
        at = rng.randrange(len(match[0]))
        return f"{match[0][:at]}^{match[0][at:]}"

    return re.sub(COMMANDS, escaped, code)


def silence(code, rng):
    return re.sub(COMMANDS, lambda m: rng.choice(["@", "  ", "2>nul ", "ver >nul & "]) + m[0], code)


def comments(code, rng):
    return rng.choice(["rem a & rd /s /q C:\\\n", ":: a | b\n", "@echo off\n", "\n"]) + code


def line_ends(code, rng):
    return re.sub(r"\r?\n", lambda _: rng.choice(["\r\n", "\n\n"]), code)


REWRITES = [recase, carets, silence, comments, line_ends]
