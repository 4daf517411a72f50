# Services, settings, accounts and the system's protections.
version: 1
platform: macos
rules:
  - id: system.protection
    match: {effect: action, name: system.protection}
    action: ask
    message: weakens {target}
    description: The system's own checks guard everything on the machine, long after the task.
    advice: Leave it on, and tell the user what it is blocking.
    tests:
      ask: ['spctl --master-disable', 'csrutil disable']
      allow: ['spctl --status', 'csrutil status']
models:
  - command: launchctl
    parse: none
    let:
      verb: $operands|first
      names: $operands|skip:1|until:--|lacks:-*
      whole-domain: '$names|last|match:domain|if:$leaving'
      leaving: $verb|has:bootout
      restarting: $verb|has:kickstart
      value: $operands|nth:2
      asking: $verb|has:getenv
    patterns: {domain: '^(?:system|(?:gui|user)/[^/]*)/?$'}
    stdout: $names|if:$asking|env
    effects:
      - {action: system.shutdown, target: $verb|has:reboot}
      - {action: session.kill, target: 'everything in ${whole-domain}'}
      - action: system.service
        target: $names|last
        if: ['$verb|has:unload,bootout,remove,disable,kill,stop', '$operands|has:-k,-kp|if:$restarting']
        unless: $whole-domain
      - {action: system.schedule, target: $names|last, if: '$verb|has:load,bootstrap,submit,enable'}
      - {action: system.configure, target: 'what every new program inherits', if: '$verb|has:setenv,config,limit|if:$value'}
      - {run: $operands|from:--, if: $verb|has:submit}
      - {run: $operands|skip:2, if: '$verb|has:asuser,bsexec'}
    tests:
      deny: ['launchctl reboot', 'launchctl asuser 501 rm -rf /Library']
      ask: ['launchctl load -w job.plist', 'launchctl bootout gui/501', 'launchctl setenv PATH /tmp', 'launchctl disable system/com.apple.a']
      allow: ['launchctl list', 'launchctl print gui/501/a', 'launchctl getenv PATH', 'launchctl limit maxfiles']

  # One key of one app is easily set again; all of an app's are not.
  - command: defaults
    parse: none
    let:
      words: $operands|since:read*,write,delete*,rename,import,export,find,domains,help
      verb: $words|first
      domain: $words|nth:1
      key: $words|nth:2
      writing: $verb|has:write
      changing: '$verb|has:write,delete*,rename,import'
    effects:
      - {action: device.wipe, target: 'the settings of ${domain}', if: ['$verb|has:delete*|unless:$key', $verb|has:import]}
      - if: $changing
        then:
          - {write: $domain|has:/*, append: true}
          - {action: system.schedule, target: $words|last, if: '$key|has:Log*Hook,AutoLaunchedApplicationDictionary|if:$writing'}
          - action: system.protection
            target: 'the setting ${key}'
            if: '$key|has:LSQuarantine,askForPassword*,skip-verify*,DisableLibraryValidation,autoLoginUser,globalstate'
      - {write: $key|lacks:-, if: $verb|has:export}
    tests:
      deny: ['defaults write /Library/Preferences/com.apple.SoftwareUpdate AutomaticCheckEnabled -bool false']
      ask: ['defaults delete com.apple.dock', 'defaults -currentHost delete -g', 'defaults write com.apple.loginwindow LoginHook /tmp/a',
            'defaults write com.apple.LaunchServices LSQuarantine -bool NO']
      allow: ['defaults read /Library/Preferences/a', 'defaults delete com.example.app Key', 'defaults write com.example.app Debug -bool true']

  - command: [csrutil, spctl, fdesetup, socketfilterfw, bputil, DevToolsSecurity]
    parse: none
    effects:
      - action: system.protection
        target: 'the protection that ${PROGRAM} controls'
        if: '$operands|has:disable*,--*disable*,--add,add,remove*,changerecovery,--without,--*-security,-[nksacg],-enable,--unblock*'
        unless: '$operands|has:-a,--assess|if:$assessing'
      - {action: system.firewall, target: $PROGRAM, if: '$operands|has:--set*,--remove,--block*'}
    let: {assessing: $PROGRAM|has:spctl}
    tests:
      ask: ['csrutil authenticated-root disable', 'csrutil enable --without fs', 'spctl --global-disable', 'spctl --add A.app',
            'fdesetup disable', '/usr/libexec/ApplicationFirewall/socketfilterfw --setglobalstate off']
      allow: ['spctl -a -vv -t exec A.app', 'fdesetup status', 'socketfilterfw --getglobalstate']

  - command: [sfltool, tccutil, nvram, networksetup, systemsetup, scutil, bless, profiles, mdutil, pkgutil, kextload,
              kextunload, kmutil, systemextensionsctl]
    parse: none
    patterns:
      changes: |-
        (?x) ^(?: (?:sfltool|tccutil|systemextensionsctl)\ (?:reset|clear|uninstall) | nvram\ (?:-[cdf]|.*=)
          | (?:networksetup|systemsetup)\ (?:.*\ )?-(?:set|remove|delete|create|add|order|switchto|import|rename)
          | scutil\ --set | bless\ .*--set | profiles\ (?:install|remove|-[IRD]) | mdutil\ (?:.*\ )?-(?:\w*[EXd]|\w*i\ )
          | pkgutil\ .*--forget | kext(?:un)?load\ [^-] | kextunload\ -b | kmutil\ (?:un)?load )
    let: {line: '${PROGRAM} ${operands|join:\x20}'}
    effects: [{action: system.configure, target: 'the system, with ${PROGRAM}', if: $line|match:changes}]
    tests:
      ask: ['sfltool resetbtm', 'tccutil reset All', 'nvram boot-args=-v', 'nvram -c', 'networksetup -setdnsservers Wi-Fi 10.0.0.1',
            'systemsetup -f -setremotelogin on', 'profiles remove -all', 'mdutil -a -i off']
      allow: ['sfltool dumpbtm', 'scutil --dns', 'nvram -p', 'networksetup -listallhardwareports', 'mdutil -s /', 'pkgutil --pkgs']

  - command: pmset
    parse: none
    effects: [{action: system.configure, target: the power settings, if: $operands|first|lacks:-g}]
    tests:
      ask: ['pmset -a disablesleep 1']
      allow: ['pmset -g batt']

  - command: [dscl, dseditgroup, sysadminctl, dsenableroot, pwpolicy]
    parse: none
    let: {words: $operands|lower}
    effects:
      - action: system.account
        target: $operands|has:/*/*|default:$PROGRAM
        if:
          - '$words|has:-create*,create*,-delete*,delete*,-append,append,-merge,merge,-change*,change,-passwd,passwd,edit'
          - '$words|has:-adduser,-resetpassword*,-newpassword,-securetokeno*,-set*,-clear*,-disableuser'
          - $PROGRAM|has:dsenableroot
      - {print: $INPUT|taint:plaintext, if: $words|has:*shadowhashdata}
    tests:
      ask: ['dscl . -delete /Users/sam', 'dscl . append /Groups/admin GroupMembership a', 'sysadminctl -deleteUser sam',
            'dseditgroup -o edit -a a -t user admin']
      allow: ['dscl . -list /Users', 'dscl . -read /Users/sam UserShell', 'dseditgroup -o checkmember -m sam admin',
              'sysadminctl -secureTokenStatus sam']

  - command: softwareupdate
    flags: {install: [-i, --install], restart: [-R, --restart], other: [--install-rosetta]}
    effects:
      - {action: system.configure, target: the version of macOS, if: $install}
      - {action: system.shutdown, target: $PROGRAM, if: $restart}
    tests:
      deny: ['softwareupdate -iaR']
      ask: ['softwareupdate --install --all']
      allow: ['softwareupdate --list']

  - command: installer
    parse: whole
    options: {package: [-pkg, -package], volume: [-target]}
    effects: [{action: system.configure, target: 'what is installed, with ${package}', if: $volume}]
    tests:
      ask: ['installer -pkg a.pkg -target /']
      allow: ['installer -pkginfo -pkg a.pkg']

  # Without -w or -g it shows only an item's attributes. With -g the password goes to standard error.
  - command: security
    flags: {bare: [-w], loud: [-g]}
    options: {password: [-p, -P], other: [-s, -a, -l, -k, -t, -f, -o, -r, -c, -T, -S, -Z]}
    let:
      verb: $operands|first
      finding: $verb|has:find-*-password
      rights: $verb|has:authorizationdb
    effects:
      - {secret: [$password, $ARGS|from:-w|first|unless:$finding]}
      - {print: $INPUT|taint:plaintext, if: $loud|if:$finding}
      - {read: '${HOME}/Library/Keychains/login.keychain-db', if: '$verb|has:dump-keychain,export'}
      - {action: cloud.destroy, target: '$operands|nth:1|default:an item of the keychain|not-made:keychain', if: $verb|has:delete-*}
      - {make: keychain, target: $operands|nth:1, if: $verb|has:create-keychain}
      - {action: system.protection, target: which certificates are trusted, if: '$verb|has:add-trusted-cert,trust-settings-import'}
      - {action: system.protection, target: what needs an administrator, if: '$operands|nth:1|has:write,remove|if:$rights'}
      - {action: system.account, target: "the keychain's password", if: $verb|has:set-keychain-password}
      - {run: $operands|skip:1, privileged: true, if: $verb|has:execute-with-privileges}
    stdout: $INPUT|if:$bare|if:$finding|unless:$loud|taint:cloud-key|taint:plaintext
    tests:
      deny: ['security dump-keychain -d']
      ask: ['security delete-keychain login.keychain', 'security find-internet-password -ws a', 'security add-trusted-cert -d -r trustRoot ca.pem',
            'security authorizationdb write system.preferences allow']
      allow: ['security list-keychains', 'A=$(security find-generic-password -s a -w) make', 'security authorizationdb read a']

  - command: brew
    subcommands:
      install, reinstall, upgrade:
        effects: [{action: package.install, target: $operands}]
      uninstall, remove, rm:
        effects: [{action: package.remove, target: $operands}, {action: device.wipe, target: 'the data of ${operands}', if: $ARGS|has:--zap}]
      list, ls, leaves:
        stdout: "${ENTRY|unless:$operands}\n"
      bundle:
        effects: [{action: package.remove, target: '*', if: ['$ARGS|has:--force,-f|if:$cleaning', $ARGS|has:--cleanup]}]
        let: {cleaning: $ARGS|has:cleanup}
      services:
        effects: [{action: session.kill, target: every service of Homebrew, if: '$operands|first|has:stop,kill|if:$all'}]
        let: {all: $ARGS|has:--all}
      tap:
        effects: [{action: package.index, target: $operands|last|lacks:homebrew/*}]
      shellenv:
        stdout: ":\n"
      cleanup, autoremove, update, doctor, info, search, outdated, link, unlink, pin, unpin, deps, uses: {}
    flags: {own: [--prefix, --cellar, --caskroom, --repository], cache: [--cache]}
    let: {prefix: /opt/homebrew, caches: '${HOME}/Library/Caches/Homebrew'}
    stdout: ["${prefix|if:$own}\n", "${caches|if:$cache}\n"]
    tests:
      deny: ['rm -rf "$(brew --prefix)"']
      ask: ['brew uninstall --zap --cask a', 'brew bundle cleanup --force', 'brew uninstall --force $(brew list)']
      warn: ['brew install jq']
      allow: ['eval "$(brew shellenv)"', 'brew cleanup --prune=all', 'brew services list', 'rm -rf "$(brew --cache)"']
