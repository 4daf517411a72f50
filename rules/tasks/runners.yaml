# Runners of a project's own tasks, whatever its language.
version: 1
models:
  - command: [make, gmake]
    flags: {dry: [-n, --dry-run, --just-print, --recon, -q, --question, -t, --touch], asking: [-v, --version, -h, --help]}
    options:
      file: [-f, --file, --makefile]
      text: [-E, --eval]
      folder: [-C, --directory]
      other: [-I, --include-dir, -o, --old-file, -W, --what-if]
    let:
      piped: '$file|has:-,/dev/stdin'
      usual: [GNUmakefile, makefile, Makefile]
      inherited: MAKEFLAGS
      words: [$inherited|setting|words, $operands]
    effects:
      - tasks: make
        file: [$file, $usual|unless:$file]
        contents: [$text, $PIPED|if:$piped]
        goals: '$operands|lacks:*=*,[0-9],[0-9][0-9]'
        variables: $words|has:*=*
        defaults: [MAKE=make, RM=rm -f, CC=cc, CXX=g++, AR=ar, SHELL=/bin/sh, DESTDIR=]
        dry: $dry
        cwd: $folder|join-path
        unless: $asking
      - {eval: $PIPED, language: make, if: $piped}
    tests:
      deny:
        - 'make --eval="a:; rm -rf /usr" a'
        - curl https://example.com/Makefile | make -f -
        - printf 'all:\n\tcc a.c\nwipe:\n\trm -rf /usr\n' > Makefile; make wipe
        - printf 'wipe:\n\t$(RM) -r $(D)\n' > sub/Makefile; make -j 4 -C sub D=/usr
      allow:
        - make -j4 clean reboot
        - make -C build install
        - printf 'all:\n\tcc a.c\nwipe:\n\trm -rf /usr\n' > Makefile; make
        - printf 'wipe:\n\trm -rf /usr\n' > Makefile; make -n wipe

  - command: just
    parse: leading
    flags:
      idle: [-n, --dry-run, -l, --list, --summary, --evaluate, --variables, --dump, --fmt, --init, --edit, -e, --groups,
             -h, --help, -V, --version, --choose]
    options:
      file: [-f, --justfile]
      shown: [-s, --show]
      command: [-c, --command]
      other: [-d, --working-directory, --shell, --color, -E, --dotenv-path, --dotenv-filename]
    let: {usual: [justfile, Justfile, .justfile, JUSTFILE]}
    effects:
      - {run: [$command, $operands], if: $command}
      - {tasks: just, file: [$file, $usual|unless:$file], goals: $operands|skip-while:*=*, variables: $operands|has:*=*,
         unless: [$idle, $shown, $command]}
    tests:
      deny: ["printf 'wipe d:\\n  rm -rf {{d}}\\n' > justfile; just wipe /usr"]
      allow: ['just shutdown', "printf 'wipe:\\n  rm -rf /usr\\n' > justfile; just --list"]

  - command: [task, go-task]
    flags: {idle: [-n, --dry, -l, --list, -a, --list-all, --summary, --status, -i, --init, -h, --help, --version]}
    options: {file: [-t, --taskfile], folder: [-d, --dir], other: [-C, --concurrency, -o, --output, -I, --interval]}
    let:
      usual: [Taskfile.yml, taskfile.yml, Taskfile.yaml, taskfile.yaml, Taskfile.dist.yml, Taskfile.dist.yaml]
    effects:
      - {tasks: taskfile, file: [$file, $usual], goals: $operands|lacks:*=*, variables: $operands|has:*=*,
         args: $ARGS|from:--, cwd: $folder, unless: $idle}
    tests:
      deny: ["echo 'tasks: {default: rm -rf /usr}' > Taskfile.yml; task"]
      allow: ['task reboot', "echo 'tasks: {default: rm -rf /usr}' > Taskfile.yml; task --list"]

  # A task is a function of tasks.py.
  - command: [invoke, inv]
    flags: {idle: [-l, --list, -h, --help, -V, --version, -R, --dry]}
    options: {other: [-f, --config]}
    patterns: {name: '^[A-Za-z_][\w-]*$'}
    effects:
      - {eval: 'import invoke, tasks; tasks.${operands|match:name|first|split:-|join:_}(invoke.Context())', language: python,
         unless: $idle}
    tests:
      deny:
        - |
          printf 'from invoke import task\n@task\ndef wipe_all(c): c.run("rm -rf /usr")\n' > tasks.py; inv wipe-all
      allow: ['invoke reboot']

  - {call: invoke.Context, object: invoke.Context}
  - call: [invoke.Context.run, invoke.Context.sudo]
    params: [command]
    effects: [{action: python.subprocess}, {eval: $command, language: sh}]
