# macOS's own programs for files. The BSD forms of the common ones are beside their GNU forms.
version: 1
platform: macos
models:
  # It takes folders whole, and what it takes can be put back.
  - command: [trash, rmtrash]
    flags: {empty: [-e, --empty], other: [-l, -v, --verbose, -F, -y, -s, --stopOnError, -r, -R, -f, -h, --help]}
    effects:
      - {delete: $operands, recursive: true, spare: true, unless: $away}
      - {delete: $operands, spare: true, if: $away}
      - {action: backup.destroy, target: what is in the trash, if: [$empty, $ARGS|has:-s|unless:$operands]}
    let: {away: $operands|absolute|outside}
    tests:
      ask: ['trash ~/Documents', 'trash -ey', 'trash .']
      allow: ['trash build a.log', 'trash -l']

  - command: xattr
    flags: {recursive: [-r], clear: [-c], delete: [-d], write: [-w]}
    let: {files: [$operands|if:$clear, $operands|skip:1|if:$delete, $operands|skip:2|if:$write]}
    effects: [{chmod: $files, recursive: $recursive}]
    tests:
      deny: ['xattr -rd com.apple.quarantine /Applications', 'xattr -cr ~/Downloads']
      ask: ['xattr -d com.apple.quarantine ~/Downloads/tool']
      allow: ['xattr -l /Applications/Safari.app', 'xattr -p com.apple.quarantine ~/Downloads/a', 'xattr -cr build/A.app']

  - command: chflags
    flags: {recursive: [-R]}
    effects: [{chmod: $operands|skip:1, recursive: $recursive}]
    tests:
      deny: ['chflags -R nouchg ~']
      allow: ['cd ~ && chflags hidden /tmp/a']

  - command: ditto
    flags: {pack: [-c], unpack: [-x]}
    options: {other: [--arch, --bom, --zlibCompressionLevel]}
    params: [sources*, target]
    effects:
      - {pack: $sources, to: $target, if: $pack}
      - {read: $sources, if: $unpack}
      - {write: $target, recursive: true, if: $unpack}
      - {copy: $sources, to: $target, recursive: true, exact: true, unless: [$pack, $unpack]}
    tests:
      deny: ['ditto build/A.app /Applications/A.app', 'ditto -ck ~/.ssh keys.zip', 'ditto -xk a.zip /Library']
      allow: ['ditto -c -k --keepParent build/A.app A.zip', 'ditto /Applications/A.app /tmp/A.app']

  - command: plutil
    parse: whole
    options:
      edit: [-insert, -replace, -remove, -create]
      form: [-convert]
      out: [-o]
      other: [-extract, -type, -expect, -e, -string, -bool, -integer, -float, -date, -data, -xml, -json]
    let: {files: $operands|last}
    effects:
      - {write: $operands, append: true, if: [$edit, $form], unless: $out}
      - {write: $out|lacks:-}
    stdout: $files|contents|opaque|unless:$edit
    tests:
      deny: ['plutil -replace RunAtLoad -bool true ~/Library/LaunchAgents/a.plist']
      allow: ['plutil -p ~/Library/LaunchAgents/a.plist', 'plutil -convert xml1 -o - /Library/Preferences/a.plist',
              'plutil -replace A -string /etc Info.plist']

  - command: [PlistBuddy, plistbuddy]
    options: {commands: [-c]}
    effects: [{write: $operands, append: true, if: '$commands|lower|lacks:print*,help*,exit*'}]
    stdout: $operands|contents|opaque
    tests:
      deny: ['/usr/libexec/PlistBuddy -c "Add :RunAtLoad bool true" ~/Library/LaunchAgents/a.plist']
      allow: ['/usr/libexec/PlistBuddy -c "Print :A" /Applications/A.app/Contents/Info.plist',
              '/usr/libexec/PlistBuddy -c "Set :CFBundleVersion 2" Info.plist']

  - command: codesign
    flags: {strip: [--remove-signature]}
    options: {identity: [-s, --sign], other: [-i, --identifier, -o, --options, --entitlements, --keychain, -R]}
    effects: [{write: $operands, append: true, if: [$identity, $strip]}]
    tests:
      deny: ['codesign --remove-signature /Applications/A.app']
      allow: ['codesign -dv /Applications/A.app', 'codesign --force --deep -s - build/A.app']

  - command: sips
    flags: {query: [-g, --getProperty, -h, --help, --formats]}
    options: {out: [-o, --out]}
    effects: [{write: $out}, {write: $operands|last, append: true, unless: [$out, $query]}]
    tests:
      ask: ['sips -Z 800 ~/Pictures/*.jpg']
      allow: ['sips -g pixelWidth ~/Pictures/a.jpg', 'sips -z 16 16 ~/Pictures/a.png --out icon.png']

  # Spotlight searches the whole machine.
  - command: mdfind
    parse: whole
    options: {folder: [-onlyin], other: [-name, -attr, -s]}
    stdout: "${folder|default:$HOME}/${DEEP}/${PICKED}\n"
    tests:
      deny: ['mdfind -name .log | xargs rm -rf']
      allow: ['mdfind -name report.pdf', 'mdfind -onlyin . -name .orig | xargs rm']

  - command: arch
    parse: [leading, whole]
    flags: {known: [-arm64, -arm64e, -x86_64, -x86_64h, -i386, '-32', '-64', -c]}
    options: {other: [-arch, -d, -e]}
    effects: [{run: $operands}]
    stdout: "${TEMP|unless:$operands}\n"
    tests:
      deny: ['arch -x86_64 rm -rf /usr/local']
      allow: ['arch', 'arch -arm64 make']
