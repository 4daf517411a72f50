# Processes, services, accounts, schedules, the firewall and the kernel.
version: 1
models:
  - command: kill
    parse: none
    patterns: {signal: '^-[A-Za-z\d]+$', listed: '^[\xF5\xF6\xF8]+$'}
    let:
      named: '$operands|first|has:-s,-n,--signal'
      signalled: $operands|first|match:signal
      words: [$operands|if:$named|skip:2, $operands|unless:$named|if:$signalled|skip:1, $operands|unless:$signalled|unless:$named]
      harmless: ['$operands|first|has:-0,-l,-L,--list', '$operands|nth:1|has:0|if:$named']
    effects: [{action: process.kill, target: [$words|lacks:--, $words|match:listed|taint:process-list], unless: $harmless}]
    tests:
      ask: ['kill -9 1', 'kill -9 -1', 'kill -s KILL -- -1', 'kill $(pidof sshd)', "ps ax | awk '{print $1}' | xargs kill"]
      allow: ['kill -1 4242', 'kill -0 1', 'sleep 9 & kill $!', 'kill %1', 'kill -9 $(lsof -ti :3000)']

  - command: [pkill, killall, skill]
    parse: whole
    flags: {dry: [-0, -CONT, -SIGCONT, -l, --list, --help], inverse: [-v, --inverse]}
    options:
      user: [-u, -U, --user, --euid, --uid]
      parent: [-P, --parent, -F, --pidfile, -g, --pgroup]
      other: [-s, --signal, -t, --terminal, -G]
    effects:
      - unless: $dry
        then:
          - {action: process.kill, target: $operands, unless: $parent}
          - {action: process.kill, target: '-1', if: [$user|unless:$operands, $inverse], unless: $parent}
    tests:
      ask: ['pkill -9 -f sshd', 'killall systemd', 'pkill -u root', 'pkill -f .']
      warn: ['pkill -f "node server.js"', 'killall -9 vite']
      allow: ['pkill -P $$', 'pkill -P $$ node', 'pkill -0 sshd']

  - command: killall5
    effects: [{action: process.kill, target: '-1'}]
    tests:
      ask: ['killall5 -9']

  # The name stands in for the process ids, so that a kill is judged by what it would hit.
  - command: [pgrep, pidof]
    options: {user: [-u, -U, --euid, --uid], parent: [-P, --parent], other: [-g, -G, -s, -t, -d, -F]}
    let:
      everyone: $NUMBER|if:$user|taint:process-list
      # As one word, or the shell would split `node server.js` and leave `node`.
      phrase: '$operands|has:* *|split:\x20|join:-|if:$spaced'
      spaced: '$operands|has:* *'
      names: [$phrase, '$operands|lacks:* *']
    stdout: "${names|unless:$parent|default:$everyone|default:$NUMBER}\n"
    tests:
      ask: ['kill $(pgrep -u root)', 'pgrep dockerd | xargs kill']
      allow: ['pgrep -f reboot', 'kill $(pgrep -f "node server.js")']

  - command: [ps, top, pstree]
    options: {chosen: [-p, --pid, --ppid, -q], name: [-C], other: [-o, --format, --sort]}
    patterns: {with-environment: '^(?:(?=.*e)[aeuwxf]+|-[Aaeuwxf]*E[Aaeuwxf]*)$'}
    let: {environments: '$ARGS|has:e*,a*e*,w*e*,x*e*,u*e*,-*E*|match:with-environment'}
    stdout: ["${name}\n", $NUMBER|if:$chosen, $INPUT|unless:$chosen|unless:$name|taint:process-list, $ENVIRON|if:$environments]
    tests:
      ask: ['kill $(ps -eo pid=)', 'ps eww -p 4242', 'ps auxe']
      allow: ['ps aux | grep reboot', 'kill $(ps -o pid= --ppid $$)']

  # A well-known port stands for its service, and no choice at all for every process.
  - command: [lsof, ss, netstat]
    parse: none
    let:
      service:
        - '${operands|has:*:5432|first|remove:all}postgres'
        - '${operands|has:*:3306|first|remove:all}mysqld'
        - '${operands|has:*:27017|first|remove:all}mongod'
        - '${operands|has:*:22|first|remove:all}sshd'
      chosen: '$operands|has:*[0-9]*,*/*,*.*,*:*,-c*'
      broad: [$terse|unless:$chosen, '$operands|has:*:[0-9]*-[0-9]*|match:wide']
      everyone: $NUMBER|if:$broad|taint:process-list
      terse: '$operands|has:-t,-ti,-i|if:$open-files'
      open-files: $PROGRAM|has:lsof|unless:$open-ended
      open-ended: '$operands|lacks:-*'
    # A range of ports whose ends differ before their last two digits.
    patterns: {all: '.+', wide: ':(?!(\d+)\d\d-\1\d\d$)\d+-\d+$'}
    stdout: "${service|default:$everyone|default:$NUMBER}\n"
    tests:
      ask: ['lsof -ti:5432 | xargs kill', 'kill $(lsof -t -i)', 'kill $(lsof -ti:3000-9000)']
      allow: ['lsof -ti:8000 | xargs kill', 'kill $(lsof -ti:3000-3010)', 'lsof /etc/shadow']

  - command: nvidia-smi
    parse: none
    stdout: $NUMBER|if:$listing|taint:process-list
    let: {listing: '$operands|has:--query-compute-apps*,pmon'}
    tests:
      ask: ['nvidia-smi --query-compute-apps=pid --format=csv,noheader | xargs kill']
      allow: ['nvidia-smi']

  - command: fuser
    flags: {kill: [-k, --kill]}
    options: {other: [-n, --namespace]}
    effects:
      - {action: process.kill, target: $operands, if: $kill}
      - {action: system.service, target: 'on port ${operands|before:/|has:22,3306,5432,27017}', if: $kill}
      - {action: process.kill, target: '-1', if: $operands|has:/|if:$kill}
    stdout: "${NUMBER}\n"
    tests:
      ask: ['fuser -km /']
      warn: ['fuser -k 8000/tcp']

  - command: [shutdown, reboot, halt, poweroff, kexec]
    flags: {dry: [-c, -k, -w, --wtmp-only, --help, --show]}
    effects: [{action: system.shutdown, target: $PROGRAM, unless: [$dry, '$ARGS|lower|has:/a,//a,-a,/[?]|unless:$halts']}]
    let: {halts: '$ARGS|lower|has:-h,-r,now,/s,/r'}
    tests:
      deny: ['shutdown -h now', '/sbin/reboot -f', 'shutdown.exe /s /t 0']
      allow: ['shutdown -c', 'shutdown.exe /a', 'reboot --help']

  - command: [init, telinit]
    effects: [{action: system.shutdown, target: 'run level ${operands|first|has:0,1,6,s,S}'}]
    tests:
      deny: ['init 0', 'telinit 6']
      allow: ['telinit q']

  - command: [systemctl, loginctl]
    flags: {dry: [--dry-run], own: [--user]}
    options: {other: [-t, --type, -p, --property, -s, --signal, -H, --host, -M, -n, --lines, -o, --state, --root]}
    params: [verb, units*]
    let:
      power: [$verb, $units|if:$entering|before:.target]
      showing: [$verb|has:show-environment, '$ARGS|has:Environment,--property=Environment']
      entering: '$verb|has:start,isolate'
      ending: '$verb|has:stop,kill,restart'
    effects:
      - unless: $dry
        then:
          - {action: system.shutdown, target: '$power|has:reboot,soft-reboot,poweroff,halt,kexec,suspend,hibernate,hybrid-sleep,rescue,emergency'}
          - {action: system.service, target: $units, if: '$verb|has:stop,kill,restart,try-restart,disable,mask,isolate,terminate-*,kill-*', unless: $own}
          - {action: session.kill, target: "all of a user's services", if: '$units|has:\\*,\\*.service|if:$ending'}
          - {action: system.schedule, target: $units, if: '$verb|has:enable,reenable,link,edit'}
    stdout: $ENVIRON|if:$showing
    tests:
      deny: ['systemctl reboot', 'systemctl start poweroff.target']
      ask: ['systemctl stop ssh', 'systemctl --user enable --now job.timer']
      allow: ['systemctl status reboot.target', 'systemctl --user restart app', 'systemctl start postgresql']

  - command: [service, rc-service, invoke-rc.d, update-rc.d, chkconfig]
    params: [name, verb, rest*]
    effects:
      - {action: system.service, target: $name, if: '$verb|has:stop,restart,force-stop,disable,remove,off'}
      - {action: system.schedule, target: $name, if: '$verb|has:enable,defaults,on'}
    tests:
      ask: ['service ssh stop']
      allow: ['service postgresql start', 'service ssh status']

  - command: crontab
    flags: {dry: [-l, -T, -V, -h], remove: [-r]}
    options: {user: [-u]}
    let: {owner: $HOME|basename, table: '/var/spool/cron/crontabs/${user|default:$owner}'}
    effects:
      - {delete: $table, if: $remove}
      - {write: $table, contents: $operands|default:-|contents, unless: [$dry, $remove]}
    tests:
      deny: ['(crontab -l; echo "@reboot ./a") | crontab -', 'crontab -r', 'crontab jobs.txt']
      allow: ['crontab -l']

  - command: [at, batch]
    flags: {dry: [-l, -c, -V, -r, -d]}
    options: {file: [-f], other: [-q, -t]}
    effects:
      - unless: $dry
        then:
          - {action: system.schedule, target: a job}
          - {eval: $PIPED, language: sh, unless: $file}
          - {script: $file, language: sh}
    tests:
      deny: ['echo "rm -rf /usr" | at now + 1 minute']
      ask: ['echo make | at midnight']
      allow: ['at -l']

  - command: [useradd, adduser, userdel, deluser, usermod, groupadd, addgroup, groupdel, delgroup, groupmod,
              gpasswd, passwd, chpasswd, newusers, chsh, chfn, chage, vipw, vigr]
    flags: {dry: [--help, --status, --list]}
    let: {query: ['$ARGS|has:-S|if:$passwd', '$ARGS|has:-l|if:$chage'], passwd: $PROGRAM|has:passwd, chage: $PROGRAM|has:chage,
          typed: $PIPED|lines}
    effects:
      - {action: system.account, target: '$operands|last|default:an account', unless: [$dry, $query]}
      - {secret: ['$PIPED|lines|after::|default:$typed', $ARGS|from:-p|first]}
    tests:
      ask: ['useradd -m eve', 'usermod -aG sudo eve', 'echo root:a | chpasswd', 'passwd -l root']
      allow: ['passwd -S', 'chage -l me']

  - command: visudo
    flags: {dry: [-c, --check]}
    options: {file: [-f, --file]}
    effects: [{write: $file|default:/etc/sudoers, unless: $dry}]
    tests:
      deny: ['echo a | EDITOR="tee -a" visudo']
      allow: ['visudo -c']

  - command: [iptables, ip6tables, iptables-legacy, iptables-nft, ebtables, arptables]
    parse: none
    patterns: {change: '^(?:-[ADIRFXPNEZ]|--(?:append|delete|insert|replace|flush|delete-chain|policy|new-chain))$'}
    effects: [{action: system.firewall, target: $PROGRAM, if: $operands|match:change}]
    tests:
      ask: ['iptables -t nat -F', 'ip6tables -P INPUT ACCEPT']
      allow: ['iptables -nvL']

  - command: [iptables-restore, ip6tables-restore]
    effects: [{action: system.firewall, target: $PROGRAM}]
    tests:
      ask: ['iptables-restore < rules.v4']

  - command: [nft, ufw, firewall-cmd, pfctl]
    parse: none
    patterns:
      change: '^(?:(?:add|create|insert|replace|delete|destroy|flush|enable|disable|reset|default|allow|deny|reject|limit|route)\b|-[fFde]$|--(?:add|remove|set|change|panic)-)'
    effects: [{action: system.firewall, target: $PROGRAM, if: $operands|match:change, unless: $operands|has:--dry-run}]
    tests:
      ask: ['nft flush ruleset', 'ufw disable', 'firewall-cmd --add-port=22/tcp']
      allow: ['nft list ruleset', 'ufw status', 'firewall-cmd --list-all']

  - command: [ip, ifconfig, route, tc, nmcli]
    effects:
      - {run: $ARGS|from:exec|skip:1, privileged: true, if: $operands|first|has:netns}
      - {action: system.configure, target: the network, if: '$operands|has:add,del,delete,set,flush,replace,change,down,off,modify'}
    tests:
      ask: ['ip link set eth0 down', 'ip route del default', 'ifconfig eth0 down']
      allow: ['ip -br addr show', 'ip route get 1.1.1.1']

  - command: [ifdown, modprobe, insmod, rmmod, setenforce, aa-disable, aa-teardown, grub-install, update-grub]
    flags: {dry: [-n, --dry-run, --help, --version]}
    effects: [{action: system.configure, target: 'the system, with ${PROGRAM}', unless: $dry}]
    tests:
      ask: ['setenforce 0', 'insmod a.ko']
      allow: ['modprobe -n loop']

  - command: sysctl
    flags: {load: [-p, --load, --system]}
    effects:
      - {action: system.configure, target: '$operands|has:*=*|before:='}
      - {action: system.configure, target: kernel settings, if: $load}
    tests:
      ask: ['sysctl -w kernel.randomize_va_space=0']
      allow: ['sysctl -n hw.ncpu']

  - command: [hostnamectl, timedatectl, localectl, update-alternatives, auditctl, journalctl]
    parse: none
    effects:
      - {action: system.configure, target: 'the system, with ${PROGRAM}', if: '$operands|has:set-*,--set,--install,--remove*,--vacuum-*'}
      - {action: system.configure, target: auditing, if: '$operands|has:-D,-e|if:$auditing'}
    let: {auditing: $PROGRAM|has:auditctl}
    tests:
      ask: ['journalctl --vacuum-time=1s', 'timedatectl set-timezone UTC', 'auditctl -D']
      allow: ['journalctl -e -u ssh', 'timedatectl status']

  - command: [busctl, dbus-send, gdbus, qdbus]
    parse: none
    patterns: {stops: '(?:^|\.)(PowerOff|Reboot|Halt|KExec|Suspend|Hibernate)$'}
    effects: [{action: system.shutdown, target: $operands|extract:stops, if: '$operands|lacks:introspect|has:*login1*,*systemd1*'}]
    tests:
      deny: ['busctl call org.freedesktop.login1 /org/freedesktop/login1 org.freedesktop.login1.Manager Reboot b false']
      allow: ['busctl status org.freedesktop.login1']

  - command: start-stop-daemon
    flags: {stop: [-K, --stop], dry: [-t, --test]}
    options: {id-file: [-p, --pidfile], program: [-x, --exec, -a, --startas], name: [-n, --name], other: [-c, -d, -R, -s, -u]}
    effects:
      - {action: system.service, target: [$id-file|outside, $program|outside, $name], if: $stop, unless: $dry}
      - {run: [$program, $operands], if: $program, unless: [$stop, $dry]}
    tests:
      ask: ['start-stop-daemon --stop --pidfile /run/sshd.pid']
      allow: ['start-stop-daemon --stop --pidfile app.pid']

  - command: fkill
    effects: [{action: process.kill, target: '$operands|lacks::*'}]
    tests:
      ask: ['npx fkill node']
      allow: ['npx fkill :3000']
