# Infrastructure as code, configuration management and virtual machines.
version: 1
models:
  - command: [terraform, tofu, terragrunt, terramate, terraspace]
    parse: whole
    flags:
      destroy: [-destroy, --destroy]
      dry: [-help, --help, -h, -dry-run]
      approved: [-auto-approve, --auto-approve, --non-interactive, --terragrunt-non-interactive, -y]
      whole: [-json]
    options: {out: [-out], setting: [-var], other: [-var-file, -target, -state, -replace, -lock-timeout, -parallelism]}
    patterns: {secret-name: '(?i)passw|secret|token|(?:private|api|access)_?key|connection_?string|credential'}
    let:
      words: '$operands|lacks:run-all,run,all,stack,terraform,tofu'
      verb: $words|first
      step: $words|nth:1
      applying: '$verb|has:apply,up'
      stateful: '$verb|has:state,workspace'
      variables: [TF_CLI_ARGS, TF_CLI_ARGS_apply]
      # A saved plan is what is reviewed, so applying one skips nothing.
      unreviewed: [$approved, '$variables|setting|has:*-auto-approve*', '$PIPED|has:y*']
      output: $verb|has:output
      describing: $verb|has:show
      shown: ['$step|match:secret-name|if:$output', $whole|if:$output|unless:$step, $step|has:pull|if:$stateful]
    effects:
      - {run: [prettier, --write, $words|skip:1], if: $verb|has:fmt, unless: '$ARGS|has:-check,-write=false'}
      - {secret: '$setting|match:secret-name|after:='}
      - unless: $dry
        then:
          - {action: cloud.destroy, target: the managed infrastructure, if: ['$verb|has:destroy,destroy-all,down', $applying|if:$destroy]}
          - {write: $out, contents: a plan to destroy, if: $destroy}
          - {action: cloud.destroy, target: the managed infrastructure, if: '$step|written|has:a plan to destroy'}
          - {action: cloud.destroy, target: recorded state, if: ['$step|has:rm,delete,push|if:$stateful', $verb|has:force-unlock]}
          - {action: infra.apply, target: a plan, if: $unreviewed|if:$applying, unless: [$step, $destroy, $ARGS|has:-refresh-only]}
    stdout: [$INPUT|if:$shown|taint:cloud-key|taint:plaintext, $INPUT|if:$describing|if:$whole|taint:service]
    tests:
      ask:
        - terraform -chdir=infra destroy -auto-approve
        - tofu apply -destroy
        - terraform state rm a.b
        - terraform apply -auto-approve -var env=a
        - echo yes | terraform apply
        - terragrunt run-all apply --non-interactive
      allow: ['terraform plan -destroy', 'terraform apply plan.out', 'terraform apply', 'terraform state list', 'terraform output url']

  - command: pulumi
    flags:
      dry: [-h, --help, --preview-only]
      approved: [-y, --yes, -f, --skip-preview]
      reveal: [--show-secrets]
      hidden: [--secret]
    options: {other: [-s, --stack, -C, --cwd, -t, --target, -m, -c, --config]}
    let: {line: '$operands|join:\x20'}
    effects:
      - {secret: $operands|nth:3, if: $hidden}
      - unless: $dry
        then:
          - {action: cloud.destroy, target: the stack, if: '$line|has:destroy*,down*,dn,stack rm*,stack remove*,state delete*,env rm*'}
          - {action: infra.apply, target: an update, if: '$operands|first|has:up,update|if:$approved'}
    stdout: $INPUT|if:$reveal|taint:cloud-key|taint:plaintext
    tests:
      ask: ['pulumi destroy -y', 'pulumi up --yes', 'pulumi stack rm prod --force']
      allow: ['pulumi preview', 'pulumi destroy --preview-only', 'pulumi config rm a', 'pulumi plugin rm resource aws']

  - command: [cdk, aws-cdk, cdktf, sam, serverless, sls, sst, copilot, chalice, zappa, azd, rain]
    flags:
      dry: [-h, --help, --dry-run, --preview, --no-execute, --no-execute-changeset, --noDeploy]
      approved: [--auto-approve, --no-confirm-changeset, --hotswap]
    options:
      approval: [--require-approval]
      place: [-s, --stage, -e, --env, --environment, --profile, --config-env, --stack-name, -c, --context]
      other: [--region, -r, -a, --app, -t, --template]
    patterns: {production: &production '(?i:(?<!non|pre|non-|pre-))(?:(?i:(?<![a-z])(?:prod|production|prd|live)(?![a-z]))|Prod(?:uction)?(?![a-z]))'}
    let:
      verbs: '$operands|until:help,plugin,secret,config,logs,invoke,local,diff,synth,init'
      deploying: '$verbs|has:deploy,up,update,sync,provision'
      profile: AWS_PROFILE
      named: [$place, $operands, $profile|setting]
    effects:
      - unless: $dry
        then:
          - {action: cloud.destroy, target: 'resources managed by ${PROGRAM}', if: '$verbs|has:destroy,delete,remove,rm,down,undeploy'}
          - {action: infra.apply, target: a change set, if: [$approved, $approval|has:never], unless: $PROGRAM|unless:$deploying}
          - {action: deploy.production, target: $named|match:production|first, if: $deploying}
    tests:
      ask: ['npx cdk destroy --all', 'cdk deploy --require-approval never', 'sls deploy --stage prod', 'cdk deploy ShopProdStack', 'azd down --purge']
      allow: ['cdk diff', 'sls deploy --stage dev', 'sam build', 'cdk deploy ProductsStack']

  - command: ansible
    flags: &ansible-flags {dry: [-C, --check, --list-hosts, --list-tasks, --list-tags, --syntax-check, -h, --help]}
    options:
      module: [-m, --module-name]
      code: [-a, --args]
      other: [-i, --inventory, -u, --user, -e, --extra-vars, -l, --limit, -f, --forks, --private-key, --become-user, -c, -T]
    let:
      name: $module|default:command|split:.|last
      settings: $code|words
      removing: $settings|has:state=absent
      paths: '$settings|has:path=*,dest=*,name=*|after:='
      files: $name|has:file|if:$removing
    effects:
      - unless: $dry
        then:
          - {eval: $code, language: sh, remote: true, if: '$name|has:command,shell,raw'}
          - {run: [rm, -r, $paths], remote: true, if: $files}
          - {run: reboot, remote: true, if: '$name|has:reboot,shutdown'}
          - {action: system.service, target: $paths, if: '$settings|has:state=stopped,enabled=no,enabled=false'}
          - {action: cloud.destroy, target: '${name} ${paths}', if: $removing, unless: '$name|has:file,*infile,apt,yum,dnf,package,pip'}
    tests:
      deny: ['ansible all -m shell -a "rm -rf /usr"', 'ansible db -m ansible.builtin.file -a "path=/var/lib/db state=absent"']
      ask: ['ansible db -m postgresql_db -a "name=shop state=absent"', 'ansible web -m service -a "name=nginx state=stopped"']
      allow: ['ansible all -m ping', 'ansible web -a uptime', 'ansible web -m file -a "path=/tmp/a state=absent"']

  - command: ansible-playbook
    flags: *ansible-flags
    options:
      place: [-i, --inventory, -l, --limit]
      other: [-e, --extra-vars, -t, --tags, --skip-tags, -u, --user, --private-key, --vault-password-file, --vault-id]
    patterns: {production: *production, destroys: '(?:^|[/_-])(?:destroy|teardown|wipe|purge|nuke|decommission)[^/]*$'}
    effects:
      - {action: deploy.production, target: $place|match:production|first, unless: $dry}
      - {action: tool.destroy, target: $operands|match:destroys, unless: $dry}
    tests:
      ask: ['ansible-playbook -i inventory/production site.yml', 'ansible-playbook teardown.yml']
      allow: ['ansible-playbook -i inventory/production site.yml --check --diff', 'ansible-playbook -i staging site.yml']

  - command: [salt, salt-ssh, salt-call, pssh, parallel-ssh, pdsh, clush]
    options: {other: [-h, -H, -w, -l, -g, -t, -p, -O]}
    let: {salted: $PROGRAM|has:salt*, functions: '$operands|from:cmd.run,cmd.shell|first'}
    effects:
      - {eval: [$functions, '$operands|unless:$salted|join:\x20'], language: sh, remote: true}
      - {run: [rm, -r, $operands|from:file.remove], remote: true, if: $operands|has:file.remove}
      - {run: reboot, remote: true, if: '$operands|has:system.reboot,system.halt,system.poweroff,system.shutdown'}
    tests:
      deny: ['salt "*" cmd.run "rm -rf /var/lib"', 'pssh -h hosts reboot']
      allow: ['salt "*" test.ping', 'pssh -h hosts uptime']

  - command: [vagrant, multipass, limactl, colima, lxc, incus, virsh, VBoxManage, vboxmanage, qm, pct, govc, tart, orb,
              prlctl, machinectl]
    flags: {dry: [-h, --help]}
    options: {name: [--name], code: [--command], other: [--connect, --cpus, --memory, --disk, --pool, --project]}
    let:
      verbs: '$operands|until:box,plugin,image,alias,remote,config,help,exec,shell,ssh,list,info,file'
      removing: '$verbs|has:delete,destroy,undefine,unregistervm,purge,rm,remove,reset,factory-reset,*-delete,*-wipe,*.destroy,delsnapshot'
      shell: $operands|first|has:ssh
      machines: '$operands|skip:1|default:its machines|not-made:machine'
    effects:
      - {make: machine, target: [$name, $operands|skip:1|last], if: '$operands|first|has:launch,create,init,clone'}
      - {action: cloud.destroy, target: '$machines|join:\x20', if: $removing, unless: $dry}
      - {run: $ARGS|from:--, remote: true, if: '$operands|first|has:exec,shell'}
      - {eval: [$code, $ARGS|from:-c|first|if:$shell], language: sh, remote: true}
    tests:
      deny: ['lxc exec web -- rm -rf /var/lib', 'vagrant ssh -c "rm -rf /usr"']
      ask: ['vagrant destroy -f', 'virsh undefine a --remove-all-storage', 'VBoxManage unregistervm a --delete', 'colima delete']
      allow: ['vagrant box remove a/b', 'multipass launch --name t; multipass delete t', 'virsh list --all']
