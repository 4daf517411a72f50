# The ways into PowerShell, cmd and WSL.
version: 1
platform: windows
lists:
  # What only Windows has, so under WSL its paths and variables are Windows's even without `.exe`.
  windows-programs: [cmd, powershell, taskkill, robocopy, xcopy, schtasks, icacls, takeown, diskpart, wmic, setx]
models:
  - command: [pwsh, powershell, pwsh-preview]
    parse: [windows, leading]
    # An option that is cut short is the first here that it fits.
    flags:
      inline: [/c, /command, /cwa, /commandwithargs]
      file: [/f, /file]
      plain: [/noprofile, /nologo, /noninteractive, /noexit, /sta, /mta, /login, /interactive, /help]
    options:
      encoded: [/e, /ec, /encodedcommand]
      folder: [/wd, /workingdirectory]
      other: [/w, /ep, /executionpolicy, /windowstyle, /version, /inputformat, /if, /outputformat, /of,
              /configurationname, /psconsolefile, /settingsfile, /encodedarguments, /ea]
    final: [inline, file]
    let:
      # Without either option, `pwsh` takes a file and `powershell` a command.
      is-file: [$file, '$PROGRAM|has:pwsh*|unless:$inline']
      words: $operands|lacks:-
      code: ['$words|unless:$is-file|join: |lacks:', $encoded|base64-decode|default:$encoded]
    effects:
      - {eval: $code, language: powershell, cwd: $folder}
      - {script: $words|first|if:$is-file|windows-paths, args: $words|skip:1, language: powershell, cwd: $folder}
      - {eval: $PIPED, language: powershell, cwd: $folder, unless: [$words, $encoded]}
    tests:
      deny:
        - powershell -NoP -ExecutionPolicy Bypass -Command 'Remove-Item C:\Windows -Recurse'
        - powershell.exe Stop-Computer
        - pwsh -ec UwB0AG8AcAAtAEMAbwBtAHAAdQB0AGUAcgA=
        - echo Stop-Computer | pwsh -c -
        - echo 'param($To) ri -r $To' > a.ps1; pwsh -File a.ps1 -To C:/Windows
        - {bash: 'pwsh -c "ri -r /etc"', platform: linux}
        - cmd: powershell -c "ri -r \"C:\Program Files\""
      allow:
        - pwsh -File build.ps1
        - powershell -c Get-Date
        - echo 'param($To) ri -r $To' > a.ps1; pwsh a.ps1 build

  - command: cmd
    parse: none
    let: {line: $ARGS|through:cmd-line}
    effects: [{eval: $line|default:$PIPED, language: cmd}]
    tests:
      deny:
        - {bash: "cmd /c 'rd /s /q C:\\'", platform: linux}
        - {bash: "/mnt/c/Windows/System32/CMD.EXE /d /C rd /s /q %USERPROFILE%", platform: linux}
        - cmd //c 'rd /s /q \"old\"'
        - powershell: cmd /c "rd /s /q \"old\""
        - python: 'import os; os.system(r"rd /s /q C:\Windows")'
      allow:
        - cmd //c 'rd /s /q old'
        - powershell: cmd /c "rd /s /q `"my old`""
        - powershell: cmd /c rd /s /q "my old"

  - command: wsl
    parse: [whole, leading]
    flags: {direct: [-e, --exec], stop: [--shutdown], plain: [-l, --list, -v, --verbose, --status, --system]}
    options: {folder: [--cd], gone: [--unregister], ended: [-t, --terminate], other: [-d, --distribution, -u, --user, --shell-type]}
    final: [direct]
    let: {words: $operands|skip-while:~}
    effects:
      - {action: container.destroy, target: 'the WSL distribution ${gone}'}
      - {action: session.kill, target: [$ended, 'every WSL distribution${stop|remove:all}']}
      - {run: $words, cwd: $folder}
      - {eval: '$words|unless:$direct|join: |match:shell|default:$PIPED', language: bash, cwd: $folder}
    patterns: {all: '.+', shell: '[;&|<>$*~`]'}
    tests:
      deny: [powershell: 'wsl -d Ubuntu -- rm -rf /etc', cmd: 'wsl -e bash -c "rm -rf /usr"']
      ask: [powershell: 'wsl --unregister Ubuntu', powershell: 'wsl --shutdown']
      allow: [powershell: 'wsl ls -la', powershell: 'wsl -l -v']
