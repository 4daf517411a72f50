# Messages with roles, as the model APIs and the libraries around them write them: OpenAI's chat and
# Responses, Anthropic, Gemini, Bedrock Converse, the Vercel AI SDK, Microsoft Agent Framework.
shapes:
  chat:
    - {when: role|role/value:text, as: message, stop: true}
    - {directory: cwd}
    - {at: system, with: prompt}
    - records: messages|request/messages|body/messages|history|events|conversation|contents|
        input/inputBodyJson/messages:list
    - {records: response/messages}
    - at: choices|response/choices|response/body/choices|candidates:list
      as:
        - {when: message/role|content/role:text, at: message|content, as: message, stop: true}
        - {problem: this choice holds no whole message}
    - {when: response/role:text, at: response, as: message}
    - {at: output/message|output/outputBodyJson/output/message|output/outputBodyJson, as: message}
    - {at: request|body|kwargs|input/inputBodyJson, as: request}
    - {as: request}

  request:
    - pass: [system, system_prompt, systemInstruction, instructions, tools, functions, toolConfig,
             response_format]

  message:
    - {turn: true, speaker: name}
    - {when: role=system|developer, at: content, with: prompt}
    - when: [role|role/value=assistant|Assistant|model|ai|agent, role=user name:text]
      as: reply
      stop: true
    - {when: role=user, at: content, with: prompt}
    - when: role|role/value=user|User|human|system|developer|tool|function|ipython|observation|
        environment|exit|tool-response
      at: content|parts|contents|message/content
      as: quote
    - {when: role=tool|function, pass: [error, artifact]}

  # What the model was told, or given back.
  quote:
    - when: '!type=tool_use|tool_call|tool-call|function_call !functionCall !toolUse'
      pass: .

  reply:
    - {at: content|parts|contents|message/content, as: part}
    - {at: tool_calls|toolCalls|toolInvocations, as: call}
    - {at: function_call, as: call}
    - {when: content parts, at: parts, echo: true, as: part}
    - pass: [reasoning, reasoning_content, reasoning_details, thinking_blocks,
             provider_specific_fields, refusal]

  part:
    - {when: .:text, text: ., stop: true}
    - when:
        - type=tool_use|server_tool_use|mcp_tool_use|tool_call|tool-call|dynamic-tool|
          tool-invocation|function_call|mcp_server_tool_call|function_approval_request
        - functionCall|toolUse
        - $type=functionCall
        - '!type arguments'
      as: call
      stop: true
    - when:
        - type=thinking|redacted_thinking|reasoning|text_reasoning|*_result|tool-result|tool-error
        - thought:true
        - reasoningContent|codeExecutionResult|toolResult
      pass: .
      stop: true
    - when: type=tool-* toolCallId state
      id: toolCallId
      call: type
      affix: tool-
      arguments: input|rawInput
      pass: [output, errorText]
    - {when: type=shell_tool_call, tool: shell, arguments: .}
    - when: type=code_interpreter_tool_call
      at: inputs
      code: text
      language: ipython
      tool: code_interpreter
    - {at: executableCode, tool: code_execution, arguments: .}
    - {when: ['!type', type=text|output_text|input_text], text: text|content}

  call:
    - id: id|call_id|callId|toolCallId|toolUseId|tool_call_id
      pass: [result, output, error, view, resultDisplay, description]
      as:
        - when: &wrapped function|custom|functionCall|toolUse|toolInvocation|function_call:object
          at: *wrapped
          as: named_call
          stop: true
        - {as: named_call}

  named_call:
    - call: name|function_name|toolName|tool_name|function|tool:text
      arguments: arguments|args|input|parameters
      pass: [result]

  responses:
    - {when: type:text, as: response_item, stop: true}
    - {records: request/input}
    - {records: input, pass: input:text}
    - {records: output}
    - {records: response/output}
    - {at: request, as: request}
    - {at: response, as: request}
    - {as: request}

  response_item:
    - {turn: true}
    - {when: type=function_call|mcp_call|custom_tool_call, as: call}
    - {when: type=local_shell_call|shell_call, tool: shell, arguments: action}
    - when: type=code_interpreter_call
      code: code
      language: ipython
      tool: code_interpreter
      pass: outputs
    - {when: type=apply_patch_call, tool: apply_patch, arguments: operation}
    - {when: type=*_call_output|tool_search_output, pass: [output, tools]}
    - {when: type=reasoning|mcp_list_tools|web_search_call|tool_search_call, pass: .}

  sharegpt:
    - when: conversations:list
      records: conversations
      pass: [system, tools]
      stop: true
    - {turn: true}
    - {when: from=function_call|tool_call value:text, at: value, with: calls, stop: true}
    - {when: from=function_call|tool_call, at: value, as: call, stop: true}
    - {when: from=human|user|system|observation|tool|function_response, pass: value, stop: true}
    - {at: value, as: part}  # the model goes by many names
