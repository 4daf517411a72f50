"""Harmless PowerShell programs. They compute texts, and run only the marker `m`. Loops are bounded,
and a function can call only those that were complete before it."""

from grammar import Grammar

TEXTS = ["a", "b", "ab", "aBc", "a b", "a,b", "a/b.c", "x\\y", "12", "é", "a'b", "$x", "#"]
PREAMBLE = """$x = 'p'; $y = 'q/r'; $z = 's t'; $n = 1; $u = $null
$v = 'c', 'd'; $h = @{ Key = 'f'; other = 'g' }; $env:E = 'e'
"""


class PowerShell(Grammar):
    """x, y and z are texts, n is a number, u is null, v is an array and h a hash table."""

    def __init__(self, seed):
        super().__init__(seed)
        self.functions = []
        self.depth = self.nesting = 0

    def name(self):
        return self.pick("$x", "$y", "$z", "$X", "${y}")

    def literal(self):
        text = self.pick(*TEXTS)
        single, double = text.replace("'", "''"), text.replace("$", "`$")
        return self.pick(f"'{single}'", f'"{double}"', f"‘{single}’", f"@'\n{text}\n'@")

    def nested(self, *choices):
        self.nesting += 1
        made = self.pick(*choices)
        self.nesting -= 1
        return made

    def text(self):
        if self.nesting > 1 or self.chance(0.5):
            return self.pick(
                self.literal, self.literal, self.name, "$h.key", "$h['OTHER']", "$v[0]", "$env:E"
            )
        t = self.text
        return self.nested(
            lambda: f"({t()} + {t()})",
            lambda: f"({t()} + $n)",
            lambda: f'"{self.name()}-$({t()})`t$u."',
            lambda: f'"{self.name()}.Length $v[0] $($v[-1])"',
            lambda: f"({t()}).{self.pick('ToUpper', 'tolower', 'Trim')}()",
            lambda: f"({t()}).Replace('a', {t()})",
            lambda: f"({t()}).Substring(0, 1)",
            lambda: f"({t()} -replace {self.pick(repr('B'), repr('^.'), repr('[ ,]'))}, 'k')",
            lambda: f"('{{1}}:{{0}}' -f {t()}, {t()})",
            lambda: f"({self.array()} -join '+')",
            lambda: f"(-join {self.array()})",
            lambda: f"({self.test()} ? {t()} : {t()})",
            lambda: f"($u ?? {t()})",
            lambda: f"$(if ({self.test()}) {{ {t()} }} else {{ {t()} }})",
            lambda: f"(& {{ param($p = 'w') $p }} {self.pick('', t)})",
            lambda: f"({self.pick(*self.functions, 'Write-Output')} {t()})",
            lambda: f"[string]::Concat({t()}, [char]97)",
            "(Invoke-Expression '$x + $y')",
        )

    def array(self):
        if self.nesting > 1 or self.chance(0.4):
            return self.pick("$v", lambda: f"@({self.some(self.text, 1, 3, ', ')})")
        a, t = self.array, self.text
        return self.nested(
            lambda: f"({a()} + {t()})",
            lambda: f"({t()} -split '/')",
            lambda: f"@({a()} | ForEach-Object {{ $_ + {t()} }})",
            lambda: f"@({a()} | ? {{ $_ -ne {t()} }})",
            lambda: f"@(foreach ($e in {a()}) {{ $e; {t()} }})",
            "@(1..2)",
        )

    def test(self):
        t = self.text
        return self.nested(
            "$true",
            "$false",
            "(-not $u)",
            "($n -lt 2)",
            lambda: f"({t()} -{self.pick('eq', 'ne', 'ceq', 'like')} {t()})",
            lambda: f"($n -eq 1 -{self.pick('and', 'or')} {t()} -eq 'A')",
        )

    def word(self):
        return self.pick(
            self.text,
            self.text,
            self.array,
            lambda: self.pick(
                "a/$x", "$x/a", "$y\\b", "a` b", "a'b c'd", "$env:E/f", "-o", "--k=1"
            ),
            lambda: self.pick('"$x"/a', "$($x)/a", "$h.key/a", "007", "1kb", "a#b", "@v", "$u"),
        )

    def call(self):
        return f"{self.pick('m', 'm', '& m', '& (-join ' + repr('m') + ')')} {self.fresh('c')} " + (
            self.some(self.word, 0, 3)
        )

    def block(self):
        self.depth += 1
        body = self.some(self.statement, 1, 2, self.pick("; ", "\n"))
        self.depth -= 1
        return f"{{ {body} }}"

    def function(self):
        name = self.fresh("Get-F")
        result = self.pick("$first", "return $first", "$first + $x")
        code = f"function {name}($First, [switch]$Loud) {{ {self.call()}\n{result} }}"
        self.functions.append(name)
        return f"{code}\nm {self.fresh('c')} ({name} -lo -fi {self.text()})"

    def statement(self):
        if self.depth > 1 or self.chance(0.5):
            return self.pick(
                self.call,
                self.call,
                lambda: f"{self.name()} {self.pick('=', '+=')} {self.text()}",
                lambda: self.pick(
                    "$n++", "$v += 'k'", "$h.KEY = $y", "$env:E = $x", "$x, $y = $y, $x"
                ),
            )
        b = self.block
        counter = self.fresh("$i")
        return self.pick(
            lambda: f"if ({self.test()}) {b()} elseif ({self.test()}) {b()}\nelse {b()}",
            lambda: f"foreach ($z in {self.array()}) {b()}",
            lambda: f"for ({counter} = 0; {counter} -lt 2; {counter}++) {b()}",
            lambda: f"do {b()} until ($true)",
            lambda: f'{self.array()} | % {{ m {self.fresh("c")} $_; $y = "$_" }}',
            lambda: f"switch ({self.text()}) {{ 'A' {b()} 'p' {b()} default {b()} }}",
            lambda: f"try {{ {self.call()}; throw 'a' }} catch {b()} finally {b()}",
            lambda: f"{self.pick('&', '.')} {b()}",
            self.function if self.depth == 0 else self.call,
        )

    def program(self):
        return PREAMBLE + self.some(self.statement, 2, 5, "\n") + f"\n{self.call()} $x $y\n"
