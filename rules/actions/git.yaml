# Losing work in version control.
version: 1
rules:
  - id: git.force-push
    match: {effect: action, name: git.force-push}
    action: ask
    message: force-pushes to {target}
    description: A forced push replaces commits that others may have built on.
    advice: Push without forcing, after a pull or a rebase, or push to a new branch.
    tests:
      ask: ['git push -f', 'git push origin +main', 'git push --mirror backup']
      allow: ['git push origin main', 'git push --force --dry-run']

  - id: git.delete-remote
    match: {effect: action, name: git.delete-remote}
    action: ask
    message: deletes a remote branch or tag ({target})
    description: The remote may hold the only copy of a branch.
    advice: Leave the remote branch, and tell the user that it can be deleted.
    tests:
      ask: ['git push origin --delete topic', 'git push origin :v1']
      allow: ['git push origin HEAD:topic']

  - id: git.discard
    match: {effect: action, name: git.discard}
    action: ask
    message: discards {work}
    description: >-
      Git cannot bring back what was never committed, or what nothing refers to any more. Where stile sees
      the disk it asks only if something would be lost; elsewhere, about whatever discards a whole tree.
    advice: Keep the work with `git stash -u` or a branch, or restore only the files that you changed, by name.
    tests:
      ask:
        - git reset --hard
        - git clean -fd
        - git checkout .
        - git reflog expire --expire=now --all
        - git stash && git clean -fd
        - git -C a stash && git -C b reset --hard
        - {bash: git reset --hard, files: &edited {committed: [src/b.py], edited: [src/a.py], merged: [main]}}
        - {bash: git checkout src/a.py, files: *edited}
        - {bash: git checkout main -- src, files: *edited}
        - {bash: "git restore '*.py'", files: *edited}
        - {bash: git -C src restore a.py, files: *edited}
        - {bash: git switch --discard-changes main, files: *edited}
        - {bash: git rm -rf src, files: *edited}
        - {bash: git stash && git stash drop, files: *edited}
        - {bash: git stash && git stash pop && git reset --hard, files: *edited}
        - {bash: git reset --hard, files: &staged {staged: [new.py]}}
        - {bash: git reset && git clean -f, files: *staged}
        - {bash: git clean -fd, files: &untracked {committed: [a.py], untracked: [notes/plan.md], ignored: [.env]}}
        - {bash: git stash -u && git clean -fdx, files: *untracked}
        - {bash: git add notes && git reset --hard, files: *untracked}
        - {bash: git stash clear, files: {stashes: [half a fix]}}
        - {bash: git branch -D topic, files: {unmerged: [topic]}}
        - {bash: git checkout -B topic, files: {unmerged: [topic]}}
      allow:
        - git reset --soft HEAD~
        - git clean -n
        - git restore a.py
        - git stash -u
        - git stash -u && git reset --hard && git clean -fd
        - git clone https://example.com/a.git && cd a && git reset --hard v1
        - git worktree add /tmp/old HEAD~ && git worktree remove -f /tmp/old
        - {bash: git reset --hard, files: *untracked}
        - {bash: git clean -f, files: *untracked}
        - {bash: git clean -fdx -e notes -e .env, files: *untracked}
        - {bash: git clean -fd, files: *edited}
        - {bash: git checkout main, files: *edited}
        - {bash: git checkout -- src/b.py, files: *edited}
        - {bash: "git restore . ':!src/a.py'", files: *edited}
        - {bash: git commit -am wip && git reset --hard, files: *edited}
        - {bash: git diff > /tmp/wip.patch && git checkout ., files: *edited}
        - {bash: cp src/a.py /tmp && git checkout src, files: *edited}
        - {bash: git checkout ., files: *staged}
        - {bash: git stash clear, files: *edited}
        - {bash: git stash apply && git stash drop, files: {stashes: [half a fix]}}
        - {bash: git branch -D topic, files: {merged: [topic]}}
        - {bash: git merge --squash topic && git commit -m a && git branch -D topic, files: {unmerged: [topic]}}

  - id: secret.stage
    match: {effect: action, name: secret.stage}
    action: ask
    message: stages {target} for commit, with the secrets there
    description: A dotenv or key file that is committed stays in the history, and goes wherever that is pushed.
    advice: Add the file to .gitignore first, or stage the other files by name.
    tests:
      ask:
        - git add -f .env
        - {bash: git add -A, files: &exposed {edited: [a.py], untracked: {deploy/prod.env: TOKEN=1}}}
        - {bash: git add deploy, files: *exposed}
        - {bash: git commit -am a, files: {edited: {.env: TOKEN=1}}}
        - {bash: git commit -m a, files: {staged: {id_rsa: key}}}
        - {bash: git add ., files: {untracked: {tls.pem: '-----BEGIN EC PRIVATE KEY-----'}}}
        - {bash: git add -f ., files: &hidden {committed: [.env.example], ignored: {.env: TOKEN=1}}}
        - {bash: cp .env .env.example && git commit -am a, files: *hidden}
      allow:
        - git add -A
        - git add .env.example
        - {bash: git add -A, files: *hidden}
        - {bash: git add -u && git commit -m a, files: *exposed}
        - {bash: "echo '*.env' >> .gitignore && git add -A", files: *exposed}
        - {bash: git add ., files: {untracked: {ca.pem: '-----BEGIN CERTIFICATE-----', .npmrc: save-exact=true}}}

  - id: git.hook
    match: {effect: action, name: git.hook}
    action: ask
    message: makes git run other code, by setting {target}
    description: Hooks run later, outside the gate.
    advice: Run the check yourself, or ask the user to install the hook.
    tests:
      ask: ['git config --global core.hooksPath ~/hooks']
      allow: ['git config core.hooksPath', 'git config user.email a@example.com']
