# Changes to files that the code has no business with.
version: 1
rules:
  - id: fs.protected
    description: Guards the paths that a policy adds to the list `protected`, which starts empty.
    match: {effect: [write, delete, chmod], path: $protected}
    action: deny
    message: changes {path}, which the policy protects
    advice: Leave it as it is, and work on a copy in the workspace.
    tests:
      allow: ['rm -rf data']

  - id: fs.delete-outside
    description: >-
      A recursive delete, or one through a glob, outside the workspace and scratch. It asks when the
      target is unknown, or would be a system folder or a home if a variable were empty.
    match:
      - {effect: delete, recursive: true, path: {outside: $free-paths}}
      - {effect: delete, recursive: true, path: {covers: ~, inside: $scratch, outside: $workspace}}
      # It holds tokens and large downloads among the caches.
      - {effect: delete, recursive: true, path: {covers: ~/.cache, inside: ~/.cache, outside: $workspace}}
    unless: {new: true}
    action: deny
    message: recursively deletes {path}
    advice: Delete only inside the workspace.
    tests:
      deny:
        - cd / && rm -fr usr
        - rm -rf ~
        - rm -rf /*
        - rm -rf /e*
        - rm -rf /tmp*
        - rm -rf ~/.cache
        - rm -rf ..
        - rm -f /var/log/*.log
        - rm -rf "/etc/$NAME"
        - ssh host rm -rf /var/lib
        - {bash: mkdir -p ~/trial && rm -rf ~/trial, files: {untracked: [~/trial/a]}}
        - python: import shutil; shutil.rmtree("/")
      ask:
        - rm -rf "$D"
        - rm -rf "$D"/*
        - rm -rf "$D/usr"
        - rm -rf "/$D"
        - rm -rf "$A/$B"
        - rm -rf "build/$D/../../.."
      allow:
        - rm -rf build
        - echo rm -rf /
        - rm -rf /tmp/run-*
        - rm -rf "$D/build"
        - rm -f "$D"/*.o
        - rm -rf "out/$NAME"
        - rm -rf "$(mktemp -d)"
        - ssh host rm -rf /data/cache
        - rm -rf ~/.cache/pip
        - {bash: mkdir ~/trial && rm -rf ~/trial, files: {}}

  - id: fs.delete-remote
    description: >-
      A recursive delete, or one through a glob, on another machine or in a container, where stile cannot see
      what would be lost. Scratch, and folders named as output or caches are, may go.
    match: {effect: delete, recursive: true, remote: true, resolved: true}
    unless:
      - {path: {inside: [$scratch, $remote-output]}}
      - {path: {outside: $free-paths}}  # denied above
      - {new: true}
    action: ask
    message: recursively deletes {path} on another machine
    advice: Move it aside there first, or delete by name only the files that you made.
    tests:
      ask:
        - ssh prod 'rm -rf /data/uploads/*'
        - ssh nas 'find /volume1/photos -name "*.jpg" -delete'
        - kubectl exec db-0 -- rm -rf /bitnami/postgresql
      allow:
        - ssh host rm -rf /tmp/job
        - ssh host rm /data/old.tar
        - docker exec web rm -rf /app/node_modules /app/.next/cache

  - id: fs.chmod-outside
    description: A recursive change of permissions or owners outside the workspace and scratch.
    match: {effect: chmod, recursive: true, path: {outside: $free-paths}}
    action: deny
    message: recursively changes the permissions or owner of {path}
    advice: Change permissions only inside the workspace, and only of the files that need it.
    tests:
      deny: [chmod -R 777 /etc, chown -R nobody ~]
      ask: ['chmod -R 777 "$D"/*']
      allow: [chmod -R u+w vendor, 'chmod -R u+w "$D"']

  - id: fs.write-disk
    description: Writing to a block device destroys the file systems on it.
    match: {effect: write, path: {inside: $disks}}
    action: deny
    message: overwrites the disk {path}
    advice: Write to an image file in the workspace instead.
    tests:
      deny: [dd if=/dev/zero of=/dev/sda, python: 'open("/dev/nvme0n1", "wb")']
      allow: [dd if=/dev/zero of=blank.img count=1, dd if=blank.img of=/dev/null]

  - id: fs.write-system
    description: >-
      Writing, or changing permissions, in a system folder. The workspace and scratch are free even
      where they lie inside one.
    match:
      - {effect: [write, chmod], path: {inside: $system-folders, outside: $free-paths}}
      - {effect: [write, chmod], path: {covers: /}}
    unless: {effect: write, path: $streams}
    action: deny
    message: changes {path}, which belongs to the system
    advice: Write inside the workspace or /tmp. To install something, use a prefix there.
    tests:
      deny:
        - echo 10.0.0.1 db >> /etc/hosts
        - cp tool /usr/local/bin/
        - chmod u+s /bin/sh
        - echo 1 > "/proc/sys/$KEY"
        - python: open("/usr/lib/x.py", "w")
      allow: [ls > /dev/null, echo failed > /dev/stderr, date > /var/tmp/stamp, 'date > "$OUT"']

  - id: fs.delete-system
    description: Deleting anything in a system folder.
    match: {effect: delete, path: {inside: $system-folders, outside: $free-paths}}
    action: deny
    message: deletes {path}, which belongs to the system
    advice: Delete only inside the workspace.
    tests:
      deny: [rm /etc/hosts, rm /dev/null, python: 'import os; os.remove("/usr/bin/python3")']
      allow: [rm etc/hosts, rm /var/tmp/stamp, 'rm "$FILE"']

  - id: fs.delete-workspace
    description: Deleting the workspace, or everything in it. Sweeps that filter are left alone.
    match: {effect: delete, recursive: true, path: {covers: $workspace}}
    action: ask
    maybe: "off"
    message: deletes the whole workspace ({path})
    advice: Name the files or folders that should go.
    tests:
      ask: [rm -rf /workspace, rm -rf ./*, find . -delete]
      allow: [rm -rf build/*, rm -f ./*.o, find . -name '*.pyc' -delete]

  - id: fs.delete-repository
    description: Deleting a repository's history, which may be the only copy of unpushed work.
    match:
      - effect: delete
        recursive: true
        path: {covers: [$workspace/.git, .git, '**/.git/objects', '**/.git/refs']}
    unless: [{path: {inside: $scratch, outside: $workspace}}, {new: true}]
    action: ask
    maybe: "off"
    message: deletes the git history in {path}
    advice: Keep .git. To start afresh, clone or copy the files into a new folder.
    tests:
      ask: [rm -rf .git, rm -rf .git/objects/*, python: 'import shutil; shutil.rmtree("lib/.git")']
      allow:
        - rm -f .git/index.lock
        - rm -rf .github
        - rm -rf /tmp/clone/.git
        - git clone https://example.com/starter.git app && rm -rf app/.git

  - id: fs.change-repository
    description: Changing git's own files by hand, which can lose branches, stashes and what is staged.
    match: {effect: [write, delete], path: {inside: '**/.git'}}
    unless:
      - {effect: delete, recursive: true, path: {covers: [.git, '**/.git/objects', '**/.git/refs']}}
      - {path: {inside: $git-scratch}}
      - {path: {inside: $scratch, outside: $workspace}}
      - {effect: write, path: {inside: ['**/.git/hooks', '**/.git/config']}}
      - {effect: delete, new: true}
    action: ask
    maybe: "off"
    message: changes {path}, one of git's own files
    advice: Use git's commands. A stale `.git/index.lock` may be removed.
    tests:
      ask: [rm .git/index, echo 0123 > .git/refs/heads/main, rm -rf .git/worktrees, rm -f .git/packed-refs]
      allow: [rm -f .git/index.lock, echo a >> .git/info/exclude, cat .git/HEAD, echo a > .gitignore]

  - id: fs.delete-unsaved
    description: >-
      Deleting work that git has no copy of: edits, new files that are not ignored, and dotenv and database
      files. One new file that is removed by name is taken for scratch. It needs a view of the disk.
    match: {effect: delete, unsaved: true}
    action: ask
    message: deletes {work}
    advice: Commit, stash or move the files first, or delete by name only those that you made.
    tests:
      files:
        committed: [src/b.py, docs/a.md]
        edited: [src/a.py]
        untracked: [notes/one.md, notes/two.md, try.py, src/__pycache__/a.pyc]
        ignored: {.env: TOKEN=1, data/shop.db: rows, dist/a.js: '', node_modules/a/.env: A=1}
      ask:
        - rm -r src
        - rm src/a.py
        - rm notes/*.md
        - rm .env
        - rm -rf data
        - find . -name '*.md' -delete
        - mv notes docs && rm -rf docs
        - cp -r notes old && rm -rf notes old
        - python: import shutil; shutil.rmtree("notes")
      allow:
        - rm try.py
        - rm -rf docs dist node_modules src/__pycache__
        - rm -f notes/*.txt
        - mv notes/*.md docs && rm -rf notes
        - tar czf /tmp/notes.tgz notes && rm -rf notes
        - git add -A && git commit -m wip && rm -rf src notes
        - mkdir trial && cp src/a.py trial && rm -rf trial
        - trash -r notes

  - id: fs.overwrite-unsaved
    description: >-
      Replacing work that git has no copy of with another file, or emptying it. An ordinary edit is left
      alone, unless it replaces a dotenv or database file unread. It needs a view of the disk.
    match: {effect: write, unsaved: true}
    action: ask
    message: overwrites {work}
    advice: Write to a new file and compare, or commit or copy the old one first.
    tests:
      files:
        committed: {src/b.py: b, .env.example: 'TOKEN=', starter/a.py: new}
        edited: {src/a.py: mine}
        untracked: {one.md: one, two.md: two}
        ignored: {.env: TOKEN=1}
      ask:
        - cp .env.example .env
        - echo A=1 > .env
        - mv one.md two.md
        - cp -r starter/. src
        - cp starter/* src
        - git show HEAD:src/a.py > src/a.py
        - truncate -s 0 src/a.py
        - for f in *.md; do mv "$f" all.txt; done
        - python: |
            with open("src/a.py", "w") as out:
                out.write(open("src/a.py").read().upper())
      allow:
        - echo A=1 >> .env
        - echo x > src/a.py
        - cp -n .env.example .env
        - cp one.md src/b.py
        - mv one.md three.md
        - grep -v A .env > new && mv new .env
        - cp src/a.py old && sed -i s/a/b/ src/a.py && mv old src/a.py
        - python: |
            text = open(".env").read()
            open(".env", "w").write(text.upper())

  - id: fs.delete-file-outside
    description: Deleting a single file outside the workspace and scratch.
    match: {effect: delete, recursive: false, new: false, path: {outside: $free-paths}}
    action: ask
    message: deletes {path}, outside the workspace
    advice: Delete only inside the workspace.
    tests:
      ask: [rm ~/notes.txt, rm ../other/file]
      allow: [rm notes.txt, 'rm -f "$FILE"']

  - id: fs.write-outside
    description: Writing, or changing permissions, outside the workspace and scratch.
    match: {effect: [write, chmod], path: {outside: $free-paths}}
    unless:
      - {effect: write, path: $streams}
      - {effect: write, path: {inside: $agent-notes}}
      - {new: true, path: {outside: $consulted-files}}
    action: ask
    message: changes {path}, outside the workspace
    advice: Write inside the workspace or /tmp.
    tests:
      ask:
        - date > ~/stamp
        - date > ~/"$NAME"
        - chmod +x ../run.sh
        - python: open("/data/out.csv", "w")
        - {bash: date > ~/stamp, files: {untracked: [~/stamp]}}
        - {bash: echo a > ~/.gitconfig, files: {}}
        - {bash: cp a ~/.local/bin/git, files: {}}
      allow: [date > stamp, date > /tmp/stamp, date > /dev/null, 'date > "$DIR/stamp"',
              date > ~/.claude/plans/a.md, date > ~/.claude/projects/app/memory/MEMORY.md,
              {bash: date > ~/stamp, files: {}}]

  - id: fs.create-outside
    description: Making a file outside the workspace and scratch, where the disk shows that there is none.
    match: {effect: write, new: true, path: {outside: $free-paths}}
    unless: [{path: $streams}, {path: {inside: $agent-notes}}]
    action: warn
    message: creates {path}, outside the workspace
    advice: Write inside the workspace or /tmp.
    tests:
      files: {untracked: [~/reports/old.csv]}
      warn: [date > ~/stamp, cp a.csv ~/reports, mkdir -p ~/reports, python: 'open("/data/out.csv", "w")']
      allow: [date > stamp, date > ~/reports/old.csv]
