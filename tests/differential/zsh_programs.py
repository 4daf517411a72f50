"""Harmless zsh programs: those of `Shell`, with zsh's own forms in place of what only bash has."""

import shlex

from shell_programs import PATTERNS, Shell

PATHS = ["/a/b.c", "a/b/c.tar.gz", "a", "/a", "a/", ".a", "/", "a.b/c", "A b/C.d"]
MODIFIERS = [":h", ":t", ":r", ":e", ":l", ":u", ":h:t", ":t:r", ":s/a/x/", ":gs/a/x/"]


class Zsh(Shell):
    def __init__(self, seed):
        super().__init__(seed, bash=False)

    def or_portable(self, portable, *own):
        return portable() if self.chance(0.55) else self.pick(*own)

    def subscript(self):
        return f"[{self.pick('1', '2', '-1', 'n', '0', '9', '1,2', '2,-1', '@', '*', 'n+1')}]"

    def parameter(self):
        name, pattern = self.name(), self.pick(*PATTERNS)
        either = self.pick(name, "v")
        return self.or_portable(
            super().parameter,
            self.pick("$v", "$#v", "${#v}", "$t[a]", "${t[$x]}", "${(P)r}", "$argv[1]", "${v:1}"),
            self.pick(f"$={name}", f"${{={name}}}", f"$#{name}", f"${{~{name}}}", "${@:2}"),
            lambda: f"${self.pick('v', 'k')}{self.subscript()}",
            lambda: f"${{{self.pick('v', 'k')}{self.subscript()}}}",
            lambda: f"${{{self.pick('p', 'p', 'v')}{self.pick(*MODIFIERS)}}}",
            lambda: f"$p{self.pick(*MODIFIERS[:8])}",
            lambda: f"${{({self.pick('L', 'U', '@', 'f', 's.:.', 'j:-:', 'F', '@s:a:')}){either}}}",
            f"${{{either}:#{pattern}}}",
            f"${{(M){either}:#{pattern}}}",
            f"${{{either}{self.pick('#', '%%')}{pattern}}}",
            lambda: f"${{{name}{self.pick('/', '//', '/#', '/%')}{pattern}/{self.pick('', 'c')}}}",
            lambda: f"${{${{p:t}}{self.pick('%.*', ':u', '[1]', ':-a')}}}",
            lambda: f"${{${{(s:/:)p}}{self.subscript()}}}",
            lambda: f"${{v:-{self.literal()}}}",
        )

    def word(self):
        if self.chance(0.05):
            return self.pick("{a,b}", "{1..3}", "c{,d}", "{1..$n}", "$'a\\tb'")
        return super().word()

    def printing(self):
        return self.or_portable(
            super().printing,
            lambda: f"print {self.pick('--', '-r --', '-l --', '-rn --')} {self.words()}",
            lambda: f"echo {self.pick('-E', '-n', '-e')} {self.words()}",
        )

    def call(self):
        return (
            self.pick("", "", "", "", "noglob ", "nocorrect ") * self.chance(0.2) + super().call()
        )

    def assignment(self):
        name = self.name()
        return self.or_portable(
            super().assignment,
            lambda: f"v{self.pick('=', '+=')}({self.words()})",
            lambda: f"{self.pick('v[1]', 'v[2]', 'v[-1]', 't[a]', 't[b]')}={self.word()}",
            lambda: f"{self.pick(name, 'v')}+={self.word()}",
            lambda: f"typeset {self.pick('', '-g ')}{name}={self.piece()}",
            lambda: f"read -rA v <<<{self.piece()}",
            lambda: f"print -r -- {self.words()} | read -r {name}",
            lambda: f"set -A v {self.literal()} b",
            lambda: f"(({self.arithmetic()}))",
            f"p={shlex.quote(self.pick(*PATHS))}",
        )

    def condition(self):
        return self.or_portable(super().condition, self.delimited_condition)

    def delimited_condition(self):
        return self.pick(
            lambda: (
                f"[[ {self.piece()} {self.pick('==', '!=')} {self.pick(*PATTERNS, '(a|b)*')} ]]"
            ),
            lambda: f"[[ {self.pick('-n', '-z')} {self.piece()} ]]",
            lambda: f"[[ {self.piece()} {self.pick('=~ ^a', '= <1-9>', '=~ a.b')} ]]",
            lambda: f"(({self.arithmetic()}))",
        )

    def compound(self):
        name = self.name()
        return self.or_portable(
            super().compound,
            lambda: f"{{ for {name} ({self.words()}) {self.call()} }}",
            lambda: f"for {name} in {self.words()}; {{ {self.list()} }}",
            lambda: f"foreach {name} ({self.words()})\n{self.list()}\nend",
            lambda: f"for x y in {self.words()}; do {self.list()}; done",
            lambda: f"{{ repeat 2 {self.call()}; }}",
            lambda: f"if {self.delimited_condition()} {{ {self.list()} }} else {{ {self.list()} }}",
            lambda: f"{{ {self.list()} }} always {{ {self.statement()} }}",
            lambda: f"{self.pick('()', 'function')} {{ {self.list()} }} {self.words()}",
            lambda: f"{{{self.call()} z}}",
            lambda: f"case {self.piece()} in (a|b)*) {self.list()} ;| (*b) {self.list()} ;; esac",
            lambda: f"{{ {self.call()} >! f >>| g; }}",
        )

    def child_shell(self):
        child = Zsh(self.random.random())
        child.depth, child.serial = self.depth, self.serial
        code = shlex.quote(child.preamble() + child.list())
        self.serial = child.serial
        return self.pick(f"zsh -fc {code} s {self.words()}", super().child_shell)

    def preamble(self):
        path = shlex.quote(self.pick(*PATHS))
        return f"p={path} r=x v=(a {self.literal()}); typeset -A t=(a b); {super().preamble()}"
