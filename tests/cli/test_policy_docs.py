"""The manual's policies work as it says, and the schema and the reference keep up with the code."""

import json
import re
import subprocess
import sys

import jsonschema
import pytest
import yaml
from policies import ROOT, project_policy, succeed, verdict, write

SCHEMA = json.loads((ROOT / "schema" / "policy.schema.json").read_text())
POLICY_BLOCK = re.compile(r"^```yaml\n(version: 1\n.*?)^```", re.M | re.S)
ROW = re.compile(r"^\| (bash|python) \| `(.*)` \| (allow|ask|deny) \|$", re.M)

COOKBOOK = (ROOT / "docs" / "policy.md").read_text().split("\n## Cookbook\n")[1]
RECIPES = dict(recipe.split("\n", 1) for recipe in COOKBOOK.split("\n### ")[1:])
POLICIES = {
    f"{page.stem}-{number}": text
    for page in sorted((ROOT / "docs").glob("*.md"))
    for number, text in enumerate(POLICY_BLOCK.findall(page.read_text()))
}


def validate(text):
    """As an editor reads it: in YAML 1.2 a date is text."""
    jsonschema.validate(json.loads(json.dumps(yaml.safe_load(text), default=str)), SCHEMA)


@pytest.mark.parametrize("title", RECIPES)
def test_cookbook(stile, title):
    [text] = POLICY_BLOCK.findall(RECIPES[title])
    policy = write(stile.work / "recipe.yaml", text)
    rows = ROW.findall(RECIPES[title])
    assert len(rows) == RECIPES[title].count("\n| ") - 1 > 0
    for lang, code, wanted in rows:
        code = code.replace("\\|", "|")
        assert verdict(stile, code, "--policy", policy, lang=lang) == wanted, code


@pytest.mark.parametrize("name", POLICIES)
def test_policies_in_the_manual_load_and_pass_their_tests(stile, name):
    policy = write(stile.work / "example.yaml", POLICIES[name])
    validate(POLICIES[name])
    succeed(stile, "policy", "check", policy)
    if "tests:" in POLICIES[name]:
        succeed(stile, "rules", "test", "--policy", policy, policy)


def test_the_schema_is_valid_and_takes_the_built_in_rules_and_models():
    jsonschema.Draft7Validator.check_schema(SCHEMA)
    validator = jsonschema.Draft7Validator(SCHEMA)
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
    for path in (ROOT / "rules").rglob("*.yaml"):
        if "reading" in path.parts:  # formats and fences, which a policy cannot hold
            continue
        file = yaml.load(path.read_text(), loader)
        file.pop("lists", None)  # only built-in ones say whether they tighten
        file.pop("platform", None)  # or are for one platform
        errors = [error.message for error in validator.iter_errors(file)]
        assert not errors, path


@pytest.mark.parametrize(
    "text",
    [
        "version: 2",
        "actoins: {}",
        "actions: {git.discard: block}",
        "rules: [{id: a}]",
        "rules: [{id: a, match: {effect: exec, progam: a}}]",
        "exceptions: [{rule: git.discard, match: {name: a}}]",
        "sandbox: {limits: {memory: lots}}",
    ],
)
def test_the_schema_marks_mistakes(text):
    with pytest.raises(jsonschema.ValidationError):
        validate(text)


@pytest.mark.parametrize(
    ("template", "pointer"),
    [
        ("KEY", ""),
        ("only: {KEY}", "properties/only"),
        ("log: {KEY}", "properties/log"),
        ("sandbox: {KEY}", "properties/sandbox"),
        ("sandbox: {limits: {KEY}}", "properties/sandbox/properties/limits"),
        ("tools: {a: {KEY}}", "definitions/tool"),
        ("rules: [{KEY}]", "definitions/rule"),
        ("exceptions: [{KEY}]", "definitions/exception"),
    ],
)
def test_the_schema_has_the_keys_that_stile_knows(stile, template, pointer):
    part = SCHEMA
    for name in filter(None, pointer.split("/")):
        part = part[name]
    project_policy(stile, template.replace("KEY", "zzzzzzzz: 1"))
    known = stile("policy", "check").stderr.split("; use ")[1]
    assert set(re.split(", | or ", known.strip())) == set(part["properties"])


@pytest.mark.parametrize(
    ("text", "definition"),
    [
        ("tools: {a: {language: zzzzzzzz, argument: b}}", "language"),
        ("rules: [{id: a, message: b, language: zzzzzzzz, pattern: c}]", "family"),
    ],
)
def test_the_schema_has_the_languages_that_stile_knows(stile, text, definition):
    project_policy(stile, text)
    known = stile("policy", "check").stderr.split("; use ")[1]
    assert set(re.findall(r"\w+", known)) - {"or"} == set(SCHEMA["definitions"][definition]["enum"])


def test_the_rule_reference_is_current(stile):
    command = [sys.executable, ROOT / "tools" / "rule-reference", "--check", stile.path]
    done = subprocess.run(command, env=stile.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
