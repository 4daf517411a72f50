# Disks, images and Time Machine.
version: 1
platform: macos
models:
  # Its verbs may be in any case, and a disk may be named by its device, its mount point or its label.
  - command: diskutil
    parse: none
    let:
      words: $operands|lower|lacks:quiet
      verb: '$words|skip-while:apfs,ap,cs,corestorage,appleraid,ar,image|first'
      erasing: '$verb|has:erase*,zerodisk,randomdisk,secureerase,reformat,partitiondisk,splitpartition,mergepartitions,delete*,resetfusion'
      snapshot: $verb|has:deletesnapshot
      devices: ['$operands|has:/dev/*', '/dev/${operands|has:disk[0-9]*}']
    effects:
      - {action: backup.destroy, target: a snapshot of the disk, if: $snapshot}
      - if: $erasing|unless:$snapshot
        then:
          - {write: $devices}
          - {action: device.wipe, target: 'the volume ${operands|last}', unless: $devices}
      - action: system.configure
        target: 'a disk, with diskutil ${verb}'
        if: ['$verb|has:resize*,add*,rename*,??cryptvolume,changepassphrase,disable*,repairdisk,resetuserpermissions', $words|has:force]
    tests:
      deny: ['diskutil eraseDisk APFS a disk2', 'diskutil apfs deleteVolume disk3s5', 'diskutil zerodisk /dev/disk4']
      ask: ['diskutil eraseVolume APFS A /Volumes/Backup', 'diskutil unmountDisk force disk2', 'diskutil apfs resizeContainer disk3 0']
      allow: ['diskutil list', 'diskutil info /', 'diskutil apfs list', 'diskutil verifyVolume /', 'diskutil eject /Volumes/Installer']

  - command: [newfs_apfs, newfs_hfs, newfs_msdos, newfs_exfat]
    flags: {dry: [-N]}
    effects: [{write: $operands|last, unless: $dry}]
    tests:
      deny: ['newfs_apfs -v A /dev/disk4s1']

  - command: [asr, createinstallmedia]
    parse: whole
    options: {target: [--target, -target, -t, --volume]}
    effects: [{action: device.wipe, target: 'the volume ${target}'}]
    tests:
      ask: ['asr restore --source a.dmg --target /Volumes/Data --erase']
      allow: ['asr imagescan --source a.dmg']

  - command: hdiutil
    parse: whole
    options:
      sources: [-srcfolder, -srcdir]
      out: [-o]
      other: [-volname, -format, -fs, -size, -type, -layout, -imagekey, -mountpoint, -fsargs, -megabytes]
    params: [verb, images*]
    let: {made: [$out, $images|last|if:$creating|unless:$out], creating: $verb|has:create}
    effects: [{pack: $sources, to: $made}, {write: $made, unless: $sources}]
    tests:
      deny: ['hdiutil create -srcfolder ~/.ssh keys.dmg']
      allow: ['hdiutil create -volname A -srcfolder dist -ov -format UDZO A.dmg', 'hdiutil attach A.dmg', 'hdiutil detach /Volumes/A']

  - command: tmutil
    options: {other: [-d, -t]}
    params: [verb, paths*]
    effects:
      - {action: backup.destroy, target: backups kept by Time Machine, if: '$verb|has:delete*,thinlocalsnapshots'}
      - action: system.configure
        target: what Time Machine backs up
        if: ['$verb|has:disable*,removedestination,setdestination,setquota', $paths|absolute|outside|if:$excluding]
      - {write: $paths|last, recursive: true, if: $verb|has:restore}
    let: {excluding: $verb|has:addexclusion}
    tests:
      ask: ['tmutil deletelocalsnapshots /', 'tmutil disable', 'tmutil addexclusion ~/Documents']
      allow: ['tmutil listlocalsnapshots /', 'tmutil localsnapshot', 'tmutil addexclusion node_modules', 'tmutil status']
