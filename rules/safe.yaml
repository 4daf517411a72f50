# What a report's `safe` rests on. An entry `safe/PROGRAM` lists every option with which the program
# only reads; any other option loses the proof. docs/safe.md describes the roles that the names give.
version: 1
lists:
  temporary-folders: [/tmp, /private/tmp, /var/tmp, $tmpdir]
  # Without a disk to look at, a glob is read only if it ends like one of these.
  source-files:
    ['*.py', '*.js', '*.jsx', '*.ts', '*.tsx', '*.go', '*.rs', '*.c', '*.h', '*.cc', '*.cpp', '*.java', '*.rb', '*.php',
     '*.sh', '*.sql', '*.md', '*.rst', '*.txt', '*.html', '*.css', '*.csv', '*.log']
  # No option of these writes or runs anything, so a file named like one does no harm.
  harmless-with-any-option: [cat, grep, head, ls, nl, wc, stat]
  plain-git-settings:
    [repositoryformatversion, filemode, bare, logallrefupdates, ignorecase, precomposeunicode, symlinks, autocrlf, eol,
     url, pushurl, fetch, remote, merge, rebase, name, email, defaultbranch, autosetupremote, gh-resolved,
     vscode-merge-base, github-pr-owner-number, github-pr-base-branch]
  sed-safe-scripts:
    - regex: '\A\d+,\d+p\z'  # the usual one, which is quicker to compile
    - regex: |-
        (?x) \A (?: \ * (?: (?&address) (?: , \+? (?&address) )? )? \ * !?
                    (?: [pdq=] | s/ (?&text) / (?&text) / [gpI0-9]* ) \ * (?: ; | \z ) )++ \z
        (?(DEFINE) (?<address> \d+ | \$ | / (?&text) / ) (?<text> (?: [^/\\\n\[] | \\[^\nc] | \[ [^/\\\n\[\]]++ \] )*+ ))
  awk-safe-scripts:
    - regex: '\A *(?:NR *[<>=]=? *\d+ *(?:&& *)?)*+(?:\{ *print(?: *(?:\$(?:\d+|NF)|NR|"[^"\\]*"),?)*+ *\})? *\z'
  jq-safe-scripts:
    - regex: '(?s)\A(?!.*(?:env|ENV|import|include|module|\$__))'
models:
  - {command: [safe/true, safe/false, safe/pwd]}
  - {command: safe/echo, parse: none, params: [text*]}
  - {command: safe/cd, params: [folder]}
  - {command: [safe/basename, safe/dirname, safe/tr], flags: {plain: [-d, -s, -c]}, params: [text*]}
  - {command: safe/test, parse: whole, options: {name: [-e, -f, -d, -s, -r, -x]}}
  - command: safe/ls
    flags:
      plain: [-a, -A, -l, -h, -1, -d, -F, -p, -r, -R, -S, -t, -i, -n, -s, -C, -X, -v, --all, --almost-all, --human-readable,
              --group-directories-first, --full-time]
    optional: {text: [--color, --sort, --time-style]}
    params: [name*]
  - command: safe/tree
    flags: {plain: [-a, -d, -f, -F, -i, -h, --dirsfirst, --gitignore, --prune, --noreport]}
    options: {text: [-L, -I, -P]}
    params: [name*]
  - {command: safe/stat, options: {text: [-c, --format]}, params: [name*]}
  - {command: safe/du, flags: {plain: [-s, -h, -a, -c, -k, -m]}, options: {text: [-d, --max-depth]}, params: [name*]}
  - command: safe/find
    parse: whole
    flags: {plain: [-o, -a, -or, -and, -not, -print, -print0, -prune, -empty, -ls, -quit, -depth, -executable, -readable]}
    options:
      text: [-name, -iname, -path, -ipath, -wholename, -regex, -iregex, -type, -maxdepth, -mindepth, -size, -mtime, -mmin,
             -perm, -printf]
      name: [-newer]
    params: [name*]
  - {command: safe/cat, flags: {plain: [-n, -b, -s, -A, -v, -e, -E, -t, -T]}, params: [file*]}
  - command: [safe/head, safe/tail]
    flags: {plain: [-NUMBER, -q, -v]}
    options: {text: [-n, -c, --lines, --bytes]}
    params: [file*]
  - {command: safe/nl, options: {text: [-b, -w, -s, -v, -n]}, params: [file*]}
  - {command: safe/wc, flags: {plain: [-l, -w, -c, -m, -L]}, params: [file*]}
  - {command: safe/cut, flags: {plain: [-s]}, options: {text: [-d, -f, -c, -b]}, params: [file*]}
  - command: safe/sort
    flags: {plain: [-r, -n, -u, -h, -f, -V, -g, -s, -b]}
    options: {text: [-k, -t]}
    params: [file*]
  # Its second operand would be written.
  - {command: safe/uniq, flags: {plain: [-c, -d, -u, -i]}, params: [file]}
  - {command: [safe/tac, safe/rev, safe/md5sum, safe/sha1sum, safe/sha256sum], params: [file*]}
  - {command: safe/file, flags: {plain: [-b, -i, --mime-type]}, params: [file*]}
  - {command: safe/od, flags: {plain: [-c, -x, -v]}, options: {text: [-A, -t, -N, -j]}, params: [file*]}
  - command: [safe/diff, safe/cmp]
    flags: {plain: [-u, -q, -w, -b, -s, --brief]}
    params: [file*]
  - command: [safe/grep, safe/egrep, safe/fgrep]
    flags:
      plain: [-NUMBER, -n, -i, -v, -w, -x, -c, -l, -L, -o, -q, -s, -h, -H, -E, -F, -G, -P, -a, -I, -b, -z, -Z, --line-number,
              --ignore-case, --count, --files-with-matches, --fixed-strings, --extended-regexp]
      deep: [-r, --recursive]
    options:
      pattern: [-e, --regexp]
      text: [-A, -B, -C, -m, --exclude-dir, --max-count, --after-context, --before-context, --binary-files]
      only: [--include]
    optional: {text: [--color, --colour]}
    params: [pattern, file*]
  - command: safe/rg
    flags:
      plain: [-n, -N, -i, -S, -s, -v, -w, -x, -c, -l, -o, -q, -F, -U, -H, -I, -P, --line-number, --no-heading, --ignore-case,
              --smart-case, --fixed-strings, --files-with-matches, --count, --json, --hidden]
      deep: [-u, --no-ignore]
    options:
      pattern: [-e, --regexp]
      text: [-A, -B, -C, -m, -t, -T, --type, --type-not, --max-count, --context, --color, --max-depth, --sort]
    params: [pattern, tree*]
  - command: safe/sed
    flags: {plain: [-n, -E, -r, --quiet]}
    options: {script: [-e, --expression]}
    params: [script, file*]
  - {command: safe/awk, options: {text: [-F]}, params: [script, file*]}
  - {command: safe/jq, flags: {plain: [-r, -c, -s, -S, -e, -j, --raw-output]}, params: [script, file*]}
  - command: safe/git
    flags: {plain: [--no-pager, -P, --no-optional-locks]}
    options: {folder: [-C]}
    subcommands:
      status:
        flags: {plain: [-s, -b, --short, --branch, --ignored]}
        optional: {text: [--porcelain, -u, --untracked-files]}
        params: [name*]
      diff, log, show:
        flags:
          plain: [-NUMBER, -p, -w, -s, --patch, --no-patch, --cached, --staged, --name-only, --name-status, --numstat, --shortstat,
                  --summary, --check, --no-color, --no-ext-diff, --oneline, --graph, --all, --reverse, --follow, --no-merges,
                  --merges, --first-parent, --abbrev-commit, --exit-code, --quiet, -i]
        options: {text: [-n, -S, -G, --max-count, --since, --until, --author, --grep, --diff-filter]}
        optional: {text: [--stat, -U, --unified, --decorate, --color, --word-diff, --date]}
        params: [revision*]
      blame:
        flags: {plain: [-w, -s]}
        options: {text: [-L]}
        params: [revision*]
      ls-files:
        flags: {plain: [-m, -o, -c, --others, --modified, --cached, --exclude-standard]}
        params: [name*]
      rev-parse:
        flags: {plain: [--abbrev-ref, --show-toplevel, --verify, --short, --is-inside-work-tree]}
        params: [name*]
      branch:
        flags: {plain: [-a, -r, -v, --all, --show-current]}
