# Commands that run others many times: for each input, on a timer, on a change or side by side.
version: 1
models:
  - command: [xargs, gxargs]
    parse: leading
    flags: {nul: [-0, --null], plain: [-r, --no-run-if-empty, -t, --verbose, -p, --interactive, -x, --exit, -o, --open-tty]}
    options:
      placeholder: [-I, -J]
      file: [-a, --arg-file]
      delimiter: [-d, --delimiter]
      other: [-n, --max-args, -P, --max-procs, -L, -s, --max-chars, -E, --process-slot-var, -R, -S]
    optional: {replace: [-i, --replace], rest: [-l, --max-lines, -e, --eof]}
    let:
      text: $file|default:-|contents
      whole-lines: [$nul, $placeholder, $replace, $delimiter]
      items: [$text|if:$whole-lines|lines, $text|unless:$whole-lines|words]
      braces: '{}'
      marker: [$placeholder, $replace|lacks:true|default:$braces|if:$replace]
    effects: [{run: $operands|default:echo, each: $items, placeholder: $marker, input: ''}]
    tests:
      deny:
        - echo /usr | xargs rm -rf
        - echo usr | xargs -I % rm -rf /%
        - echo /usr | xargs -i sh -c 'rm -rf {}'
      ask: ['xargs -a list.txt rm -rf']
      allow: ['echo build dist | xargs -n1 -P2 rm -rf', 'git ls-files | xargs wc -l']

  - command: [parallel, env_parallel, sem]
    parse: leading
    flags:
      dry: [--dry-run, --dryrun]
      plain: [-k, --keep-order, -0, --null, -X, -m, -q, --quote, -u, --ungroup, -v, --bar, --eta, --progress, --tag,
              --pipe, --line-buffer, --lb, --will-cite, --no-notice, --link, --resume, --shuf, --plus, --group]
    options:
      file: [-a, --arg-file]
      placeholder: [-I]
      folder: [--wd, --workdir]
      other: [-j, --jobs, -P, --max-procs, -n, --max-args, -N, -L, -S, --sshlogin, --slf, --sshloginfile, -C, --colsep,
              --joblog, --delay, --timeout, --halt, --results, --retries, -d, --delimiter, --load, --memfree, --nice,
              --tagstring, --tmpdir, --env, --header, --block, --id, -s, -E, --basefile, --return, --trc, --termseq]
    let:
      command: '$operands|until::::*'
      listed: '$operands|from::::|lacks::::*'
      items: [$listed, $file|default:-|unless:$listed|contents|lines]
    effects:
      - unless: $dry
        then:
          - {run: $command|words, each: $items, placeholder: '$placeholder|default:{}', cwd: $folder}
          - {eval: '$command|join:\x20', language: sh, if: '$command|has:*;*,*&*,*>*', cwd: $folder}
          - {eval: $items, language: sh, unless: $command, cwd: $folder}
    tests:
      deny:
        - 'parallel -j2 rm -rf ::: a /usr'
        - 'parallel ::: "rm -rf /usr"'
        - echo /usr | parallel "rm -rf {}"
        - 'parallel --nice 5 --wd / rm -rf ::: usr'
      allow: ['parallel gzip ::: *.log', 'parallel --dry-run rm -rf ::: /usr']

  - command: [watch, viddy, hwatch]
    parse: leading
    flags: {direct: [-x, --exec]}
    optional: {marked: [-d, --differences]}
    options: {other: [-n, --interval, -q, --equexit]}
    effects:
      - {run: $operands, if: $direct}
      - {eval: '$operands|join:\x20', language: sh, unless: $direct}
    tests:
      deny: ['watch -n 1 "rm -rf /usr"']
      allow: ['watch -n1 ls -l']

  - command: entr
    parse: leading
    flags: {shell: [-s]}
    effects: [{eval: $operands|first, language: sh, if: $shell}, {run: $operands, unless: $shell}]
    tests:
      deny: ['ls | entr -s "rm -rf /usr"']
      allow: ['ls *.c | entr make']

  - command: [watchexec, reflex]
    parse: leading
    flags: {plain: [-c, --clear, -r, --restart, -n, -p, --postpone, -q, --quiet]}
    options:
      folder: [--workdir]
      other: [-w, --watch, -W, -e, --exts, -f, --filter, -i, --ignore, -d, --debounce, -s, --signal, --shell, -E, --env,
              -o, --on-busy-update, -g, -G]
    effects: [{eval: '$operands|join:\x20', language: sh, cwd: $folder}]
    tests:
      deny: ['watchexec -e py -- rm -rf /usr']
      allow: ['watchexec -r -e rs cargo run']

  - command: [nodemon, chokidar, watchmedo, cargo-watch]
    options:
      code: [-x, --exec, -c, --command, -s, --shell]
      other: [-w, --watch, -e, --ext, -i, --ignore, -d, --delay, --config, -p, --patterns]
    effects:
      - {eval: $code, language: sh}
      - {run: [node, $operands], if: $PROGRAM|has:nodemon|if:$operands, unless: $code}
    tests:
      deny: ['npx nodemon --exec "rm -rf ~"']
      allow: ['nodemon -w src --exec "npm test"', 'nodemon server.js']

  - command: [concurrently, conc, mprocs, start-server-and-test]
    options:
      other: [-n, --names, -c, --prefix-colors, -p, --prefix, -s, --success, -m, --max-processes, -t, --restart-tries,
              --restart-after, --timestamp-format, --name-separator, --hide]
    effects:
      - {eval: '$operands|lacks:npm:*,yarn:*,pnpm:*,bun:*,http*', language: sh}
      - {tasks: scripts, file: package.json, table: scripts, hooks: [pre, post],
         goals: '$operands|has:npm:*,yarn:*,pnpm:*,bun:*|after::|before:\x20'}
    tests:
      deny:
        - npx concurrently -n a,b "npm start" "rm -rf ~"
        - |
          echo '{"scripts": {"a:b": "rm -rf /usr"}}' > package.json; concurrently 'npm:a:*'
      allow: ['concurrently -k "npm:dev:*" "tsc -w"']

  - command: [retry, multitime]
    parse: leading
    options: {other: [-t, --times, --tries, -d, --delay, -s, --sleep, -m, --message, -u, --until, -w, --while, -n]}
    effects: [{run: '$operands|skip-while:[0-9]*'}]
    tests:
      deny: ['retry -t 3 -- rm -rf /usr', 'retry 3 rm -rf /usr']
      allow: ['retry --times 3 curl https://example.com']

  - command: hyperfine
    options:
      code: [-p, --prepare, -s, --setup, -c, --cleanup, -C, --conclude, --reference]
      out: [--export-json, --export-csv, --export-markdown, --export-asciidoc, --export-orgmode]
      other: [-w, --warmup, -r, --runs, -m, --min-runs, -M, --max-runs, -n, --command-name, -S, --shell, -u,
              --time-unit, -D, --parameter-step-size, --style, --output, --input, --sort]
    effects: [{eval: [$code, $operands], language: sh}, {write: $out}]
    tests:
      deny: ['hyperfine --prepare "rm -rf ~" make', 'hyperfine --reference "rm -rf ~" make']
      allow: ['hyperfine -w 3 "make -j2"']
