"""Rewrites of PowerShell that keep its meaning. They leave what is quoted alone."""

import re

QUOTED = r"""(?s:@'.*?\n'@|@".*?\n"@|<\#.*?\#>)|'[^']*'|"[^"]*"|--%.*|\$\{[^}]*\}"""
ALIASES = {
    "Remove-Item": "ri",
    "Get-ChildItem": "gci",
    "ForEach-Object": "%",
    "Where-Object": "?",
    "Invoke-Expression": "iex",
    "Stop-Process": "spps",
    "Get-Content": "gc",
}


def accepts(code):
    return code.count("'") % 2 == 0 and not code.startswith("param")


def outside_quotes(code, pattern, change):
    return re.sub(f"{QUOTED}|({pattern})", lambda m: change(m[1]) if m[1] else m[0], code)


def recase(code, rng):
    names = r"\b[A-Z][a-z]+-[A-Z]\w+|(?<= )-[A-Z][a-z]\w+|\$[a-z]\w*\b(?!:)"
    return outside_quotes(code, names, lambda name: rng.choice([name.upper(), name.lower()]))


def aliases(code, rng):
    names = rf"(?<![\\\w])(?:{'|'.join(ALIASES)})(?= )"
    return outside_quotes(code, names, lambda name: rng.choice([ALIASES[name], name]))


def abbreviate(code, rng):
    return outside_quotes(code, r"-Recurse\b", lambda name: name[: rng.randint(2, 8)])


def break_lines(code, rng):
    code = outside_quotes(code, r" \| ", lambda _: rng.choice([" |\n  ", "\n  | ", " | "]))
    return outside_quotes(code, r" (?=-[A-Z])", lambda _: rng.choice([" `\n  ", " <# a #> ", "\t"]))


def comments(code, rng):
    return rng.choice(["# a (b {c\n", "<# Stop-Computer\n#>\n", "\n\n", "$filler = 1;"]) + code


def enclose(code, rng):
    opening, closing = rng.choice([("& {", "}"), ("if ($true) {", "}"), ("try {", "} finally {}")])
    return f"{opening}\n{code}\n{closing}\n"


REWRITES = [recase, aliases, abbreviate, break_lines, comments, enclose]
