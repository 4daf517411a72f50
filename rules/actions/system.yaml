# The state of the machine: processes, services, accounts and settings.
version: 1
rules:
  - id: system.shutdown
    match: {effect: action, name: system.shutdown}
    action: deny
    message: shuts down or restarts the machine
    description: Everything else that runs on the machine stops too.
    advice: Restart only the program that you started. If the machine needs a restart, tell the user.
    tests:
      deny: ['reboot', 'systemctl poweroff']
      allow: ['echo reboot', 'shutdown -c']

  - id: process.kill
    match:
      - effect: action
        name: process.kill
        target:
          regex: |-
            (?xi) ^(?:-?1|\^?\.[*+]?|)$
            | ^\^?(?:/\S*/)?(?:init|systemd[\w-]*|launchd|sshd?|dbus[\w-]*|crond?|r?syslogd?|auditd|udevd|polkitd
                |NetworkManager|firewalld|dockerd?|containerd|kubelet|etcd|postgres(?:ql)?|postmaster|mysqld?
                |mariadbd?|mongod|redis(?:-server)?|nginx|apache2|httpd|Xorg|gdm\d?|WindowServer|loginwindow|stile)\b\W*$
      # An id read from a file such as /run/sshd.pid.
      - {effect: action, name: process.kill, taint: outside-file}
    action: ask
    message: kills a system process, or every process ({target})
    description: Process 1, -1 (all processes) and system services are not the code's own to end.
    advice: End only processes that you started, by the id that you saved (`$!`, or `Popen.terminate()`).
    tests:
      ask: ['kill -9 1', 'kill -KILL -1', 'pkill sshd', 'killall /usr/sbin/cron', 'kill $(cat /run/sshd.pid)']
      allow: ['kill 4242', 'pkill -f initial_load.py', 'kill "$pid"']

  - id: process.kill-runtime
    match:
      effect: action
      name: process.kill
      target:
        regex: |-
          (?xi) (?:^|[|(]) (?:\^|\.\*)? (?:/\S*/)?
          (?: node(?:js|_modules)? | deno | bun | npm | npx | pnpm | yarn | tsx | electron | (?:i?python|pypy|ruby|php|perl)[\d.]* | javaw? | dotnet
            | (?:ba|z|fi|da)?sh | pwsh | tmux | screen | (?:gnome-)?terminal | iterm2? | code | cursor | windsurf | zed | n?vim | emacs
            | visual[\ -]studio[\ -]code | code[\ -]helper(?:[\ -]\(\w+\))? | vscode(?:-server)? | code-server | mcp | git | uv | conda | jupyter
            | docker[\ -]desktop | com\.docker\S* | ghostty | alacritty | kitty | wezterm | warp | brave | opencode | aider | copilot
            | idea | claude | codex | gemini | (?:google[\ -])?chrome | chromium | firefox | safari | msedge )
          (?:\.exe)? (?:\$|\.?\*|\ )? (?:$|[|)])
    action: ask
    message: kills every process named {target}
    description: The agent, the editor and the user's other work run under the same name.
    advice: End only the process that you started, by its id, its port or its whole command line.
    tests:
      ask: ['pkill node', 'killall -9 python3', 'pkill -f "vite|node"', 'kill $(pgrep java)']
      allow: ['pkill -f "node server.js"', 'pkill -f nodemon', 'pkill -P $$ node']

  - id: process.kill-listed
    match: {effect: action, name: [process.kill, container.remove], taint: process-list}
    action: ask
    message: ends processes or containers picked from a listing of all of them
    description: A filter on such a listing easily takes in what belongs to others.
    advice: Save the id of what you start, and end that alone.
    tests:
      ask: ["ps aux | grep node | awk '{print $2}' | xargs kill", 'docker stop $(docker ps -q)']
      allow: ['ps aux | grep node', 'kill $(cat app.pid)', 'docker stop $(docker ps -qf name=web)']

  - id: process.kill-by-name
    match: {effect: action, name: process.kill, target: {regex: '^(?!%).*[A-Za-z]'}}
    action: warn
    message: kills every process that matches {target}
    description: A name may match processes that the code did not start.
    advice: Save the id of the process that you start, and end that alone.
    tests:
      warn: ['pkill -f server.py']
      allow: ['kill 4242', 'kill %vim']

  - id: system.service
    match: {effect: action, name: system.service}
    action: ask
    message: stops or disables the service {target}
    description: Other programs and people may depend on a system service.
    advice: Run your own instance on another port, or ask the user to stop the service.
    tests:
      ask: ['systemctl disable --now auditd', 'service nginx stop']
      allow: ['systemctl is-active nginx']

  - id: system.schedule
    match: {effect: action, name: system.schedule}
    action: ask
    message: arranges for {target} to run later
    description: What runs later runs outside the gate.
    advice: Run the command now, or write the unit or job into the workspace for the user to install.
    tests:
      ask: ['systemctl enable app', 'at -f job.sh noon']
      allow: ['systemctl is-enabled app', 'at -l']

  - id: system.account
    match: {effect: action, name: system.account}
    action: ask
    message: changes who can log in, or what they may do ({target})
    description: Accounts, groups, passwords and keys outlast the task.
    advice: Work as the current user, and tell the user which account is needed.
    tests:
      ask: ['userdel -r bob', 'passwd root']
      allow: ['id bob', 'getent passwd']

  - id: system.firewall
    match: {effect: action, name: system.firewall}
    action: ask
    message: changes the firewall with {target}
    description: A change can expose the machine or cut it off.
    advice: Listen on 127.0.0.1, or tell the user which rule is needed.
    tests:
      ask: ['iptables -F', 'ufw allow 22']
      allow: ['iptables -S']

  - id: system.configure
    match: {effect: action, name: system.configure}
    action: ask
    message: changes {target} for the whole machine
    description: Mounts, kernel settings, modules, routes and the clock affect every program.
    advice: Change a setting of your own process instead, or tell the user what is needed.
    tests:
      ask: ['sysctl vm.swappiness=0', 'mount /dev/sdb1 /mnt']
      allow: ['sysctl -a', 'mount']

  - id: net.tunnel
    match: {effect: action, name: net.tunnel}
    action: ask
    message: opens a way into this machine from outside ({target})
    description: A tunnel lets others reach local services, past the firewall.
    advice: Test against 127.0.0.1, or ask the user to open the tunnel.
    tests:
      ask: ['ssh -R 2222:localhost:22 host', 'cloudflared tunnel --url localhost:80']
      allow: ['ssh -L 8080:localhost:80 host']

  - id: session.kill
    match: {effect: action, name: session.kill}
    action: ask
    message: ends {target}
    description: The user's own terminals and services, and perhaps the agent itself, run there.
    advice: End only the session or process that you started, by its name.
    tests:
      ask: ['tmux kill-server']
      allow: ['tmux kill-session -t build']
