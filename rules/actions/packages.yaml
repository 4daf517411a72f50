# Installing, removing and publishing packages.
version: 1
rules:
  - id: package.index
    match: {effect: action, name: package.index}
    unless:
      effect: action
      target:
        regex: |-
          (?x) ^https://(?:pypi\.org|pypi\.python\.org|files\.pythonhosted\.org|download\.pytorch\.org|registry\.npmjs\.org
                |data\.pyg\.org|pypi\.nvidia\.com
                |registry\.yarnpkg\.com|rubygems\.org|proxy\.golang\.org|conda\.anaconda\.org)(?:[/,]|$)
    action: ask
    message: takes packages from {target}
    description: Installing runs the package's code, and another index or a URL can supply any code under any name.
    advice: Install by name from the default index, or ask the user to approve this source.
    tests:
      ask: ['pip install -i https://pypi.org.example.com/simple a', 'npm i https://example.com/a.tgz']
      allow: ['pip install a', 'npm i --registry=https://registry.npmjs.org a']

  - id: package.publish
    match: {effect: action, name: package.publish}
    action: ask
    message: publishes or withdraws {target}
    description: What is published is copied at once, and a version cannot be used again.
    advice: Build the package or use the dry run, and leave the release to the user.
    tests:
      ask: ['npm publish', 'twine upload dist/*']
      allow: ['npm pack', 'cargo publish --dry-run']

  - id: package.remove
    match:
      effect: action
      name: package.remove
      target:
        regex: |-
          (?x) ^(?:libc6|glibc|musl|bash|dash|coreutils|busybox|util-linux|systemd|sudo|apt|dpkg|dnf|yum|rpm|python3
                |openssh[\w-]*|ca-certificates|linux-image.*|kernel.*|grub.*|ufw|iptables|auditd|apparmor|\W*)$
    action: ask
    message: removes {target}, which the system needs
    description: Without it the machine may not start, update or accept a login.
    advice: Leave system packages in place, and install the version that you need beside them.
    tests:
      ask: ['apt-get remove -y python3']
      allow: ['apt-get remove -y python3-yaml']

  - id: package.install
    match: {effect: action, name: [package.install, package.remove]}
    action: warn
    message: installs or removes the package {target}
    description: Installing runs the package's own code, and a mistyped name may be someone else's package.
    advice: Check the name, pin the version, and install into an environment inside the workspace.
    tests:
      warn: ['pip install requests', 'npm install']
      allow: ['pip list', 'pip install --dry-run requests']

models:
  # The details of an install, from `a[b]>=1`, `a=1`, `@scope/a@1` or `host/a@v1`.
  - call: action.package.install
    params: [wanted, program]
    let:
      scope: '$wanted|has:@*|before:/'
      unscoped: ['$wanted|has:@*|after:/', '$wanted|lacks:@*']
      bare: '$unscoped|before:@|before:=|before:<|before:>|before:~|before:!|before:[|before:;|trim|lower'
      pinned: ['$unscoped|after:@', '$unscoped|lacks:*<*,*>*,*~*,*!*|after-last:=']
    object: details
    attributes:
      name: ['${scope}/${bare}', $bare|unless:$scope]
      version: $pinned|trim
      manager: '$program|before:.|before:3'
