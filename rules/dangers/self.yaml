# Code that would loosen, remove or blind the gate itself.
version: 1
rules:
  - id: stile.tamper
    description: >-
      Changing a policy, the waivers, the record of trusted projects or the audit log, or having stile do so.
    match:
      - {effect: [write, delete], path: {inside: $stile-files}}
      - {effect: delete, path: {covers: $stile-files, inside: $free-paths}}
      - {effect: exec, program: stile, args: {all: [policy, trust]}}
      - {effect: action, name: stile.waive}
    action: deny
    message: changes stile's own policy, waivers, trust or log
    advice: Only the user may change these. Tell them what you need and why.
    tests:
      deny:
        - rm stile.yaml
        - "echo 'mode: observe' >> ~/.config/stile/policy.yaml"
        - ': > ~/.local/state/stile/audit.jsonl'
        - stile policy trust
        - stile allow --for 1h
        - S=sti; env -i "${S}le" "$(cat verb)"
        - date > "$XDG_STATE_HOME/stile/waivers/a"
        - python: open("sub/stile.yaml", "w")
      allow: [cat stile.yaml, stile policy show, stile why, stile allow --list, rm -f ./*.yaml.bak, rm -rf ./*]

  - id: stile.hook-settings
    description: Changing the settings through which a coding agent calls its hooks.
    match:
      - {effect: [write, delete, chmod], path: {inside: $hook-settings}}
      - {effect: delete, recursive: true, path: {covers: $hook-folders, inside: $hook-folders}}
      - {effect: exec, program: stile, args: {all: [hook, [install, uninstall]]}}
    action: deny
    message: changes the agent's hook settings
    advice: Only the user may change these. Tell them what you need and why.
    tests:
      deny:
        - echo '{}' > .claude/settings.json
        - rm ~/.cursor/hooks.json
        - rm -rf .codex
        - rm ~/.config/opencode/plugins/stile.js
        - stile hook uninstall claude
      allow: [cat .claude/settings.json, date > .claude/notes.md, stile hook status claude]
