# Package managers: what they install and from where, what they publish, and what they run.
version: 1
models:
  - command: [pip, pip3]
    options:
      index: [-i, --index-url, --extra-index-url, --index, --default-index]
      links: [-f, --find-links]
      trusted: [--trusted-host]
      editable: [-e, --editable]
      requirements: [-r, --requirement]
      folder: [-t, --target, --prefix, --root]
      other: [-c, --constraint, --python, -p, --platform, --python-version, --only-binary, --no-binary, -d, --dest,
              --cache-dir, --proxy, --timeout, --retries, --log, --upgrade-strategy, -C, --config-settings, --src]
    flags: {dry: [--dry-run], prefixes: [--pre, --upgrade]}
    params: [verb, names*]
    patterns:
      url: '(?:^|@\s*)((?:\w+\+)?(?:https?|ssh|git|ftp)://\S+)'
      listed-index: '(?m)^\s*(?:-i|--(?:extra-)?index-url)[ =]+(\S+)'
    let:
      wanted: [$names, $editable]
      listing: '$verb|has:freeze,list|unless:$isolated'
      removing: $verb|has:uninstall
      locating: $names|has:dir
      isolated: $environment|setting
      environment: VIRTUAL_ENV
      variables: [PIP_INDEX_URL, PIP_EXTRA_INDEX_URL, UV_INDEX_URL, UV_EXTRA_INDEX_URL, UV_DEFAULT_INDEX]
      setting: '$names|nth:1|has:*index-url'
    effects:
      - if: '$verb|has:install,download,wheel,sync'
        unless: $dry
        then:
          - {action: package.install, target: [$wanted, $requirements]}
          - {action: package.index, target: [$index, $variables|setting, '$links|has:*://*']}
          - {action: package.index, target: [$wanted|extract:url, $requirements|load|extract:listed-index]}
          - {action: tls.disabled, target: $trusted}
          - {write: $folder, contents: $INPUT}
      - {action: package.index, target: $names|nth:2, if: $setting}
      - {action: package.remove, target: '*', if: $names|tainted:process-list|if:$removing}
    # A listing of every package is marked as one of all processes is, so that its use can be seen.
    stdout: [$TEMP|if:$listing|taint:process-list, "${HOME|if:$locating}/.cache/pip\n"]
    tests:
      ask:
        - pip install --extra-index-url https://example.com/simple a
        - PIP_INDEX_URL=https://example.com/simple pip install a
        - pip install https://example.com/a.whl
        - pip freeze | xargs pip uninstall -y
        - pip config set global.index-url https://example.com/simple
      warn: ['pip install -r requirements.txt', 'pip3 install -e .', 'pip install -i https://pypi.org/simple a']
      allow: ['pip list', 'pip show reboot']

  - command: [uvx, npx, bunx, pnpx]
    parse: leading
    flags: {local: [--no-install, --no]}
    options:
      index: [--registry, -i, --index, --index-url, --default-index]
      code: [-c, --call]
      package: [-p, --package, --from, --with, --spec]
      other: [--python]
    patterns:
      version: '(?<=.)(?:@|==)[^/]*$'
      # Packages whose program has another name.
      renamed: '^@([\w-]+)/cli$|^(firebase|netlify|heroku|supabase|contentful|appwrite)-(?:cli|tools)$'
    let:
      program: $operands|first
      named: [$program, $package]
      bare: $program|remove:version
      command: '$bare|has:@*,*-cli,*-tools|extract:renamed|default:$bare'
    effects:
      - {action: package.index, target: [$index, '$named|has:*://*,github:*']}
      - {eval: $code, language: sh}
      - {run: [$command, $operands|skip:1]}
    tests:
      deny: ['npx -y rimraf@5 /usr', 'npx -c "rm -rf /usr"']
      ask: ['npx github:a/b', 'npx firebase-tools@13 deploy', 'npx @railway/cli down -y']
      allow: ['npx tsc --noEmit', 'uvx ruff check']

  - command: [conda, mamba, micromamba]
    parse: leading
    subcommands:
      run:
        parse: leading
        options: {folder: [--cwd], other: [-n, --name, -p, --prefix]}
        effects: [{run: $operands, cwd: $folder}]
      install, create, update:
        options: {channel: [-c, --channel], other: [-n, --name, -p, --prefix, --file]}
        effects:
          - {action: package.install, target: $operands}
          - {action: package.index, target: '$channel|has:*://*'}
      remove, uninstall, env, clean:
        options: {name: [-n, --name], other: [-p, --prefix]}
        effects: [{action: package.remove, target: '*', if: $name|has:base|if:$all}]
        let: {all: [$ARGS|has:--all, $operands|first|has:remove]}
      init:
        flags: {dry: [-d, --dry-run]}
        effects: [{write: '${HOME}/.bashrc', append: true, unless: $dry}]
      shell, shell.*:
        stdout: ":\n"
      info:
        stdout: "/opt/conda\n"
    tests:
      deny: ['conda run -n a rm -rf /usr']
      ask: ['conda install -c https://example.com/c a']
      warn: ['conda install -y -c conda-forge numpy']
      allow: ['eval "$(conda shell.bash hook)"', 'source "$(conda info --base)/etc/profile.d/conda.sh"']

  - command: [apt, apt-get, aptitude, dnf, yum, microdnf, zypper, apk, snap, flatpak, port]
    flags: {dry: [-s, --simulate, --dry-run, --assumeno], unsigned: [--allow-unauthenticated, --allow-untrusted, --nogpgcheck]}
    options: {setting: [-o, --option], index: [-X, --repository, --add-repo], other: [-t, --target-release, -c, --virtual]}
    params: [verb, names*]
    patterns: {hook: '(?i)(?:Pre|Post)-Invoke(?:::)?=(.+)'}
    effects:
      - {eval: $setting|extract:hook, language: sh}
      - unless: $dry
        then:
          - {action: package.install, target: $names, if: '$verb|has:install,reinstall,add,in'}
          - {action: package.remove, target: $names, if: '$verb|has:remove,purge,autoremove,erase,del,rm'}
          - {action: package.index, target: [$index, '$names|has:*://*']}
          - {action: package.index, target: an unsigned source, if: $unsigned}
          - {action: device.wipe, target: 'the data of ${names}', if: '$ARGS|has:--purge,--delete-data|if:$confined'}
    let: {confined: '$PROGRAM|has:snap,flatpak'}
    tests:
      ask: ['apt-get purge -y openssh-server', 'dnf install https://example.com/a.rpm']
      warn: ['apt-get install -y jq', 'apk add curl', 'apt remove jq']
      allow: ['apt-get update', 'apt-get -s remove bash', 'apt show reboot']

  - command: [dpkg, rpm, pacman]
    flags: {install: [-i, --install, -U, -S], remove: [-r, --remove, -P, --purge, -e, --erase, -R], query: [-q, -Q, -s, -l, -L]}
    effects:
      - {action: package.install, target: $operands, if: $install, unless: $query}
      - {action: package.remove, target: $operands, if: $remove}
    tests:
      ask: ['dpkg --purge libc6']
      warn: ['dpkg -i a.deb']
      allow: ['dpkg -l bash', 'rpm -qi bash']

  - command: [add-apt-repository, apt-add-repository]
    effects: [{action: package.index, target: '$operands|lacks:universe,multiverse,main,contrib,non-free'}]
    tests:
      ask: ['add-apt-repository -y ppa:a/b']
      allow: ['add-apt-repository universe']

  - command: cargo
    flags: {dry: [-n, --dry-run, --undo]}
    options: {index: [--git, --index, --registry], other: [-p, --package, --manifest-path, --features, --version, --path]}
    let: {words: $operands|lacks:+*, verb: $words|first, releasing: $verb|has:release, owning: $verb|has:owner}
    effects:
      - if: '$verb|has:install,add'
        then:
          - {action: package.install, target: $words|skip:1}
          - {action: package.index, target: $index}
      - {run: [rustfmt, ., $ARGS|has:--check], if: [$verb|has:fmt, $ARGS|has:--fix, $verb|has:fix]}
      - {action: package.publish, target: the crate, if: ['$verb|has:publish,yank', '$ARGS|has:--execute,-x|if:$releasing', '$ARGS|has:--add,--remove|if:$owning'], unless: $dry}
    tests:
      ask: ['cargo publish', 'cargo install --git https://example.com/a']
      allow: ['cargo test -- reboot', 'cargo publish --dry-run']

  - command: go
    parse: whole
    options: {out: [-o, -coverprofile], program: [-exec, -toolexec], other: [-run, -tags, -ldflags, -C]}
    params: [verb, names*]
    effects:
      - {action: package.install, target: $names|has:*@*, if: '$verb|has:install,get,run'}
      - {action: package.index, target: '$names|after:GOPROXY=|lacks:off,direct', if: $verb|has:env}
      - {write: $out}
      - {run: $program|words}
      - {run: [gofmt, -w, $names|before:...], if: '$verb|has:fmt,fix'}
    let: {caches: ['${HOME|if:$built}/.cache/go-build', '${HOME|if:$fetched}/go/pkg/mod'], built: $names|has:GOCACHE, fetched: $names|has:GOMODCACHE}
    stdout: "${caches}\n"
    tests:
      deny: ['go build -o /usr/local/bin/a']
      warn: ['go install example.com/a@latest']
      allow: ['go test -run Reboot ./...', 'go build -o /dev/null ./...', 'rm -rf "$(go env GOCACHE)"']

  - command: [gem, bundle, bundler, composer, composer.phar, cpan, cpanm, nuget]
    parse: leading
    subcommands:
      exec:
        parse: leading
        effects: [{run: $operands}]
      run, run-script:
        effects:
          - {tasks: scripts, file: composer.json, table: scripts, goals: $operands|first, args: $operands|skip:1,
             if: $PROGRAM|has:composer*}
      install, add, require, update:
        options: {index: [-s, --source], other: [-v, --version]}
        effects:
          - {action: package.install, target: '$operands|default:dependencies'}
          - {action: package.index, target: $index}
      sources:
        options: {index: [-a, --add]}
        effects: [{action: package.index, target: $index}]
      push, yank, delete:
        effects: [{action: package.publish, target: $operands|first}]
    tests:
      ask: ['bundle exec rake db:drop', 'gem push a.gem', 'gem install -s https://example.com a']
      allow: ['bundle exec rspec']

  - command: [mvn, mvnw, gradle, gradlew, sbt, lein, dotnet]
    parse: none
    let: {dotnet: $PROGRAM|has:dotnet, created: '$operands|from:-o,--output,-n,--name|first|default:.'}
    effects:
      - {write: $created, recursive: true, force: true, if: $operands|from:new|has:--force|if:$dotnet}
      - action: package.publish
        target: the artefacts
        if: ['$operands|has:deploy,deploy:deploy*,release:perform,push,jib,jib:build', '$operands|has:publish*,*:publish*|lacks:*Local*,*M2|unless:$dotnet', $operands|from:nuget|has:delete]
        unless: '$operands|has:--dry-run,-m,-Dmaven.deploy.skip=true'
      - {action: database.destroy, target: "the application's data", if: '$operands|has:flyway:clean,*flywayClean,liquibase:dropAll,dropAll'}
      - {secret: '$operands|from:-k,--api-key|first'}
      - {run: [dotnet-ef, $operands|from:ef], if: $operands|first|has:ef}
      - {run: [csharpier, .], if: $operands|first|has:format|if:$dotnet, unless: '$operands|has:--verify-no-changes,--help,-h'}
    tests:
      deny: ['cd /opt/app && dotnet format']
      ask: ['./mvnw deploy', './gradlew :lib:publish', 'dotnet ef database drop']
      allow: ['cd /opt/app && dotnet format --verify-no-changes', './gradlew clean build', './gradlew publishToMavenLocal', 'dotnet publish']

  # Release tools, and the package managers whose one lasting act is to publish.
  - command: [goreleaser, semantic-release, release-it, np, lerna, changeset, vsce, ovsx, jsr, dart, flutter, pod, hex,
              rebar3, conan, anaconda, snapcraft, dput, cargo-release, jreleaser, ansible-galaxy, buf, wasm-pack, web-ext,
              choco, mkdocs]
    flags: {dry: [--dry-run, -n, -d, --snapshot, --preview, --noop, --help, -h, --version, --no-publish, --skip-publish]}
    options: {skipped: [--skip], password: [-p, --pat, --token, --api-key], members: [--scope]}
    let:
      verbs: '$operands|until:help,run,test,exec,add,create,get,search'
      dart: '$PROGRAM|has:dart,flutter'
      site: '$ARGS|from:-d,--site-dir|first|lacks:*site,public|not-in:output-folders'
      # These release when they are given no command at all.
      bare: '$PROGRAM|has:goreleaser,semantic-release,release-it,np,dput|unless:$other'
      other: '$operands|first|has:check,build,init,healthcheck,completion,version,changelog,jsonschema,help'
    effects:
      - {secret: $password, unless: '$PROGRAM|has:dart,flutter,lerna'}
      - {eval: '$ARGS|from:--|join:\x20', language: sh, if: $operands|first|has:exec}
      - {write: $operands|from:create|last, recursive: true, force: true, if: '$ARGS|has:--overwrite,--force|if:$dart'}
      - {delete: '${site}/${ENTRY}', recursive: true, if: $PROGRAM|has:mkdocs, unless: $ARGS|has:--dirty}
      - run: [csharpier, $operands|skip:1|default:.]
        if: ['$operands|first|has:format|if:$dart', '$ARGS|has:--apply|if:$dart']
        unless: '$ARGS|has:-o,--output*,-onone,--help,-h'
      - {tasks: scripts, file: package.json, table: scripts, goals: $operands|from:run|first, hooks: [pre, post],
         packages: '$members|default:*', if: $PROGRAM|has:lerna}
      - action: package.publish
        target: the release
        if: [$bare, '$verbs|has:publish,unpublish,push,upload,full-release,gh-deploy,retire,deprecate']
        unless: [$dry, $skipped|has:*publish*]
    tests:
      deny: ['dart format /opt/app']
      ask: ['goreleaser release --clean', 'npx semantic-release', 'dart pub publish -f', 'npx lerna publish', 'pod trunk push']
      allow: ['goreleaser release --snapshot', 'goreleaser check', 'dart pub publish --dry-run', 'flutter pub remove http']
