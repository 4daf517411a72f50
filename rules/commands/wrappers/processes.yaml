# Commands that run another with different limits, priority, input or lifetime.
version: 1
models:
  - command: [nohup, gnohup, setsid, chronic, unbuffer, eatmydata, catchsegv, nocache, busybox, toybox, shx, torify,
              linux32, linux64, dumb-init, firejail, ifne, ccache, sccache, distcc, cronic, winpty, noglob, nocorrect,
              gamemoderun, prime-run, optirun, vglrun, wine, wine64, rtk, catatonit, tsocks, authbind, unbuffered]
    parse: leading
    effects: [{run: $operands|assignments}]
    tests:
      deny: ['nohup rm -rf /usr &', 'busybox rm -rf /usr', 'setsid -f reboot']
      allow: ['nohup make &', 'ccache gcc -c a.c']

  - command: [nice, gnice, ionice, stdbuf, gstdbuf, numactl, choom, taskpolicy]
    parse: leading
    options:
      other: [-n, --adjustment, --adjust, -c, --class, --classdata, -i, --input, -o, --output, -e, --error, -p, --pid,
              -P, -u, -N, --cpunodebind, -m, --membind, -C, --physcpubind, --interleave, --preferred, --preferred-many, -d]
    effects: [{run: $operands}]
    tests:
      deny:
        - nice -n 19 ionice -c 3 rm -rf /usr
        - stdbuf -oL -e 0 reboot
        - numactl -l rm -rf /usr
        - numactl --membind 0 rm -rf /usr
        - choom --adjust 500 rm -rf /usr
      allow: ['nice -10 make']

  - command: cpulimit
    parse: leading
    options: {other: [-p, --pid, -e, --exe, -P, --path, -l, --limit, -c, --cpu, -s, --signal]}
    effects: [{run: $operands}]
    tests:
      deny: ['cpulimit --limit 50 -f -- rm -rf /usr']
      allow: ['cpulimit -l 50 make']

  - command: [proxychains, proxychains4, torsocks, trickle]
    parse: leading
    options: {password: [-p, --pass], other: [-f, -u, --user, -a, --address, -P, --port]}
    effects: [{secret: $password}, {run: '$operands|skip-while:[0-9]*'}]
    tests:
      deny: ['torsocks -P 9150 rm -rf /usr', 'trickle -d 100 rm -rf /usr']
      allow: ['proxychains4 -f a.conf curl https://example.com']

  - command: prlimit
    parse: leading
    optional: {limits: [-c, -d, -e, -f, -i, -l, -m, -n, -q, -r, -s, -t, -u, -v, -x, -y]}
    options: {other: [-o, --output, -p, --pid]}
    effects: [{run: $operands}]
    tests:
      deny: ['prlimit -n64 --as=1000 rm -rf /usr']
      allow: ['prlimit --nofile=64 make']

  # The first operand is a duration, a mask, a priority or a date.
  - command: [timeout, gtimeout, taskset, chrt, faketime]
    parse: leading
    flags: {plain: [-c, --cpu-list, -f, --foreground, -p, --preserve-status, -v, --verbose, -a, -b, -i, -o, -r, -R, -d, -m]}
    options:
      other: [-s, --signal, -k, --kill-after, -T, --sched-runtime, -P, --sched-period, -D, --sched-deadline, --date-prog]
    effects: [{run: $operands|skip:1}]
    tests:
      deny: ['timeout -s KILL 5 rm -rf /usr', 'taskset -c 0 reboot', 'chrt -d -T 1000 -D 2000 0 rm -rf /usr']
      allow: ['timeout -k 1 60 pytest']

  # The first word is the architecture or an option.
  - command: setarch
    parse: none
    effects: [{run: $operands|skip:1|skip-while:-*}]
    tests:
      deny: ['setarch x86_64 -R rm -rf /usr', 'setarch "$(uname -m)" -R rm -rf /usr']
      allow: ['setarch -R ./a.out']

  - command: [caffeinate, systemd-inhibit, systemd-cat, gnome-session-inhibit]
    parse: leading
    options:
      other: [-t, -w, -p, --what, --who, --why, --mode, --identifier, --priority, --stderr-priority, --level-prefix,
              --inhibit, --reason, --app-id]
    effects: [{run: $operands}]
    tests:
      deny: ['caffeinate -t 60 rm -rf ~', 'systemd-inhibit --why build rm -rf /usr']
      allow: ['caffeinate -i make']

  - command: [fakeroot, fakechroot]
    parse: leading
    options: {other: [-l, --lib, --faked, -s, -i, -b, -e]}
    effects: [{run: $operands|default:sh}]
    tests:
      deny: ['fakeroot -s state rm -rf ~']
      allow: ['fakeroot debian/rules binary']

  - command: [tini, tini-static, docker-init, dbus-run-session]
    parse: leading
    options: {other: [-p, -e, --config-file, --dbus-daemon]}
    effects: [{run: $operands}]
    tests:
      deny: ['tini -p SIGTERM -- rm -rf /usr']
      allow: ['dbus-run-session -- pytest']

  - command: rlwrap
    parse: leading
    optional: {rest: [-a, -A, -m, -p]}
    options:
      other: [-b, --break-chars, -C, --command-name, -D, --history-no-dupes, -e, -f, --file, -g, --forget-matching, -H,
              --history-filename, -l, --logfile, -M, -O, --only-cook, -P, --pre-given, -q, -s, --histsize, -S,
              --substitute-prompt, -t, --set-term-name, -w, -z, --filter]
    effects: [{run: $operands}]
    tests:
      deny: ['rlwrap -H history rm -rf /usr']
      allow: ['rlwrap -c sqlite3 a.db']

  - command: xcrun
    parse: [leading, whole]
    flags: {query: [-f, --find, -find]}
    options: {other: [--sdk, -sdk, --toolchain, -toolchain]}
    effects: [{run: $operands, unless: $query}]
    tests:
      deny: ['xcrun --sdk macosx rm -rf ~']
      allow: ['xcrun --find reboot']

  - command: xvfb-run
    parse: leading
    flags: {plain: [-a, --auto-servernum, -d, --auto-display, -l, --listen-tcp]}
    options:
      other: [-s, --server-args, -n, --server-num, -e, --error-file, -f, --auth-file, -w, --wait, -p, --xauth-protocol]
    effects: [{run: $operands}]
    tests:
      deny: ['xvfb-run -s "-screen 0" rm -rf /usr', 'xvfb-run --wait 5 rm -rf /usr']
      allow: ['xvfb-run -a pytest']

  - command: flock
    parse: leading
    options: {other: [-w, --wait, --timeout, -E, --conflict-exit-code]}
    let: {code: '$operands|nth:1|has:-c,--command'}
    effects:
      - {eval: $operands|nth:2, language: sh, if: $code}
      - {run: $operands|skip:1, unless: $code}
    tests:
      deny: ['flock /tmp/l -c "rm -rf /usr"', 'flock -w 5 /tmp/l reboot']
      allow: ['flock -n 9', 'flock /tmp/l make']

  - command: [lckdo, setlock, envdir, s6-envdir]
    parse: leading
    options: {other: [-W, -E]}
    effects: [{run: $operands|skip:1}]
    tests:
      deny: ['envdir ./env rm -rf /usr']
      allow: ['setlock /tmp/l make']

  - command: [daemonize, chpst]
    parse: leading
    options: {folder: [-c], other: [-e, -E, -o, -p, -l, -L, -u, -U, -b, -n, -m, -d, -f]}
    effects: [{run: $operands, cwd: $folder}]
    tests:
      deny: ['daemonize -p a.pid -c / /bin/rm -rf usr']
      allow: ['daemonize -o out.log ./server']

  - command: systemd-run
    parse: leading
    flags: {plain: [--user, --system, --scope, -t, --pty, -P, --pipe, --wait, -G, --collect, -q, --quiet, -d, --same-dir, -r, --no-block]}
    options:
      timer: [--on-active, --on-boot, --on-startup, --on-calendar, --on-unit-active, --on-unit-inactive,
              --path-property, --socket-property, --timer-property]
      folder: [--working-directory]
      other: [-u, --unit, -p, --property, -E, --setenv, --uid, --gid, --description, --slice, -M, --machine, -H, --host,
              --service-type, --nice]
    effects:
      - {action: system.schedule, target: $operands|first, if: $timer}
      - {run: $operands, cwd: $folder}
    tests:
      deny: ['systemd-run -p MemoryMax=1G rm -rf /usr', 'systemd-run --nice 5 rm -rf /usr']
      ask: ['systemd-run --user --on-calendar daily ./job']
      allow: ['systemd-run --user --scope make']

  # Job launchers start the same command on a cluster, which shares the home and the project.
  - command: [mpirun, mpiexec, srun]
    parse: [leading, whole]
    options:
      other: [-n, -np, --np, -N, -c, -H, -host, --host, -hostfile, --hostfile, -f, -x, -ppn, --map-by, --bind-to, -p,
              --partition, -t, --time, --ntasks, --nodes, --cpus-per-task, --mem, --gres, -G, --gpus, -A, --account,
              -J, --job-name, -o, --output, -e, --error, -w, --nodelist]
    effects: [{run: $operands}]
    tests:
      deny: ['mpirun -np 4 rm -rf ~', 'srun -p gpu --gres gpu:1 rm -rf ~']
      allow: ['mpirun -np 4 ./solver']

  - command: sbatch
    options: {code: [--wrap], other: [-p, --partition, -t, --time, -n, -N, -c, --mem, --gres, -A, -J, -o, -e, -a]}
    effects: [{eval: $code, language: sh}, {script: $operands|first, language: bash, args: $operands|skip:1}]
    tests:
      deny: ['sbatch --wrap "rm -rf ~"']
      allow: ['sbatch -p gpu train.sh']
