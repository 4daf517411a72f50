# Version control, and the clients of code forges.
version: 1
models:
  - command: git
    parse: leading
    options: {folder: [-C], setting: [-c, --config-env], tree: [--work-tree], other: [--git-dir, --namespace]}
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
        let: {target: '$operands|join:\x20'}
        effects:
          - {eval: $program, language: sh}
          - unless: $dry
            then:
              - {connect: '$operands|first|has:*://*'}
              - {action: git.force-push, target: $target|default:upstream, if: [$force, $operands|has:+*]}
              - {action: git.delete-remote, target: $target|default:upstream, if: [$delete, '$operands|has::?*']}
      reset:
        flags: {hard: [--hard]}
        effects: [{action: git.discard, target: uncommitted changes, if: $hard}]
      clean:
        flags: {force: [-f, --force], dry: [-n, --dry-run]}
        options: {other: [-e, --exclude]}
        effects: [{action: git.discard, target: untracked files, if: [$force, '$setting|lower|has:clean.requireforce=*'], unless: $dry}]
      checkout, switch:
        flags: {force: [-f, --force, --discard-changes], side: [--ours, --theirs, -p, --patch]}
        options: {other: [-b, -B, -c, -C, --orphan, --create, --force-create]}
        effects:
          - {action: git.discard, target: uncommitted changes, if: [$force, $operands|match:everything], unless: $side}
      restore:
        flags: {staged: [-S, --staged], worktree: [-W, --worktree]}
        options: {other: [-s, --source]}
        effects:
          - action: git.discard
            target: uncommitted changes
            if: $operands|match:everything
            unless: $staged|unless:$worktree
      stash:
        options: {other: [-m, --message]}
        effects: [{action: git.discard, target: stashed changes, if: '$operands|first|has:clear,drop'}]
      branch:
        flags: {forced: [-D], delete: [-d, --delete], force: [-f, --force]}
        effects: [{action: git.discard, target: an unmerged branch, if: [$forced, $delete|if:$force]}]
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
        effects: [{action: git.discard, target: $operands|first, if: $delete}]
      filter-branch, filter-repo:
        flags: {dry: [--dry-run, --analyze]}
        options: {code: [--tree-filter, --index-filter, --env-filter, --msg-filter, --commit-filter]}
        effects:
          - {action: git.discard, target: the existing history, unless: $dry}
          - {eval: $code, language: sh}
      rm:
        flags: {recursive: [-r], kept: [--cached, -n, --dry-run]}
        effects: [{delete: $operands, recursive: $recursive, unless: $kept}]
      worktree:
        flags: {force: [-f, --force]}
        options: {other: [-b, -B, --reason]}
        params: [verb, path, rest*]
        effects:
          - {write: $path, if: $verb|has:add}
          - {action: git.discard, target: 'the changes in ${path}', if: $verb|has:remove|if:$force}
      clone:
        options:
          program: [-u, --upload-pack]
          other: [-b, --branch, -o, --origin, --depth, -c, --config, -j, --jobs, --reference, --filter,
                  --template, --separate-git-dir, --shallow-since]
        params: [url, destination]
        effects:
          - {eval: [$program, '$url|after:ext::'], language: sh}
          - {connect: '$url|has:*://*|lacks:file:*'}
          - {write: $destination|default:., contents: $INPUT}
      fetch, pull, ls-remote:
        options: {program: [--upload-pack], other: [--depth, -j, -s, -X]}
        effects: [{eval: $program, language: sh}, {connect: '$operands|first|has:*://*|lacks:file:*'}]
      init:
        options: {other: [-b, --initial-branch, --template, --separate-git-dir]}
        effects: [{write: $operands}]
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
            effects: [{action: git.discard, target: changes in submodules, if: $force}]
      archive, format-patch:
        options: {out: [-o, --output, --output-directory]}
        effects: [{write: $out}]
      diff, log, show:
        flags: {files: [--no-index], names: [--name-only]}
        options: {out: [--output]}
        effects: [{write: $out}, {read: $operands, if: $files}]
        stdout: "${PICKED|if:$names}\n"
      ls-files:
        stdout: "${DEEP}/${PICKED}\n"
      rev-parse:
        flags: {root: [--show-toplevel], store: [--git-dir, --absolute-git-dir, --git-common-dir]}
        options: {part: [--git-path]}
        let: {path: [$PWD|if:$root, "${PWD|if:$store}/.git", "${PWD}/.git/${part}"]}
        stdout: "${path|default:$TEMP}\n"
      describe:
        stdout: "${TEMP}\n"
      credential:
        stdout: $INPUT|taint:secret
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
