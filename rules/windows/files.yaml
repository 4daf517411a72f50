# The cmdlets for files and folders. `ps.file` is an item of a listing, and reads as its path.
version: 1
platform: windows
models:
  - {alias: [ps.ri, ps.rm, ps.rmdir, ps.rd, ps.del, ps.erase], of: ps.remove-item}
  - call: ps.remove-item
    params: [path, =literalpath/pspath/lp, +recurse, +force, =filter, =include, =exclude, +whatif]
    let:
      paths: &paths [$path|wildcards, $literalpath|windows-paths, $piped|wildcards]
      names: &names [$filter|wildcards, $include|wildcards]
      folders: [$paths|match:every|dirname, $paths|mismatch:every]
      chosen: ['${folders}/${DEEP|if:$recurse}/${names}', '${folders|unless:$recurse}/${names}', $paths|unless:$names]
    patterns: &every {every: '(?:^|/)\xF5$', wild: '[\xF5\xF6]', variable: '(?i)^env:[\\/]?(.*)'}
    effects:
      - {delete: $chosen, recursive: $recurse, except: $exclude|items}
      - {action: system.registry, target: &keys [$path|registry-keys, $literalpath|registry-keys, $piped|registry-keys]}
    tests:
      deny:
        - powershell: 'Remove-Item -LiteralPath "C:\Program Files" -Recurse'
        - powershell: 'rm -rf ~'
        - powershell: 'del build, C:\Windows -r'
        - powershell: 'gci $HOME -Force | ri -Recurse'
        - powershell: 'ri C:\Windows -Recurse -WhatIf:$false'
      ask: [powershell: 'Remove-Item HKCU:\Software\App -Recurse']
      allow:
        - powershell: 'Remove-Item * -Include *.log -Recurse'
        - powershell: 'Remove-Item Env:\DEBUG'
        - powershell: '$WhatIfPreference = $true; ri C:\Windows -Recurse'
        - powershell: 'gci -Recurse -Directory -Filter __pycache__ | ri -Recurse -Force'

  - {alias: [ps.gci, ps.ls, ps.dir], of: ps.get-childitem}
  - call: ps.get-childitem
    params: [path, filter, =literalpath/pspath/lp, +recurse/s, +force, +file/af, +directory/ad, +hidden/h, +name,
             =include, =exclude, =depth, =attributes]
    patterns: *every
    let:
      given: [$path, $literalpath, $piped]
      written: *paths
      here: $PWD|unless:$given
      paths: [$written, $here]
      names: *names
      folders: [$paths|match:every|dirname, $paths|mismatch:wild, $paths|mismatch:every|match:wild|if:$names]
      some: $PICKED|if:$exclude|default:$ENTRY
      near: ['${folders}/${names|default:$some}', $paths|mismatch:every|match:wild|unless:$names]
      deep: [$recurse, $depth]
      found: [$near|unless:$deep, $near|if:$deep|at-any-depth]
      variables: $path|items|extract:variable
      environment: ['$variables|has:?*|lacks:*[*]*|env', $ENVIRON|if:$whole]
      whole: '$path|items|lower|has:env:,env:?,env:[*],env:?[*]'
      entries: [$found|unless:$name|as:ps.file, $found|if:$name|basename, $path|registry-keys]
    effects: [{list: $paths, recursive: $recurse}]
    returns: [$environment, $entries|many|if:$entries]
    tests:
      deny: [powershell: 'foreach ($f in ls C:\Windows -r) { $f.Delete() }']
      ask: [powershell: 'gci env:']
      allow: [powershell: 'gci C:\Windows -Recurse | select -First 3', powershell: 'ls -la', powershell: 'gci env:PATH']

  - {alias: [ps.gi, ps.resolve-path, ps.rvpa, ps.convert-path], of: ps.get-item}
  - call: ps.get-item
    params: [path, =literalpath/pspath/lp, +force, +relative]
    patterns: *every
    let: {paths: *paths}
    returns: [$paths|absolute|as:ps.file, $path|registry-keys, $path|items|extract:variable|env]
  - {attribute: [ps.file.fullname, ps.file.path, ps.file.pspath, ps.file.providerpath], returns: $self|text}
  - {attribute: [ps.file.name, ps.file.pschildname], returns: $self|text|basename}
  - {attribute: ps.file.basename, returns: '$self|text|basename|before:.'}
  - {attribute: [ps.file.directoryname, ps.file.psparentpath], returns: $self|text|dirname}
  - {attribute: [ps.file.directory, ps.file.parent], returns: $self|text|dirname|as:ps.file}
  - {call: ps.file.delete, params: [recursive], effects: [{delete: $self|text, recursive: $recursive}], returns: $NONE}
  - {call: ps.file.moveto, params: [to], effects: [{move: $self|text, to: $to|windows-paths, exact: true}], returns: $NONE}
  - {call: ps.file.copyto, params: [to], effects: [{copy: $self|text, to: $to|windows-paths, exact: true}]}
  - {call: [ps.file.getfiles, ps.file.getdirectories], returns: '$inside|as:ps.file|many', let: {inside: '${self|text}/${PICKED}'}}

  - {call: ps.test-path, params: [path, =literalpath], effects: [{probe: *paths}], returns: $NUMBER}
  - call: ps.join-path
    params: [path, childpath, =additionalchildpath, +resolve]
    let: {parts: [$childpath|items, $additionalchildpath|items, $others|items]}
    returns: '${path|default:$piped|items|text}/${parts|text|join:/}'
  - call: ps.split-path
    params: [path/literalpath, +parent, +leaf, +leafbase, +extension, +qualifier, +resolve]
    let: {whole: $path|default:$piped|windows-paths, part: [$leaf, $leafbase, $extension, $qualifier]}
    returns: [$whole|if:$leaf|basename, $whole|unless:$part|dirname]
  - {alias: [ps.pwd, ps.gl], of: ps.get-location}
  - {call: ps.get-location, returns: $PWD}
  - {alias: [ps.cd, ps.chdir, ps.sl], of: ps.set-location}
  - call: ps.set-location
    params: &place [path/literalpath, +passthru]
    let: {home: $HOME|unless:$path|unless:$piped}
    effects: [{chdir: [$path|wildcards, $piped|wildcards, $home]}]
  - {alias: ps.pushd, of: ps.push-location}
  - {call: ps.push-location, native: push-location, params: *place, effects: [{chdir: $path|wildcards}], returns: $NONE}
  - {alias: ps.popd, of: ps.pop-location}
  - call: ps.pop-location
    native: pop-location
    tests:
      deny: [powershell: 'pushd C:\Windows; ri -r Temp2']
      allow: [powershell: 'pushd C:\Windows; popd; ri -r build']

  - {alias: [ps.cp, ps.copy, ps.cpi], of: ps.copy-item}
  - call: ps.copy-item
    params: &transfer [path, destination, =literalpath/pspath/lp, +recurse, +force, +passthru, +container, =filter, =include,
                       =exclude, +whatif]
    let: &ends
      sources: [$path|unless:$piped|wildcards, $literalpath|windows-paths, $piped|wildcards]
      given: [$destination, $path|if:$piped]
      target: $given|default:.|windows-paths
    effects: [{copy: $sources, to: $target, recursive: $recurse, except: $exclude|items}]
    tests:
      deny: [powershell: 'Copy-Item a.dll C:\Windows\System32 -Force', powershell: 'cp ~\.ssh\id_rsa .']
      allow: [powershell: 'Copy-Item src\* -Destination dist -Recurse']
  - {alias: [ps.mv, ps.move, ps.mi], of: ps.move-item}
  - call: ps.move-item
    params: *transfer
    let: *ends
    effects: [{move: $sources, to: $target}]
    tests:
      deny: [powershell: 'Move-Item C:\Windows\System32\a.dll .']
      allow: [powershell: 'gci *.log | Move-Item -Destination logs']
  - {alias: [ps.ren, ps.rni], of: ps.rename-item}
  - call: ps.rename-item
    params: [path, newname, =literalpath/pspath/lp, +force, +passthru, +whatif]
    let: {sources: *paths}
    effects: [{move: $sources, to: '${sources|dirname}/${newname|is:text|windows-paths|basename|default:$TEMP}', exact: true}]
    tests:
      deny: [powershell: 'Rename-Item C:\Windows\System32\cmd.exe old.exe']
      allow: [powershell: 'Rename-Item src\a.txt b.txt']

  - {alias: [ps.ni], of: ps.new-item}
  - {alias: [ps.md], of: ps.mkdir}
  - call: [ps.new-item, ps.mkdir]
    params: [path, =name, =itemtype/type, =value/target, +force, +whatif]
    let:
      parent: $path|default:.|windows-paths
      made: ['${parent}/${name|windows-paths}', $parent|unless:$name]
      is-folder: [$PROGRAM|has:ps.mkdir, '$itemtype|lower|has:d*']
      is-link: '$itemtype|lower|has:sym*,junction,hardlink'
    effects:
      - {write: $made, folder: true, if: $is-folder}
      - {link: $value|windows-paths|absolute, to: $made, exact: true, if: $is-link}
      - {write: $made, contents: '$value|default:', spare: $PROGRAM|unless:$force, unless: [$is-folder, $is-link]}
      - {action: system.registry, target: $path|registry-keys}
    returns: $made|as:ps.file
    tests:
      deny: [powershell: 'New-Item C:\Windows\a.txt -Force']
      allow: [powershell: 'New-Item -ItemType Directory -Force build | Out-Null', powershell: 'mkdir -p a/b']
  - {call: ps.new-temporaryfile, let: {made: '${TMPDIR}/${TEMP}'}, returns: $made|as:ps.file}

  - {alias: [ps.gc, ps.cat, ps.type, ps.import-csv, ps.import-clixml, ps.format-hex], of: ps.get-content}
  - call: ps.get-content
    params: [path, =literalpath/pspath/lp, +raw, +wait, +force, +asbytestream, =totalcount/head/first, =tail/last, =encoding]
    patterns: *every
    let:
      paths: *paths
      text: [$paths|contents, $path|items|extract:variable|env]
      lines: $text|unless:$raw|!where:unknown|lines
    returns: [$text|if:$raw, $text|unknown, $lines|list|if:$lines]
    tests:
      deny: [powershell: 'gc $env:USERPROFILE\.ssh\id_rsa', powershell: "'Stop-Computer' > a; gc a | iex"]
      allow: [powershell: 'Get-Content log.txt -Tail 20']
  - {alias: ps.sls, of: ps.select-string}
  - call: ps.select-string
    params: [pattern, path/literalpath, +simplematch, +casesensitive, +quiet, +list, +notmatch, +allmatches, +raw]
    let:
      files: [$path|wildcards, $piped|items|is:ps.file|text|picked]
      lines: $files|contents|default:$piped|items|opaque
      # One word that no secret's name has picks no secret.
      discreet: [$quiet, '$pattern|lower|known|not-in:secret-words|match:word|unless:$notmatch']
    patterns: {word: '^\^?\w{3,}=?$'}
    returns: [$lines|unless:$discreet, $lines|if:$discreet|untaint:plaintext]
    tests:
      deny: [powershell: 'Select-String key ~\.aws\credentials']
      ask: [powershell: 'sls KEY .env']
      allow: [powershell: 'gci -r *.cs | sls TODO', powershell: 'sls ^PORT .env']

  - {alias: ps.ac, of: ps.add-content}
  - {alias: ps.clc, of: ps.clear-content}
  - {alias: ps.tee, of: ps.tee-object}
  - call: [ps.set-content, ps.add-content, ps.clear-content, ps.out-file, ps.tee-object, ps.export-csv, ps.export-clixml]
    params: [path/filepath, value/inputobject, =literalpath/pspath/lp, +append, +force, +nonewline, +noclobber,
             +notypeinformation, +passthru, =encoding, +whatif]
    let:
      clears: $PROGRAM|has:ps.clear-*
      lines: '$value|default:$piped|unless:$clears|items|text|join:\n'
      text: [$lines|unknown, "${lines|!where:unknown}\n"]
      passes: $PROGRAM|has:ps.tee-*
    effects:
      - write: [$path|wildcards, $literalpath|windows-paths, $piped|if:$clears|wildcards]
        contents: '$text|default:'
        append: [$append, $PROGRAM|has:ps.add-*]
        spare: $noclobber
    returns: $piped|if:$passes|default:$NONE
    tests:
      deny: [powershell: 'Add-Content $PROFILE "a"', powershell: '"a" >> C:\Windows\System32\drivers\etc\hosts']
      allow: [powershell: '"a" | Set-Content out.txt', powershell: 'git status 2>$null > status.txt']

  - call: ps.compress-archive
    params: [path, destinationpath, =literalpath, +force, +update, +whatif]
    effects: [{pack: *paths, to: $destinationpath|windows-paths}]
    tests:
      deny: [powershell: 'Compress-Archive ~\.ssh keys.zip']
      allow: [powershell: 'Compress-Archive dist\* app.zip -Force']
  - call: ps.expand-archive
    params: [path/literalpath, destinationpath, +force, +whatif]
    effects:
      - {read: $path|windows-paths}
      - {write: '${destinationpath|default:.|windows-paths}/${PICKED}', recursive: true}
    tests:
      deny: [powershell: 'Expand-Archive a.zip C:\Windows']
      allow: [powershell: 'Expand-Archive a.zip -DestinationPath vendor']
  - call: ps.set-acl
    params: [path, aclobject, =literalpath, +whatif]
    effects: [{chmod: [$path|wildcards, $literalpath|windows-paths]}]
    tests:
      deny: [powershell: 'Set-Acl C:\Windows\System32 $acl']

  - {alias: [ps.sp, ps.rp, ps.si, ps.new-itemproperty, ps.remove-itemproperty, ps.clear-itemproperty, ps.rename-itemproperty,
             ps.set-item, ps.clear-item], of: ps.set-itemproperty}
  - call: ps.set-itemproperty
    params: [path, name, value, =literalpath, +force, +whatif]
    patterns: *every
    effects:
      - {action: system.registry, target: *keys}
      - {chmod: *paths}
      - {setenv: $path|items|extract:variable, value: $value|default:$name}
    tests:
      ask: [powershell: 'Set-ItemProperty HKLM:\Software\App -Name a -Value 1']
      allow: [powershell: 'Set-ItemProperty a.txt IsReadOnly $false', powershell: 'Get-ItemProperty HKLM:\Software\App']
