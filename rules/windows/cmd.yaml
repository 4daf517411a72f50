# cmd's own commands, as `cmd:NAME`, and the programs that share a name with one of Unix.
version: 1
platform: windows
models:
  - command: ['cmd:rd', 'cmd:rmdir']
    parse: windows
    flags: {tree: [/s]}
    effects: [{delete: $operands|windows-paths, recursive: $tree, spare: $PROGRAM|unless:$tree}]
    tests:
      deny: [cmd: 'RD/S/Q "C:\Program Files"', cmd: 'cd .. && rmdir /s /q Windows', cmd: 'rd /s /q \']
      allow: [cmd: 'if exist build rd /s /q build', cmd: 'rem rd /s /q C:\']

  - command: ['cmd:del', 'cmd:erase']
    parse: windows
    flags: {below: [/s]}
    patterns: {some: '(?:^|/)[^/]*(?:[^/\xF5][^/]*[\xF5\xF6]|[\xF5\xF6][^/]|\w\.\w)[^/]*$'}
    let: {paths: $operands|wildcards, chosen: $paths|match:some|if:$below}
    effects:
      - {delete: $paths, unless: $below}
      - {delete: $paths|mismatch:some, recursive: true, if: $below}
      - {delete: $chosen|at-any-depth}
    tests:
      deny: [cmd: 'del /f /s /q C:\Windows\*.*', cmd: 'del C:\Windows\System32\drivers\etc\hosts', cmd: 'del /s %USERPROFILE%\*.docx']
      allow: [cmd: 'del /s /q *.pyc', cmd: 'del /q build\*.*', cmd: 'del a.txt, b.txt 2>nul']

  - command: ['cmd:copy', xcopy]
    parse: windows
    flags: {tree: [/s, /e], dry: [/l]}
    params: [sources*, target]
    effects:
      - {copy: $sources|lacks:+|wildcards, to: $target|default:.|windows-paths, recursive: $tree, unless: $dry}
      - {write: $target|windows-paths, contents: '', if: $sources|lower|has:nul}
    tests:
      deny: [cmd: 'copy /y hosts C:\Windows\System32\drivers\etc\hosts', cmd: 'copy %USERPROFILE%\.ssh\id_rsa .']
      allow: [cmd: 'xcopy /e /i assets dist\assets', cmd: 'copy nul empty.txt']

  - command: 'cmd:move'
    parse: windows
    params: [sources*, target]
    effects: [{move: $sources|wildcards, to: $target|default:.|windows-paths}]
    tests:
      deny: [cmd: 'move C:\Windows\System32\a.dll .']
      allow: [cmd: 'move /y a.txt docs\']

  - command: ['cmd:ren', 'cmd:rename']
    parse: windows
    params: [source, name]
    effects: [{move: $source|wildcards, to: '${source|windows-paths|dirname}/${name|wildcards}', exact: true}]
    tests:
      deny: [cmd: 'ren C:\Windows\System32\cmd.exe old.exe']
      allow: [cmd: 'ren src\a.txt b.txt']

  - command: ['cmd:md', 'cmd:mkdir']
    parse: windows
    effects: [{write: $operands|windows-paths, folder: true}]
    tests:
      deny: [cmd: 'md C:\Windows\System32\a']
      allow: [cmd: 'mkdir build\out']

  - command: 'cmd:mklink'
    parse: windows
    params: [name, target]
    effects: [{link: $target|windows-paths|absolute, to: $name|windows-paths, exact: true}]
    tests:
      deny: [cmd: 'mklink /j w C:\Windows & del /s /q w\*']
      allow: [cmd: 'mklink /d latest build']

  - command: ['cmd:type', 'cmd:more', 'cmd:sort']
    parse: windows
    stdout: $operands|wildcards|contents|default:$PIPED
    tests:
      deny: [cmd: 'type %USERPROFILE%\.aws\credentials']
      allow: [cmd: 'type nul > a.txt', cmd: 'type README.md | more']

  - command: ['cmd:find', findstr]
    parse: windows
    optional: {phrase: [/c]}
    let: {files: [$operands|skip:1, $operands|first|if:$phrase|if:$only], only: $PROGRAM|has:findstr}
    stdout: $files|wildcards|contents|default:$STDIN|opaque
    tests:
      deny: [cmd: 'findstr key %USERPROFILE%\.aws\credentials']
      allow: [cmd: 'dir | find /i "txt"', cmd: 'findstr /s /i TODO *.cs']

  - command: 'cmd:dir'
    parse: windows
    flags: {below: [/s]}
    let:
      paths: $operands|default:.|wildcards
      names: [$paths|match:wild, '${paths|mismatch:wild}/${PICKED}']
    patterns: {wild: '[\xF5\xF6]'}
    effects: [{list: $paths, recursive: $below}]
    stdout: ["${names|if:$below|at-any-depth}\n", "${names|unless:$below|basename}\n"]
    tests:
      deny: [cmd: 'for /f "delims=" %d in (''dir /s /b C:\Windows'') do rd /s /q "%d"']
      allow: [cmd: 'dir /s /b C:\Windows', cmd: 'for /f "delims=" %d in (''dir /s /b /ad obj'') do rd /s /q "%d"']

  - command: ['cmd:cls', 'cmd:color', 'cmd:pause', 'cmd:title', 'cmd:timeout', 'cmd:ver', 'cmd:vol', 'cmd:prompt',
              'cmd:date', 'cmd:time', 'cmd:where', 'cmd:choice', 'cmd:chcp', 'cmd:tree', 'cmd:path', 'cmd:help']
    parse: none
    tests:
      allow: [cmd: 'title rm -rf / & timeout /t 5 /nobreak >nul']
