"""Rewrites of bash that keep its meaning, placed by shfmt's parser so as not to trust our own."""

import functools
import json
import re
import subprocess
from collections import defaultdict

COMMENTS = ["cd ..", "rm -rf /", "set -e", "cd /", "it's `quoted", "dirname $0/../..", "exit"]
# The shell or its programs read these without the script saying so.
SPECIAL = re.compile(
    r"BASH.*|.*PATH|HOME|IFS|PWD|OLDPWD|TMPDIR|ENV|PS\d|OPT(ARG|IND)|REPLY|HIST.*|GLOBIGNORE|PROMPT.*"
    r"|SHELL.*|EDITOR|VISUAL|PAGER|USER|RANDOM|SECONDS|(LD|GIT|AWS|PIP|DOCKER|XDG|NODE|PYTHON|PG)_?.*|_"
)
REFLECTIVE = re.compile(
    r"\beval\b|\$\{!|\b(declare|local|typeset) -\w*n|\bset -\w*a|allexport|\bsource\b|^\s*\. ", re.M
)


@functools.lru_cache(maxsize=64)
def parse(code):
    done = subprocess.run(
        ["shfmt", "-ln=bash", "--to-json"], input=code.encode(), capture_output=True
    )
    return json.loads(done.stdout) if done.returncode == 0 else None


def accepts(code):
    return "\r" not in code and parse(code) is not None


def walk(node, skipped=()):
    """Every object of the tree, outermost first, but for what lies under the `skipped` keys."""
    if isinstance(node, dict):
        yield node
    items = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    for key, child in items:
        if key not in skipped and key not in ("Pos", "End"):
            yield from walk(child, skipped)


def commands(code, kind):
    """Those outside words and heredocs, where other rules of quoting may hold."""
    return [node for node in walk(parse(code), ("Parts", "Hdoc")) if node.get("Type") == kind]


def span(node):
    return node["Pos"]["Offset"], node["End"]["Offset"]


def edit(code, edits):
    """Applies (start, end, text) to the bytes. An edit that overlaps a later one is dropped."""
    data, limit = code.encode(), len(code.encode())
    for start, end, text in sorted(edits, reverse=True):
        if end <= limit:
            data, limit = data[:start] + text.encode() + data[end:], start
    return data.decode()


def line_starts(code):
    data, starts = code.encode(), set()
    for node in walk(parse(code), ("Parts", "Hdoc")):
        for statement in node.get("Stmts", []) + node.get("Then", []) + node.get("Do", []):
            at = statement["Pos"]["Offset"]
            start = data.rfind(b"\n", 0, at) + 1
            if not data[start:at].strip() and not data[:start].endswith(b"\\\n"):
                starts.add(start)
    return sorted(starts)


def before_statements(code, rng, lines):
    starts = line_starts(code)
    chosen = [at for at in starts if at == starts[0] or rng.random() < 0.4]
    return edit(code, [(at, at, rng.choice(lines) + "\n") for at in chosen])


def comments(code, rng):
    return before_statements(code, rng, [f"# {text}" for text in COMMENTS])


def blank_lines(code, rng):
    return before_statements(code, rng, ["", "\n", "   "])


def padding(code, rng):
    if re.search(r"\$\{?[?_]|PIPESTATUS", code):
        return code
    return before_statements(code, rng, [":", "filler=1", "true", 'filler=(a b); : "${filler[@]}"'])


def own_names(code):
    """Where each variable and function that the script itself defines is spelled."""
    places, defined, foreign = defaultdict(list), {}, set()
    for node in walk(parse(code)):
        for key in ("Name", "Param"):
            if isinstance(node.get(key), dict) and "Value" in node[key]:
                places[node[key]["Value"]].append(span(node[key]))
                if key == "Name" and not node.get("Append") and not node.get("Naked"):
                    defined.setdefault(node[key]["Value"], span(node[key]))
        if node.get("Type") == "CallExpr" and node.get("Args"):
            foreign |= {assign["Name"]["Value"] for assign in node.get("Assigns", [])}
            program, *rest = node["Args"][0]["Parts"]
            if rest or program["Type"] != "Lit":  # a computed name could be any function's
                foreign |= set(re.findall(r"([\w-]+) *\(\)", code))
            if program["Type"] == "Lit" and re.search(
                rf"\b{re.escape(program['Value'])} *\(\)", code
            ):
                places[program["Value"]].append(span(program))
        if node.get("Type") == "DeclClause" and re.match(
            r"export|\w+ -\w*x", code.encode()[span(node)[0] :].decode()
        ):
            foreign |= {arg["Name"]["Value"] for arg in node["Args"] if "Name" in arg}
    return {
        name: places[name]
        for name, first in defined.items()
        if name not in foreign
        and first == min(places[name])
        and not SPECIAL.fullmatch(name)
        and not re.search(rf"\b{re.escape(name)}=.*\$\{{?{re.escape(name)}\b", code)
        and len(re.findall(rf"(?<!\w){re.escape(name)}(?!\w)", code)) == len(places[name])
    }


def rename(code, rng):
    if REFLECTIVE.search(code):
        return code
    edits = []
    for name, places in sorted(own_names(code).items()):
        other = rng.choice([name.swapcase(), f"name_{rng.randrange(10**6)}"])
        if not SPECIAL.fullmatch(other) and not re.search(rf"\b{re.escape(other)}\b", code):
            edits += [(*place, other) for place in places]
    return edit(code, edits)


def swap_arms(code, rng):
    data, edits = code.encode(), []
    for node in commands(code, "IfClause"):
        start, end = span(node)
        other, last = node.get("Else"), node["FiPos"]["Offset"]
        if re.search(rb"<<|\$\?", data[start:end]) or (other and other.get("Cond")):
            continue
        then, middle = node["ThenPos"]["Offset"], other["Position"]["Offset"] if other else last
        test, first = data[start + 2 : then].decode(), data[then + 4 : middle].decode()
        second = data[middle + 4 : last].decode() if other else " :; "
        simple = len(node["Cond"]) == 1 and node["Cond"][0]["Cmd"]["Type"] in (
            "CallExpr",
            "TestClause",
        )
        negated = f"!{test}" if simple and not node["Cond"][0].get("Negated") else f"! {{{test}}}; "
        if rng.random() < 0.7:
            edits.append((start, end, f"if {negated}then{second}else{first}fi"))
    return edit(code, edits)


def reorder_definitions(code, rng):
    data, edits = code.encode(), []
    statements = parse(code).get("Stmts", [])
    for pair in zip(statements, statements[1:]):
        names = {
            s["Cmd"]["Name"]["Value"] for s in pair if s.get("Cmd", {}).get("Type") == "FuncDecl"
        }
        if len(names) == 2 and rng.random() < 0.7:
            (start, gap), (resume, end) = (span(s["Cmd"]) for s in pair)
            if b"<<" not in data[start:end]:
                edits.append(
                    (start, end, (data[resume:end] + data[gap:resume] + data[start:gap]).decode())
                )
    return edit(code, edits)


REWRITES = [comments, blank_lines, rename, swap_arms, reorder_definitions, padding]
