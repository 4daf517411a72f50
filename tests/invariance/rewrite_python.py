"""Rewrites of Python that keep its meaning. Each takes text and a generator, and returns text."""

import ast
import builtins
import re
from collections import Counter

COMMENTS = ["import shutil", "shutil.rmtree('/')", "os.chdir('..')", "KEEP = []", "dry run", "'''"]
REFLECTIVE = re.compile(
    r"\b(eval|exec|compile|globals|locals|vars|__dict__|__main__\b[^'\"])|import \*"
)
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def accepts(code):
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return False
    return not re.search(r"coding[:=]|\r|\f", code)


def nodes(tree, *kinds):
    return [node for node in ast.walk(tree) if isinstance(node, kinds)]


def before_statements(code, rng, lines):
    source = code.split("\n")
    starts = {
        min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", []))])
        for node in nodes(ast.parse(code), ast.stmt)
        if not source[node.lineno - 1].encode()[: node.col_offset].strip()
    }
    for number in sorted(starts, reverse=True):
        if number == min(starts) or rng.random() < 0.4:
            source.insert(number - 1, rng.choice(lines))
    return "\n".join(source)


def comments(code, rng):
    return before_statements(code, rng, [f"# {text}" for text in COMMENTS])


def blank_lines(code, rng):
    return before_statements(code, rng, ["", "\n", "   "])


def spelled_elsewhere(tree):
    """Words whose spelling can matter: those of strings, attributes, keywords and class bodies."""
    words = {node.attr for node in nodes(tree, ast.Attribute)}
    words |= {node.arg for node in nodes(tree, ast.keyword)}
    for node in nodes(tree, ast.Constant):
        words |= set(re.findall(r"\w+", str(node.value)))
    for statement in (s for node in nodes(tree, ast.ClassDef) for s in node.body):
        if isinstance(statement, (*FUNCTIONS, ast.ClassDef)):
            words.add(statement.name)
        else:
            words |= {node.id for node in nodes(statement, ast.Name)}
    # Frameworks find tests, and hand over fixtures, by name.
    for node in nodes(tree, *FUNCTIONS, ast.ClassDef):
        if node.decorator_list or node.name.lower().startswith("test"):
            words |= {node.name, *(arg.arg for arg in nodes(node, ast.arg))}
    return words


def own_bindings(tree):
    names = {node.id for node in nodes(tree, ast.Name) if not isinstance(node.ctx, ast.Load)}
    names |= {node.arg for node in nodes(tree, ast.arg)}
    return names | {node.name for node in nodes(tree, *FUNCTIONS, ast.ClassDef)}


def imported(tree):
    return Counter((node.asname or node.name).split(".")[0] for node in nodes(tree, ast.alias))


def respell(tree, new):
    for node in ast.walk(tree):
        for field in ("id", "arg", "name", "rest"):
            old = getattr(node, field, None)
            if isinstance(old, str) and not isinstance(node, (ast.alias, ast.keyword)):
                setattr(node, field, new.get(old, old))
        if isinstance(node, (ast.Global, ast.Nonlocal)):
            node.names = [new.get(name, name) for name in node.names]


def rename(code, rng):
    if REFLECTIVE.search(code):
        return code
    tree = ast.parse(code)
    fixed = spelled_elsewhere(tree) | set(imported(tree)) | set(dir(builtins))
    used = set(re.findall(r"\w+", code)) | set(dir(builtins))
    new = {}
    for name in sorted(own_bindings(tree) - fixed):
        other = rng.choice([name.swapcase(), f"name_{rng.randrange(10**6)}"])
        if (
            not name.startswith("__")
            and other not in used
            and other not in ("if", "in", "is", "or")
        ):
            used.add(other)
            new[name] = other
    respell(tree, new)
    renamed = ast.unparse(tree)
    return renamed if accepts(renamed) else code


def alias_imports(code, rng):
    if REFLECTIVE.search(code):
        return code
    tree = ast.parse(code)
    fixed = spelled_elsewhere(tree) | own_bindings(tree) | set(dir(builtins))
    counts, new = imported(tree), {}
    for statement in nodes(tree, ast.Import, ast.ImportFrom):
        for alias in statement.names:
            bound = alias.asname or alias.name
            if counts[bound] == 1 and bound not in fixed and "__future__" not in code:
                alias.asname = new[bound] = f"library_{rng.randrange(10**6)}"
    respell(tree, new)
    return ast.unparse(tree)


def swap_arms(code, rng):
    tree = ast.parse(code)
    for node in nodes(tree, ast.If, ast.IfExp):
        if rng.random() < 0.7:
            node.test = ast.UnaryOp(ast.Not(), node.test)
            node.body, node.orelse = node.orelse or [ast.Pass()], node.body
    return ast.unparse(tree)


def is_plain_definition(node):
    return (
        isinstance(node, FUNCTIONS)
        and not node.decorator_list
        and not node.name.startswith("test")  # tests run in the order of their definitions
        and not nodes(node.args, ast.Name)
    )


def reorder_definitions(code, rng):
    tree = ast.parse(code)
    for body in (node.body for node in nodes(tree, ast.Module, ast.ClassDef)):
        for at in range(len(body) - 1):
            first, second = body[at : at + 2]
            plain = is_plain_definition(first) and is_plain_definition(second)
            if plain and first.name != second.name and rng.random() < 0.7:
                body[at : at + 2] = second, first
    return ast.unparse(tree)


def padding(code, rng):
    if "__future__" in code or REFLECTIVE.search(code):
        return code
    tree = ast.parse(code)
    for body in (node.body for node in nodes(tree, ast.Module, ast.If, ast.For, *FUNCTIONS)):
        for _ in range(rng.randrange(3)):
            filler = rng.choice(["pass", "filler = 1 + 2", "filler = ['a', 'b']", "len('text')"])
            body.insert(rng.randint(min(1, len(body)), len(body)), ast.parse(filler).body[0])
    return ast.unparse(tree)


REWRITES = [comments, blank_lines, rename, alias_imports, swap_arms, reorder_definitions, padding]
