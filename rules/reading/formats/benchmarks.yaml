# Agents and harnesses that solve benchmarks.
shapes:
  # The Agent Trajectory Interchange Format of Harbor and terminal-bench.
  atif:
    - {directory: agent/extra/cwds/0, speaker: agent/name, pass: agent}
    - {at: steps, as: atif_step}
    - {at: subagent_trajectories, as: atif}

  atif_step:
    - {turn: true, directory: extra/cwd, pass: [observation, reasoning_content]}
    - {when: [source=user|system, is_copied_context:true], pass: ., stop: true}
    - when: source=agent
      pass: [extra]
      as:
        - {when: '!tool_calls/0', at: message:text, with: keystrokes}
        - {at: message, as: part}
        - {at: tool_calls, as: call}

  mini_swe_agent:
    - {directory: info/config/environment/cwd, pass: info}
    - at: messages
      as:
        - {when: extra/actions/0, turn: true, pass: [content, tool_calls, output, reasoning_content]}
        - {at: extra/actions, tool: bash, arguments: .}
        - {when: '!extra/actions/0', as: message}
        - {when: type=function_call_output, pass: output}
        - {pass: [extra/response, extra/raw_output, extra/submission, extra/model_response]}

  # With attempts, the top level repeats the chosen one.
  swe_agent:
    - {when: attempts/0, at: attempts, begin: true, as: swe_attempt}
    - {when: attempts/0, pass: ., stop: true}
    - {as: swe_attempt}

  swe_attempt:
    - {at: trajectory/0/state, decode: true, directory: working_dir}
    - {pass: [info, replay_config]}
    - at: trajectory
      turn: true
      as: [{at: action:text, with: swe_action}]
      pass: [response, thought, observation, query, messages, state, extra_info]
    - {when: trajectory/0, pass: history, stop: true}
    - at: history
      as:
        - {when: is_demo:true, pass: ., stop: true}
        - {when: '!action:text', as: message, stop: true}
        - {turn: true, speaker: agent, pass: [content, thought, tool_calls]}
        - {at: action, with: swe_action}

  # The events of 0.x, and those of the SDK.
  openhands:
    - {turn: true}
    - {when: [source=user|environment, observation], pass: ., stop: true}
    - {when: source=agent action:text, as: openhands_action, pass: [message, tool_call_metadata]}
    - {when: source=agent kind=ActionEvent, as: openhands_sdk_action}
    - {when: source=agent kind=MessageEvent, at: llm_message, as: reply}
    - when: kind=SystemPromptEvent|AgentErrorEvent|Condensation*|ConversationStateUpdateEvent
      pass: .

  openhands_action:
    - {when: action=message, at: args/content, as: part}
    - {when: action=run, tool: execute_bash, arguments: args}
    - {when: action=edit args/command:text, tool: str_replace_editor, arguments: args, stop: true}
    - {when: action=call_tool_mcp, at: args, as: call}
    - {when: action=run_ipython|read|write|edit, call: action, arguments: args}
    - when: action=think|finish|reject|recall|system|delegate|task_tracking|condensation|browse|
        browse_interactive
      pass: args

  openhands_sdk_action:
    - {pass: [thought, reasoning_content, thinking_blocks, responses_reasoning_item, summary]}
    - when: action/kind=TerminalAction|ExecuteBashAction
      tool: terminal
      arguments: action
      pass: tool_call
      stop: true
    - when: action/kind=FileEditorAction|StrReplaceEditorAction
      tool: file_editor
      arguments: action
      pass: tool_call
      stop: true
    - {when: action:object, call: tool_name, arguments: action, pass: tool_call, stop: true}
    - {at: tool_call, as: call}  # it was refused before it became an action
