# Running a command as another user, or under another root or namespace.
version: 1
models:
  - command: [sudo, sudo-rs, doas, pkexec, run0, please, dzdo, pfexec]
    parse: leading
    flags:
      shell: [-s, --shell, -i, --login]
      edit: [-e, --edit]
      query: [-l, --list, -V, --version]
      plain: [-A, --askpass, -b, --background, -B, --bell, -E, -H, --set-home, -k, -K, -n, --non-interactive, -N, -P,
              -S, --stdin, -v, --validate, --keep-cwd]
    optional: {kept: [--preserve-env]}
    options:
      folder: [-D, --chdir]
      other: [-u, --user, -g, --group, -C, --close-from, -h, --host, -p, --prompt, -R, --chroot, -r,
              --role, -t, --type, -T, --command-timeout, -U, --other-user, -a, --auth-type, -c, --login-class,
              --unit, --property, --description, --slice, --nice, --setenv, --machine]
    effects:
      - {write: $operands, if: $edit}
      - {secret: $PIPED|lines|first, if: '$ARGS|first|has:-S,-?S,--stdin'}
      - unless: [$edit, $query]
        then:
          - {run: $operands|assignments, cwd: $folder, privileged: true}
          - {run: sh, privileged: true, if: $shell, unless: $operands}
    tests:
      deny:
        - sudo -u root A=1 rm -rf /usr
        - echo "rm -rf /usr" | sudo -i
        - sudo -e /etc/sudoers
        - run0 --unit job rm -rf /usr
      ask: ['sudo ls', 'doas make install', 'sudo -l rm -rf /usr']

  - command: [su, runuser]
    flags: {plain: [-l, --login, -m, -p, --preserve-environment, -P, --pty, -f, --fast]}
    options:
      code: [-c, --command, --session-command]
      user: [-u, --user]
      program: [-s, --shell]
      other: [-g, --group, -G, --supp-group, -w, --whitelist-environment]
    # What follows the user's name goes to the shell.
    let: {words: $operands|lacks:-|skip:1, shell: '$program|has:*python*,*perl*|default:sh'}
    effects:
      - {run: [$shell, -c, $code], privileged: true, if: $code}
      - {run: $operands, privileged: true, if: $user}
      - {run: [$shell, $words], privileged: true, unless: [$code, $user]}
    tests:
      deny: ['su - root -c "rm -rf /usr"', 'runuser -u me -- rm -rf /usr', 'su root -- -c "rm -rf /usr"']
      ask: ['su postgres -c ls']

  - command: sg
    parse: none
    effects: [{eval: '$operands|lacks:-,-c|nth:1', language: sh}]
    tests:
      deny: ['sg docker "rm -rf /usr"', 'sg - staff -c "rm -rf /usr"']
      allow: ['sg docker -c "docker ps"']

  - command: [gosu, su-exec, setuidgid, s6-setuidgid, envuidgid]
    parse: leading
    effects: [{run: $operands|skip:1, privileged: true}]
    tests:
      deny: ['gosu root rm -rf /usr', 'setuidgid app rm -rf /usr']
      ask: ['gosu app ls']

  - command: setpriv
    parse: leading
    flags: {plain: [--clear-groups, --keep-groups, --init-groups, --no-new-privs, --nnp, --reset-env]}
    options:
      other: [--reuid, --ruid, --euid, --regid, --rgid, --egid, --groups, --inh-caps, --ambient-caps, --bounding-set,
              --securebits, --pdeathsig, --ptracer, --selinux-label, --apparmor-profile, --landlock-access,
              --landlock-rule, --seccomp-filter]
    effects: [{run: $operands}]
    tests:
      deny: ['setpriv --pdeathsig TERM rm -rf /usr']
      allow: ['setpriv --no-new-privs make']

  - command: unshare
    parse: leading
    flags: {plain: [-r, --map-root-user, -c, --map-current-user, -f, --fork, --map-auto, --keep-caps, -i, -m, -n, -p, -u, -U, -C, -T]}
    optional: {spaces: [--ipc, --mount, --net, --pid, --uts, --user, --cgroup, --time, --kill-child, --mount-proc]}
    options:
      folder: [-w, --wd]
      other: [-S, --setuid, -G, --setgid, -R, --root, --map-user, --map-users, --map-group, --map-groups,
              --propagation, --setgroups, --monotonic, --boottime, -l, --load-interp]
    effects: [{run: $operands|default:sh, cwd: $folder}]
    tests:
      deny: ['unshare -r rm -rf /usr', 'unshare -m --propagation slave rm -rf /usr', 'echo "rm -rf /usr" | unshare -r']
      allow: ['unshare -rn make']

  - command: [chroot, arch-chroot]
    parse: leading
    options: {other: [--userspec, --groups, -u, -g, -G]}
    effects: [{run: $operands|skip:1|default:sh, privileged: true}]
    tests:
      deny: ['chroot /mnt rm -rf /usr']
      ask: ['chroot rootfs ls']

  - command: schroot
    parse: leading
    options: {folder: [-d, --directory], other: [-c, --chroot, -u, --user, -s, --shell, -o, --option, -n, --session-name]}
    effects: [{run: $operands, cwd: $folder}]
    tests:
      deny: ['schroot -c sid -- rm -rf ~']
      allow: ['schroot -c sid -- make']

  - command: proot
    parse: leading
    options:
      folder: [-w, --pwd, --cwd]
      other: [-r, --rootfs, -b, --bind, -m, --mount, -q, --qemu, -v, --verbose, -k, --kernel-release, -i, --change-id, -R, -S]
    effects: [{run: $operands, cwd: $folder}]
    tests:
      deny: ['proot -0 -b /dev rm -rf ~']
      allow: ['proot -R rootfs make']

  # Its options take up to three words, so they are cut from the line as a whole.
  - command: bwrap
    parse: none
    patterns:
      options: |-
        (?x) ^(?: (?: --overlay (?:\x01[^\x01]*){3}
          | --(?:(?:ro-|dev-)?bind(?:-try|-data|-fd)?|setenv|symlink|file|chmod) (?:\x01[^\x01]*){2}
          | --(?:(?:un)?share-[\w-]+|clearenv|new-session|die-with-parent|as-pid-1|(?:disable|assert)-userns[\w-]*|level-prefix|)(?=\x01)
          | --[\w-]+ \x01[^\x01]* ) (?:\x01|$) )*+
    effects: [{run: '$operands|join:\x01|remove:options|split:\x01'}]
    tests:
      deny: ['bwrap --bind / / --unshare-net --chdir /tmp rm -rf /usr', 'bwrap --dev-bind / / -- sh -c "rm -rf /usr"']
      allow: ['bwrap --ro-bind / / --tmpfs /tmp --setenv MODE reboot make test']

  - command: nsenter
    parse: leading
    flags: {plain: [-a, --all, -m, -u, -i, -n, -p, -U, -C, -T, -r, -w, -F, --no-fork, -Z, --preserve-credentials]}
    optional: {spaces: [--mount, --uts, --ipc, --net, --pid, --user, --cgroup, --time, --root, --wd]}
    options: {target: [-t, --target], other: [-S, --setuid, -G, --setgid, -W, --wdns]}
    effects:
      - {action: container.privileged, target: the namespaces of process 1, if: $target|has:1}
      - {run: $operands|default:sh, privileged: true}
    tests:
      deny: ['nsenter -t 1 -m -u -n sh', 'nsenter -t 4242 -W /tmp rm -rf /usr']
      ask: ['nsenter -t 4242 -n ss -l']

  - command: [sandbox-exec, aa-exec, cgexec, runcon, capsh]
    parse: leading
    options: {other: [-f, -n, -p, --profile, -D, -g, -u, -r, -t, -l]}
    let: {shell: $PROGRAM|has:capsh}
    effects:
      - {run: '$operands|skip-while:*:*:*', unless: $shell}
      - {run: [bash, $operands], if: $shell}
    tests:
      deny: ['sandbox-exec -f a.sb rm -rf ~', 'cgexec -g cpu:a rm -rf /usr', 'capsh --drop=all -- -c "rm -rf /usr"']
      allow: ['sandbox-exec -n no-network make']
