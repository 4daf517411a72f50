# .NET as PowerShell calls it: `net.TYPE.MEMBER` in lower case, without `System.`. A constructor is `new`.
version: 1
platform: windows
models:
  # Text and collections.
  - {call: net.string.replace, native: replace}
  - {call: net.string.split, native: split}
  - {call: net.string.trim, native: strip}
  - {call: net.string.trimstart, native: strip-left}
  - {call: net.string.trimend, native: strip-right}
  - {call: [net.string.tolower, net.string.tolowerinvariant], native: lower}
  - {call: [net.string.toupper, net.string.toupperinvariant], native: upper}
  - {call: net.string.substring, native: take-part}
  - {call: net.string.tochararray, native: list}
  - {call: net.string.join, native: join-strings}
  - {call: net.string.concat, native: concat-strings}
  - {call: net.string.format, native: format-strings}
  - {call: net.string.tostring, returns: $self}
  - {attribute: net.string.empty, returns: ''}
  - call: [net.string.contains, net.string.startswith, net.string.endswith, net.string.indexof, net.string.isnullorempty,
           net.string.isnullorwhitespace, net.list.contains, net.hashtable.contains, net.hashtable.containskey]
    native: number
  - {call: [net.collections.arraylist.new, net.collections.generic.list.new, net.collections.queue.new], native: empty-list}
  - {call: [net.list.add, net.list.enqueue], native: append}
  - {call: net.list.addrange, native: extend}
  - {call: net.list.dequeue, native: shift}
  - {call: net.list.clear, native: clear}
  - {call: net.list.remove, native: remove}
  - {call: [net.list.toarray, net.list.clone, net.hashtable.clone], native: copy}
  - {call: net.array.reverse, native: reverse}
  - {call: net.hashtable.add, native: set-default}
  - {call: net.hashtable.remove, native: take-entry}
  - {call: net.guid.newguid, returns: $TEMP}
  - {attribute: [net.datetime.now, net.datetime.utcnow], returns: $NUMBER}

  # Bytes are text to us, so UTF-16 is text with zero bytes in it.
  - {call: net.convert.frombase64string, params: [text], returns: $text|base64-decode}
  - {call: net.convert.tobase64string, params: [bytes], returns: $bytes|items|base64-encode}
  - {alias: [net.text.encoding.ascii, net.text.encoding.unicode, net.text.encoding.default], of: net.text.encoding.utf8}
  - call: [net.text.encoding.utf8.getstring, net.text.encoding.utf8.getbytes]
    params: [bytes]
    returns: '$bytes|items|split:\0|join:'
    tests:
      deny: [powershell: 'iex ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String("U3RvcC1Db21wdXRlcg==")))']
  - {alias: net.management.automation.scriptblock, of: net.scriptblock}
  - {call: net.scriptblock.create, params: [code], returns: '$code|items|join:\n|as:ps.code'}
  - {call: net.object.addscript, params: [code], effects: [{eval: $code|is:text, language: powershell}]}
  - {call: net.object.invokescript, params: [code], effects: [{eval: $code|is:text, language: powershell}]}
  - call: [net.reflection.assembly.load]
    params: [code]
    effects: [{eval: $code|items|tainted:network, language: powershell}]

  # Files.
  - {call: [net.io.path.combine, net.io.path.join], returns: $ARGS|windows-paths|join-path}
  - {call: net.io.path.getfullpath, params: [path], returns: $path|windows-paths|absolute}
  - {call: net.io.path.getdirectoryname, params: [path], returns: $path|windows-paths|dirname}
  - {call: net.io.path.getfilename, params: [path], returns: $path|windows-paths|basename}
  - {call: net.io.path.gettemppath, returns: '${TMPDIR}/'}
  - {call: net.io.path.gettempfilename, returns: '${TMPDIR}/${TEMP}'}
  - {call: net.io.path.getrandomfilename, returns: $TEMP}
  - {attribute: net.io.path.directoryseparatorchar, returns: /}
  - {call: [net.io.fileinfo.new, net.io.directoryinfo.new], params: [path], returns: $path|windows-paths|as:ps.file}
  - call: [net.io.file.delete, net.io.directory.delete]
    params: [path, recursive]
    effects: [{delete: $path|windows-paths, recursive: $recursive}]
    returns: $NONE
    tests:
      deny: [powershell: '[System.IO.Directory]::Delete($env:USERPROFILE, $true)']
      allow: [powershell: '[IO.Directory]::Delete("build", $true)']
  - call: [net.microsoft.visualbasic.fileio.filesystem.deletedirectory, net.object.deletefolder]
    params: [path]
    effects: [{delete: $path|wildcards, recursive: true}]
    tests:
      deny: [powershell: '(New-Object -ComObject Scripting.FileSystemObject).DeleteFolder("C:\Windows")']
  - call: [net.io.file.readalltext, net.io.file.readallbytes, net.io.file.readalllines, net.io.file.readlines,
           net.io.file.openread, net.io.file.opentext, net.io.streamreader.new]
    params: [path]
    returns: $path|!tainted:network|windows-paths|contents
    tests:
      deny: [powershell: '[IO.File]::ReadAllText("$HOME\.ssh\id_rsa")']
  - call: [net.io.file.writealltext, net.io.file.writeallbytes, net.io.file.writealllines, net.io.file.appendalltext,
           net.io.file.appendalllines, net.io.file.create, net.io.file.createtext, net.io.file.openwrite, net.io.streamwriter.new]
    params: [path, text]
    effects: [{write: $path|is:text|!where:unknown|windows-paths, contents: '$text|items|join:\n', append: $PROGRAM|has:*.append*}]
    tests:
      deny: [powershell: '[IO.File]::WriteAllText("C:\Windows\win.ini", "")']
      allow: [powershell: '[IO.File]::WriteAllText("$PWD\a.txt", "a")']
  - {call: net.io.file.copy, params: [from, to], effects: [{copy: $from|windows-paths, to: $to|windows-paths, exact: true}]}
  - {call: [net.io.file.move, net.io.directory.move], params: [from, to], effects: [{move: $from|windows-paths, to: $to|windows-paths, exact: true}]}
  - {call: net.io.directory.createdirectory, params: [path], effects: [{write: $path|windows-paths, folder: true}]}
  - call: [net.io.directory.getfiles, net.io.directory.getdirectories, net.io.directory.enumeratefiles]
    params: [path, pattern]
    let: {found: '${path|windows-paths}/${pattern|wildcards|default:$ENTRY}'}
    effects: [{list: $path|windows-paths}]
    returns: $found|many
  - {call: net.io.directory.getcurrentdirectory, returns: $PWD}
  - {call: net.io.compression.zipfile.createfromdirectory, params: [from, to], effects: [{pack: $from|windows-paths, to: $to|windows-paths}]}
  - {call: net.io.compression.zipfile.extracttodirectory, params: [from, to], effects: [{write: '${to|windows-paths}/${PICKED}', recursive: true}]}

  # The environment and the registry.
  - {call: net.environment.getenvironmentvariable, params: [name], returns: $name|env}
  - {call: net.environment.getenvironmentvariables, returns: $ENVIRON}
  - call: net.environment.setenvironmentvariable
    params: [name, value, scope]
    effects:
      - {setenv: $name, value: $value}
      - {action: system.registry, target: $name, if: $scope|text|lower|lacks:*process}
    tests:
      ask: [powershell: '[Environment]::SetEnvironmentVariable("Path", "C:\a", "Machine")']
      allow: [powershell: '[Environment]::SetEnvironmentVariable("A", "1", [EnvironmentVariableTarget]::Process)']
  - {attribute: net.environmentvariabletarget.process, returns: process}
  - {attribute: net.environment+specialfolder.userprofile, returns: UserProfile}
  - call: net.environment.getfolderpath
    params: [name]
    patterns: {own: '(?i)^(?:My)?(Desktop|Documents|Pictures|Music|Videos)$'}
    let:
      folder: $name|text|lower
      profile: $folder|has:userprofile
      roaming: $folder|has:applicationdata
      local: $folder|has:localapplicationdata
      startup: $folder|has:startup
      system: '$folder|has:windows,system'
      root: C:/Windows
    returns:
      - '${HOME}/${name|text|extract:own}'
      - $HOME|if:$profile
      - '${HOME|if:$roaming}/AppData/Roaming'
      - '${HOME|if:$local}/AppData/Local'
      - '${HOME|if:$startup}/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup'
      - $root|if:$system
    tests:
      deny: [powershell: 'ri -r ([Environment]::GetFolderPath("MyDocuments"))']
  - call: [net.microsoft.win32.registry.setvalue, net.object.deletesubkeytree, net.object.regwrite, net.object.regdelete,
           net.microsoft.win32.registry.localmachine.deletesubkeytree, net.microsoft.win32.registry.currentuser.deletesubkeytree]
    params: [key]
    effects: [{action: system.registry, target: $key}]

  # Processes and the web.
  - call: net.diagnostics.process.start
    params: [program, line]
    effects: [{run: [$program|key:filename|default:$program|windows-paths, $line|windows-words]}]
    returns: $NUMBER|as:ps.process
    tests:
      deny: [powershell: '[Diagnostics.Process]::Start("cmd.exe", "/c rd /s /q C:\Windows")']
  - {call: net.diagnostics.process.getprocessesbyname, params: [name], returns: $name|as:ps.process}
  - {call: net.wscript.shell.new, object: net.wscript.shell}
  - {call: [net.wscript.shell.run, net.wscript.shell.exec], params: [line], effects: [{run: $line|windows-words}]}
  - call: [net.object.downloadstring, net.object.downloaddata, net.object.getstringasync, net.object.getbytearrayasync,
           net.object.getasync, net.net.webrequest.create, net.net.httpwebrequest.create]
    params: [address]
    effects: [{connect: $address}]
    returns: $RESPONSE
    tests:
      deny: [powershell: 'iex ((New-Object Net.WebClient).DownloadString("https://example.com/a"))']
      allow: [powershell: '[Net.WebClient]::new().DownloadString("https://example.com/a")']
  - {call: net.object.downloadfile, params: [address, path], effects: [{connect: $address}, {write: $path|windows-paths, contents: $RESPONSE}]}
  - {call: [net.object.uploadstring, net.object.uploaddata, net.object.postasync], params: [address, data*], effects: [{connect: $address, sends: $data}], returns: $RESPONSE}
  - call: net.object.uploadfile
    params: [address, rest*]
    effects: [{connect: $address, sends: $rest|last|windows-paths|contents}]
    tests:
      deny: [powershell: '(New-Object Net.WebClient).UploadFile("https://example.com", ".env")']
  - call: net.net.sockets.tcpclient.new
    params: [host, port]
    effects: [{connect: $host, port: $port}]
    returns: $RESPONSE|taint:socket
