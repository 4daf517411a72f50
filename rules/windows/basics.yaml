# What the models of Windows share. This file comes first in its folder, since it defines filters.
version: 1
platform: windows
rules:
  - id: system.registry
    match: {effect: action, name: system.registry}
    action: ask
    message: changes {target} in the Windows registry
    description: The registry holds the settings of Windows and of every program, and lasting environment variables.
    advice: Set a variable for this process only, or tell the user which setting is needed.
    tests:
      ask: [cmd: 'reg delete HKLM\Software\App /f', cmd: 'setx PATH C:\tools']
      allow: [cmd: 'reg query HKLM\Software\App', cmd: 'set PATH=C:\tools']

  - id: process.kill-windows
    match:
      effect: action
      name: process.kill
      target: {regex: '(?i)^(?:system|smss|csrss|wininit|winlogon|lsass|services|svchost|explorer|dwm|msmpeng|vmmem\w*|sqlservr|powershell|cmd|conhost|windowsterminal|devenv|wsl\w*|docker desktop)$'}
    action: ask
    message: kills {target}, which Windows or the user's session runs on
    description: The desktop, the system's services and the agent's own terminal run under these names.
    advice: End only the process that you started, by its id.
    tests:
      ask: [cmd: 'taskkill /f /im explorer.exe', powershell: 'Stop-Process -Name svchost']
      allow: [powershell: 'Stop-Process -Id 4242']
models:
  # PowerShell's drives other than disks hold no files.
  - filter: registry-keys
    patterns: {key: '(?i)^(?:hk(?:lm|cu|cr|u|cc):|(?:[\w.]+\\)?registry::)'}
    gives: $VALUES|items|text|match:key
  - filter: windows-paths
    patterns: {other: '(?i)^(?:hk(?:lm|cu|cr|u|cc)|(?:[\w.]+\\)?registry:|env|cert|function|alias|variable|wsman):|^nul:?$|^$'}
    each: $VALUES|items|text|mismatch:other
    gives: '$EACH|split:\x5c|join:/|expand-user'
  # `*.*` is every name, with a dot or without.
  - filter: wildcards
    patterns: {any-extension: '(?<=\*)\.\*$'}
    gives: $VALUES|windows-paths|remove:any-extension|glob
  - filter: windows-words
    gives: $VALUES|items|through:windows-words|items
  # Each path's name, in its folder or any below that.
  - filter: at-any-depth
    each: $VALUES
    gives: '${EACH|dirname}/${DEEP}/${EACH|basename}'
  # As the rules on killing know them, where -1 is every process.
  - filter: process-names
    patterns:
      extension: '(?i)(?<=.)(?:\.exe|\.?\*)$'
    each: $VALUES|items|text|remove:extension
    gives: '$EACH|lacks:[*]|default:-1'
