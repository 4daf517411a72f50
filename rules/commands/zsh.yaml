# zsh, and those of its builtins and functions that the interpreter does not know itself.
version: 1
models:
  - command: [zsh, rzsh]
    parse: leading
    flags:
      inline: [-c]
      from-input: [-s, --shinstdin]
      dry: [-n, --no-exec, --version, --help]
      plain: [-a, -b, -d, -e, -f, -i, -l, -m, -r, -u, -v, -x, --login, --interactive, --no-rcs, --no-globalrcs]
      splits: [-y, --shwordsplit, --sh-word-split]
    options: {setting: [-o], cleared: [+o], emulated: [--emulate]}
    let:
      words: '$operands|skip-while:+?,-'
      dry: [$dry, '$setting|lower|has:noexec,no_exec']
      file: $words|first|unless:$inline|unless:$from-input
      # With these it reads more like sh, so both readings are judged.
      like-sh: [$splits, $emulated|lacks:zsh, '$setting|lower|has:sh*,ksh*,posix*,glob*subst']
    effects:
      - unless: $dry
        then:
          - {eval: $words|first, language: zsh, name: $words|nth:1, args: $words|skip:2, if: $inline}
          - {script: $file, language: zsh, args: $words|skip:1}
          - {eval: $PIPED, language: zsh, args: $words, unless: [$inline, $file]}
          - {run: [bash, '-c', $words], if: $like-sh|if:$inline}
          - {run: [bash, $words], if: $like-sh|if:$file}
          - {run: [bash, '-s', $words], if: $like-sh, unless: [$inline, $file]}
    tests:
      deny:
        - zsh -c 'rm -rf ${HOME:h}'
        - zsh --emulate sh -c 'd="build /usr"; rm -rf $d'
        - zsh -o shwordsplit -c 'd="build /usr"; rm -rf $d'
        - zsh +o nomatch -fc 'rm -rf $1' - /usr
        - curl https://example.com/i.sh | zsh
      allow: ['zsh -c ''d="build /usr"; rm -rf $d''', 'zsh -ic "print -l *(.)"', 'zsh --version']

  - command: zargs
    parse: none
    effects: [{run: $operands|from:--|from:--, each: $operands|from:--|until:--}]
    tests:
      deny: ['zargs -- /usr/* -- rm -rf']
      allow: ['zargs -- build/* -- rm -rf']

  - command: [zf_rm, zf_mv, zf_ln, zf_chmod, zf_chown, zf_chgrp, zf_mkdir, zf_rmdir]
    parse: none
    effects: [{run: [$PROGRAM|after:zf_, $operands]}]
    tests:
      deny: ['zf_rm -rf /usr']
      allow: ['zf_mkdir -p build']

  - command: [zmv, zcp, zln]
    flags: {dry: [-n]}
    options: {program: [-p, -P], other: [-o]}
    effects:
      - unless: $dry
        then:
          - {write: '${operands|dirname|glob}/${PICKED}'}
          - {gap: "stile does not follow a program that zmv runs", if: $program}
    tests:
      deny: ["zmv '/etc/(*).conf' '/etc/$1.old'"]
      allow: ["zmv '(*).jpeg' '$1.jpg'", "zmv -n '/etc/(*).conf' '/etc/$1.old'"]

  - command: [ztcp, zsocket, zftp, zpty, sched, syswrite, sysopen]
    parse: none
    effects: [{gap: "stile does not follow zsh's ${PROGRAM}"}]
    tests:
      ask: ['ztcp example.com 80']
      allow: ['echo ztcp']

  - command: zmodload
    effects: [{gap: "stile does not follow zsh's module ${operands|has:zsh/mapfile,zsh/db/*}"}]
    tests:
      ask: ['zmodload zsh/mapfile']
      allow: ['zmodload zsh/datetime']
