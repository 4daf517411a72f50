# Phones, simulators and boards, and the settings of a desktop.
version: 1
models:
  - command: adb
    parse: leading
    options: {device: [-s], other: [-t, -H, -P, -L]}
    params: [verb, words*]
    let:
      line: '$words|join:\x20'
      emulated: [$device|has:emulator-*, '$ARGS|until:shell,uninstall|has:-e']
    effects:
      - {action: device.wipe, target: "an app's data", if: ['$line|has:pm clear *,pm uninstall *,cmd package clear *', $verb|has:uninstall], unless: [$emulated, $words|has:-k]}
      - {action: device.wipe, target: the device, if: '$line|has:*--wipe_data*,*MASTER_CLEAR*,*FACTORY_RESET*,rm -*r* /sdcard*,rm -*r* /storage/*', unless: $emulated}
      - {write: $words|nth:1, contents: $INPUT, if: $verb|has:pull}
    tests:
      ask: ['adb -s R58M1 shell pm clear com.example.app', 'adb uninstall com.example.app', 'adb shell rm -rf /sdcard/DCIM']
      allow: ['adb install -r a.apk', 'adb -s emulator-5554 shell pm clear com.example.app', 'adb shell am force-stop a', 'adb reboot']

  - command: [fastboot, heimdall, espefuse, espefuse.py, idevicerestore, flashrom, ykman]
    parse: none
    effects:
      - action: device.wipe
        target: the device
        if: '$operands|has:-w,--write,-E,-e,--erase,erase,format*,flash,flashall,unlock,lock,burn[_-]*,reset,delete'
        unless: '$operands|has:-h,--help'
    tests:
      ask: ['fastboot -w', 'fastboot flashing unlock', 'espefuse.py burn_efuse A', 'ykman piv reset']
      allow: ['fastboot devices', 'ykman list']

  - command: simctl
    params: [verb, names*]
    effects: [{action: device.wipe, target: every simulator, if: $names|has:all|if:$removing}]
    let: {removing: '$verb|has:erase,delete'}
    tests:
      ask: ['xcrun simctl erase all']
      allow: ['xcrun simctl delete unavailable']

  - command: [dconf, gsettings]
    parse: none
    let: {line: '$operands|join:\x20'}
    effects: [{action: device.wipe, target: 'the settings of ${operands|last}', if: '$line|has:reset -f *,reset-recursively *'}]
    tests:
      ask: ['dconf reset -f /']
      allow: ['gsettings reset org.example.app key']

  - command: efibootmgr
    parse: none
    effects: [{action: system.configure, target: how the machine starts, if: '$operands|has:-c,--create,-B,--delete*,-o,--bootorder'}]
    tests:
      ask: ['efibootmgr -b 1 -B']
      allow: ['efibootmgr -v']

  - command: [trash-empty, gio]
    effects: [{action: backup.destroy, target: what is in the trash, if: [$PROGRAM|has:trash-empty, $ARGS|has:--empty], unless: '$ARGS|has:--dry-run,--help,-h'}]
    tests:
      ask: ['trash-empty', 'gio trash --empty']
      allow: ['gio trash a.txt', 'gio trash --list']
