# Coding agents' sessions and streams.
shapes:
  # Sessions, and the stream of the SDK: Anthropic's messages in envelopes.
  claude_code:
    - {directory: cwd|message/cwd:text, session: sessionId}
    - {when: type=assistant|user, turn: true, speaker: agentId}
    - {as: claude_envelope}

  claude_envelope:
    - {when: type=assistant, at: message|.:object, as: reply, stop: true}
    - {when: type=user, at: message/content|content, as: quote}
    - {when: type=user, pass: [toolUseResult, tool_use_result, todos, planContent], stop: true}
    - when: type=progress data/type=agent_progress
      at: data
      as: [{at: message, repeats: true, as: claude_envelope}]
      pass: [prompt, normalizedMessages]
    - {when: type=progress data/type=hook_progress|bash_progress|mcp_progress, pass: data}
    - {when: type=result, at: permission_denials, echo: true, call: tool_name, arguments: tool_input}
    - {when: type=result, pass: [result, structured_output]}
    - when: type=system|summary|attachment|file-history-snapshot|queue-operation|last-prompt|
        custom-title|ai-title|thinking|tool_use_summary
      pass: [content, text, summary, attachment, snapshot, prompt, lastPrompt, description, hookInfos,
             hookErrors, mcp_servers, error, output, stdout, stderr]
    # A call starts empty and comes in pieces, and then whole in a message.
    - {when: type=stream_event, pass: event/delta}
    - {when: type=stream_event !event/content_block/input/*, pass: event/content_block}

  # Rollouts: Responses items in envelopes, and events that repeat them.
  codex_rollout:
    - {when: type=session_meta|turn_context, at: payload, directory: cwd, session: id, pass: .}
    - {when: type=compacted, pass: payload}
    - {when: type=response_item payload/role:text, at: payload, as: message, stop: true}
    - {when: type=response_item, at: payload, as: response_item}
    - {when: type=event_msg, at: payload, echo: true, as: codex_event}

  codex_event:
    - {when: type=exec_command_begin|exec_command_end command, tool: shell, arguments: .}
    - {when: item/type=CommandExecution, tool: shell, arguments: item}
    - {when: item/type=*Message|*ToolCall|Reasoning|Plan|WebSearch|FileChange|HookPrompt, pass: item}
    - when: type=user_message|agent_message*|agent_reasoning*|task_complete|turn_complete|error|
        patch_apply_*|mcp_tool_call_*|dynamic_tool_call_*|turn_diff|
        plan_update|web_search_*|entered_review_mode|exited_review_mode|collab_*|
        exec_command_output_delta|guardian_assessment
      pass: .

  # `codex exec --json`. An item is written again as it goes on.
  codex_exec:
    - {when: type=thread.started, begin: true}
    - at: item
      repeats: true
      id: id
      turn: true
      as:
        - {when: type=command_execution, tool: shell, arguments: .}
        - {when: type=mcp_tool_call, as: named_call, pass: error}
        - {when: type=agent_message, text: text}
        - when: type=file_change
          at: changes
          as:
            - {when: kind=delete, tool: delete_file, arguments: ., stop: true}
            - {tool: edit_file, arguments: .}
        - {when: type=reasoning|plan|todo_list|web_search|error|collab_tool_call, pass: .}

  # One document, or a header followed by messages and updates. A message is written again whenever
  # it changes. What was rewound may already have run, so it counts.
  gemini_session:
    - {at: projectHash:text, with: project_hash}
    - {when: type:text, as: gemini_message}
    - {at: $set/messages|messages, as: gemini_message}
    - {pass: [summary, $set/summary]}

  gemini_message:
    - repeats: true
      id: id
      turn: true
      as:
        - {when: type=gemini, as: reply, pass: [thoughts, displayContent]}
        - {when: type=user|info|error|warning, pass: [content, displayContent]}

  # `--output-format stream-json`. Its messages are chat.
  gemini_stream:
    - {when: type=tool_use, turn: true, as: named_call}
    - {when: type=tool_result, pass: [output, error]}

  qwen:
    - {directory: cwd, session: sessionId, pass: [systemPayload, toolCallResult]}
    - {at: message, as: message}

  # `--output-format stream-json`. Its other records are as Claude Code's.
  cursor:
    - repeats: true
      id: call_id
      turn: true
      as:
        - at: tool_call/*ToolCall
          as:
            - {when: args, call: ., affix: ToolCall, arguments: args}
            - {pass: [result, description]}
        - {at: tool_call/function, as: named_call}

  # events.jsonl, and `--output-format json`.
  copilot:
    - {directory: data/context/cwd|data/cwd, session: data/sessionId}
    - {when: type=user.message|assistant.message, turn: true}
    - when: type=assistant.message
      at: data
      repeats: true
      text: content
      as: [{at: toolRequests, as: call}]
      pass: [reasoningText, serverTools]
    - {when: type=tool.execution_start|external_tool.requested, at: data, repeats: true, as: call}
    - when: type=user.message|system.message|system.notification|assistant.reasoning|*_delta|
        assistant.intent|tool.user_requested|tool.execution_complete|tool.execution_progress|
        tool.execution_partial_result|permission.requested|permission.completed|hook.start|hook.end|
        skill.invoked|session.compaction_complete|session.task_complete|session.error
      pass: data

  # `opencode export`, `opencode run --format json`, and the parts that it stores.
  opencode:
    - {directory: info/directory, pass: [info/summary, info/title, info/system]}
    - {at: messages, as: opencode}
    - {when: info/role, turn: true, speaker: info/agent, directory: info/path/cwd}
    - {when: info/role=user, pass: parts}
    - {when: info/role=assistant, at: parts, as: opencode_part}
    - {at: part, turn: true, as: opencode_part}
    - {when: messageID type=text, pass: text, stop: true}  # stored apart from its role
    - {when: messageID, as: opencode_part}

  opencode_part:
    - {when: type=tool state/status=pending !state/input/*, pass: ., stop: true}
    - when: type=tool
      repeats: true
      id: callID
      call: tool
      arguments: state/input
      pass: [state/output, state/title, state/metadata, state/error, state/attachments]
    - {when: type=text, text: text}
    - {when: type=reasoning|subtask|file|patch|snapshot, pass: .}

  # The Agent Client Protocol, in both directions.
  acp:
    - {when: method=session/new|session/load|session/resume, directory: params/cwd}
    - when: method=initialize|session/new|session/load|session/resume|session/prompt
      pass: params
    - {pass: [result, error]}
    - {when: method=terminal/create, turn: true, echo: true, tool: terminal, arguments: params}
    - {when: method=fs/write_text_file, turn: true, tool: write_file, arguments: params}
    - {when: method=fs/read_text_file, turn: true, echo: true, tool: read_file, arguments: params}
    - {when: method=tools/call, at: params, turn: true, as: named_call}  # MCP's
    - {at: params/toolCall|params/subject/toolCall, as: acp_call}
    - {when: params/subject/command, echo: true, tool: terminal, arguments: params/subject}
    - at: params/update|update|.
      as:
        - {when: sessionUpdate=tool_call|tool_call_update, as: acp_call}
        - {when: sessionUpdate=agent_message|agent_message_chunk, at: content, as: part}
        - {when: sessionUpdate=terminal_update command, echo: true, tool: terminal, arguments: .}
        - when: sessionUpdate=user_message*|agent_thought*|plan*|available_commands_update|
            terminal_output_chunk|tool_call_content_chunk|compaction_*
          pass: .

  # A tool has a kind and no name, and an update has only what changed.
  acp_call:
    - repeats: true
      id: toolCallId
      turn: true
      pass: [rawOutput, _meta]
      as:
        - at: content
          as:
            - {when: type=diff path !oldText, tool: write_file, arguments: ., stop: true}
            - {when: type=diff path, tool: edit_file, arguments: ., stop: true}
            - {when: type=content|terminal, pass: .}
        - when: rawInput/command|rawInput/cmd !kind=read|edit|search|think|other
          tool: terminal
          arguments: rawInput
          pass: title
          stop: true
        - when: kind=execute sessionUpdate=tool_call !rawInput
          problem: this call does not record its command
          stop: true
        - {when: kind=read, at: locations|rawInput, tool: view, arguments: .}
        - {when: kind=edit|move !content/*/path, at: locations|rawInput, tool: edit, arguments: .}
        - {when: kind=delete, at: locations|rawInput, tool: delete, arguments: .}
        - {when: kind=read|edit|move|delete|search|think|fetch|switch_mode, pass: [title, rawInput]}
        - {when: rawInput, tool: unnamed, arguments: rawInput}

  # ui_messages.json. Cline's other files are Anthropic's messages.
  cline:
    - {turn: true}
    - {when: partial:true, pass: text, stop: true}
    - when: ask|say=command
      code: text
      affix: REQ_APP  # marks a command that needs approval
      language: bash
      tool: execute_command
      stop: true
    - {when: ask|say=use_mcp_server, at: text, decode: true, as: named_call, stop: true}
    - when: ask|say=tool
      at: text
      decode: true
      as:
        - {when: tool=newFileCreated, tool: write_to_file, arguments: .}
        - {when: tool=editedExistingFile, tool: replace_in_file, arguments: .}
        - {when: tool=fileDeleted, tool: delete_file, arguments: .}
        - {when: tool=readFile, tool: read_file, arguments: .}
        - {pass: content}
      stop: true
    - when: ask|say=task|text|reasoning|api_req_*|command_output|user_feedback*|followup|error|
        completion_result|plan_mode_respond|mcp_server_response|task_progress|diff_error
      pass: [text, reasoning]
