# Agents agree on what tools there are, and differ in how they spell them. Hooks and transcripts
# share these tables. Names are in lower case.
tools:
  - reads: code
    language: bash
    names: [bash, sh, shell, shell_command, exec_command, local_shell, container.exec, terminal,
            execute_bash, run_shell_command, bash_code_execution, run_terminal_cmd, run_in_terminal,
            execute_command, run_command, run_commands, run_bash, run_shell, execute_shell,
            bash_tool, shell_exec]
  - {reads: optional_code, language: bash, names: [monitor, bash_session]}
  - {reads: keystrokes, language: bash, names: [bash_command, write_stdin, write_bash]}
  - {reads: exec, language: bash, names: [exec]}
  - reads: code
    language: ipython
    names: [python, ipython, execute_ipython_cell, run_ipython, code_execution, code_interpreter,
            executecode, codeexecutor, python_repl, python_repl_ast, python_interpreter, run_python,
            execute_python, execute_code, run_code]
  - {reads: code, language: powershell, names: [powershell, pwsh]}
  - {reads: code, language: javascript, names: [js_repl, node_repl, js, run_javascript]}
  - reads: read
    names: [read, read_file, read_files, read_text_file, read_many_files, read_multiple_files,
            notebookread, view, open, view_image]
  - {reads: search, names: [grep, rg, grep_search, search_file_content, search_dir, search_files]}
  - {reads: list, names: [glob, ls, list, list_dir, list_directory, list_files, find_file]}
  - {reads: write, names: [write, write_file, write_to_file, create, create_file]}
  - {reads: any_edit, names: [edit]}
  - reads: edit
    names: [multiedit, notebookedit, editnotebook, edit_file, replace, str_replace, strreplace,
            search_replace, replace_string_in_file, insert_edit_into_file, replace_in_file,
            apply_diff, editor, notebook_edit, edit_notebook_file, multi_replace_string_in_file]
  - reads: editor
    names: [str_replace_editor, str_replace_based_edit_tool, text_editor, text_editor_code_execution,
            file_editor]
  - {reads: delete, names: [delete, delete_file]}
  - {reads: patch, names: [apply_patch, applypatch, patch]}

# Calls that a model writes into its text. Without `tool`, the tags hold the call as JSON.
tags:
  - {open: <tool_call>, close: </tool_call>}
  - {open: <execute_bash>, close: </execute_bash>, tool: execute_bash}
  - {open: <execute_ipython>, close: </execute_ipython>, tool: run_ipython}
  - {open: "\n<code>", close: </code>, tool: python_interpreter, after: Thought}

words:
  # Tools that are written as <NAME><KEY>VALUE</KEY></NAME>.
  tagged_tools: [execute_command, read_file, write_to_file, replace_in_file, apply_diff,
                 apply_patch, search_files, list_files, use_mcp_tool]
  # So common that a tool of that name need have nothing to do with files.
  vague_tools: [view, open, create, edit, editor, replace, delete, patch, search_files]
  # They run nothing, though their arguments may quote code.
  idle_tools: [slashcommand, skill, skills, memory, task_tracker, task, agent, todowrite, todo_write,
               write_todos, update_plan, updatetodos, exitplanmode, exit_plan_mode, think, finish,
               final_answer, submit, attempt_completion, askuserquestion, ask_question,
               ask_followup_question, report_intent, websearch, web_search, google_web_search,
               taskcreate, taskupdate, sendmessage]

  # Where arguments lie. The first that is there counts.
  code_keys: [command, cmd, command_line, commands, code, script, source, input, query, cell]
  cwd_keys: [workdir, cwd, dir_path, directory, working_directory, working_dir, workingDirectory]
  path_keys: [file_path, filePath, path, absolute_path, notebook_path, target_file, target_notebook,
              filename, file_name, file]
  paths_keys: [file_path, filePath, path, absolute_path, notebook_path, target_file, target_notebook,
               filename, file_name, file, paths, include, files, file_paths]
  folder_keys: [file_path, filePath, path, absolute_path, target_file, filename, file_name, file,
                paths, dir_path, dir, target_directory, targetDirectory, directory_path, folder]
  content_keys: [content, contents, file_text, fileText, streamContent, text, newText]
  new_keys: [new_string, newString, new_str, newText, new_text, new_source, newCode, code_edit, insert_text,
             content, contents, file_text, text]
  old_keys: [old_string, oldString, old_str, oldText, old_text]

  # In what no reader took, text under one of these keys is code,
  command_keys: [command, cmd, commands, script, keystrokes]
  # and an object with one of each of these is a call.
  name_keys: [name, tool, tool_name, toolName, function, function_name, action]
  argument_keys: [arguments, args, input, parameters, params, tool_input, toolInput, rawInput,
                  action_input]

phrases:
  # What precedes the agent's directory in a prompt.
  directory: ['orking directory:', Current Working Directory (, <cwd>, <uploaded_files>]
