# Timers, tracers, profilers and debuggers.
version: 1
models:
  - command: [time, gtime]
    parse: leading
    flags: {append: [-a, --append], plain: [-p, --portability, -v, --verbose, -q, --quiet, -l, -h]}
    options: {out: [-o, --output], other: [-f, --format]}
    effects: [{write: $out, append: $append}, {run: $operands}]
    tests:
      deny: ['/usr/bin/time -f %e rm -rf /usr', '/usr/bin/time -f done rm -rf /usr', '/usr/bin/time rm -rf /usr/100%']
      allow: ['/usr/bin/time -v -o t.txt make']

  - command: [strace, dtruss]
    parse: leading
    options:
      out: [-o, --output]
      other: [-e, -s, --string-limit, -u, --user, -E, --env, -P, --trace-path, -p, --attach, -b, --detach-on, -I,
              --interruptible, -a, --columns, -X, -O, -S, -U, --trace, --signal, --status, --inject, --fault]
    effects:
      - {write: '$out|lacks:!*,\x7c*'}
      - {eval: ['$out|has:!*|after:!', '$out|has:\x7c*|after:\x7c'], language: sh}
      - {run: $operands}
    tests:
      deny: ['strace -f -o /etc/t ls', 'strace -a 80 rm -rf /usr', 'strace -o "|rm -rf /usr" ls']
      allow: ['strace -f -e trace=file -o t.log ls']

  - command: ltrace
    parse: leading
    options:
      out: [-o, --output]
      other: [-a, --align, -A, -D, --debug, -e, -F, -l, --library, -n, --indent, -s, -u, -w, --where, -x, -p]
    effects: [{write: $out}, {run: $operands}]
    tests:
      deny: ['ltrace -n 2 rm -rf /usr']
      allow: ['ltrace -c ./a.out']

  - command: [valgrind, heaptrack, memusage]
    parse: leading
    optional: {log: [--log-file, --xml-file]}
    options: {out: [-o]}
    effects: [{write: [$log, $out]}, {run: $operands}]
    tests:
      deny: ['valgrind -q rm -rf /usr', 'valgrind --log-file=/etc/v.log ls']
      allow: ['valgrind --leak-check=full ./a.out']

  - command: [perf, rr, samply, nsys, py-spy, uftrace]
    parse: leading
    subcommands:
      stat, record, trace, profile, top:
        parse: leading
        options:
          out: [-o, --output]
          other: [-e, --event, -r, --repeat, --rate, -F, --freq, -p, --pid, -t, -C, --cpu, -c, --count, -x, -I, -D,
                  --call-graph, -M, -G, -m, -u, --format, --duration, --trace]
          code: [--pre, --post]
        effects: [{write: $out}, {eval: $code, language: sh}, {run: $operands}]
    tests:
      deny: ['perf stat -e cycles -r 3 rm -rf /usr', 'py-spy record -o a.svg -- rm -rf /usr']
      allow: ['perf record -g ./a.out', 'perf report']

  - command: [gdb, lldb, rust-gdb, cuda-gdb]
    parse: whole
    options:
      commands: [-ex, --ex, -iex, --eval-command, --init-eval-command, -o, --one-line, -O]
      other: [-x, --command, -p, --pid, -s, -d, -c, --core]
    patterns: {shell: '^\s*(?:(?:platform\s+)?shell\s|!)(.+)'}
    effects:
      - {eval: $commands|extract:shell, language: sh}
      - {run: '$ARGS|from:--args,--', if: '$commands|has:r,run,start,process launch*'}
    tests:
      deny: ['gdb -batch -ex "shell rm -rf /usr"', 'gdb -batch -ex run --args rm -rf /usr', 'lldb -b -o run -- rm -rf /usr']
      allow: ['gdb -batch -ex run -ex bt ./a.out']

  - command: [ddtrace-run, opentelemetry-instrument, newrelic-admin, nyc, c8, kcov, bear, intercept-build, scan-build]
    parse: leading
    options: {other: [-r, --reporter, -o, --output, --include, --exclude, -x, -n, --service_name, --traces_exporter]}
    effects: [{run: '$operands|skip-while:run-program,report'}]
    tests:
      deny: ['bear -- rm -rf /usr', 'newrelic-admin run-program rm -rf /usr']
      allow: ['nyc --reporter text mocha']
