# Formatters and linters that rewrite files in place. A folder stands for any file in it.
version: 1
models:
  # These write unless told not to.
  - command: [black, blue, isort, usort, ufmt, pyink, pyupgrade, add-trailing-comma, reorder-python-imports, djlint,
              rustfmt, stylua, mdformat, nixfmt, alejandra, nixpkgs-fmt, buildifier, swiftformat, scalafmt, ktfmt,
              csharpier, fantomas, sort-package-json, astyle, pint, phpcbf, elm-format]
    flags:
      dry: [--check, --check-only, --diff, --lint, --dry-run, -n, --test, --validate, --stdout, --version, --help]
    options:
      other: [-l, --line-length, -t, --target-version, -c, --code, --config, --config-path, --exclude, --include,
              --extend-exclude, --force-exclude, --profile, --settings-path, -s, --skip, --edition, -W, --workers]
    effects:
      - {write: $operands|lacks:format, contents: '', append: true, recursive: true, unless: $dry}
    tests:
      deny: [black /usr/lib/python3, rustfmt /opt/app/main.rs]
      allow: [black ., black --check /usr/lib/python3, isort --profile black src]

  # These print unless told to write.
  - command: [prettier, prettierd, oxfmt, eslint, eslint_d, oxlint, stylelint, standard, xo, markdownlint,
              markdownlint-cli2, standardrb, ktlint, codespell, typos]
    flags: {in-place: [-w, --write, --fix, --write-changes, -F, --format-files], dry: [--fix-dry-run]}
    options:
      other: [-c, --config, --ignore-path, --ignore-pattern, --ext, --parser, --plugin, --rule, -f, --format,
              --max-warnings, --log-level, --tab-width, --print-width, --trailing-comma, -L, -S, --skip]
    effects:
      - &fix
        write: $operands|default:.|glob
        contents: ''
        append: true
        recursive: true
        if: $in-place
        unless: $dry
    stdout: '$operands|if:$printing|contents|opaque'
    let: {printing: '$PROGRAM|has:prettier*|unless:$in-place|unless:$checking', checking: '$ARGS|has:--check,-l,--list-different'}
    tests:
      deny: [prettier --write /srv/www, "eslint --fix '/srv/www/**/*.js'"]
      allow: [prettier --write ., prettier --check /srv/www, eslint --rule reboot src]

  - command: [autopep8, yapf, autoflake, docformatter, clang-format, clang-tidy, cmake-format, google-java-format,
              swift-format, ocamlformat, ormolu, fourmolu, uncrustify, perltidy, latexindent, js-beautify]
    parse: whole
    flags:
      in-place: [-i, --in-place, --inplace, -ir, -ri, -ia, -ai, -fix, --fix, --fix-errors, --replace, --no-backup, -b, -w]
      dry: [-n, --dry-run, -d, --diff, --check]
    options: {other: [-style, --style, -p, --exclude, -e, --max-line-length, -j, -c, --select, --ignore]}
    effects: [*fix]
    tests:
      deny: [clang-format -i /usr/include/stdio.h, autopep8 --in-place -r /opt/app]
      allow: [clang-format /usr/include/stdio.h, clang-format -i -style=file src/a.c]

  - command: [gofmt, goimports, gofumpt, golines, shfmt]
    flags: {in-place: [-w, --write], dry: []}
    options: {other: [-r, -local, -i, -ln, -m]}
    effects: [*fix]
    tests:
      deny: [gofmt -s -w /usr/lib/go]
      allow: [gofmt -l /usr/lib/go, shfmt -i 4 -w .]

  - command: rubocop
    flags: {in-place: [-a, -A, -x, --autocorrect, --autocorrect-all, --auto-correct, --fix-layout], dry: []}
    options: {other: [-c, --config, --only, --except, -f, --format, -r, --require]}
    effects: [*fix]
    tests:
      deny: [rubocop -A /opt/app]
      allow: [rubocop /opt/app]

  # These have a verb.
  - command: [ruff, biome, dprint, taplo, sqlfluff, php-cs-fixer, swiftlint, golangci-lint]
    flags:
      fixing: [--fix, --fix-only, --write, --apply, --apply-unsafe, --add-noqa]
      dry: [--check, --diff, --dry-run, --no-fix]
    options:
      other: [--config, --select, --ignore, --extend-select, --exclude, --extend-exclude, --line-length,
              --target-version, --output-format, --dialect, --rules]
    let:
      verb: '$operands|first|has:format,fmt,fix,check,lint,run'
      paths: [$operands|unless:$verb, $operands|if:$verb|skip:1]
      writes: $PROGRAM|lacks:biome
    effects:
      - write: $paths|default:.|before:...
        contents: ''
        append: true
        recursive: true
        if: [$fixing, '$verb|has:format,fmt,fix|if:$writes']
        unless: $dry
    tests:
      deny: [ruff format /opt/app, ruff check --fix /opt/app, biome check --write /srv/www]
      allow: [ruff format, ruff check /opt/app, ruff format --check /opt/app, biome format /srv/www]
