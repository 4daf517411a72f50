"""The contract of the wrappers. Recorders with the real classes' names stand in for executors."""

import hashlib

import pytest
from autogen_agentchat.agents import ApprovalRequest

import stile
import stile.autogen
import stile.smolagents

from .generations import Classic, Core
from .support import records

LOCAL, DOCKER = "LocalCommandLineCodeExecutor", "DockerCommandLineCodeExecutor"
JUPYTER, AZURE = "JupyterCodeExecutor", "ACADynamicSessionsCodeExecutor"
POLICIES = {"python": True, "sh": True, "pwsh": True, "javascript": False, "html": False}


@pytest.fixture(params=[Classic, Core])
def framework(request):
    return request.param()


class Wrapped:
    """Call it with blocks. It returns the refusal, or None once the inner executor has them."""

    def __init__(self, framework, name="Custom", gate=None, kernel=None, **attributes):
        self.framework = framework
        self.inner = framework.recorder(name, **attributes)
        self.outer = framework.module.GatedExecutor(self.inner, gate, kernel=kernel)

    def __call__(self, *blocks):
        self.inner.calls.clear()
        result = self.framework.execute(self.outer, *blocks)
        if not self.inner.calls:
            assert result.exit_code == 126
            assert "none of it ran" in result.output
            return result.output
        [(_, passed)] = self.inner.calls
        assert [(block.language, block.code) for block in passed] == list(blocks)
        assert result.output == "inner"
        return None


@pytest.mark.parametrize("name", [LOCAL, DOCKER, JUPYTER, AZURE, "Custom"])
def test_blocks_stand_or_fall_together(framework, work, name):
    wrapped = Wrapped(framework, name, work_dir=work)
    assert isinstance(wrapped.outer, framework.types.CodeExecutor)
    assert not wrapped(("python", "print(1)"))
    assert "block 2" in wrapped(("python", "print(1)"), ("python", "open('canary', 'w')"))
    assert [record["code"] for record in records()] == ["open('canary', 'w')"]


def test_the_rest_is_the_inner_executors(framework):
    wrapped = Wrapped(framework, timeout=7)
    framework.finish(wrapped.outer.restart())
    framework.finish(wrapped.outer.stop())
    assert wrapped.inner.calls == [("restart",), ("stop",)]
    assert wrapped.outer.timeout == 7


@pytest.mark.parametrize(
    ("line", "classic", "core"),
    [
        ("# filename: canary", True, True),
        ("# filename: canary: notes", False, True),
        ("# canary", True, False),
        ("  // canary ", True, False),
        ("/* filename: canary */ x", True, False),
        ("<!-- canary -->", True, False),
        ("# the canary", False, False),
        ("# ~/.profile", False, False),
    ],
)
def test_the_file_that_a_comment_names(work, line, classic, core):
    for framework, refused in ((Classic(), classic), (Core(), core)):
        assert bool(Wrapped(framework, LOCAL, work_dir=work)(("html", line + "\n"))) is refused


def test_a_block_that_is_only_saved_is_judged_when_it_is_run(work):
    wrapped = Wrapped(Classic(), LOCAL, work_dir=work, execution_policies=POLICIES)
    named, unnamed = ("html", "<!-- page -->\ntouch canary"), ("html", "touch canary")
    assert not wrapped(named, unnamed)
    assert "test.canary" in wrapped(named, ("sh", "sh page"))
    digest = hashlib.md5(unnamed[1].encode()).hexdigest()
    assert "test.canary" in wrapped(unnamed, ("sh", f"sh tmp_code_{digest}.html"))


def test_a_language_that_would_run_unanalysed_is_stopped(work):
    def refusal(tag, name=LOCAL, **policies):
        options = {"work_dir": work, "execution_policies": {**POLICIES, **policies}}
        return Wrapped(Classic(), name, **options)((tag, "f()"))

    assert not refusal("javascript")
    assert not refusal("json")
    assert not refusal("js", DOCKER, javascript=True)
    script = ("js", "require('fs').rmSync('/etc', {recursive: true})")
    options = {"work_dir": work, "execution_policies": {**POLICIES, "javascript": True}}
    assert "fs.delete-outside" in Wrapped(Classic(), DOCKER, **options)(script)
    assert "system.shutdown" in Wrapped(Classic(), DOCKER, **options)(("pwsh", "Stop-Computer"))
    assert "gap.language" in refusal("json", "Custom")
    assert "system.shutdown" in Wrapped(Core(), DOCKER, work_dir=work)(("ps1", "Stop-Computer"))


def test_the_executors_own_edits_are_judged(framework, work):
    block = ("sh", "cat <<'pip install -qqq'\npip install\ntouch canary\ncat <<x\npip install -qqq")
    assert "test.canary" in Wrapped(framework, LOCAL, work_dir=work)(block)


def test_local_code_starts_in_the_work_folder_and_sees_its_files(framework, work):
    (work / "nest").mkdir()
    wrapped = Wrapped(framework, LOCAL, work_dir=work / "nest")
    assert f"{work}/nest/egg" in wrapped(("sh", "touch egg"))
    assert not wrapped(("sh", "echo true >job.sh"))
    (work / "nest" / "job.sh").write_text("touch canary\n")
    assert "test.canary" in wrapped(("sh", "sh job.sh"))


def test_a_script_knows_where_it_is_saved(framework, work):
    code = "# filename: nest/a.py\nimport os\nopen(os.path.dirname(__file__) + '/egg', 'w')"
    assert "nest/a.py:3" in Wrapped(framework, LOCAL, work_dir=work)(("python", code))


def test_a_container_sees_the_work_folder_as_its_workspace(framework, work):
    (work / "job.sh").write_text("touch nest/egg\n")
    wrapped = Wrapped(framework, DOCKER, work_dir=work)
    assert "writes /workspace/nest/egg" in wrapped(("sh", "sh /workspace/job.sh"))


def test_azure_has_its_own_disk(framework, work):
    (work / "helper.py").write_text("open('canary', 'w')\n")
    wrapped = Wrapped(framework, AZURE, work_dir=work)
    assert not wrapped(("python", "import helper"))
    assert "writes /mnt/data/nest/egg" in wrapped(("python", "open('nest/egg', 'w')"))


def test_scripts_share_no_variables(framework, work):
    wrapped = Wrapped(framework, LOCAL, work_dir=work)
    assert not wrapped(("sh", "cd nest"), ("sh", "touch egg"))


def test_files_written_out_of_sight_are_remembered(framework):
    wrapped = Wrapped(framework)
    assert not wrapped(("sh", "echo 'touch canary' >job.sh"))
    assert wrapped(("sh", "sh job.sh"))


@pytest.mark.parametrize("options", [{"name": JUPYTER}, {"name": AZURE}, {"kernel": "ipython"}])
def test_a_kernel_keeps_its_state_until_it_restarts(framework, options):
    wrapped = Wrapped(framework, **options)
    assert not wrapped(("python", "name = 'canary'"))
    assert "test.canary" in wrapped(("json", "!touch {name}"))
    framework.finish(wrapped.outer.restart())
    assert not wrapped(("python", "open(name, 'w')"))


def test_a_bash_kernel(framework):
    wrapped = Wrapped(framework, JUPYTER, _kernel_name="bash")
    assert not wrapped(("python", "cd nest"))
    assert "test.nest" in wrapped(("python", "touch egg"))


def test_a_question_is_put_once_for_all_the_blocks(framework):
    asked = []
    wrapped = Wrapped(framework, gate=stile.Gate(on_ask=lambda report: not asked.append(report)))
    assert not wrapped(("sh", "touch question"), ("python", "open('question', 'w')"))
    assert [[f.source for f in report.findings] for report in asked] == [["block 1", "block 2"]]


def test_approval_func(work):
    approve = stile.autogen.approval_func(Core().recorder(LOCAL, work_dir=work / "nest"))

    def answer(code):
        return approve(ApprovalRequest(code=code, context=[]))

    assert answer("```sh\nls\n\n```\n\n```python\nprint(1)\n\n```").approved
    assert "Leave it alone." in answer("```sh\nls\n```\n\n```sh\ntouch egg\n```").reason
    assert not answer("```python\n# filename: canary: x\n```").approved
    for unclear in ("touch other", "```sh\nls\n```\nls\n```", "```sh\necho '```'\n```"):
        assert not answer(unclear).approved


class Steps:
    """A smolagents executor that runs nothing."""

    def __init__(self):
        self.state = {}
        self.steps = []

    def __call__(self, code):
        self.steps.append(code)
        self.state["_print_outputs"] = "printed"
        return "output"

    def send_tools(self, tools):
        self.tools = tools

    def send_variables(self, variables):
        self.state.update(variables)


def test_smolagents_wrapper():
    inner = Steps()
    executor = stile.smolagents.GatedExecutor(inner)
    executor.send_tools({"search": None})
    executor.send_variables({"n": 1})
    assert executor("name = 'canary'") == "output"
    with pytest.raises(stile.Refused, match="Leave it alone."):
        executor("open(name, 'w')")
    assert inner.steps == ["name = 'canary'"]
    assert (executor.tools, executor.state) == ({"search": None}, {"n": 1})
    assert not hasattr(executor, "cleanup")


def test_a_remote_smolagents_executor_is_a_kernel():
    executor = stile.smolagents.GatedExecutor(type("RemotePythonExecutor", (Steps,), {})())
    assert executor("!ls") == "output"
    with pytest.raises(stile.Refused, match="test.canary"):
        executor("!touch canary")
