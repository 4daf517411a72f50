# The coding agents that stile can be a hook of. src/hook/agents.h says what the fields mean.
# Every tool is matched, since MCP servers and a policy's `tools` can name any. Each agent's timeout
# is well past our own deadline, because most of them carry on after theirs.
agents:
  - name: claude
    title: Claude Code
    programs: claude
    events: [{name: PreToolUse, matcher: '.*', can_ask: true}]
    approves: Bash
    project_variable: CLAUDE_PROJECT_DIR
    entry: '{"type":"command","timeout":30,"onFailure":"block"}'
    folder_variable: CLAUDE_CONFIG_DIR
    folder: .claude
    file: settings.json

  - name: codex
    title: Codex
    programs: codex
    events: [{name: PreToolUse, matcher: '.*'}] # it takes `ask` for a failed hook, and carries on
    starts_in_project: true
    entry: '{"type":"command","timeout":30}'
    folder_variable: CODEX_HOME
    folder: .codex
    file: hooks.json
    after_install: Codex skips a new or changed hook until you trust it with /hooks.

  - name: gemini
    title: Gemini CLI
    programs: gemini
    events: [{name: BeforeTool, matcher: '.*'}] # its `ask` would override the user's own denials
    answer: '{"decision":@VERDICT@,"reason":@REASON@}'
    project_variable: GEMINI_PROJECT_DIR
    entry: '{"type":"command","timeout":30000}'
    folder: .gemini
    file: settings.json

  - name: cursor
    title: Cursor
    programs: [cursor, cursor-agent]
    events:
      - {name: beforeShellExecution, tool: Shell, can_ask: true}
      - {name: beforeMCPExecution, served: true, can_ask: true}
      - {name: beforeReadFile, alias: beforeTabFileRead, tool: Read}
      - {name: preToolUse, matcher: Write|Edit|StrReplace|ApplyPatch|Delete|Grep|Glob}
    answer: '{"permission":@VERDICT@,"user_message":@REASON@,"agent_message":@REASON@}'
    consent: '{"permission":"allow"}'
    keeps_shell: true
    entry: '{"timeout":30,"failClosed":true}'
    ungrouped: true
    versioned: true
    folder: .cursor
    file: hooks.json

  - name: copilot
    title: Copilot CLI
    programs: copilot
    events: [{name: preToolUse, can_ask: true}]
    answer: '{"permissionDecision":@VERDICT@,"permissionDecisionReason":@REASON@}'
    answers_failures: true # and it approves nothing, as its `allow` overrides --deny-tool
    entry: '{"type":"command","timeoutSec":30}'
    command_key: bash
    ungrouped: true
    versioned: true
    folder_variable: COPILOT_HOME
    folder: .copilot
    file: hooks/stile.json
    project_file: .github/hooks/stile.json
    own_file: true

  - name: opencode
    title: OpenCode
    programs: opencode
    traces: .config/opencode
    events: [{name: tool.execute.before}]
    answer: '{"decision":@VERDICT@,"reason":@REASON@}'
    folder_variable: XDG_CONFIG_HOME
    folder: .config
    file: opencode/plugins/stile.js
    project_file: .opencode/plugins/stile.js
    program: |
      // Written by `stile hook install opencode`, which replaces any changes.
      import { spawnSync } from "node:child_process";

      const [program, ...args] = @WORDS@;

      // Throwing denies the call, so only a clean and silent exit lets it through.
      export const Stile = async ({ directory }) => ({
        "tool.execute.before": async ({ tool, sessionID }, output) => {
          const call = { tool_name: tool, tool_input: output.args };
          const input = JSON.stringify({ ...call, session_id: sessionID, cwd: directory });
          const done = spawnSync(program, args, { input, encoding: "utf8", timeout: 30000 });
          if (done.status !== 0)
            throw new Error(done.stderr || `stile did not answer: ${done.error ?? done.signal}`);
          if (done.stdout) throw new Error(JSON.parse(done.stdout).reason);
        },
      });

  - name: qwen
    title: Qwen Code
    programs: qwen
    events: [{name: PreToolUse, matcher: '.*', can_ask: true}]
    project_variable: QWEN_PROJECT_DIR
    entry: '{"type":"command","timeout":30}'
    folder: .qwen
    file: settings.json

  - name: droid
    title: Factory Droid
    events: [{name: PreToolUse, matcher: '.*'}] # unattended, it runs what a hook asks about
    vague_shell: Execute
    project_variable: FACTORY_PROJECT_DIR
    entry: '{"type":"command","timeout":30}'
    folder: .factory
    file: hooks.json
    bare: true
    hides: settings.json

  - name: cline
    title: Cline
    programs: cline
    traces: [.cline, Documents/Cline]
    events: [{name: PreToolUse}]
    answer: '{"cancel":true,"errorMessage":@REASON@}'
    consent: '{"cancel":false}'
    folder: Documents/Cline
    file: Hooks/PreToolUse
    project_file: .clinerules/hooks/PreToolUse
    after_install: In Cline's editor extension, turn hooks on in its settings.
    program: |
      #!/bin/sh
      # Written by `stile hook install cline`, which replaces any changes.
      # Cline carries on when a hook fails, so a failure has to be put as an answer.
      if ! @COMMAND@; then
        echo '{"cancel":true,"errorMessage":"stile failed; `stile hook status cline` says why"}'
      fi

  - name: pi
    title: Pi
    events: [{name: tool_call, can_ask: true}]
    answer: '{"decision":@VERDICT@,"reason":@REASON@}'
    folder_variable: PI_CODING_AGENT_DIR
    folder: .pi/agent
    file: extensions/stile.js
    project_file: .pi/extensions/stile.js
    program: |
      // Written by `stile hook install pi`, which replaces any changes.
      import { spawnSync } from "node:child_process";

      const [program, ...args] = @WORDS@;

      export default (pi) =>
        pi.on("tool_call", async (event, { cwd, sessionManager, hasUI, ui }) => {
          const call = { tool_name: event.toolName, tool_input: event.input };
          const input = JSON.stringify({ ...call, session_id: sessionManager.getSessionId(), cwd });
          const done = spawnSync(program, args, { input, encoding: "utf8", timeout: 30000 });
          const failure = done.stderr || `stile did not answer: ${done.error ?? done.signal}`;
          if (done.status !== 0) return { block: true, reason: failure };
          if (!done.stdout) return;
          const { decision, reason } = JSON.parse(done.stdout);
          if (decision === "ask" && hasUI && (await ui.confirm("Allow this call?", reason))) return;
          return { block: true, reason };
        });

  - name: amp
    title: Amp
    traces: [.config/amp, .local/share/amp]
    events: [{name: tool.call}]
    answer: '{"action":"reject-and-continue","message":@REASON@}'
    folder: .config/amp
    file: plugins/stile.ts
    project_file: .amp/plugins/stile.ts
    program: |
      // Written by `stile hook install amp`, which replaces any changes.
      import { spawnSync } from "node:child_process";

      const [program, ...args] = @WORDS@;

      export default (amp) =>
        amp.on("tool.call", (event) => {
          const root = amp.system.workspaceRoot;
          const cwd = root ? amp.helpers.filePathFromURI(root) : process.cwd();
          const shell = amp.helpers.shellCommandFromToolCall(event);
          const call = shell
            ? { tool_name: "Bash", tool_input: { command: shell.command, cwd: shell.dir } }
            : { tool_name: event.tool, tool_input: event.input };
          const input = JSON.stringify({ ...call, session_id: event.thread?.id, cwd });
          const done = spawnSync(program, args, { input, encoding: "utf8", timeout: 30000 });
          if (done.status === 0) return done.stdout ? JSON.parse(done.stdout) : { action: "allow" };
          const message = done.stderr || `stile did not answer: ${done.error ?? done.signal}`;
          return { action: "reject-and-continue", message };
        });

  - name: windsurf
    title: Windsurf
    programs: windsurf
    events:
      - {name: pre_run_command, tool: run_command}
      - {name: pre_mcp_tool_use, served: true}
      - {name: pre_read_code, tool: read_file}
      - {name: pre_write_code, tool: edit_file}
    denies_by_status: true
    starts_in_project: true
    keeps_shell: true
    entry: '{"show_output":true}'
    ungrouped: true
    folder: .codeium/windsurf
    file: hooks.json
    project_file: .windsurf/hooks.json

  # It runs all of Copilot CLI's hooks, so a file of its own would have each call judged twice.
  - name: vscode
    title: VS Code
    traces: .vscode
    events: [{name: PreToolUse, can_ask: true}]
    answer: "{\"permissionDecision\":@VERDICT@,\"permissionDecisionReason\":@REASON@,\
      \"hookSpecificOutput\":{\"hookEventName\":\"PreToolUse\",\
      \"permissionDecision\":@VERDICT@,\"permissionDecisionReason\":@REASON@}}"
    keeps_shell: true
    installed_as: copilot

# Where the parts of a call lie in a hook's input. Several agents run hooks that were registered for
# another, so every spelling is read. The first that is there counts.
words:
  hook_event: [hook_event_name, hookEventName, agent_action_name]
  hook_session: [session_id, sessionId, conversation_id, trajectory_id, taskId]
  hook_directory: [cwd, tool_info/cwd]
  hook_roots: [workspace_roots, workspaceRoots]
  hook_tool: [tool_name, toolName, tool_call/name, preToolUse/toolName, tool_info/mcp_tool_name]
  hook_arguments: [tool_input, toolArgs, tool_call/input, preToolUse/parameters,
                   tool_info/mcp_tool_arguments, tool_info]
