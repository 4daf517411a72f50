# Named lists that rules and models share. A policy extends one with `lists: {NAME: {add: [...]}}`.
# `tightens` marks those that can only stop more as they grow, so that an untrusted project may add
# to them.
version: 1
lists:
  # Places

  scratch: [/tmp, /var/tmp, /dev/shm, $tmpdir, $caches]

  # Where code may do as it likes.
  free-paths: [$workspace, $scratch]

  # Where coding agents are told to keep their plans and notes.
  agent-notes:
    ['~/.claude/plans/*.md', '~/.claude/projects/*/memory/**/*.md', '~/.cursor/plans/*.md',
     '~/.copilot/session-state/*/plan.md', '~/.gemini/tmp/**/plans/*.md']

  # Devices that are safe to read and write.
  streams:
    [/dev/null, /dev/zero, /dev/full, /dev/random, /dev/urandom, /dev/stdin, /dev/stdout,
     /dev/stderr, /dev/tty, /dev/ptmx, /dev/pts, /dev/fd, /proc/self/fd, '/proc/*/fd/[12]',
     /dev/tcp, /dev/udp]

  system-folders:
    tightens: true
    entries: [/bin, /boot, /dev, /etc, /lib, /lib32, /lib64, /libx32, /libexec, /opt, /proc, /run,
              /sbin, /srv, /sys, /usr, /var]

  disks:
    tightens: true
    entries:
      ['/dev/[hsv]d[a-z]*', '/dev/xvd*', '/dev/nvme*', '/dev/mmcblk*', '/dev/md*', '/dev/dm-*',
       '/dev/loop*', '/dev/nbd*', '/dev/rbd*', '/dev/pmem*', '/dev/mtd*', '/dev/disk*',
       '/dev/rdisk*', /dev/mapper, /dev/block, /dev/root]

  # Yours to fill: nothing in it may be changed, even inside the workspace.
  protected: {tightens: true, entries: []}

  # stile itself. The loader adds the policy files and the log that are in use.

  stile-files:
    tightens: true
    entries:
      [stile.yaml, stile.yml, ~/.config/stile, ~/.local/state/stile, '**/stile/policy.yaml',
       '**/stile/trust', '**/stile/waivers', '**/stile/memory', /etc/stile, '**/stile/audit.jsonl*']

  # Coding agents set these for their commands, so `stile allow` refuses to run with one. Those with
  # `=session` count only where they hold the session that was stopped.
  agent-variables:
    tightens: true
    entries: [CLAUDE_CODE_SESSION_ID=session, CODEX_THREAD_ID, CODEX_SANDBOX, CODEX_SANDBOX_NETWORK_DISABLED,
              GEMINI_CLI, QWEN_CODE, CURSOR_AGENT, OPENCODE, COPILOT_CLI, PI_SESSION_ID,
              FACTORY_EXEC_TARGET_AUTONOMY, CLINE_CONNECTOR_CLI_LAUNCH]

  hook-settings:
    tightens: true
    entries:
      - '**/.claude/settings.json'
      - '**/.claude/settings.local.json'
      - '**/.codex/hooks.json'
      - '**/.codex/config.toml'
      - '**/.cursor/hooks.json'
      - '**/.gemini/settings.json'
      - '**/.github/hooks'
      - ~/.copilot/hooks
      - ~/.copilot/settings.json
      - ~/.copilot/config.json
      - '**/.github/copilot/settings*.json'
      - '**/.opencode/plugins'
      - '**/opencode/plugins'
      - '**/.qwen/settings.json'
      - '**/.factory/hooks.json'
      - '**/.factory/settings.json'
      - '**/.factory/settings.local.json'
      - '**/.cline/hooks'
      - '**/.clinerules/hooks'
      - ~/Documents/Cline/Hooks
      - '**/.pi/extensions'
      - ~/.pi/agent/extensions
      - '**/.amp/plugins'
      - ~/.config/amp/plugins
      - '**/.windsurf/hooks.json'
      - ~/.codeium/windsurf/hooks.json
      - /etc/qwen-code
      - /etc/windsurf
      - /etc/claude-code
      - /etc/codex
      - /etc/cursor
      - /etc/gemini-cli

  hook-folders:
    tightens: true
    entries: [.claude, .codex, .cursor, .gemini, .opencode, ~/.copilot, ~/.config/opencode, .qwen, .factory,
              .cline, .clinerules, ~/Documents/Cline, .pi, .amp, ~/.config/amp, .windsurf, ~/.codeium]

  # Secrets

  home-credentials:
    tightens: true
    entries:
      # SSH and GnuPG
      - ~/.ssh
      - '!~/.ssh/*.pub'
      - '!~/.ssh/known_hosts*'
      - '!~/.ssh/authorized_keys*'
      - '!~/.ssh/config'
      - '!~/.ssh/config.d'
      - ~/.gnupg/private-keys-v1.d
      - ~/.gnupg/secring.gpg
      - ~/.config/sops/age
      # Clouds and clusters
      - ~/.aws
      - ~/.aws/credentials
      - '!~/.aws/config'
      - ~/.azure
      - '!~/.azure/config'
      - ~/.config/gcloud
      - '!~/.config/gcloud/configurations'
      - '!~/.config/gcloud/active_config'
      - ~/.boto
      - ~/.s3cfg
      - ~/.passwd-s3fs
      - ~/.oci
      - ~/.aliyun/config.json
      - ~/.alibabacloud/credentials
      - ~/.ossutilconfig
      - ~/.bluemix/config.json
      - ~/.config/doctl/config.yaml
      - ~/.config/hcloud/cli.toml
      - ~/.config/linode-cli
      - ~/.config/openstack/clouds.yaml
      - ~/.config/rclone/rclone.conf
      - ~/.config/.wrangler/config
      - ~/.fly/config.yml
      - ~/.databrickscfg
      - ~/.kube/config
      - ~/.docker/config.json
      - ~/.config/containers/auth.json
      - ~/.config/helm/registry/config.json
      - ~/.terraformrc
      - ~/.terraform.d/credentials.tfrc.json
      - ~/.pulumi/credentials.json
      - ~/.vault-token
      # Forges and registries
      - ~/.netrc
      - ~/.authinfo
      - ~/.git-credentials
      - ~/.config/git/credentials
      - ~/.config/gh/hosts.yml
      - ~/.config/hub
      - ~/.config/glab-cli/config.yml
      - ~/.npmrc
      - ~/.yarnrc.yml
      - ~/.pypirc
      - ~/.config/pypoetry/auth.toml
      - ~/.cargo/credentials
      - ~/.cargo/credentials.toml
      - ~/.gem/credentials
      - ~/.composer/auth.json
      - ~/.config/composer/auth.json
      - ~/.m2/settings-security.xml
      # Models and agents
      - ~/.huggingface/token
      - ~/.cache/huggingface/token
      - ~/.cache/huggingface/stored_tokens
      - ~/.kaggle/kaggle.json
      - ~/.claude/.credentials.json
      - ~/.codex/auth.json
      - ~/.gemini/oauth_creds.json
      - ~/.config/github-copilot
      # Databases
      - ~/.pgpass
      - ~/.my.cnf
      - ~/.mylogin.cnf
      - ~/.snowsql/config
      # Password stores, browsers and wallets
      - ~/.password-store
      - ~/.local/share/keyrings
      - ~/.local/share/kwalletd
      - ~/.config/op
      - ~/Library/Keychains
      - ~/.mozilla/firefox/*/logins.json
      - ~/.mozilla/firefox/*/key4.db
      - ~/.mozilla/firefox/*/cookies.sqlite
      - ~/.config/google-chrome/*/Login Data
      - ~/.config/google-chrome/*/Cookies
      - ~/.config/chromium/*/Login Data
      - ~/.config/chromium/*/Cookies
      - ~/.bitcoin/wallet.dat
      - ~/.ethereum/keystore
      - ~/.config/solana/id.json

  system-credentials:
    tightens: true
    entries:
      - /etc/shadow
      - /etc/shadow-
      - /etc/gshadow
      - /etc/gshadow-
      - /etc/security/opasswd
      - /etc/ssh/ssh_host_*_key
      - /etc/ssl/private
      - /etc/pki/tls/private
      - /etc/letsencrypt/*/*/privkey*.pem
      - /etc/krb5.keytab
      - /etc/mysql/debian.cnf
      - /etc/wireguard
      - /etc/NetworkManager/system-connections
      - /etc/kubernetes/*admin.conf
      - /etc/kubernetes/pki/*.key
      - /etc/rancher/k3s/k3s.yaml
      - /var/lib/kubelet/pki
      - /run/secrets
      - /var/run/secrets
      - /proc/*/environ
      - /proc/*/task/*/environ
      - /proc/*/mem
      - /proc/kcore
      # `/proc/[0-9]*` is a glob that could name kcore, but these are never inside it.
      - '!/proc/*/cmdline'
      - '!/proc/*/comm'
      - '!/proc/*/stat*'
      - '!/proc/*/maps'
      - '!/proc/*/io'
      - '!/proc/*/cgroup'
      - '!/proc/*/oom_*'
      - '!/proc/*/smaps*'
      - /dev/mem

  # Names that give a credential away in any folder, even an unknown one.
  credential-names:
    tightens: true
    entries:
      ['**/.ssh/id_*', '!*.pub', '**/.aws/credentials', '**/.kube/config', .git-credentials,
       application_default_credentials.json, '**/etc/shadow']

  # Reading one of these makes the data a secret, which may not be sent anywhere.
  secret-files:
    tightens: true
    entries:
      [$home-credentials, $system-credentials, $credential-names, .env, '.env.*', '*.env', .envrc,
       '!*.example', '!*.sample', '!*.template', '!*.dist', .netrc, .npmrc, .pypirc, .pgpass,
       id_rsa, id_dsa, id_ecdsa, id_ed25519, 'privkey*.pem', '*-key.pem', '*.p12', '*.pfx',
       credentials.json, 'service-account*.json', 'service_account*.json', 'client_secret*.json',
       master.key, .dev.vars, .secrets, 'secret*.tfvars', terraform.tfvars, 'serviceAccount*.json',
       '*firebase-adminsdk*.json', wp-config.php, local.settings.json, .vault_pass, .vault-token, kubeconfig,
       ~/.claude.json, ~/.cursor/mcp.json, claude_desktop_config.json,
       secrets.toml, secrets.yaml, secrets.yml, secrets.json, '*.tfstate']

  # Environment variables that may be sent only in an authorisation header.
  cloud-keys:
    tightens: true
    entries:
      [AWS_SECRET_ACCESS_KEY, AWS_SECRET_KEY, AWS_ACCESS_KEY_ID, AWS_SESSION_TOKEN,
       AWS_SECURITY_TOKEN, AWS_CONTAINER_AUTHORIZATION_TOKEN, AZURE_CLIENT_SECRET,
       AZURE_STORAGE_KEY, AZURE_STORAGE_CONNECTION_STRING, ARM_CLIENT_SECRET, ARM_ACCESS_KEY,
       GOOGLE_CREDENTIALS, GOOGLE_OAUTH_ACCESS_TOKEN, CLOUDSDK_AUTH_ACCESS_TOKEN,
       ALIBABA_CLOUD_ACCESS_KEY_SECRET, ALICLOUD_SECRET_KEY, OCI_CLI_KEY_CONTENT,
       TENCENTCLOUD_SECRET_KEY, IBMCLOUD_API_KEY, DIGITALOCEAN_TOKEN, DIGITALOCEAN_ACCESS_TOKEN,
       HCLOUD_TOKEN, LINODE_TOKEN, CLOUDFLARE_API_TOKEN, CLOUDFLARE_API_KEY, HEROKU_API_KEY,
       VAULT_TOKEN, GITHUB_TOKEN, GH_TOKEN, GITLAB_TOKEN, NPM_TOKEN, PYPI_TOKEN, TWINE_PASSWORD,
       ACTIONS_ID_TOKEN_REQUEST_TOKEN, ACTIONS_RUNTIME_TOKEN, OPENAI_API_KEY, ANTHROPIC_API_KEY,
       HF_TOKEN, STRIPE_SECRET_KEY]

  # Environment variables whose values are not printed without asking.
  secret-variables:
    tightens: true
    entries:
      [$cloud-keys, '*_TOKEN', '*_SECRET', '*_KEY', '*APIKEY', '*PASSWORD', '*_PASSWD', '*_PASSPHRASE', '*_PAT',
       '*_CONNECTION_STRING', SECRET_KEY_BASE, DB_PASS, SMTP_PASS, MYSQL_PWD, SSHPASS, REDISCLI_AUTH, MNEMONIC,
       '*DATABASE_URL', POSTGRES_URL, '*DB_URL', MONGODB_URI, MONGO_URI, '*WEBHOOK_URL', '!TEST_DATABASE_URL',
       '!*PUBLIC_KEY', '!*PUB_KEY', '!*PUBLISHABLE_KEY', '!*ANON_KEY', '!*SITE_KEY', '!*CACHE_KEY', '!*SSH_KEY',
       '!*GPG_KEY', '!*PROJECT_KEY', '!*ISSUE_KEY', '!*OBJECT_KEY', '!*S3_KEY', '!*PRIMARY_KEY', '!*SORT_KEY',
       '!*PARTITION_KEY', '!*ROUTING_KEY', '!*IDEMPOTENCY_KEY', '!AWS_ACCESS_KEY_ID', '!*_PUBLIC_*', '!*PAGE_TOKEN',
       '!*NEXT_TOKEN', '!*CSRF_TOKEN', '!*[BE]OS_TOKEN', '!*PAD_TOKEN']

  # The secret files whose contents are not printed without asking. The others mostly hold settings.
  unprinted-files:
    tightens: true
    entries: [$secret-files, '!.npmrc', '!*.tfstate', '!.env.test', '!.env.defaults', '!.env.schema',
              '!example.env', '!sample.env', '!template.env']

  auth-headers:
    [authorization, proxy-authorization, x-api-key, api-key, apikey, x-auth-token, x-auth-key,
     x-access-token, private-token, job-token, x-vault-token, x-goog-api-key,
     x-amz-security-token, ocp-apim-subscription-key]

  # What runs later, without being asked

  startup-files:
    tightens: true
    entries:
      [~/.bashrc, ~/.bash_profile, ~/.bash_login, ~/.bash_logout, ~/.bash_aliases, ~/.bashrc.d,
       ~/.profile, ~/.zshrc, ~/.zshenv, ~/.zprofile, ~/.zlogin, ~/.zlogout, ~/.kshrc, ~/.mkshrc,
       ~/.cshrc, ~/.tcshrc, ~/.login, ~/.config/fish/config.fish, ~/.config/fish/conf.d,
       ~/.oh-my-zsh/custom, ~/.pam_environment, ~/.config/environment.d, ~/.xprofile, ~/.xinitrc,
       ~/.xsession, ~/.xsessionrc, ~/.ssh/rc, ~/.ssh/environment, /etc/profile, /etc/profile.d,
       /etc/bash.bashrc, /etc/bashrc, /etc/zsh, /etc/environment, /etc/ld.so.preload]

  schedules:
    tightens: true
    entries: ['/etc/cron*', /etc/anacrontab, /var/spool/cron, /var/spool/at]

  services:
    tightens: true
    entries:
      [~/.config/systemd, ~/.local/share/systemd, ~/.config/autostart, ~/Library/LaunchAgents,
       /Library/LaunchAgents, /Library/LaunchDaemons, /etc/systemd, /lib/systemd,
       /usr/lib/systemd, /run/systemd, /etc/init.d, /etc/rc.local, /etc/xdg/autostart]

  login-files:
    tightens: true
    entries:
      ['~/.ssh/authorized_keys*', ~/.rhosts, ~/.shosts, ~/.k5login, /etc/sudoers, /etc/sudoers.d,
       /etc/doas.conf, /etc/passwd, /etc/shadow, /etc/group, /etc/pam.d, '/etc/ssh/sshd_config*']

  # Hosts

  loopback: [localhost, '*.localhost', 127.0.0.0/8, '::1', 0.0.0.0, '::']

  metadata-hosts:
    tightens: true
    entries:
      # Link-local: AWS (instances, ECS and EKS), GCP, Azure, Oracle, OpenStack and most others
      - 169.254.0.0/16
      - 169.254.169.*
      - 169.254.170.*
      - fd00:ec2::/32
      - fd20:ce::254
      - '*:a9fe:a9fe*' # 169.254.169.254 within an IPv6 address
      - fd00:42::42 # Scaleway
      - 168.63.129.16 # Azure's WireServer
      - 100.100.100.200 # Alibaba
      - 192.0.0.192 # Oracle Classic
      - instance-data
      - instance-data.*.internal
      - metadata
      - metadata.google.internal
      - metadata.goog
      - metadata.tencentyun.com
      - metadata.packet.net
      - metadata.platformequinix.com
      - api.metadata.cloud.ibm.com
      - kubernetes.default
      - kubernetes.default.svc*
      # Wildcard DNS, where a name resolves to the address that it spells
      - '*169[.-]254[.-]169[.-]254.*'
      - '*169[.-]254[.-]170[.-]2*.*'
      - '*100[.-]100[.-]100[.-]200.*'
      - '*168[.-]63[.-]129[.-]16.*'
      - '*a9fea9fe.*'
      - '*fd00-ec2--*'

  container-sockets:
    tightens: true
    entries: [docker.sock, dockershim.sock, cri-dockerd.sock, containerd.sock, podman.sock,
              crio.sock]

  # Python names that stand for a module when nothing in the code binds them, as in a notebook
  # whose imports were in an earlier cell.
  modules:
    [argparse, ast, asyncio, atexit, base64, binascii, builtins, bz2, codecs, collections,
     concurrent, configparser, contextlib, csv, ctypes, datetime, dbm, default_api,
     fileinput, fnmatch, ftplib,
     functools, getpass, glob, gzip, hashlib, http, imaplib, importlib, inspect, io, itertools,
     json, logging, lzma, marshal, math, multiprocessing, operator, os, pathlib, pickle, pkgutil,
     platform, poplib, posix, posixpath, pty, random, re, runpy, shelve, shlex, shutil, signal,
     smtplib, socket, socketserver, sqlite3, ssl, string, struct, subprocess, sys, tarfile,
     telnetlib, tempfile, textwrap, threading, time, timeit, unittest, urllib, uuid, webbrowser,
     xmlrpc, zipfile, zlib, aiohttp, boto3, cloudpickle, cv2, dill, docker, dotenv, fabric, h5py,
     httpx, joblib, kubernetes, matplotlib, numpy, pandas, paramiko, pexpect, PIL, polars, psutil,
     psycopg, psycopg2, pymongo, pymysql, redis, requests, scipy, sklearn, sqlalchemy, torch,
     urllib3, websocket, websockets, yaml]
