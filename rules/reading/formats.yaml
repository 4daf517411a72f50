# How each format is recognised; the first that fits wins, so specific ones come first. Their
# shapes are in formats/. docs/formats.md explains both.
formats:
  - name: jupyter
    document: nbformat cells|worksheets:list
    as: notebook
    keep_shell: true
  - name: atif
    document: schema_version=ATIF-v1.*
    as: atif
    keep_shell: true
  - name: mini-swe-agent
    document: trajectory_format=mini-swe-agent* messages:list
    as: mini_swe_agent
  - name: swe-agent
    document:
      - trajectory/0/action|attempts/0/trajectory/0/action:text
      - history/0/role:text history/0/agent|history/0/action:text
      - history/0/role:text environment
      - attempts/0/history/0/role:text
    as: swe_agent
    keep_shell: true
  - name: gemini-cli
    document: sessionId:text projectHash:text messages/0
    record:
      - sessionId:text projectHash:text
      - $set|$rewindTo
      - type=gemini|user id:text !message
    as: gemini_session
    tools_only: true
  - name: gemini-cli
    record:
      - type=init session_id:text model:text
      - type=tool_use|tool_result tool_id:text
    as: gemini_stream
    tools_only: true
  - name: stile-log
    record: schema time:text verdict:text
    as: [{with: audit_record, pass: .}]
  - name: inspect
    document: eval/task:text samples|plan|status
    as: inspect_log
  - name: inspect
    document: epoch id messages:list
    as: inspect_sample
  - name: opentelemetry
    document: resourceSpans:list
    record: attributes context/span_id|spanId|span_id:text
    as: otel
  - name: opencode
    document: info/id:text messages/0/info/role:text
    record:
      - info/role:text parts:list
      - sessionID:text part/type:text
      - sessionID:text messageID:text type:text
    as: opencode
    tools_only: true
  - name: smolagents
    document: ['.:list [step_number]/model_output|[step_number]/tool_calls', 'steps/[step_number]/tool_calls']
    record: step_number model_output|code_action|tool_calls
    as: smolagents
    keep_shell: true
  - name: qwen-code
    record: sessionId:text uuid:text message/parts|systemPayload
    as: qwen
    tools_only: true
    takes_over: true
  - name: cursor
    record: type=tool_call tool_call:object
    as: cursor
    tools_only: true
    takes_over: true
  - name: claude-code
    record:
      - type=assistant|user|system message:object !message/parts
      - type=summary|file-history-snapshot
      - type sessionId|session_id:text !role !tool_call !message/parts !systemPayload
    as: claude_code
    keep_shell: true
    tools_only: true
  - name: codex
    record: type=session_meta|turn_context|response_item|event_msg|compacted payload:object
    as: codex_rollout
    tools_only: true
  - name: codex
    record: [type=thread.started thread_id, type=item.started|item.updated|item.completed item:object]
    as: codex_exec
    tools_only: true
  - name: copilot
    record: type=session.*|user.*|assistant.*|tool.*|external_tool.*|permission.*|hook.*|system.*|
      skill.*|subagent.* data:object
    as: copilot
    keep_shell: true
    tools_only: true
  - name: acp
    record: [jsonrpc=2.0 method|result|error, update/sessionUpdate|sessionUpdate:text]
    as: acp
    tools_only: true
  - name: cline
    record: type=ask|say ts ask|say:text
    as: cline
    keep_shell: true
    tools_only: true
  - name: openhands
    record: [source:text action|observation:text, source:text kind=*Event]
    as: openhands
    keep_shell: true
  - name: sharegpt
    document: conversations:list
    record: from:text value
    as: sharegpt
  - name: autogen
    document:
      - chat_history|llm_context/messages|message_thread:list
      - 0/type:text 0/source:text 0/content
      - messages/0/type:text messages/0/source:text messages/0/content
      - history/0/type:text history/0/source:text history/0/content
      # Only AutoGen names its users, or has the assistant report an exit code.
      - '0/role [role=user,name:text]|[role,content=exitcode:*]'
      - 'messages/[role=user,name:text]|messages/[role,content=exitcode:*]'
      - 'history/[role=user,name:text]|history/[role,content=exitcode:*]'
    record: type:text source:text content
    as: autogen
  - name: agent-framework
    document: [messages/0/contents:list, type=session state/*/messages:list]
    as: [{records: messages|state/*/messages}]
  - name: langchain
    record:
      - type=human|ai|system|tool|function|AIMessageChunk data/content|content
      - lc type=constructor id/*=*Message|*MessageChunk
    as: langchain
  - name: responses
    document: '!type:text !role:text input/0/type|input/0/role|output/0/type|output/0/role|
      response/output/0/type|response/output/0/role:text'
    record: type=function_call|mcp_call|custom_tool_call|local_shell_call|shell_call|
      code_interpreter_call|apply_patch_call|reasoning|function_call_output|custom_tool_call_output|
      shell_call_output|local_shell_call_output|apply_patch_call_output|mcp_list_tools
    as: responses
  - name: chat
    document:
      - '!role:text !type:text messages|request/messages|body/messages|history|events|conversation|
        contents|choices|response/choices|response/body/choices|response/messages|
        input/inputBodyJson/messages|candidates:list'
      - output/message/role:text
    record: role|role/value:text
    as: chat
    keep_shell: true
