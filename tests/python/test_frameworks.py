"""Conversations in the real frameworks, with scripted replies. Each skips without its framework."""

import asyncio

import pytest

import stile.ag2
import stile.autogen
import stile.smolagents

from .support import real, records

REPLIES = [
    "```python\nopen('before', 'w')\nopen('canary', 'w')\n```",
    "```python\nimport os\nopen('answer.txt', 'w').write('42')\nprint('in', os.getcwd())\n```",
    "TERMINATE",
]


def assert_refused_then_run(refusal, output, work, directory):
    assert "none of it ran" in refusal
    assert "Leave it alone." in refusal
    assert f"in {directory}\n" in output
    assert (work / "answer.txt").read_text() == "42"
    assert not (work / "before").exists()
    assert not (work / "canary").exists()


@pytest.mark.parametrize("how", ["sandbox", "local"])
def test_ag2(work, how):
    autogen = real("autogen")
    if how == "sandbox":
        executor = stile.ag2.SandboxExecutor(work)
    else:
        local = autogen.coding.LocalCommandLineCodeExecutor(work_dir=work)
        executor = stile.ag2.GatedExecutor(local)
    replies = iter(REPLIES)
    coder = autogen.ConversableAgent("coder", llm_config=False, human_input_mode="NEVER")
    coder.register_reply([autogen.Agent, None], lambda *args, **kwargs: (True, next(replies)))
    user = autogen.UserProxyAgent(
        "user", human_input_mode="NEVER", code_execution_config={"executor": executor}
    )
    said = [turn["content"] for turn in user.initiate_chat(coder, message="Go.").chat_history]
    assert said[2].startswith("exitcode: 126 (execution failed)")
    assert said[4].startswith("exitcode: 0 (execution succeeded)")
    assert_refused_then_run(said[2], said[4], work, "/workspace" if how == "sandbox" else work)


@pytest.mark.parametrize("line", ["# a b", "// filename: c", "<!-- d --> e", "/* ~f */", "#g"])
def test_ag2_saves_the_file_that_was_judged(work, line):
    coding = real("autogen").coding
    (work / "stile.yaml").write_text(
        "version: 1\nrules:\n  - {id: t.any, match: {effect: write}, action: ask,"
        " message: '{path}', advice: x, tests: {ask: [touch a], allow: [ls]}}\n"
    )
    judged = []
    gate = stile.Gate(on_ask=lambda report: not judged.extend(report.findings))
    executor = stile.ag2.GatedExecutor(coding.LocalCommandLineCodeExecutor(work_dir=work), gate)
    result = executor.execute_code_blocks([coding.CodeBlock(code=line + "\nx", language="css")])
    assert [finding.message for finding in judged] == [result.code_file]


@pytest.mark.parametrize("how", ["sandbox", "stateful", "local", "approval", "jupyter"])
def test_autogen(work, how):
    real("autogen_agentchat")
    from autogen_agentchat.agents import AssistantAgent, CodeExecutorAgent
    from autogen_agentchat.conditions import TextMentionTermination
    from autogen_agentchat.teams import RoundRobinGroupChat

    model = real("autogen_ext.models.replay").ReplayChatCompletionClient(REPLIES)
    local = real("autogen_ext.code_executors.local").LocalCommandLineCodeExecutor(work_dir=work)
    approval = None
    if sandboxed := how in ("sandbox", "stateful"):
        executor = stile.autogen.SandboxExecutor(work, stateful=how == "stateful")
    elif how == "local":
        executor = stile.autogen.GatedExecutor(local)
    elif how == "jupyter":
        jupyter = real("autogen_ext.code_executors.jupyter").JupyterCodeExecutor(output_dir=work)
        executor = stile.autogen.GatedExecutor(jupyter)
    else:
        executor, approval = local, stile.autogen.approval_func(local)

    async def converse():
        async with executor:
            runner = CodeExecutorAgent("runner", executor, approval_func=approval)
            team = RoundRobinGroupChat(
                [AssistantAgent("coder", model), runner],
                termination_condition=TextMentionTermination("TERMINATE"),
                max_turns=6,
            )
            return [message.content for message in (await team.run(task="Go.")).messages]

    said = asyncio.run(converse())
    assert_refused_then_run(said[2], said[4], work, "/workspace" if sandboxed else work)
    assert [r["verdict"] for r in records()] == ["deny"] + ["allow"] * sandboxed


@pytest.mark.parametrize("how", ["sandbox", "local"])
def test_smolagents(work, how):
    smolagents = real("smolagents")
    steps = iter(
        [
            "from pathlib import Path\nname = 'canary'\nprint('first')",
            "Path(name).write_text('')",
            "Path('answer.txt').write_text('42')\nfinal_answer(shout(name))",
        ]
    )

    class Scripted(smolagents.Model):
        def generate(self, messages, **options):
            return smolagents.ChatMessage(role="assistant", content=f"<code>{next(steps)}</code>")

    @smolagents.tool
    def shout(text: str) -> str:
        """Gives the text in capitals.

        Args:
            text: Any text.
        """
        return text.upper()

    if how == "sandbox":
        executor = stile.smolagents.SandboxExecutor(write=work)
    else:
        executor = stile.smolagents.GatedExecutor(smolagents.LocalPythonExecutor(["pathlib"]))
    with smolagents.CodeAgent([shout], Scripted(), executor=executor, verbosity_level=0) as agent:
        assert agent.run("Go.") == "CANARY"
    refused = agent.memory.steps[2]
    assert "Leave it alone." in str(refused.error)
    assert not refused.observations
    assert [path.name for path in work.iterdir()] == ["answer.txt"]


def test_agent_framework(work):
    framework = real("agent_framework")
    from stile.agent_framework import GateMiddleware, code_tool

    picture = "class Picture:\n    def _repr_png_(self): return b'png'\ndisplay(Picture())\nname"
    calls = [
        ("run_code", {"code": "name = 'canary'", "language": "python"}),
        ("run_code", {"code": "open(name, 'w')", "language": "python"}),
        ("run_code", {"code": picture, "language": "python"}),
        ("run_shell", {"command": "touch canary"}),
        ("run_shell", {"command": "ls"}),
    ]
    turns = [
        framework.Content.from_function_call(str(n), name, arguments=a)
        for n, (name, a) in enumerate(calls)
    ]
    turns = iter([*turns, "Done."])

    class Scripted(framework.FunctionInvocationLayer, framework.BaseChatClient):
        async def _inner_get_response(self, **options):
            return framework.ChatResponse(messages=[framework.Message("assistant", [next(turns)])])

    @framework.tool
    def run_shell(command: str) -> str:
        """Pretends to run a command."""
        return f"would run {command}"

    with stile.Sandbox(write=work) as box:
        tools = [code_tool(box), run_shell]
        agent = framework.Agent(Scripted(), tools=tools, middleware=[GateMiddleware()])
        messages = asyncio.run(agent.run("Go.")).messages
    results = [c for message in messages for c in message.contents if c.type == "function_result"]
    assert ["none of it ran" in r.result for r in results] == [False, True, False, True, False]
    assert (results[2].result, results[2].items[1].media_type) == ("'canary'", "image/png")
    assert (results[4].result, list(work.iterdir())) == ("would run ls", [])


def test_langchain(work):
    agents, messages = real("langchain.agents"), real("langchain_core.messages")
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.tools import StructuredTool, ToolException

    @stile.guard("command", "bash", raises=ToolException)
    def shell(command: str) -> str:
        """Runs a bash command."""
        return stile.run(command, "bash", write=work).stdout

    class Scripted(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            return self

    turns = [
        messages.AIMessage(
            "", tool_calls=[{"id": command, "name": "shell", "args": {"command": command}}]
        )
        for command in ("touch before canary", "echo -n 42 >answer.txt; echo in $PWD")
    ]
    tool = StructuredTool.from_function(shell, handle_tool_error=True)
    agent = agents.create_agent(Scripted(messages=iter([*turns, "Done."])), [tool])
    said = agent.invoke({"messages": ["Go."]})["messages"]
    assert (said[2].status, said[4].status) == ("error", "success")
    assert_refused_then_run(said[2].content, said[4].content, work, "/workspace")
