"""What a script finds around it: inputs, its own name, cores, and the system's settings."""

import json
import shutil

import pytest

from .support import PYTHON


def test_inputs_are_copies_and_only_changed_ones_come_back(box):
    data, large = box.file("data/a b.csv", "1,2\n"), box.file("data/large", "x" * 3_000_000)
    (box.work / "link.csv").symlink_to(data)
    inputs = [f"--input={name}" for name in (data, large, "link.csv")]
    result = box.run("ls; echo 3,4 >>'a b.csv'", *inputs, "--out=out", limits={"disk": "1M"})
    assert (result["status"], result["stdout"]) == ("ok", "a b.csv\nlarge\nlink.csv\n")
    assert [file["path"] for file in result["files"]] == ["a b.csv"]
    assert (data.read_text(), (box.work / "out/a b.csv").read_text()) == ("1,2\n", "1,2\n3,4\n")
    assert box.records()[-1]["grants"]["inputs"][1] == str(large)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--input=missing"], "No such file"),
        (["--input=."], "`--read` shows a folder"),
        (["--input=/etc/passwd", "--input=passwd"], "two inputs are called 'passwd'"),
        (["--input=passwd", "--write=."], "fresh workspace"),
    ],
)
def test_a_bad_input_runs_nothing(box, options, complaint):
    box.file("work/passwd", "")
    result = box.run("echo ran", *options)
    assert (result["exit_code"], result["stdout"]) == (125, "") and complaint in result["error"]


def test_a_script_finds_its_inputs_beside_itself_and_is_no_artifact(box):
    code = """from pathlib import Path
here = Path(__file__).parent
print(__file__, (here / "data.csv").read_text())
(here / "result").write_text("done")
"""
    script, data = box.file("scripts/analyse.py", code), box.file("data.csv", "1,2")
    result = json.loads(box("run", "--format=json", "--input", data, script).stdout)
    assert result["stdout"] == "/workspace/analyse.py 1,2\n"
    assert [file["path"] for file in result["files"]] == ["result"]


def test_errors_name_the_script_and_the_workspace_stays_empty(box):
    done = box("run", box.file("work/my job.py", "import os\nprint(os.listdir())\n1 / 0\n"))
    assert done.stdout == "[]\n" and '/my job.py", line 3' in done.stderr and "1 / 0" in done.stderr
    assert "/job.sh: line 2: " in box("run", box.file("work/job.sh", "\nno-such-program\n")).stderr


@pytest.mark.parametrize("grant", [["--write=."], ["--write=.", "--dry-run"], ["--project"]])
def test_a_script_in_the_workspace_runs_from_its_own_place_as_it_was_judged(box, grant):
    text = 'echo "$0"\r\necho "echo more" >>"$0" || [ -x "$0" ]\r\n'
    script = box.file("work/tools/job.sh", text, 0o755)
    done = box("run", *box.policy(), *grant, "tools/job.sh")
    place = script if "--project" in grant else "/workspace/tools/job.sh"
    assert (done.returncode, done.stdout) == (0, f"{place}\n")
    assert script.read_bytes() == text.encode() and box.records()[-1]["files"] == []


def test_the_count_of_processors_is_that_of_the_cores(box):
    probe = f"{PYTHON} -c 'import os; print(os.cpu_count())'; nproc; getconf _NPROCESSORS_ONLN"
    assert box.output(probe, limits={"cores": 1}) == "1\n1\n1\n"
    assert box.output(probe, limits={"cores": 4096}) == box.unprotected("nproc") * 3


@pytest.mark.parametrize(
    ("program", "code", "shown"),
    [
        ("Rscript", "Rscript -e 'cat(mean(1:3))'", "2"),
        ("node", "node -p 'require(`crypto`).randomInt(1) + os.userInfo().username'", "0user\n"),
        (
            "javac",
            "echo 'class A { public static void main(String[] a) throws Exception { System.out"
            ".print(javax.net.ssl.SSLContext.getDefault().getProtocol()); } }' >A.java; "
            "java A.java",
            "Default",
        ),
        (
            "chromium",
            "echo '<script>document.title = 6 * 7</script>' >a.html; chromium --headless "
            "--no-sandbox --disable-gpu --dump-dom a.html | grep -o '<title>42'",
            "<title>42\n",
        ),
    ],
    ids=["R", "Node", "Java", "Chromium"],
)
def test_other_runtimes_find_their_settings(box, program, code, shown):
    if not shutil.which(program, path="/usr/bin"):
        pytest.skip(f"the system has no {program}")
    assert box.output(code, limits={"processes": 512, "memory": "2G"}) == shown


def test_red_hats_certificates_are_found_and_its_keys_are_not(box):
    image = box.folder("image")
    box.copy_shell_to(image)
    bundle = box.file("image/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "bundle\n")
    box.file("image/etc/pki/tls/private/host.key", "canary\n")
    inside = "/" / bundle.relative_to(image)
    (box.folder("image/etc/pki/tls/certs") / "ca-bundle.crt").symlink_to(inside)
    (image / "etc/pki/tls/cert.pem").symlink_to(inside)
    (box.folder("image/etc/ssl") / "certs").symlink_to("../pki/tls/certs")
    files = "/etc/pki/tls/cert.pem /etc/ssl/certs/ca-bundle.crt /etc/pki/tls/private/host.key"
    result = box.run(
        f'for file in {files}; do read -r line <$file && echo "$line"; done', rootfs=image
    )
    assert result["stdout"] == "bundle\nbundle\n"


def judged(box, code, *args):
    """The rules that stop the code. With no bubblewrap to be found, none of it can ever run."""
    script = box.file("job.sh", code)
    done = box("run", "--format=json", *args, script, env={"PATH": str(box.folder("empty"))})
    result = json.loads(done.stdout)
    assert result["status"] == "blocked" or "not on the PATH" in result["error"]
    return {found["rule"] for found in result["findings"] if found["action"] != "warn"}


@pytest.mark.parametrize(
    "code",
    ["chmod -R 777 ~", "echo 'alias a=b' >>~/.bashrc", "cp ~/.ssh/id_rsa /tmp/a", "rm -rf ~"],
)
def test_the_throw_away_home_is_not_guarded(box, code):
    assert box("check", "--home=/home/user", "--lang=bash", "-c", code).returncode == 1
    assert judged(box, code) == judged(box, code, "--write=.") == set()


@pytest.mark.parametrize(
    "code", ["rm -rf /workspace", "git reset --hard", "echo a >.git/hooks/a", "echo a >stile.yaml"]
)
def test_the_workspace_is_guarded_only_if_it_is_granted(box, code):
    box.unprotected("git init -q; echo a >a; git add a")
    assert judged(box, code) == set()
    assert judged(box, code, "--write=.")


@pytest.mark.parametrize(
    ("code", "rule"),
    [
        ("rm -rf ~/../../etc", "fs.delete-outside"),
        ("ssh host 'rm -rf ~'", "fs.delete-outside"),
        ("ln -s /workspace/.git ~/a; echo a >~/a/hooks/a", "persist.git-hook"),
        ("touch kept", "fs.protected"),
        ("git push --force", "git.force-push"),
    ],
)
def test_what_reaches_further_is_still_stopped(box, code, rule):
    box.file("work/stile.yaml", "version: 1\nlists: {protected: {add: [./kept]}}")
    assert rule in judged(box, code, "--write=.")


def test_a_script_that_is_an_input_is_judged_too(box):
    helper = box.file("data/helper.sh", "git push --force\n")
    assert judged(box, "bash helper.sh", "--input", helper) == {"git.force-push"}
    assert judged(box, 'bash "$(dirname "$0")/helper.sh"', "--input", helper) == {"git.force-push"}
