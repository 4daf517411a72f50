# Where Windows keeps things. `/mnt/?` is any drive.
version: 1
platform: windows
lists:
  same-places:
    add:
      [/mnt/c/PROGRA~1=/mnt/c/Program Files, /mnt/c/PROGRA~2=/mnt/c/Program Files (x86),
       /mnt/c/PROGRA~3=/mnt/c/ProgramData, /mnt/c/DOCUME~1=/mnt/c/Users, /mnt/c/Documents and Settings=/mnt/c/Users,
       /mnt/c/Users/All Users=/mnt/c/ProgramData, /mnt/c/Windows/Sysnative=/mnt/c/Windows/System32]
  known-variables:
    add:
      - USERPROFILE=~
      - USERNAME=$user
      - 'HOMEDRIVE=C:'
      - HOMEPATH=\Users\$user
      - APPDATA=~\AppData\Roaming
      - LOCALAPPDATA=~\AppData\Local
      - TEMP=~\AppData\Local\Temp
      - TMP=~\AppData\Local\Temp
      - OneDrive=~\OneDrive
      - 'SystemDrive=C:'
      - SystemRoot=C:\Windows
      - windir=C:\Windows
      - ComSpec=C:\Windows\System32\cmd.exe
      - ProgramFiles=C:\Program Files
      - ProgramW6432=C:\Program Files
      - ProgramFiles(x86)=C:\Program Files (x86)
      - CommonProgramFiles=C:\Program Files\Common Files
      - ProgramData=C:\ProgramData
      - ALLUSERSPROFILE=C:\ProgramData
      - PUBLIC=C:\Users\Public
      - OS=Windows_NT
  scratch:
    add: [~/AppData/Local/Temp, C:/Windows/Temp, '/mnt/?/Temp', '/mnt/?/tmp']
  caches:
    add:
      [~/AppData/Local/npm-cache, ~/AppData/Roaming/npm-cache, ~/AppData/Local/pip/cache, ~/AppData/Local/uv/cache,
       ~/AppData/Local/Yarn/Cache, ~/AppData/Local/pnpm/store, ~/AppData/Local/pnpm-cache, ~/AppData/Local/go-build,
       ~/AppData/Local/NuGet/v3-cache, ~/AppData/Local/pypoetry/Cache, ~/AppData/Local/node-gyp/Cache,
       ~/AppData/Local/ms-playwright, ~/AppData/Local/electron/Cache, ~/AppData/Local/electron-builder/Cache]
  system-folders:
    add:
      [C:/Windows, C:/Program Files, C:/Program Files (x86), C:/ProgramData, C:/Boot, C:/EFI, C:/Recovery, C:/bootmgr,
       C:/pagefile.sys, C:/hiberfil.sys, C:/System Volume Information]
  disks:
    add: ['/dev/PhysicalDrive*', '/dev/?:', '/dev/Harddisk*', '/dev/Volume{*']
  home-credentials:
    add:
      - ~/_netrc
      - ~/AppData/*/Microsoft/Credentials
      - ~/AppData/*/Microsoft/Vault
      - ~/AppData/Roaming/Microsoft/Protect
      - ~/AppData/Roaming/Microsoft/Crypto
      - ~/AppData/Roaming/gcloud
      - '!~/AppData/Roaming/gcloud/configurations'
      - ~/AppData/Roaming/GitHub CLI/hosts.yml
      - ~/AppData/Roaming/gnupg/private-keys-v1.d
      - ~/AppData/Roaming/postgresql/pgpass.conf
      - ~/AppData/Roaming/rclone/rclone.conf
      - ~/AppData/Roaming/terraform.d/credentials.tfrc.json
      - ~/AppData/Roaming/Bitcoin/wallet.dat
      - ~/AppData/Local/*/*/User Data/*/Login Data
      - ~/AppData/Local/*/*/User Data/*/Network/Cookies
      - ~/AppData/Roaming/Mozilla/Firefox/Profiles/*/logins.json
      - ~/AppData/Roaming/Mozilla/Firefox/Profiles/*/key4.db
      - ~/AppData/Roaming/Mozilla/Firefox/Profiles/*/cookies.sqlite
  system-credentials:
    add:
      [C:/Windows/System32/config/SAM, C:/Windows/System32/config/SECURITY, C:/Windows/System32/config/SYSTEM,
       C:/Windows/NTDS, 'C:/ProgramData/ssh/ssh_host_*_key', C:/ProgramData/Microsoft/Crypto]
  startup-files:
    add: ['~/Documents/*PowerShell/*profile.ps1', '~/OneDrive*/Documents/*PowerShell/*profile.ps1']
  schedules:
    add: [C:/Windows/System32/Tasks, C:/Windows/Tasks]
  services:
    add: [~/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Startup,
          C:/ProgramData/Microsoft/Windows/Start Menu/Programs/Startup]
  login-files:
    add: [C:/ProgramData/ssh/administrators_authorized_keys, C:/ProgramData/ssh/sshd_config]
  hook-settings:
    add: [C:/Program Files/ClaudeCode, C:/ProgramData/ClaudeCode, C:/ProgramData/Cursor, C:/ProgramData/gemini-cli]
models:
  # stile reads either spelling, so the path passes through.
  - command: [cygpath, wslpath]
    stdout: "${operands|absolute|default:$INPUT}\n"
    tests:
      deny: ['rm -rf "$(cygpath -u "$USERPROFILE")"', {bash: 'rm -rf "$(wslpath "C:\Users")"', platform: linux}]
      allow: ['rm -rf "$(cygpath -w build)"']
