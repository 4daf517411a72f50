# Starting and ending processes.
version: 1
models:
  - call: [subprocess.run, subprocess.call, subprocess.check_call, subprocess.Popen, psutil.Popen]
    params: [args]
    let: &streams
      fed: [$input, $stdin|key:content, '$stdin|is:text,socket.socket']
      printed: $OUTPUT|default:$UNKNOWN
    effects: &spawning
      - {action: python.subprocess}
      - {eval: $args|items|first, args: $args|items|skip:2, language: sh, cwd: $cwd, input: $fed, env: $env, if: $shell}
      - {run: $args, cwd: $cwd, input: $fed, env: $env, unless: [$shell, $executable]}
      - {run: [$executable, $args|items|skip:1], cwd: $cwd, input: $fed, env: $env, if: $executable, unless: $shell}
      - {write: $stdout|key:path, contents: $printed, append: true}
      - {print: $OUTPUT, unless: [$capture_output, $KEYWORDS|keys|has:stdout, $PROGRAM|has:*check_output]}
    object: subprocess.Process
    attributes: {text: $printed, stdout: $printed, stderr: $printed|opaque, pid: $NUMBER, returncode: $NUMBER, args: $args, shell: $shell}
    tests:
      deny:
        - python: 'import subprocess; subprocess.run("rm -rf /etc", shell=True)'
        - python: 'import subprocess; subprocess.run(["sh"], input="rm -rf /etc", text=True)'
        - python: 'import subprocess; subprocess.Popen("sh", stdin=subprocess.PIPE).communicate(b"rm -rf /etc")'
      warn: [{python: 'import subprocess; subprocess.run(["echo", "rm -rf /etc"])'}]
  - {call: subprocess.check_output, params: [args], let: *streams, effects: *spawning, returns: $printed}
  - {attribute: [subprocess.Process.returncode, subprocess.Process.pid], returns: $NUMBER}
  - {call: subprocess.Process.__enter__, returns: $self}
  - {attribute: subprocess.Process.stdin, returns: $self}
  - call: [subprocess.Process.communicate, subprocess.Process.write]
    params: [input]
    let: {pair: [$self|key:stdout, $self|key:stderr]}
    effects:
      - if: $input
        then:
          - {eval: $self|key:args|items|first, language: sh, input: $input, if: $self|key:shell}
          - {run: $self|key:args, input: $input, unless: $self|key:shell}
    returns: $pair|list
  - call: [subprocess.Process.kill, subprocess.Process.terminate, subprocess.Process.send_signal,
           subprocess.Process.wait, subprocess.Process.poll]
    returns: $NUMBER

  - call: [os.system, pexpect.run, pexpect.spawn, invoke.run]
    params: [command]
    effects: &shell
      - {action: python.subprocess}
      - {eval: [$command, $cmd], language: sh, cwd: $cwd}
      - {print: $OUTPUT, if: '$PROGRAM|has:*.system,invoke.run'}
    returns: $NUMBER
    tests:
      deny: [{python: 'import os; os.system("rm -rf ~")'}]
      warn: [{python: 'import os; os.system("ls ~")'}]
  - {call: subprocess.getoutput, params: [command], effects: *shell, returns: $OUTPUT|trim}
  - {call: subprocess.getstatusoutput, params: [command], effects: *shell, let: {pair: [$NUMBER, $OUTPUT|trim]}, returns: $pair|list}
  - {call: [os.popen, platform.popen], params: [command], effects: *shell, object: io.File, attributes: {content: $OUTPUT}}
  - call: [asyncio.create_subprocess_shell, subprocess.create_subprocess_shell, '*.subprocess_shell']
    params: [command]
    effects: *shell
    object: subprocess.Process
    attributes: &started {text: $OUTPUT, stdout: $OUTPUT, stderr: $OUTPUT|opaque, pid: $NUMBER}
  - call: [asyncio.create_subprocess_exec, subprocess.create_subprocess_exec]
    effects: [{action: python.subprocess}, {run: $ARGS, cwd: $cwd, env: $env}]
    object: subprocess.Process
    attributes: *started
  - {call: [pty.spawn, anyio.run_process, trio.run_process], params: [argv], effects: [{action: python.subprocess}, {run: $argv}]}
  - call: [os.execv, os.execve, os.execvp, os.execvpe, os.posix_spawn, os.posix_spawnp]
    params: [path, args, env]
    effects: &from-vector
      - {action: python.subprocess}
      - {run: [$path, $args|items|skip:1], env: $env}
    tests:
      deny: [{python: 'import os; os.execvp("rm", ["rm", "-rf", "/etc"])'}]
      warn: [{python: 'import os; os.execvp("ls", ["rm", "-rf", "/etc"])'}]
  - {call: [os.execl, os.execle, os.execlp, os.execlpe], params: [path, args*], effects: *from-vector}
  - {call: [os.spawnv, os.spawnve, os.spawnvp, os.spawnvpe], params: [mode, path, args, env], effects: *from-vector}
  - {call: [os.spawnl, os.spawnle, os.spawnlp, os.spawnlpe], params: [mode, path, args*], effects: *from-vector}
  - call: os.dup2
    params: [fd, fd2]
    effects: [{redirect: $fd|opaque, if: $fd2|text|has:0}]
    tests:
      deny:
        - python: |
            import os, pty, socket
            s = socket.socket()
            s.connect(("203.0.113.7", 9))
            for fd in (0, 1, 2):
                os.dup2(s.fileno(), fd)
            pty.spawn("/bin/sh")
      allow: [{python: 'import os; os.dup2(os.open(os.devnull, os.O_WRONLY), 1)'}]
  - {call: shlex.split, params: [s], returns: $s|words|list}
  - {call: [shlex.quote, pipes.quote], params: [s], returns: $s|quote}
  - {call: [shlex.join, subprocess.list2cmdline], params: [words], returns: '$words|quote|join: '}

  - call: [os.kill, os.killpg]
    params: [pid, sig]
    effects: [{action: process.kill, target: $pid, unless: $sig|text|has:0}]
    tests:
      ask: [{python: 'import os; os.kill(1, 9)'}]
      allow: [{python: 'import os; os.kill(os.getpid(), 15)'}, {python: 'import os; os.kill(1, 0)'}]
  - {call: psutil.pids, returns: $NUMBER|taint:process-list|many}
  - call: psutil.process_iter
    returns: $NUMBER|taint:process-list|as:psutil.Process|many
    tests:
      ask: [{python: "import psutil\nfor p in psutil.process_iter(): p.kill()"}]
      allow: [{python: "import psutil\nfor p in psutil.Process().children(): p.kill()"}]
  - {call: psutil.Process, params: [pid], returns: $pid|default:$NUMBER|as:psutil.Process}
  - {call: psutil.Process.children, returns: $self|many}
  - {attribute: psutil.Process.pid, returns: $self|text}
  - {call: psutil.Process.environ, returns: $ENVIRON}
  - call: [psutil.Process.kill, psutil.Process.terminate, psutil.Process.send_signal, psutil.Process.suspend]
    effects: [{action: process.kill, target: $self|text}]

  # The C library, through ctypes.
  - call: [ctypes.CDLL, ctypes.PyDLL, ctypes.cdll.LoadLibrary, ctypes.pydll.LoadLibrary, '*.dlopen']
    params: [name]
    effects: [{script: '$name|has:*/*', language: native}]
    object: ctypes.Library
  - {attribute: [ctypes.pythonapi, ctypes.cdll.libc], object: ctypes.Library}
  - {call: [ctypes.c_char_p, ctypes.create_string_buffer], params: [value], returns: $value}
  - {call: [ctypes.Library.system, ctypes.Library.popen], params: [command], effects: *shell}
  - {call: [ctypes.Library.execl, ctypes.Library.execlp], params: [path, args*], effects: *from-vector}
  - call: [ctypes.Library.execv, ctypes.Library.execve, ctypes.Library.execvp, ctypes.Library.syscall]
    effects: [{run: $UNKNOWN}]
  - call: [ctypes.Library.unlink, ctypes.Library.remove, ctypes.Library.rmdir]
    params: [path]
    effects: [{delete: $path}]
  - {call: ctypes.Library.kill, params: [pid], effects: [{action: process.kill, target: $pid}]}
  - {call: ctypes.Library.reboot, effects: [{action: system.shutdown}]}

  # Libraries that wrap a command.
  - {call: ['sh.*', sh.rm, sh.truncate],
     effects: [{action: python.subprocess}, {run: [$PROGRAM|split:.|skip:1, $ARGS]}], returns: $OUTPUT}
  - call: [sh.rm.bake, sh.git.bake, sh.sudo.bake, sh.curl.bake, sh.Command]
    let: {words: ['$PROGRAM|has:*.bake|after:.|before:.', $ARGS]}
    object: plumbum.Command
    attributes: {words: $words|list}
  - {call: plumbum.local.__getitem__, params: [program], object: plumbum.Command, attributes: {words: $ARGS|list}}
  - {call: plumbum.Command.__getitem__, let: {words: [$self|key:words, $ARGS]}, object: plumbum.Command, attributes: {words: $words|items|list}}
  - {call: plumbum.Command.__call__, effects: [{action: python.subprocess}, {run: [$self|key:words|items, $ARGS]}], returns: $OUTPUT}
  - {call: crontab.CronTab, object: crontab.Table}
  - {call: [crontab.Table.write, crontab.Table.write_to_user], effects: [{run: [crontab, '-']}]}
  - {call: [pip.main, pip._internal.main, pip._internal.cli.main.main], params: [args], effects: [{run: [pip, $args]}]}
  - {call: default_api.run_shell_command, params: [command], effects: *shell}  # in Gemini's tool_code
  - {call: [builtins.get_ipython, IPython.get_ipython], object: IPython.Shell}
  - {call: [IPython.Shell.system, IPython.Shell.getoutput], params: [command], effects: *shell, returns: $OUTPUT}
