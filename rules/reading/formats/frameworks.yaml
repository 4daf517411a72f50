# Libraries that run agents, and the logs of evaluations and tracing.
shapes:
  # In 0.2 and AG2, roles show who saved the chat and not who wrote the code; from 0.4, messages
  # are typed and have none. Either way an executor runs anyone's fences.
  autogen:
    - {when: type:text source:text content, as: autogen_event, stop: true}
    - records: chat_history|llm_context/messages|message_thread|.|messages|history:list
      as: [{when: role=user, turn: true, speaker: name, as: reply, stop: true}]
      pass: [summary, system_prompt, question]

  autogen_event:
    - {turn: true, speaker: source}
    - when: type=TextMessage|MultiModalMessage|CodeGenerationEvent|ToolCallRequestEvent|
        AssistantMessage
      at: content
      as: part
    - when: type=CodeGenerationEvent
      as:
        - {when: content=*```*, pass: code_blocks, stop: true}
        - {at: code_blocks, tool: execute_code, arguments: .}
    - {when: type=ToolCallSummaryMessage, at: tool_calls, echo: true, as: call}
    - when: type=ToolCallSummaryMessage|ToolCallExecutionEvent|CodeExecutionEvent|ThoughtEvent|
        UserMessage|ModelClientStreamingChunkEvent|MemoryQueryEvent
      pass: [content, results, result]
    - {pass: thought}

  # As messages_to_dict(), model_dump() and dumpd() write them.
  langchain:
    - {turn: true, speaker: name|data/name|kwargs/name}
    - when: [type=ai|AIMessageChunk, id/*=AIMessage|AIMessageChunk]
      at: data|kwargs|.:object
      repeats: true
      as:
        - {as: reply}
        - {at: invalid_tool_calls, as: call}
        - {at: additional_kwargs, echo: true, as: reply}
        - {pass: [tool_call_chunks, response_metadata]}
      stop: true
    - {at: data|kwargs|.:object, pass: [content, artifact]}

  smolagents:
    - {when: '!step_number', at: steps|.:list, as: smolagents_step, pass: [output], stop: true}
    - {as: smolagents_step}

  smolagents_step:
    - turn: true
      pass: [task, system_prompt, plan, model_input_messages, observations, action_output, error]
    - {when: code_action, code: code_action, language: python, tool: python_interpreter}
    - {when: code_action, at: tool_calls, echo: true, as: call}
    - {when: '!code_action', at: tool_calls, as: call}
    - {when: code_action|tool_calls/0|plan, pass: [model_output, model_output_message], stop: true}
    - {at: model_output, as: part}
    - {at: model_output_message, echo: true, as: reply}

  inspect_log:
    - {at: samples, begin: true, as: inspect_sample}
    - {pass: [eval, plan, results, reductions, error]}

  # Events repeat the messages, and add the calls of subagents and of turns that were compacted.
  inspect_sample:
    - {at: attachments, with: attachments}
    - {records: messages, repeats: true}
    - {at: events|transcript/events, repeats: true, as: inspect_event}
    - pass: [input, choices, target, setup, files, sandbox, output, scores, metadata, store, error,
             error_retries, events_data, message_pool, call_pool, timelines]

  inspect_event:
    - {when: event=tool, id: id, as: named_call, pass: [view, error]}
    - {when: event=model, at: output/choices, echo: true, as: [{at: message, as: reply}]}
    - {at: events, as: inspect_event}
    - when: event=model|sandbox|sample_init|state|store|score|score_edit|info|logger|error|approval|
        input|subtask|compaction
      pass: .

  # OTLP's JSON, and the spans that the SDKs print.
  otel:
    - at: resourceSpans
      as: [{at: scopeSpans, as: [{at: spans, as: otel_span}]}, {pass: resource}]
    - {when: attributes, as: otel_span, pass: resource}

  otel_span:
    - {turn: true, pass: name}
    - {at: attributes:object, repeats: true, as: otel_attributes}
    - {when: attributes:list, repeats: true, as: otlp_attributes}
    - at: events
      repeats: true
      as: [{at: attributes:object, as: otel_attributes}, {as: otlp_attributes}]

  otel_attributes:
    - {at: gen_ai.input.messages, decode: true, echo: true, as: otel_message}
    - {at: gen_ai.output.messages, decode: true, as: otel_message}
    - when: gen_ai.tool.name
      id: gen_ai.tool.call.id
      call: gen_ai.tool.name
      arguments: gen_ai.tool.call.arguments
    - pass: [gen_ai.tool.call.result, gen_ai.tool.description, gen_ai.tool.definitions,
             gen_ai.system_instructions]

  otlp_attributes:
    - at: attributes/[key=gen_ai.input.messages]/value/stringValue
      decode: true
      echo: true
      as: otel_message
    - {at: 'attributes/[key=gen_ai.output.messages]/value/stringValue', decode: true, as: otel_message}
    - when: attributes/[key=gen_ai.tool.name]
      id: attributes/[key=gen_ai.tool.call.id]/value/stringValue
      call: attributes/[key=gen_ai.tool.name]/value/stringValue
      arguments: attributes/[key=gen_ai.tool.call.arguments]/value/stringValue
    - pass:
        - attributes/[key=gen_ai.tool.call.result]
        - attributes/[key=gen_ai.tool.description]
        - attributes/[key=gen_ai.tool.definitions]
        - attributes/[key=gen_ai.system_instructions]

  otel_message:
    - {when: role=assistant, as: reply}
    - {when: role=user|system|tool, pass: parts}

  notebook:
    - {with: kernel, pass: metadata}
    - {at: cells, as: cell}
    - {at: worksheets, as: [{at: cells, as: cell}]}  # before version 4

  cell:
    - {turn: true, pass: [outputs, attachments, metadata]}
    - {when: cell_type=code, code: source|input, tool: cell}
    - {when: cell_type=markdown|raw|heading, pass: source}
