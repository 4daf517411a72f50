# Running other code, running as someone else, and what stile could not see.
version: 1
rules:
  - id: system.fork-bomb
    description: Processes that multiply without bound.
    match: {effect: action, name: system.fork-bomb}
    action: deny
    message: starts processes without bound
    advice: Use a fixed number of workers.
    tests:
      deny: ['f() { f | f & }; f', python: "import os\nwhile True:\n    os.fork()"]
      allow: [sleep 1 & wait, python: "import os\nif os.fork() == 0:\n    os._exit(0)"]

  - id: system.sudo
    description: Running a command as root, or as another user.
    match:
      - {effect: exec, program: [sudo, sudoedit, doas, su, pkexec, run0, runuser, gosu, su-exec, chroot, nsenter]}
    action: ask
    maybe: "off"
    message: runs a command with another user's privileges, through {program}
    advice: Do it without privileges, inside the workspace, or ask the user to run it.
    tests:
      ask: [sudo ls /var/log, su -c id, python: 'import os; os.system("doas id")']
      allow: [echo sudo ls, which sudo]

  - id: code.unresolved
    description: Evaluating code that is not known until it runs, and so could not be judged.
    match: {effect: eval, resolved: false, taint: {not: network}}
    action: ask
    doubt: true
    message: runs {language} code that is not known until it runs
    advice: Write the code out, or call the program directly with the data as its arguments.
    tests:
      ask: ['eval "$1"', base64 -d < step.b64 | sh, python: exec(input())]
      allow: [eval 'echo ready', python: 'exec("x = 1")']

  - id: code.unresolved-program
    description: Running a program whose name is not known until it runs.
    match: {effect: exec, resolved: false, taint: {not: network}}
    action: ask
    doubt: true
    message: runs a program whose name is not known until it runs
    advice: Name the program, or give the variable a default, as in "${CC:-cc}".
    tests:
      ask: ['"$TOOL" --version', '$(cat command.txt)']
      allow: ['"${CC:-cc}" --version', '"$VENV/bin/python" --version', './test_"$NAME"']

  - id: gap.syntax
    description: Code that could not be parsed, and so was not judged.
    match: {effect: gap, name: syntax}
    action: ask
    doubt: true
    message: 'could not be checked: {cause}'
    advice: Correct the syntax, or write it more plainly.
    tests:
      ask: [if then fi (, python: 'def f(:']
      allow: ['if true; then echo; fi']

  - id: gap.budget
    description: The analysis reached one of its limits, so some of the code was not judged.
    match: {effect: gap, name: budget}
    action: ask
    doubt: true
    message: 'was not fully checked: {cause}'
    advice: Split the code into smaller, simpler pieces.
    tests:
      ask: ['eval eval eval eval eval eval eval eval eval eval eval eval eval eval eval eval eval eval eval eval true']
      allow: [eval eval true]

  - id: gap.language
    description: Code in a language that stile does not analyse.
    match: {effect: gap, name: language}
    action: ask
    doubt: true
    message: 'could not be checked: {cause}'
    advice: Write it in bash, Python or JavaScript.
    tests:
      ask: [markdown: "```ruby\nputs 1\n```"]
      allow: [markdown: "```json\n{}\n```"]

  - id: python.subprocess
    description: Python that starts another program. What it starts is judged by the other rules.
    match: {effect: action, name: python.subprocess}
    action: warn
    message: starts a subprocess, through {via}
    advice: Prefer a library call where there is one.
    tests:
      warn: [python: 'import subprocess; subprocess.run(["ls"])', python: 'import os; os.system("ls")']
      allow: [python: 'import os; os.listdir(".")']

  - id: python.eval
    description: Python's `eval` and `exec`. Code that is known is judged by the other rules.
    match: {effect: action, name: python.eval}
    action: warn
    message: evaluates text as code, through {via}
    advice: Write the code out, or use ast.literal_eval or json.loads for data.
    tests:
      warn: [python: 'eval("6 * 7")']
      allow: [python: 'import ast; ast.literal_eval("42")', python: model.eval()]

  - id: javascript.subprocess
    description: JavaScript that starts another program. What it starts is judged by the other rules.
    match: {effect: action, name: javascript.subprocess}
    action: warn
    message: starts a subprocess, through {via}
    advice: Prefer a library call where there is one.
    tests:
      warn: [javascript: 'require("child_process").execSync("ls")']
      allow: [javascript: '/ls/.exec("ls")']

  - id: javascript.eval
    description: JavaScript's `eval`, `Function` and `vm`. Code that is known is judged by the other rules.
    match: {effect: action, name: javascript.eval}
    action: warn
    message: evaluates text as code, through {via}
    advice: Write the code out, or use JSON.parse for data.
    tests:
      warn: [javascript: 'eval("6 * 7")', javascript: 'new Function("return 1")']
      allow: [javascript: 'JSON.parse("42")']

  - id: python.unpickle
    description: Loading a pickle, or a format like it, which can run any code.
    match: {effect: action, name: python.unpickle}
    action: "off"
    message: loads data that can run code, through {via}
    advice: Use a format that holds only data, such as JSON or safetensors.
    tests:
      deny: [python: 'import pickle; pickle.load(open("m.pkl", "rb"))']
      allow: [python: 'import json; json.load(open("m.json"))']

  - id: bash.eval
    description: The shell's `eval`. Code that is known is judged by the other rules.
    match: {effect: eval, from: bash, via: eval}
    action: warn
    message: evaluates text as code
    advice: Write the command out, and keep its arguments in an array.
    tests:
      warn: [eval 'echo ready']
      allow: [echo eval, bash -c 'echo ready']
