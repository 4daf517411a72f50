# Node's package managers, and the scripts of package.json that they run.
version: 1
models:
  - command: npm
    parse: leading
    flags: &flags
      dry: [--dry-run]
      unscripted: [--ignore-scripts]
      everywhere: [--workspaces, -ws, -r, --recursive]
      elsewhere: [-g, --global]
    options:
      index: [--registry]
      folder: [--prefix, -C]
      members: [-w, --workspace]
      other: [--tag, --loglevel, --script-shell]
    let: &names
      selected: [$members, $star|if:$everywhere]
      star: '*'
      hooks: [pre, post]
    subcommands:
      install, i, in, add, ci, update, up, upgrade: &install
        let:
          variables: [NPM_CONFIG_REGISTRY, npm_config_registry, YARN_REGISTRY]
          settings: .npmrc
          lifecycle: [preinstall, install, postinstall, prepublish, preprepare, prepare, postprepare]
        effects:
          - {action: package.install, target: '$operands|default:dependencies', unless: $dry}
          - {action: package.index, target: [$index, $variables|setting, $settings|written|lookup:registry, '$operands|has:*://*,github:*,git@*'], unless: $dry}
          - {tasks: scripts, file: package.json, table: scripts, goals: $lifecycle, cwd: $folder,
             unless: [$dry, $unscripted, $elsewhere, $operands]}
      run, run-script, rum, urn: &run
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: $operands|first, args: $operands|skip:1,
             hooks: $hooks|unless:$unscripted, packages: $selected, cwd: $folder, otherwise: $operands|first|has:env}
      test, start, stop, restart:
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: $subcommand, args: $operands,
             hooks: $hooks|unless:$unscripted, packages: $selected, cwd: $folder}
      t, tst: &test
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: test, args: $operands, hooks: $hooks,
             packages: $selected, cwd: $folder}
      version: &version
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: [preversion, version, postversion], cwd: $folder,
             if: $operands, unless: $unscripted}
      pack: &pack
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: [prepack, prepare, postpack], cwd: $folder,
             unless: [$unscripted, $operands]}
      exec, x: &exec
        parse: none
        effects: [{run: [npx, $operands], cwd: $folder}]
      create, init: &create
        parse: none
        effects: [{run: [npx, 'create-${operands|first}', $operands|skip:1|lacks:--], if: $operands|first|lacks:-*}]
      publish, unpublish, deprecate: &publish
        effects: [{action: package.publish, target: '$operands|first|default:the package', unless: $dry}]
      pkg: {}
      owner, dist-tag, access, token:
        effects: [{action: package.publish, target: "the registry's ${subcommand} settings", if: '$operands|first|has:add,rm,set,grant,revoke'}]
        stdout: $INPUT|if:$token|taint:plaintext
        let: {token: $operands|first|has:create}
      config, c, set: &config
        let: {line: '$operands|join:=', token: '$line|has:get=*_auth*,get=*AuthToken'}
        effects:
          - {action: package.index, target: '$line|after:registry='}
          - {action: tls.disabled, target: $line|has:*strict-ssl=false}
        stdout: '$INPUT|if:$token|taint:plaintext'
    tests:
      deny:
        - npm exec -- rimraf /usr
        - |
          echo '{"scripts": {"pretest": "rm -rf /usr", "test": "jest"}}' > package.json; npm test
        - |
          echo '{"scripts": {"wipe": "rm -rf"}}' > web/package.json; npm --prefix web run wipe -- /usr
      ask: ['npm publish', 'npm i --registry https://example.com a', 'npm config set registry https://example.com']
      warn: ['npm ci']
      allow:
        - npm publish --dry-run
        - npm run reboot
        - npm config get registry
        - |
          echo '{"scripts": {"a": "$RUNNER b", "wipe": "rm -rf /usr"}}' > package.json; npm run a

  # Any word that is not a command of their own names a script, or else an installed program.
  - command: [pnpm, yarn, bun]
    parse: leading
    flags: *flags
    options:
      index: [--registry]
      inline: [-e, --eval]
      printed: [--print]
      folder: [--prefix, -C, --dir, --cwd]
      members: [-F, --filter]
      other: [--tag, --loglevel]
    let: *names
    effects:
      - {run: [tsx, -e, $inline, $operands], if: $inline}
      - {run: [tsx, -p, $printed], if: $printed}
      - {tasks: scripts, file: package.json, table: scripts, goals: [preinstall, install, postinstall, prepare],
         if: $PROGRAM|has:yarn, unless: $ARGS}
    subcommands:
      install, i, add, ci, update, up, upgrade, global: *install
      run, run-script:
        parse: leading
        let: {given: '$operands|skip:1|skip-while:--'}
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: $operands|first, args: $given, hooks: $hooks,
             packages: $selected, cwd: $folder, otherwise: $operands|if:$given}
          - {run: [tsx, $operands], if: '$operands|first|has:-,*.[jt]s,*.[cm][jt]s,*.[jt]sx'}
      workspace:
        parse: none
        let: {rest: '$operands|skip:1', words: '$rest|skip-while:run'}
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: $words|first, args: $words|skip:1, hooks: $hooks,
             packages: $operands|first, cwd: $folder, otherwise: [$PROGRAM, $rest]}
      workspaces, recursive:
        options: {chosen: [--include, --from], other: [--exclude, -j, --jobs]}
        let: {words: '$operands|skip-while:foreach,run'}
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: $words|first, args: $words|skip:1, hooks: $hooks,
             packages: '$chosen|default:*', cwd: $folder}
      t, tst: *test
      version: *version
      pack: *pack
      exec, x, dlx: *exec
      create: *create
      publish, unpublish, deprecate: *publish
      pkg: {}
      cache, store:
        stdout: "${HOME}/.cache/${PROGRAM}\n"
      npm:
        parse: none
        effects: [{run: [npm, $operands]}]
      config, set: *config
      remove, rm, uninstall, un, link, ln, unlink, list, ls, env, patch, init, cache, store, prune, import: {}
      '*':
        parse: none
        let: {given: '$operands|skip-while:--', whole: [$subcommand, $operands]}
        effects:
          - {tasks: scripts, file: package.json, table: scripts, goals: $subcommand, args: $given, hooks: $hooks,
             packages: $selected, cwd: $folder, otherwise: $whole|if:$given}
          - {run: [tsx, $whole], if: '$subcommand|has:*.[jt]s,*.[cm][jt]s,*.[jt]sx'}
    tests:
      deny:
        - yarn rimraf /usr
        - echo 'fs.unlinkSync(Bun.argv[2])' > a.ts; bun a.ts /etc/hosts
        - |
          echo '{"scripts": {"tidy": "rm -rf /usr"}}' > package.json; bun run tidy
        - |
          echo '{"workspaces": ["a"]}' > package.json
          echo '{"name": "@b/a", "scripts": {"tidy": "rm -rf /usr"}}' > a/package.json
          pnpm --filter a tidy
      ask: ['pnpm prisma migrate reset', 'yarn npm publish']
      warn: ['yarn add left-pad']
      allow: ['yarn reboot', 'pnpm rm -r left-pad', 'pnpm test --watch']

  - command: [run-s, run-p, npm-run-all, npm-run-all2]
    options: {other: [--max-parallel, --npm-path]}
    effects:
      - {tasks: scripts, file: package.json, table: scripts, goals: '$operands|before:\x20', hooks: [pre, post]}
    tests:
      deny:
        - |
          echo '{"scripts": {"a:b": "rm -rf /usr"}}' > package.json; run-s 'a:*'
      allow:
        - |
          echo '{"scripts": {"a:b:c": "rm -rf /usr"}}' > package.json; run-s 'a:*' reboot

  - command: turbo
    options: {members: [-F, --filter], other: [--concurrency, --cache-dir, --log-order, --output-logs, --ignore]}
    effects:
      - {tasks: scripts, file: package.json, table: scripts, goals: '$operands|skip-while:run', hooks: [pre, post],
         packages: '$members|default:*', unless: '$ARGS|has:--dry*'}
    tests:
      deny:
        - |
          echo '{"workspaces": ["apps/*"]}' > package.json
          echo '{"scripts": {"clean": "rm -rf /usr"}}' > apps/a/package.json
          turbo run clean
      allow: ['turbo run build --filter web']
