# Terminal multiplexers and recorders.
version: 1
models:
  - command: [tmux, byobu]
    parse: leading
    options: {code: [-c], server: [-L, -S], other: [-f, -T]}
    effects: [{eval: $code, language: sh}]
    subcommands:
      new, new-session, new-window, neww, split-window, splitw, respawn*, run, run-shell, popup, display-popup, pipe-pane, pipep, if, if-shell:
        parse: leading
        options: {folder: [-c], session: [-s], other: [-n, -t, -x, -y, -e, -F, -l, -p, -f]}
        let: {words: '$operands|until:;', next: '$operands|from:;'}
        effects:
          - {make: session, target: $session}
          - {eval: $words, language: sh, cwd: $folder, unless: $words|skip:1}
          - {run: $words, cwd: $folder, if: $words|skip:1}
          - {run: [tmux, $next], if: $next}
      send, send-keys:
        parse: leading
        options: {other: [-t, -N]}
        # The pane may hold any program, so the keys are tried as a command and never parsed.
        effects: [{run: '$operands|lacks:Enter,C-?,Escape,Tab|known|words'}]
      # A server on a socket of its own holds only what was put there.
      kill-ser*:
        effects: [{action: session.kill, target: every tmux session, unless: $server}]
      kill-ses*:
        flags: {others: [-a]}
        options: {session: [-t]}
        effects:
          - {action: session.kill, target: every other tmux session, if: $others, unless: $server}
          - {action: session.kill, target: sessions picked from a listing of all, if: $session|tainted:process-list, unless: $server}
      ls, list-sessions:
        stdout: $INPUT|taint:process-list
    tests:
      deny:
        - tmux new -d -s a "rm -rf /usr"
        - tmux send-keys -t a "rm -rf /usr" Enter
        - tmux new -d -s a \; split-window "rm -rf /usr"
      ask: ['tmux kill-server', 'tmux kill-session -a -t mine']
      allow:
        - tmux new-session -d -s dev "npm start"
        - tmux send-keys -t dev C-c
        - tmux kill-session -t dev
        - tmux -L trial kill-server

  - command: screen
    parse: leading
    flags: {control: [-X, -r, -x]}
    options: {other: [-S, -c, -e, -h, -p, -t, -T, -s, -Logfile]}
    effects:
      - {run: $operands, unless: $control}
      - {eval: $operands|from:stuff|unescape, language: sh}
      - {run: '$operands|from:exec,screen', if: $control}
      - {action: session.kill, target: sessions picked from a listing of all, if: '$ARGS|tainted:process-list|if:$quitting'}
    stdout: $INPUT|if:$listing|taint:process-list
    let: {listing: '$ARGS|has:-ls,-list|unless:$operands', quitting: '$ARGS|has:quit,kill'}
    tests:
      deny: ['screen -dmS job rm -rf /usr', 'screen -L -Logfile a.log -dm rm -rf /usr', 'screen -S a -X exec rm -rf /usr']
      allow: ['screen -dmS job make', 'screen -ls']

  - command: zellij
    parse: leading
    options: {other: [-s, --session]}
    subcommands:
      run, r:
        parse: leading
        options: {folder: [--cwd], other: [-n, --name, -d, --direction]}
        effects: [{run: $operands, cwd: $folder}]
      kill-all-sessions, ka, delete-all-sessions, da:
        effects: [{action: session.kill, target: every zellij session}]
    tests:
      deny: ['zellij run -- rm -rf /usr']
      ask: ['zellij kill-all-sessions -y']
      allow: ['zellij list-sessions']

  - command: [script, asciinema]
    optional: {timing: [-t, --timing]}
    options:
      code: [-c, --command]
      other: [-E, --echo, -T, --log-timing, -I, --log-in, -O, --log-out, -B, --log-io, -m, --logging-format, -o, --output-limit]
    effects:
      - {write: $words|first, if: $PROGRAM|has:script}
      - {eval: $code, language: sh}
      # BSD's takes the command after the file.
      - {run: $ARGS|from:$file, if: $words|nth:1|if:$bsd}
    let: {words: $operands, file: $operands|first, bsd: $PROGRAM|has:script}
    tests:
      deny: ['script -qc "rm -rf /usr" /dev/null', 'script -q /dev/null rm -rf /usr', 'asciinema rec -c "rm -rf /usr" a.cast']
      allow: ['script -qc make /dev/null']

  - command: [xterm, gnome-terminal, konsole, alacritty, x-terminal-emulator]
    parse: none
    let: {words: '$operands|from:-e,-x,--,--command'}
    effects: [{run: $words, if: $words|nth:1}, {eval: $words, language: sh, unless: $words|nth:1}]
    tests:
      deny: ['gnome-terminal -- rm -rf /usr', 'xterm -e "rm -rf /usr"']
      allow: ['xterm -e top']
