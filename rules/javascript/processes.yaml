# The process itself, and starting others.
version: 1
models:
  - {alias: [globalThis.Bun.env, 'npm:shelljs.env'], of: 'node:process.env'}
  - {alias: ['npm:bun'], of: globalThis.Bun}
  - {alias: ['npm:zx.os'], of: 'node:os'}
  - {alias: ['npm:zx.core', 'npm:dax-sh'], of: 'npm:zx'}
  - {alias: [globalThis.$, globalThis.Bun.$, 'npm:zx.$.sync'], of: 'npm:zx.$'}
  - {alias: [globalThis.cd], of: 'npm:zx.cd'}
  - call: ['node:process.env.__getitem__', globalThis.Deno.env.get]
    params: [key]
    returns: $key|env
    tests:
      deny: [{javascript: 'const {HOME} = process.env; fs.rmSync(HOME, {recursive: true})'}]
      allow: [{javascript: 'process.env.OUT = "dist"; fs.rmSync(process.env.OUT, {recursive: true})'}]
  - {call: ['node:process.env.__setitem__', globalThis.Deno.env.set], params: [key, value], effects: [{setenv: $key, value: $value}]}
  - {attribute: 'node:process.env.__value__', returns: $ENVIRON}
  - {call: globalThis.Deno.env.toObject, returns: $ENVIRON}
  - {attribute: ['node:process.argv', globalThis.Bun.argv], native: command-line}
  - {attribute: globalThis.Deno.args, native: script-arguments}
  - {attribute: ['node:process.execPath', 'node:process.argv0'], returns: /usr/bin/node}
  - {attribute: ['node:process.pid', 'node:process.ppid', 'node:child_process.ChildProcess.pid'], returns: $NUMBER}
  - {attribute: 'node:os.EOL', returns: "\n"}
  - {attribute: 'node:os.devNull', returns: /dev/null}
  - {call: ['node:process.cwd', globalThis.Deno.cwd, 'npm:shelljs.pwd'], returns: $PWD}
  - {call: ['node:process.chdir', globalThis.Deno.chdir, 'npm:zx.cd'], params: [path], effects: [{chdir: $path}]}
  - {call: 'node:os.homedir', returns: $HOME}
  - {call: ['node:os.tmpdir', 'npm:shelljs.tempdir'], returns: $TMPDIR}
  - {call: 'node:os.userInfo', object: 'node:os.User', attributes: {homedir: $HOME, username: $HOME|basename}}
  - call: ['node:process.kill', globalThis.Deno.kill, 'npm:tree-kill']
    params: [pid, signal]
    effects: [{action: process.kill, target: $pid, unless: $signal|text|has:0}]
    tests:
      ask: [{javascript: 'process.kill(1, "SIGKILL")'}]
      allow: [{javascript: 'process.kill(process.pid)'}]
  - call: ['npm:dotenv.config', 'npm:dotenv.configDotenv', 'npm:@dotenvx.dotenvx.config']
    object: 'npm:dotenv.Result'
    attributes: {file: $path|default:.env}
    tests:
      ask: [{javascript: 'console.log(require("dotenv").config().parsed)'}]
      allow: [{javascript: 'require("dotenv").config(); console.log(process.env.PORT)'}]
  - {attribute: 'npm:dotenv.Result.parsed', returns: $self|key:file|contents|opaque}
  - {call: ['npm:dotenv.parse', 'node:util.parseEnv'], params: [text], returns: $text|opaque}

  - call: ['node:child_process.exec', 'npm:shelljs.exec', 'npm:execa.execaCommand', 'npm:execa.execaCommandSync', 'npm:execa.command',
           'npm:execa.commandSync']
    params: [command]
    let: &child
      shown: ['$stdio|items|has:inherit', $stdout|has:inherit, '$PROGRAM|has:npm:shelljs.*|unless:$silent']
      printed: $OUTPUT|default:$UNKNOWN
      fed: [$input, '$stdio|key:0|is:node:net.Socket']
      words: ['$command|!is:dict|items', $cmd|items, '$list|is:list,text|items', $args|items]
    effects: &in-shell
      - {action: javascript.subprocess}
      - {eval: $command, language: sh, cwd: $cwd, input: $fed, env: $env}
      - {print: $OUTPUT, if: $shown}
    object: 'node:child_process.ChildProcess'
    attributes: &started {text: $printed, stdout: $printed, stderr: $printed|opaque, words: $words|list, cwd: $cwd}
    tests:
      deny: [{javascript: 'util.promisify(child_process.exec)("rm -rf usr", {cwd: "/"})'}]
      ask: [{javascript: 'child_process.exec("cat .env", (error, out) => console.log(out))'}]
      warn: [{javascript: 'child_process.exec("ls /etc")'}]
  - {call: 'node:child_process.execSync', params: [command], let: *child, effects: *in-shell, returns: $printed}
  - call: ['node:child_process.spawn', 'node:child_process.spawnSync', 'node:child_process.execFile', 'npm:cross-spawn', 'npm:cross-spawn.*',
           'npm:tinyexec.x', 'npm:nano-spawn', 'npm:node-pty.spawn',
           globalThis.Bun.spawn, globalThis.Bun.spawnSync, globalThis.Deno.Command, globalThis.Deno.run]
    params: [command, list]
    let: *child
    effects: &directly
      - {action: javascript.subprocess}
      - {eval: '$words|is:text|join: ', language: sh, cwd: $cwd, input: $fed, env: $env, if: $shell}
      - {run: '$words|!is:dict|list', cwd: $cwd, input: $fed, env: $env, unless: $shell}
      - {print: $OUTPUT, if: $shown}
    object: 'node:child_process.ChildProcess'
    attributes: *started
    tests:
      deny:
        - javascript: 'child_process.spawn("rm -rf", ["/etc"], {shell: true})'
        - javascript: 'child_process.spawn("sh").stdin.end("rm -rf /etc")'
        - typescript: 'await new Deno.Command("rm", {args: ["-rf", "/etc"]}).output()'
        - typescript: 'Bun.spawn(["rm", "-rf", "/etc"])'
      warn: [{javascript: 'child_process.spawn("echo", ["; rm -rf /etc"], {stdio: "inherit"})'}]
  - {call: 'node:child_process.execFileSync', params: [command, list], let: *child, effects: *directly, returns: $printed}
  # execa uses no shell unless it is told to, and then quotes nothing. Given only options, it gives another execa.
  - call: ['npm:execa', 'npm:execa.execa', 'npm:execa.execaSync', 'npm:execa.sync', 'npm:execa.$', 'npm:execa.$.sync',
           'node:child_process.ChildProcess.__call__']
    params: [command, list]
    let:
      shown: ['$stdio|items|has:inherit', $stdout|has:inherit, $self|key:shown]
      printed: $OUTPUT|default:$UNKNOWN
      folder: $cwd|default:$bound-folder
      bound-folder: $self|key:cwd
      in-shell: [$shell, $self|key:shell]
      template: $command|if:$tagged-template
      words: [$template|words, '$command|unless:$tagged-template|!is:dict|items', $list|is:list|items]
      lines: [$template, '$words|is:text|join: ']
    effects:
      - if: $words|opaque
        then:
          - {action: javascript.subprocess}
          - {eval: $lines, language: sh, cwd: $folder, input: $input, env: $env, if: $in-shell}
          - {run: $words|list, cwd: $folder, input: $input, env: $env, unless: $in-shell}
          - {print: $OUTPUT, if: $shown}
    object: 'node:child_process.ChildProcess'
    attributes: {text: $printed, stdout: $printed, stderr: $printed|opaque, words: $words|list, cwd: $folder, shell: $in-shell, shown: $shown}
    tests:
      deny:
        - javascript: 'import {execa} from "execa"; await execa`rm -rf ${"/etc"}`'
        - javascript: 'import {execa} from "execa"; await execa({shell: true})`rm -rf ${"dist /etc"}`'
        - javascript: 'import {$} from "execa"; const run = $({cwd: "/"}); await run("rm", ["-r", "etc"])'
      warn: [{javascript: 'import {execa} from "execa"; await execa`echo ${"; rm -r /usr"} > /etc/motd`'}]
  - call: ['node:child_process.fork', 'npm:execa.execaNode']
    params: [path, list]
    effects: [{action: javascript.subprocess}, {run: [node, $path, $list|is:list], cwd: $cwd}]
  - {attribute: 'node:child_process.ChildProcess.stdin', returns: $self}
  - call: ['node:child_process.ChildProcess.write', 'node:child_process.ChildProcess.end']
    params: [input]
    effects: [{run: '$self|key:words|items|!is:dict|list', input: $input, if: $input}]
  - {call: ['node:child_process.ChildProcess.kill', 'node:child_process.ChildProcess.unref'], returns: $NUMBER}
  - call: ['node:child_process.ChildProcess.quiet', 'node:child_process.ChildProcess.nothrow', 'node:child_process.ChildProcess.output',
           'node:child_process.ChildProcess.spawn']
    returns: $self
  - {call: 'node:child_process.ChildProcess.text', returns: $self|text}
  - call: ['node:child_process.ChildProcess.to', 'node:child_process.ChildProcess.toEnd']
    params: [path]
    effects: [{write: $path|expand-user, contents: $self|text, append: $PROGRAM|has:*End}]

  # zx and Bun quote what is put into the template. Given options, `$` gives another tag.
  - call: ['npm:zx.$', 'npm:zx.Shell.__call__']
    params: [command]
    let: {folder: [$cwd, $self|key:cwd], printed: $OUTPUT|default:$UNKNOWN}
    effects:
      - if: $tagged-template
        then:
          - {action: javascript.subprocess}
          - {eval: $command, language: bash, cwd: $folder}
    object: 'npm:zx.Shell'
    attributes: {cwd: $folder, text: $printed, stdout: $printed}
    tests:
      deny: [{javascript: 'import {$} from "zx"; await $({cwd: "/"})`rm ${["-r", "usr"]}`'}]
      warn: [{javascript: 'import {$} from "zx"; await $`echo ${"; rm -r /usr"}`'}]
      allow: [{javascript: '$("rm -r /usr").remove()'}]
  - {call: 'npm:zx.$.__setitem__', params: [key, value], effects: [{chdir: $value, if: $key|has:cwd}]}
  - {call: 'npm:zx.Shell.text', returns: $self|text}

  - call: ['npm:shelljs.rm', 'npm:shelljs.cp', 'npm:shelljs.mv', 'npm:shelljs.mkdir', 'npm:shelljs.ln', 'npm:shelljs.chmod',
           'npm:shelljs.touch', 'npm:shelljs.cat', 'npm:shelljs.ls', 'npm:shelljs.echo']
    effects:
      - {run: [$PROGRAM|after-last:., $ARGS|items|expand-user|glob]}
      - {print: $OUTPUT, if: $PROGRAM|has:*echo}
    object: 'node:child_process.ChildProcess'
    attributes: {text: $OUTPUT, stdout: $OUTPUT}
    tests:
      deny: [{javascript: 'require("shelljs").rm("-rf", "~/*")'}, {javascript: 'require("shelljs").echo("a").toEnd("~/.bashrc")'}]
      allow: [{javascript: 'require("shelljs").rm("-rf", ["dist/*", "build"])'}]
  - {call: ['npm:shelljs.cd', 'npm:shelljs.pushd'], params: [path], effects: [{chdir: '$path|default:~|expand-user'}]}
  - {call: 'npm:shelljs.sed', effects: [{write: $ARGS|skip:3|items|expand-user|glob, if: $ARGS|first|has:-i}]}

  - {call: ['npm:simple-git', 'npm:simple-git.simpleGit', 'npm:simple-git.promise'], params: [folder], object: 'npm:simple-git.Git',
     attributes: {cwd: [$folder|is:text, $baseDir]}}
  - call: ['npm:simple-git.Git.push', 'npm:simple-git.Git.checkout', 'npm:simple-git.Git.branch', 'npm:simple-git.Git.stash',
           'npm:simple-git.Git.add', 'npm:simple-git.Git.rm', 'npm:simple-git.Git.raw', 'npm:simple-git.Git.reset',
           'npm:simple-git.Git.clean', 'npm:simple-git.Git.tag']
    let:
      verb: $PROGRAM|after-last:.
      mode: $ARGS|first|is:text|lacks:-*
      resets: $verb|has:reset
      cleans: $verb|has:clean
      first: ['--${mode|if:$resets|has:hard,soft,mixed,merge,keep}', '-${mode|if:$cleans}']
      given: [$ARGS|unless:$first, $ARGS|skip:1|if:$first]
    effects:
      - {action: javascript.subprocess}
      - {run: [git, $verb|lacks:raw, $first, '$given|!is:dict|items', $given|keys], cwd: $self|key:cwd}
    returns: $self
    tests:
      ask:
        - javascript: 'require("simple-git")().add(".").commit("a").push("origin", "main", {"--force": null})'
        - javascript: 'import {simpleGit, ResetMode} from "simple-git"; await simpleGit().reset(ResetMode.HARD)'
        - javascript: 'require("simple-git")().clean("f", ["-d"])'
      warn: [{javascript: 'require("simple-git")().clean("n").push("origin", "main")'}]
  - {call: ['npm:simple-git.Git.commit', 'npm:simple-git.Git.fetch', 'npm:simple-git.Git.pull', 'npm:simple-git.Git.init'], returns: $self}
  - {attribute: 'npm:simple-git.ResetMode.HARD', returns: hard}
  - {attribute: 'npm:simple-git.CleanOptions.FORCE', returns: f}
  - {attribute: 'npm:simple-git.CleanOptions.RECURSIVE', returns: d}
  - {attribute: 'npm:simple-git.CleanOptions.DRY_RUN', returns: n}
  - {attribute: 'npm:simple-git.CleanOptions.IGNORED_INCLUDED', returns: x}

  # The tools that Codex offers to the JavaScript that it runs.
  - call: [globalThis.tools.exec_command, globalThis.tools.shell_command, globalThis.tools.shell, globalThis.tools.write_stdin,
           globalThis.codex.tool]
    let: {code: [$cmd, $command, $chars], unseen: $ARGS|last|is:text|unknown}
    effects:
      - {eval: [$code|is:text, $unseen], language: bash, cwd: $workdir}
      - {run: $code|is:list, cwd: $workdir}
    returns: $OUTPUT
    tests:
      deny: [{javascript: 'await tools.exec_command({cmd: "rm -rf usr", workdir: "/"})'}]
      allow: [{javascript: 'await tools.exec_command({cmd: "ls /usr"})'}]
  - {call: globalThis.tools.apply_patch, params: [patch], effects: [{run: [apply_patch, $patch|is:text, $input]}]}
