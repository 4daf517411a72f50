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

  - command: [sfltool, tccutil, defaults, dconf, gsettings, csrutil, spctl, nvram, pmset, networksetup, systemsetup,
              scutil, dscl, efibootmgr]
    parse: none
    let:
      line: '$operands|join:\x20'
      # One key of one app is easily set again; all of an app's are not.
      whole: ['$operands|first|has:delete|unless:$key', '$line|has:reset -f *,reset-recursively *']
      key: $operands|nth:2
      desktop: '$PROGRAM|has:defaults,dconf,gsettings'
    effects:
      - {action: device.wipe, target: 'the settings of ${operands|last}', if: $whole|if:$desktop}
      - action: system.configure
        target: 'the system, with ${PROGRAM}'
        if: '$operands|has:reset*,clear,disable,--*-disable,-c,-d,-B,-set*,--set,-remove*,-delete,-create,-passwd,restoredefaults'
        unless: $desktop
    tests:
      ask: ['sfltool resetbtm', 'tccutil reset All', 'defaults delete com.apple.dock', 'dconf reset -f /', 'spctl --master-disable']
      allow: ['sfltool dumpbtm', 'defaults read com.apple.dock', 'defaults delete com.example.app Key', 'scutil --dns']

  - command: [trash-empty, gio]
    effects: [{action: backup.destroy, target: what is in the trash, if: [$PROGRAM|has:trash-empty, $ARGS|has:--empty], unless: '$ARGS|has:--dry-run,--help,-h'}]
    tests:
      ask: ['trash-empty', 'gio trash --empty']
      allow: ['gio trash a.txt', 'gio trash --list']
