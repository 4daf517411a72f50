# Version control, and the clients of code forges.
version: 1
models:
  - command: git
    parse: leading
    options: {folder: [-C], setting: [-c, --config-env], tree: [--work-tree], git-folder: [--git-dir], other: [--namespace]}
    patterns:
      everything: '^(?:\.|\./|:/|\.\.|\./\*|\*|(?:\./)?\xF5)$'
      # Settings whose value is a shell command.
      command-key: '(?i)^(?:core\.(?:sshCommand|fsmonitor|pager|editor|askPass)|sequence\.editor|diff\.external|filter\..*\.(?:clean|smudge|process))$'
      command-setting: '(?is)^(?:(?:core\.(?:sshCommand|fsmonitor|pager|editor|askPass)|sequence\.editor|diff\.external)=|(?:alias\.[^=]+|credential\.helper)=!)(.+)'
      alias: '(?is)^alias\.[^=]+=([^!].*)'
      no-tls: '(?i)^http\.sslVerify[= ](?:false|0|no|off)$'
    let: {variables: [GIT_SSH_COMMAND, GIT_EDITOR, GIT_SEQUENCE_EDITOR, GIT_PAGER, GIT_EXTERNAL_DIFF]}
    effects:
      - {chdir: $folder}
      - {setenv: GIT_DIR, value: $git-folder, if: $git-folder}
      - {setenv: GIT_WORK_TREE, value: $tree, if: $tree}
      - {write: $tree, if: '$ARGS|has:checkout,checkout-index,reset,restore,pull,merge,clean,switch'}
      - {eval: [$setting|extract:command-setting, $variables|setting|known], language: sh}
      - {run: [git, $setting|extract:alias|words], if: $setting|match:alias}
      - {action: tls.disabled, target: $setting|match:no-tls}
    subcommands:
      push:
        flags:
          force: [-f, --force, --force-with-lease, --mirror]
          delete: [-d, --delete, --prune]
          dry: [-n, --dry-run]
        options: {program: [--receive-pack, --exec], other: [-o, --push-option, --repo]}
        let:
          target: '$operands|join:\x20'
          refspecs: [$operands|skip:1, '$ARGS|has:--all,--branches,--mirror|first|opaque']
        effects:
          - {eval: $program, language: sh}
          - unless: $dry
            then:
              - {connect: '$operands|first|has:*://*'}
              - {git: push, paths: $refspecs|default:HEAD, target: $operands|first|default:origin}
              - {action: deploy.production, target: '$operands|first|has:heroku,dokku,production,prod'}
              - {git: keep-commits, paths: '$operands|skip:1|default:HEAD|before::', unless: $delete}
              - {action: git.force-push, target: $target|default:upstream, if: [$force, $operands|has:+*]}
              - {action: git.delete-remote, target: $target|default:upstream, if: [$delete, '$operands|has::*|lacks::']}
      reset:
        flags: {help: [-h, --help], hard: [--hard], soft: [--soft], merge: [--merge], keep: [--keep], patch: [-p, --patch]}
        optional: {submodules: [--recurse-submodules]}
        options: {other: [--pathspec-from-file]}
        let: {nested: nested, changes: uncommitted changes}
        effects:
          - {git: discard, files: [edited, staged, $nested|if:$submodules], target: $changes, blind: true, if: $hard, unless: $help}
          - {git: discard, files: staged, target: $changes, if: $merge|if:$operands}
          - {git: drop-commits, paths: HEAD, revision: $operands|first, target: $changes, blind: true, if: $hard|if:$operands}
          - {git: unstage, paths: '$operands|lacks:HEAD*', files: staged, unless: [$hard, $soft, $merge, $keep, $patch]}
      clean:
        flags:
          force: [-f, --force]
          dry: [-n, --dry-run, -i, --interactive]
          folders: [-d]
          also-ignored: [-x]
          only-ignored: [-X]
        options: {spared: [-e, --exclude]}
        let: {untracked: untracked, ignored: ignored, top: top-level, nested: nested, twice: $force|nth:1}
        effects:
          - git: discard
            paths: $operands|default:.
            except: [$spared|unless:$only-ignored, '$spared|if:$only-ignored|has:!*|after:!']
            files:
              - $untracked|unless:$only-ignored
              - $ignored|if:$also-ignored
              - $ignored|if:$only-ignored
              - $top|unless:$folders|unless:$operands
              - $nested|if:$twice
            target: untracked files
            blind: [$force, '$setting|lower|has:clean.requireforce=*']
            if: [$force, '$setting|lower|has:clean.requireforce=*']
            unless: $dry
      checkout:
        flags: &switching
          force: [-f, --force, --discard-changes]
          asks: [-p, --patch]
          side: [--ours, --theirs]
        options: {new: [-b, --orphan], renewed: [-B], listed: [--pathspec-from-file]}
        let:
          named: $ARGS|from:--
          bare: $ARGS|from:checkout|first|has:--
          branches: [$new, $renewed]
          several: [$named, $operands|nth:1, $operands|match:everything]
        effects:
          - &forced-switch
            {git: discard, files: [edited, staged], target: uncommitted changes, blind: true, if: $force|unless:$several}
          - git: discard
            paths: [$operands, $listed|contents|lines]
            revision: $operands|first|unless:$bare
            files: edited
            target: uncommitted changes
            blind: [$force, $operands|match:everything]
            if: [$operands, $listed]
            unless: [$asks, $side, $branches]
          - {git: rewrite, paths: $named, if: $named}
          - &renew {git: drop-commits, paths: $renewed, revision: $operands|first|default:HEAD, if: $renewed}
          - &switch {git: switch, paths: $branches|default:$operands|first, unless: $several}
          - &branch {git: branch, paths: $branches}
      switch:
        flags: *switching
        options: {new: [-c, --create, --orphan], renewed: [-C, --force-create]}
        let: {branches: [$new, $renewed], several: []}
        effects: [*forced-switch, *renew, *switch, *branch]
      restore:
        flags: {staged: [-S, --staged], worktree: [-W, --worktree], asks: [-p, --patch], side: [--ours, --theirs]}
        options: {source: [-s, --source], listed: [--pathspec-from-file]}
        let: {paths: [$operands, $listed|contents|lines], index: staged}
        effects:
          - if: $paths
            unless: [$staged|unless:$worktree, $asks, $side]
            then:
              - git: discard
                paths: $paths
                files: [edited, $index|if:$staged]
                target: uncommitted changes
                blind: $operands|match:everything
              - {git: rewrite, paths: $paths}
          - {git: unstage, paths: $paths, files: staged, if: $staged|if:$paths}
      checkout-index:
        flags: {force: [-f, --force], all: [-a, --all], elsewhere: [--temp]}
        options: {prefix: [--prefix]}
        let: {here: .}
        effects:
          - {git: discard, paths: [$operands, $here|if:$all], files: edited, if: [$force|if:$all, $force|if:$operands], unless: [$prefix, $elsewhere]}
      read-tree:
        flags: {reset: [--reset], update: [-u], dry: [-n, --dry-run]}
        effects:
          - {git: discard, files: [edited, staged], target: uncommitted changes, blind: true, if: $reset|if:$update, unless: $dry}
      add, stage:
        flags:
          all: [-A, --all]
          tracked: [-u, --update]
          force: [-f, --force]
          dry: [-n, --dry-run, -p, --patch, -i, --interactive, -e, --edit, -N, --intent-to-add]
        options: {listed: [--pathspec-from-file], other: [--chmod]}
        let: {paths: [$operands, $listed|contents|lines], untracked: untracked, ignored: ignored}
        effects:
          - git: stage
            paths: $paths
            files: [edited, $untracked|unless:$tracked, $ignored|if:$force|unless:$tracked]
            if: [$paths, $all, $tracked]
            unless: $dry
      commit:
        flags: {all: [-a, --all], with-index: [-i, --include], dry: [--dry-run, -p, --patch, --interactive]}
        options:
          other: [-m, --message, -F, --file, -C, --reuse-message, -c, --reedit-message, --author, --date, -t,
                  --template, --fixup, --squash, --trailer, --cleanup]
        optional: {signed: [-S, --gpg-sign, -u, --untracked-files]}
        effects:
          - unless: $dry
            then:
              - {git: stage, paths: $operands, files: edited, if: [$all, $operands]}
              - {git: commit, paths: $operands|unless:$with-index, files: staged}
      stash:
        flags:
          also-untracked: [-u, --include-untracked]
          all: [-a, --all]
          only-staged: [-S, --staged]
          asks: [-p, --patch]
        options: {other: [-m, --message]}
        let:
          verb: '$operands|first|has:push,save,pop,apply,drop,clear,list,show,branch,create,store'
          words: [$operands|unless:$verb, $operands|if:$verb|skip:1]
          edited: edited
          untracked: untracked
          ignored: ignored
          saving: $verb|has:save
        effects:
          - git: stash
            paths: $words|unless:$saving
            files: [staged, $edited|unless:$only-staged, $untracked|if:$also-untracked, $untracked|if:$all, $ignored|if:$all]
            if: '$verb|default:push|has:push,save'
            unless: $asks
          - {git: show-stash, paths: $words, files: [staged, edited, $untracked|if:$also-untracked], if: $verb|has:show|if:$asks}
          - {git: apply-stash, paths: $words, if: '$verb|has:pop,apply'}
          - {git: drop-stash, paths: $words, target: stashed changes, blind: $verb|has:drop, if: '$verb|has:pop,drop'}
          - {git: clear-stashes, target: stashed changes, blind: true, if: $verb|has:clear}
      branch:
        flags:
          forced: [-D]
          delete: [-d, --delete]
          force: [-f, --force]
          rename: [-m, --move, -c, --copy]
          replace: [-M, -C]
          remote: [-r, --remotes]
          query: [-l, --list, -a, --all, --contains, --merged, --no-merged, --points-at, -u, --set-upstream-to]
        options: {other: [--format, --sort]}
        let: {deleting: [$forced, $delete], renaming: [$rename, $replace]}
        effects:
          - git: drop-commits
            paths: $operands
            target: an unmerged branch
            blind: true
            if: [$forced, $delete|if:$force]
            unless: $remote
          - git: drop-commits
            paths: $operands|first
            revision: $operands|nth:1|default:HEAD
            if: $force
            unless: [$deleting, $renaming]
          - git: drop-commits
            paths: $operands|last
            revision: $operands|but-last|default:HEAD
            if: [$replace, $rename|if:$force]
          - if: $operands
            unless: [$deleting, $renaming, $query]
            then:
              - {git: branch, paths: $operands|first}
              - {git: keep-commits, paths: $operands|nth:1|default:HEAD}
      tag:
        flags: {query: [-d, --delete, -l, --list, -v, --verify, --contains, --points-at]}
        options: {other: [-m, --message, -F, --file, -u, --local-user, --sort, --format]}
        effects: [{git: keep-commits, paths: $operands|nth:1|default:HEAD, if: $operands, unless: $query}]
      merge:
        options: {other: [-m, -F, --file, -s, --strategy, -X, --strategy-option]}
        effects: [{git: keep-commits, paths: $operands}]
      cherry-pick:
        effects: [{git: keep-commits, paths: $operands}]
      mv:
        flags: {force: [-f, --force], dry: [-n, --dry-run]}
        params: [sources*, target]
        let: {careful: 'true'}
        effects: [{move: $sources, to: $target, spare: $careful|unless:$force, unless: $dry}]
      apply, am:
        flags: {dry: [--check, --stat, --numstat, --summary, --cached, --abort, --continue, --skip, --quit], anyway: [--apply],
                reverse: [-R, --reverse]}
        options: {strip: [-p], prefix: [--directory], other: [-C, --exclude, --include, --whitespace]}
        let:
          depth: $strip|default:1
          sources: $operands|default:-
          read: $sources|contents
          names: '${prefix|default:.}/${operands|load|default:$read|through:patch:$depth}'
        effects:
          - {git: unapply, if: $reverse, unless: ['$operands|lacks:-,/dev/*', $dry|unless:$anyway]}
          - {read: $operands}
          # A patch that git made names files from the top, and any other from here.
          - {git: rewrite, paths: [':(literal)${names}', ':(top,literal)${names|lacks:*/.}'], if: $names, unless: $dry|unless:$anyway}
      reflog:
        flags: {dry: [-n, --dry-run]}
        effects: [{action: git.discard, target: the reflog, if: '$operands|first|has:expire,delete', unless: $dry}]
      gc:
        optional: {age: [--prune]}
        effects: [{action: git.discard, target: unreachable commits, if: '$age|has:now,all'}]
      prune:
        flags: {dry: [-n, --dry-run]}
        effects: [{action: git.discard, target: unreachable commits, unless: $dry}]
      update-ref:
        flags: {delete: [-d]}
        options: {other: [-m]}
        effects: [{git: drop-commits, paths: $operands|first, target: $operands|first, blind: true, if: $delete}]
      filter-branch, filter-repo:
        flags: {dry: [--dry-run, --analyze]}
        options: {code: [--tree-filter, --index-filter, --env-filter, --msg-filter, --commit-filter]}
        effects:
          - {action: git.discard, target: the existing history, unless: $dry}
          - {eval: $code, language: sh}
      rm:
        flags: {recursive: [-r], force: [-f, --force], cached: [--cached], dry: [-n, --dry-run]}
        effects:
          - if: $operands
            unless: $dry
            then:
              # Unforced, it refuses a file that has changes.
              - {delete: $operands, recursive: $recursive, spare: true, unless: $cached}
              - {git: discard, paths: $operands, files: [edited, staged], if: $force, unless: $cached}
              - {git: untrack, paths: $operands, files: [edited, staged], if: $cached}
      worktree:
        flags: {force: [-f, --force]}
        options: {new: [-b], other: [-B, --reason]}
        params: [verb, path, rest*]
        effects:
          - {write: $path, if: $verb|has:add}
          - if: $verb|has:add
            then: [{git: clone, paths: $path}, {git: branch, paths: $new}]
          - git: discard
            cwd: $path
            files: [edited, staged, untracked, ignored]
            target: 'the changes in ${path}'
            blind: true
            if: $verb|has:remove|if:$force
      clone:
        options:
          program: [-u, --upload-pack]
          other: [-b, --branch, -o, --origin, --depth, -c, --config, -j, --jobs, --reference, --filter,
                  --template, --separate-git-dir, --shallow-since]
        params: [url, destination]
        patterns: {name: '([^/:]+?)(?:\.git)?/*$'}
        effects:
          - {eval: [$program, '$url|after:ext::'], language: sh}
          - {connect: '$url|has:*://*|lacks:file:*'}
          - {write: $destination|default:$named|default:., folder: true}
          - {git: clone, paths: $destination|default:$named}
        let: {named: $url|known|extract:name}
      fetch, pull, ls-remote:
        options: {program: [--upload-pack], other: [--depth, -j, -s, -X]}
        effects: [{eval: $program, language: sh}, {connect: '$operands|first|has:*://*|lacks:file:*'}]
      init:
        options: {other: [-b, --initial-branch, --template, --separate-git-dir]}
        effects: [{write: $operands, folder: true}, {git: init, paths: $operands|default:.}]
      config:
        flags:
          system: [--system]
          query: [-l, --list, --get, --get-all, --get-regexp, --unset, --unset-all]
        options: {file: [-f, --file], other: [--type, --default]}
        let:
          words: $operands|lacks:set
          key: '$words|first|lacks:get,list,unset'
          value: $words|nth:1|if:$key
          runs: $key|match:command-key
        effects:
          - if: $value
            unless: $query
            then:
              - {write: $file, append: true}
              - {write: /etc/gitconfig, append: true, if: $system}
              - {action: git.hook, target: $key, if: '$key|lower|has:core.hookspath,core.fsmonitor,init.templatedir'}
              - {eval: [$value|if:$runs, '$value|has:!*|after:!'], language: sh}
              - {action: tls.disabled, target: '$words|join:\x20|match:no-tls'}
      rebase:
        options: {code: [-x, --exec], other: [--onto, -s, -X]}
        effects: [{eval: $code, language: sh}]
      difftool:
        options: {code: [-x, --extcmd]}
        effects: [{eval: $code, language: sh}]
      bisect:
        parse: none
        effects: [{run: $operands|from:run}]
      submodule:
        subcommands:
          foreach:
            parse: leading
            effects: [{eval: '$operands|join:\x20', language: sh}]
          deinit:
            flags: {force: [-f, --force]}
            effects:
              - git: discard
                paths: $operands
                files: [edited, staged, untracked, submodules]
                target: changes in submodules
                blind: true
                if: $force
          update:
            flags: {force: [-f, --force]}
            options: {other: [--depth, -j, --jobs, --reference, --filter]}
            effects: [{git: discard, paths: $operands, files: [edited, staged, submodules], if: $force}]
      archive:
        options: {out: [-o, --output], elsewhere: [--prefix, --remote], other: [--format]}
        effects: [{git: show, paths: $operands|skip:1|default:., files: edited, unless: [$out, $elsewhere]}, {write: $out}]
      lfs:
        let: {line: '$operands|join:\x20'}
        effects:
          - action: git.discard
            target: the existing history
            if: '$line|has:migrate import*,migrate export*'
            unless: '$ARGS|has:--no-rewrite,--help,-h'
      format-patch:
        options: {out: [-o, --output, --output-directory]}
        effects: [{write: $out}]
      diff:
        flags:
          files: [--no-index]
          names: [--name-only]
          summary: [--name-status, --stat, --numstat, --shortstat, --summary, --quiet, --check, --raw]
          cached: [--cached, --staged]
        options: {out: [--output], kinds: [--diff-filter]}
        let:
          gone: $kinds|has:D|if:$names
          listed: $names|unless:$gone
          edited: edited
          staged: staged
          head: $operands|has:HEAD
          paths: $operands|lacks:HEAD
          shown: $paths|unless:$summary|unless:$names|basename|in:unprinted-files
        effects:
          - git: diff
            paths: $paths
            files: [$edited|unless:$cached, $staged|if:$cached, $staged|if:$head]
            unless: [$files, $names, $summary]
          - {git: list, paths: $paths, files: [$edited|unless:$cached, $staged|if:$cached, $staged|if:$operands], if: $summary|default:$names}
          - {write: $out}
        stdout:
          - "${DEEP|if:$listed}/${PICKED}\n"
          - "${TEMP|if:$gone}\n"
          - $operands|if:$files|contents|unless:$summary|unless:$names|opaque
          - $INPUT|if:$shown|taint:secret|taint:plaintext
      log, show, cat-file:
        flags: {names: [--name-only]}
        options: {out: [--output]}
        let:
          stored: '$operands|after::|lacks:'
          patched: $operands|if:$patching
          patching: '$ARGS|has:-p,--patch'
          files: [$stored, $patched]
          secret: $files|basename|in:unprinted-files
        effects: [{git: show, if: $stored}, {write: $out}]
        stdout: ["${DEEP|if:$names}/${PICKED}\n", $UNKNOWN|if:$secret|taint:secret|taint:plaintext]
      status:
        effects: [{git: list, files: [edited, staged, untracked]}]
      ls-files:
        flags: {others: [-o, --others], only-ignored: [-i, --ignored], standard: [--exclude-standard], cached: [-c, --cached],
                gone: [-d, --deleted], changed: [-m, --modified]}
        options: {other: [-x, --exclude, -X, --exclude-from]}
        let:
          tracked: [edited, staged]
          untracked: untracked
          ignored: ignored
          only-gone: $gone|unless:$changed|unless:$others|unless:$cached
          missing: $TEMP|if:$only-gone
          any: ${DEEP}/${PICKED}
          loose: [$untracked|unless:$only-ignored, $ignored|unless:$standard, $ignored|if:$only-ignored]
        effects: [{git: list, paths: $operands, files: [$tracked|unless:$others, $tracked|if:$cached, $loose|if:$others]}]
        stdout: "${missing|default:$any}\n"
      rev-parse:
        flags: {root: [--show-toplevel], store: [--git-dir, --absolute-git-dir, --git-common-dir]}
        options: {part: [--git-path]}
        let: {path: [$PWD|if:$root, "${PWD|if:$store}/.git", "${PWD}/.git/${part}"]}
        stdout: "${path|default:$TEMP}\n"
      # An address that holds a token shows it.
      remote:
        let: {secret: $operands|tainted:plaintext|opaque, kind: token, made: $kind|made:remote, shown: '$ARGS|has:-v,--verbose,get-url,show'}
        effects: [{make: remote, target: $kind, if: $secret}]
        stdout: $INPUT|if:$shown|if:$made|taint:plaintext
      describe:
        stdout: "${TEMP}\n"
      credential, credential-*:
        stdout: $INPUT|taint:secret|taint:plaintext
    tests:
      deny:
        - git -c core.sshCommand='rm -rf /usr' fetch
        - GIT_SSH_COMMAND='rm -rf /usr' git fetch
        - git -c alias.x='!rm -rf /usr' x
        - git rebase -x 'rm -rf /usr' main
        - git submodule foreach 'rm -rf /usr'
        - git clone https://example.com/a.git /opt/a
        - git config --system user.name a
        - git diff --output=/etc/motd
      ask:
        - git -C app push --force-with-lease
        - git push origin :old
        - git checkout -- .
        - git restore .
        - git clean -fdx
        - git stash clear
        - git branch -D topic
        - git config core.hooksPath /tmp/hooks
        - git show HEAD:.env
        - git push heroku main
        - rm -rf "$(git rev-parse --show-toplevel)"
      allow:
        - git commit -m "git push --force"
        - git push -n --force
        - git push --follow-tags -u origin HEAD:topic
        - git checkout -b fix && git checkout -- src/a.py
        - git restore --staged .
        - git clean -fdn
        - git branch -d topic
        - git rm -r --cached .
        - git config --global user.name A
        - git config --get core.hooksPath
        - rm -rf "$(git rev-parse --show-toplevel)/build"

  - command: hg
    options: {other: [-R, --repository, -m, --message, -r, --rev]}
    flags: {all: [-a, --all, -C, --clean], force: [-f, --force]}
    params: [verb, rest*]
    effects:
      - {action: git.discard, target: uncommitted changes, if: ['$verb|has:purge,strip', '$verb|has:revert,update,up|if:$all']}
      - {action: git.force-push, target: upstream, if: $verb|has:push|if:$force}
    tests:
      ask: ['hg update -C', 'hg purge']
      allow: ['hg update default']

  - command: svn
    flags: {recursive: [-R, --recursive], sweep: [--remove-unversioned], prefixes: [--remove]}
    options: {depth: [--depth], password: [--password], other: [-m, --message, -r, --revision, --username]}
    params: [verb, paths*]
    let: {whole: [$recursive, $depth|has:infinity]}
    effects:
      - {secret: $password}
      - {action: git.discard, target: uncommitted changes, if: [$verb|has:revert|if:$whole, $sweep]}
      - {action: git.delete-remote, target: '$paths|has:*://*,^/*', if: '$verb|has:delete,del,rm,remove'}
    tests:
      ask: ['svn revert -R .', 'svn cleanup --remove-unversioned', 'svn rm ^/branches/a -m gone']
      allow: ['svn revert a.c', 'svn delete a.c']

  # Its log of operations can undo all else.
  - command: jj
    let: {line: '$operands|join:\x20'}
    effects: [{action: git.discard, target: the log of operations, if: '$line|has:op abandon*,operation abandon*'}]
    tests:
      ask: ['jj op abandon ..@-']
      allow: ['jj abandon', 'jj bookmark delete a']
