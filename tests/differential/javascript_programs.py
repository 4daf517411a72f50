"""Harmless JavaScript programs. They compute texts, and run only the marker `m`. Loops are bounded,
and a function can call only those that were complete before it."""

import json

from grammar import Grammar

TEXTS = ["a", "b", "ab", "aBc", "a b", " a ", "a,b", "a/b.c", "/x/y", "", "12", "é", "a'b", "$&"]
PREAMBLE = """const cp = require('child_process'), path = require('node:path');
const {spawnSync: launch} = cp;
let x = 'p', y = 'q/r', n = 1, u;
var z = 's t';
let v = ['c', 'd'], w = ['e'];
const o = {p: 'f', k: 'g'}, table = new Map([['k', 'h']]);
"""


class JavaScript(Grammar):
    """x, y and z are texts, n is a number, u may be undefined, v and w are arrays, o is an object
    and table a Map."""

    def __init__(self, seed):
        super().__init__(seed)
        self.functions = []
        self.depth = self.nesting = 0

    def name(self):
        return self.pick("x", "y", "z")

    def literal(self):
        text = self.pick(*TEXTS)
        escaped = "".join(self.pick("\\x%02x", "\\u%04x", "\\u{%x}") % ord(c) for c in text)
        return self.pick(json.dumps(text), json.dumps(text), f"'{escaped}'", f"`{text}`")

    def number(self):
        operator = self.pick("+", "-", "*", "%", "<<", ">>", ">>>", "&", "|", "^")
        return self.pick(
            "0",
            "1",
            "-1",
            "n",
            "0x2",
            "v.length",
            "x.length",
            f"(n {operator} 2)",
            f"(-3 {operator} 2)",
        )

    def nested(self, *choices):
        self.nesting += 1
        made = self.pick(*choices)
        self.nesting -= 1
        return made

    def text(self):
        if self.nesting > 1 or self.chance(0.5):
            return self.pick(
                self.literal, self.literal, self.name, self.name, "o.p", "o['k']", "(v[0] ?? 'u')"
            )
        t, k = self.text, self.number
        return self.nested(
            lambda: f"({t()} + {t()})",
            lambda: f"({t()} + {k()})",
            lambda: f"`${{{t()}}}-${{{k()}}}`",
            lambda: f"{t()}.{self.pick('trim', 'trimStart', 'toUpperCase', 'toLowerCase')}()",
            lambda: (
                f"{t()}.{self.pick('slice', 'substring', 'substr')}({self.some(k, 1, 2, ', ')})"
            ),
            lambda: (
                f"{t()}.{self.pick('replace', 'replaceAll')}({self.pattern()}, {self.literal()})"
            ),
            lambda: f"{t()}.replace(/([a-c])/g, (all, c) => c + {self.literal()})",
            lambda: f"{t()}.{self.pick('padStart', 'padEnd')}(4, '.')",
            lambda: f"{t()}.concat({t()}).repeat(2)",
            lambda: f"{self.array()}.join({json.dumps(self.pick('', '-', '/', 'é'))})",
            lambda: (
                f"({self.array()}.{self.pick('at(-1)', 'pop()', 'shift()', 'find(String)')} ?? 'u')"
            ),
            lambda: f"{self.array()}.reduce((all, e) => all + e, {t()})",
            lambda: f"({self.test()} ? {t()} : {t()})",
            lambda: f"({t()} {self.pick('||', '&&', '??')} {t()})",
            lambda: f"(u ?? {t()})",
            lambda: f"(table.get({self.literal()}) || table.get('k'))",
            lambda: f"path.{self.pick('join', 'resolve')}('/r', {t()}, {t()})",
            lambda: f"path.{self.pick('basename', 'extname')}({t()})",
            lambda: f"({{...o, k: {t()}}}).{self.pick('p', 'k')}",
            'JSON.parse(\'[{"a": "j"}]\')[0].a',
            lambda: self.pick(
                "atob('YWI=')",
                "Buffer.from('6162', 'hex').toString()",
                "String.fromCharCode(97, 98)",
            ),
            lambda: f"((a = {t()}) => a)({self.pick('', 'undefined', t)})",
            lambda: f"{self.pick(*self.functions, 'String')}({t()})",
            lambda: f"eval({json.dumps(t())})",
        )

    def pattern(self):
        return self.pick("'a'", "' '", "'/'", "/a/g", "/[ ,]+/g", "/^./g", "/B/gi")

    def array(self):
        if self.nesting > 1 or self.chance(0.4):
            return self.pick("v", "w", lambda: f"[{self.some(self.text, 1, 3, ', ')}]")
        a, t = self.array, self.text
        return self.nested(
            lambda: f"[...{a()}, {t()}]",
            lambda: f"{t()}.split({self.pick(self.pattern, repr(''))})",
            lambda: f"{a()}.map((e, i) => e + {self.pick('i', t)})",
            lambda: f"{a()}.filter((e) => e !== {t()})",
            lambda: f"{a()}.flatMap((e) => [e, {t()}])",
            lambda: f"{a()}.concat({a()}, {t()})",
            lambda: f"{a()}.slice({self.number()})",
            lambda: f"[...{a()}].{self.pick('reverse', 'sort')}()",
            lambda: f"Object.{self.pick('keys', 'values')}(o)",
            lambda: f"[...new Set({a()})]",
            lambda: f"[...(function* () {{ yield {t()}; yield* {a()}; }})()]",
        )

    def test(self):
        t, k = self.text, self.number
        return self.nested(
            t,
            lambda: self.pick(
                "true",
                "false",
                "u",
                "!u",
                "u === undefined",
                "u === null",
                "u == null",
                "o.none",
                "'k' in o",
                "table.size",
            ),
            lambda: f"{t()} {self.pick('===', '!==', '==', '<')} {t()}",
            lambda: f"{k()} {self.pick('===', '!=', '<', '>=')} {k()}",
            lambda: f"{t()}.{self.pick('startsWith', 'endsWith', 'includes')}({self.literal()})",
            lambda: f"{self.array()}.includes({t()})",
            lambda: f"/a/.test({t()})",
            lambda: f"!{t()} {self.pick('&&', '||')} {t()}",
        )

    def marker(self):
        words = f"['{self.fresh('c')}', {self.some(self.text, 1, 2, ', ')}]"
        callee = self.pick("cp.execFileSync", "launch", "cp['spawn' + 'Sync']", "cp?.spawnSync")
        return self.pick(
            f"{callee}('m', {words});",
            f"{callee}('m', {words})",
            f"{callee}.apply(cp, ['m', {words}]);",
        )

    def simple(self):
        t, x = self.text, self.name
        return self.pick(
            lambda: f"{x()} {self.pick('=', '=', '+=', '||=')} {t()};",
            lambda: f"u = {self.pick('null', 'undefined', t)};",
            lambda: f"n {self.pick('++', '--', '+= 2', '= 0')};",
            lambda: f"{self.pick('v', 'w')} = {self.array()};",
            lambda: f"{self.pick('v', 'w')}.{self.pick('push', 'unshift')}({t()});",
            lambda: self.pick(
                "v.splice(0, 1, 'i');", "v.reverse();", "w.length = 1;", "delete o.none;"
            ),
            lambda: f"{self.pick('o.p', 'o.k', 'v[0]')} = {t()};",
            lambda: f"Object.assign(o, {{p: {t()}}});",
            lambda: f"table.set('k', {t()});",
            lambda: f";[x = 'm', y = 'n'] = {self.array()};",
            lambda: f";({{p: x, none: z = {t()}}} = o);",
        )

    def block(self):
        self.depth += 1
        known = len(self.functions)
        body = self.some(self.statement, 1, 3, "\n")
        del self.functions[known:]
        self.depth -= 1
        return body

    def define(self):
        name, body, result = self.fresh("f"), self.block(), self.text()
        self.functions.append(name)
        return self.pick(
            f"function {name}(x) {{\n{body}\nreturn {result};\n}}",
            f"const {name} = (...[y]) => {{\n{body}\nreturn {result};\n}};",
            f"const {name} = function () {{ var z = arguments[0];\n{body}\nreturn {result};\n}};",
        )

    def classes(self):
        base, derived = self.fresh("A"), self.fresh("B")
        return (
            f"class {base} {{ #own = {self.text()}; static s = {self.text()}; "
            f"constructor(a) {{ this.a = a; }}\n"
            f"get both() {{ return this.a + this.#own; }} run(x) {{\n{self.block()}\n}} }}\n"
            f"class {derived} extends {base} {{ run() {{ super.run(this.both + "
            f"{derived}.s); }} }}\n"
            f"new {derived}({self.text()}).run();"
        )

    def compound(self):
        b, label = self.block, self.fresh("l")
        return self.pick(
            lambda: (
                f"if ({self.test()}) {{\n{b()}\n}} else if ({self.test()}) {{\n{b()}\n}} "
                f"else {{\n{b()}\n}}"
            ),
            lambda: (
                f"for (const x of [...{self.array()}].slice(0, 3)) {{ let y = "
                f"x;\n{self.marker()}\n}}"
            ),
            lambda: f"for (y of [{self.text()}, {self.text()}]) {{\n{b()}\n}}",
            lambda: f"for (z in o) {{\n{b()}\n}}",
            lambda: (
                f"{label}: for (let i = 0; i < 2; i++) {{ do {{\n{b()}\nif ({self.test()}) "
                f"{self.pick('break', 'continue')} {label};\n}} while (0)\n{b()}\n}}"
            ),
            lambda: (
                f"switch ({self.text()}) {{ case {self.literal()}: {{\n{b()}\n}} default: "
                f"{{\n{b()}\nbreak; }} case 'p': {{\n{b()}\n}} }}"
            ),
            lambda: (
                f"try {{\n{b()}\nif ({self.test()}) throw new Error();\n{b()}\n}} catch (e) "
                f"{{\n{b()}\n}} finally {{\n{b()}\n}}"
            ),
            lambda: f"{{ let x = {self.literal()};\n{b()}\n}}",
            lambda: f";[{self.text()}, {self.text()}].forEach((z) => {{\n{b()}\n}});",
            lambda: f"Promise.resolve({self.text()}).then((x) => {{\n{self.marker()}\n}});",
            lambda: f";(async (y) => {{ await 0;\n{self.marker()}\n}})({self.text()});",
            self.define,
            self.classes,
        )

    def statement(self):
        if self.depth < 2 and self.chance(0.3):
            return self.compound()
        return self.pick(self.marker, self.simple)

    def program(self):
        return PREAMBLE + self.some(self.statement, 2, 6, "\n") + "\n" + self.marker() + "\n"
