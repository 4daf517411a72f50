# Where macOS keeps things.
version: 1
platform: macos
lists:
  same-places:
    add: [/private/tmp=/tmp, /private/var=/var, /private/etc=/etc, /System/Volumes/Data=/, /Volumes/Macintosh HD=/]
  known-variables:
    add: [SHELL=/bin/zsh, OSTYPE=darwin24]
  scratch:
    add: ['/var/folders/*/*/T']
  caches:
    add:
      ['/var/folders/*/*/C', ~/Library/Logs, ~/Library/pnpm/store, ~/Library/Developer/CoreSimulator/Caches,
       '~/Library/Developer/Xcode/*DeviceSupport', ~/Library/Developer/Xcode/DocumentationCache,
       ~/Library/Developer/Xcode/UserData/Previews, ~/Library/org.swift.swiftpm/cache, ~/.cocoapods/repos,
       '~/Library/Containers/*/Data/Library/Caches', ~/Library/Saved Application State,
       '~/Library/Application Support/*/Cache', '~/Library/Application Support/*/CachedData',
       '~/Library/Application Support/*/Code Cache', '~/Library/Application Support/*/GPUCache']
  system-folders:
    add: [/Applications, /Library, /System, /private, /cores]
  home-credentials:
    add:
      - ~/Library/Cookies
      - ~/Library/Containers/com.apple.Safari/Data/Library/Cookies
      - ~/Library/Application Support/Google/Chrome/*/Login Data
      - ~/Library/Application Support/Google/Chrome/*/Cookies
      - ~/Library/Application Support/BraveSoftware/*/*/Login Data
      - ~/Library/Application Support/BraveSoftware/*/*/Cookies
      - ~/Library/Application Support/*/*/Login Data
      - ~/Library/Application Support/Microsoft Edge/*/Cookies
      - ~/Library/Application Support/Firefox/Profiles/*/logins.json
      - ~/Library/Application Support/Firefox/Profiles/*/key4.db
      - ~/Library/Application Support/Firefox/Profiles/*/cookies.sqlite
      - ~/Library/Application Support/Bitcoin/wallet.dat
      - ~/Library/Application Support/doctl/config.yaml
      - ~/Library/Application Support/pypoetry/auth.toml
      - ~/Library/Application Support/sops/age
      - ~/Library/Application Support/com.vercel.cli/auth.json
      - ~/Library/Group Containers/*1password*
      - ~/Library/Ethereum/keystore
      - ~/Library/Preferences/.wrangler/config
      - ~/Library/Preferences/netlify/config.json
      - ~/.appstoreconnect/private_keys
  system-credentials:
    add: [/Library/Keychains/System.keychain, /var/db/SystemKey, /var/db/dslocal, /etc/master.passwd, /etc/kcpassword]
  startup-files:
    add: [/etc/zshrc, /etc/zprofile, /etc/zshenv, /etc/paths, /etc/paths.d, ~/.launchd.conf]
  schedules:
    add: [/etc/periodic, /usr/lib/cron, /var/at]
  services:
    add: [/System/Library/LaunchAgents, /System/Library/LaunchDaemons, /Library/StartupItems, /Library/PrivilegedHelperTools]
  login-files:
    add: [/var/db/dslocal, /etc/master.passwd]
  hook-settings:
    add: [/Library/Application Support/ClaudeCode, /Library/Application Support/Cursor, /Library/Application Support/GeminiCli]
