"""What stile says that an awk program prints is what awk prints. These programs only print."""

import json
import shlex
import subprocess

import pytest
from policies import write

TEXT = "alpha 3 /usr/lib\nbeta 10 b:c\n\n  gamma  -2\nalpha 3 /usr/lib\n"
PROGRAMS = r"""
{ print $2, $1 }
NF { print $NF "-" NR "-" NF }
NF > 1 { print $(NF - 1) }
$2 > 5
$2 == 3 && $1 != "beta" || /gam+a/ { print "[" $0 "]" }
!/a 3/ { print length, length($1) }
/beta/, /gamma/ { print NR }
NR == 2 { next } NR == 4 { exit } { print } END { print "end" NR }
!seen[$0]++
{ total += $2; n[$1]++ } END { print total, n["alpha"], ("beta" in n), ("zeta" in n) }
BEGIN { OFS = "-"; ORS = "|" } { $2 = "x"; print; print $1, $3 }
BEGIN { FS = "/" } { print $2 }
BEGIN { FS = "[ :]+" } { print $3 "," $4 }
BEGIN { RS = "/" } { print NR ":" $1 }
{ $1 = ""; $2 = "u v"; print $2 ":" $3 ":" NF; $0 = $0; print $1 }
{ $0 = "p q r"; NF = 2; print; print NF }
{ n = split($3, parts, "/"); for (i = n; i > 0; i--) printf "%s.", parts[i]; print "" }
{ sub(/a/, "<&>"); gsub("l", "", $1); print }
{ print toupper(substr($1, 2, 3)) substr($3, 3) index($0, "a") }
{ printf("%-7s|%03d|%5s|%%\\\n", $1, NR, $2) }
{ print ($2 % 2 ? "odd" : "even"), -$2, $2 * 2 - 1 }
function twice(s, n) { n = s s; return n } { n = 1; print twice($1), n }
function fill(a) { a["k"] = "v" } BEGIN { fill(t); print t["k"]; delete t["k"]; print ("k" in t) }
function down(n) { return n <= 1 ? 1 : n * down(n - 1) } BEGIN { print down(4) }
BEGIN { while (1) { if (++i == 2) continue; if (i > 4) break; s = s i }; print s }
BEGIN { do { print i++ } while (i < 2); a[1, 2] = 3; print ((1, 2) in a), a[1, 2] }
BEGIN { x = y = 4; x /= 2; y -= x; print x y, 8 / 2 / 2, 1 " " 2 + 3, !x, !"" }
BEGIN { if (unset == "" && !unset) print "a\tb\"" ; else print "no" } # print "never"
BEGIN { i = 1; a[i++] += 5; print i, a[1] }
BEGIN { OFS = "-" } { $1 = $1; OFS = ":"; print; OFS = "-" }
/[[:alpha:]/]b/ { print NR }
{ a[$1] } END { print ("beta" in a), ("zeta" in a) }
BEGIN { SUBSEP = ":"; a[1, 2] = 3; print ("1:2" in a) }
{ sub(/a*/, "", $1); print }
BEGIN { print (10 < 9), ("b" > "a"), ("a/b" ~ /[/]b$/), ("a" !~ "^a") }
""".strip().split("\n")


@pytest.mark.parametrize("program", PROGRAMS)
def test_known_input_gives_what_awk_prints(stile, program):
    real = subprocess.run(["awk", program], input=TEXT, capture_output=True, text=True, check=True)
    policy = write(
        stile.work / "probe.yaml",
        "version: 1\nmodels: [{command: probe, effects: [{action: probe, target: $STDIN}]}]",
    )
    code = f"printf %s {shlex.quote(TEXT)} | awk {shlex.quote(program)} | probe"
    shown = stile("explain", "--format", "json", "--policy", policy, "--lang", "bash", "-c", code)
    effects = json.loads(shown.stdout)["effects"]
    assert [e["target"] for e in effects if e["kind"] == "action"] == [real.stdout]
