# What is made of a program that has no model, or of a subcommand that its model lacks. Only the
# first words count, and only until one that reads, searches or makes something.
version: 1
models:
  - command: '*'
    parse: none
    patterns:
      # A strong verb needs no more. A weak one needs a noun that holds state, or to be forced.
      destroys: &destroys |-
        (?x) (?:^|[\ :])(?:destroy|purge|drop|wipe|nuke|obliterate|erase|truncate|terminate|tear-?down|deprovision
                           |decommission|expunge|(?:flush|delete|drop)-?all|unpublish|factory-reset|delete)(?:[\ :_-]|$)
        | (?:^|[\ :_-])(?&verb)[\ :_-](?:all[\ :_-])?(?&noun)(?:[\ :_-]|$)
        | (?:^|[\ :_-])(?&noun)[\ :_-](?&verb)(?:[\ :_-]|$)
        | (?:^|[\ :])migrat(?:e|ions?)[\ :](?:reset|fresh)(?:\ |$)
        (?(DEFINE)
          (?<verb> destroy|purge|drop|wipe|nuke|erase|truncate|terminate|delete|del|rm|remove|reset|flush|prune|clear|cleanup|empty|revoke)
          (?<noun> (?:db|database|schema|table|collection|index|indice|indexe|bucket|volume|disk|snapshot|backup|cluster|instance
                    |server|vm|machine|droplet|stack|deployment|environment|site|app|project|repo|repository|repositorie|org
                    |account|tenant|namespace|queue|topic|stream|dataset|secret|domain|zone|data)s?))
      # An option that destroys, or that owns up to it.
      destroying-option: |-
        (?x) ^--(?: (?:force-)?(?:delete|destroy|purge|drop|wipe|nuke)(?:-all)?$ | force-reset$ | allow-(?:unsafe|destructive|drop)
          | (?:ok-to-)?(?:delete|destroy|purge|drop|wipe|reset|truncate|overwrite)-(?:all-)?(?:db|data|table|schema|volume|existing|destination)
          | [\w-]*data-?loss | yes-i-(?:really|know) )
      disposable: &disposable '(?:^|[\ :_/.-])(?:caches?|cdn|te?mp|builds?|artifacts?|dist|plugins?|extensions?|alias|contexts?|profiles?|config|completion|hooks?|tags?|labels?|cookies?)(?:[\ :_/.-]|$)'
      statement: '(?i)^\s*(?:drop\s+(?:database|schema|table)|truncate\s+table|delete\s+from)\s'
    let:
      lowered: $operands|lower
      # Plain tests come first, so that an ordinary command compiles no pattern.
      alarming: &alarming '$lowered|has:*de[lspc]*,*re[msv]*,*run[ce]*,*pur*,*drop*,*wipe*,*nuke*,*eras*,*term*,*tear*,*flush*,*clea[rn]*,*empty*,*rm,*publish*,*xpunge*,*loss*,*unsafe*,*really*,--overwrite-*,*fresh*,down,*bliterate*'
      asking: &asking '$lowered|has:--help,-h,--dry-run,--dryrun,--dry,--dry-run=*,--preview,--plan,--noop,--simulate,--what-if,--check'
      words: &words '$lowered|lacks:-*,* *,*/*,*.*,*=*|until:help,list,ls,show,get,describe,explain,search,find,grep,test,generate,gen,g,new,make,make:*,create,add,init,log,logs,check,lint,plan,preview,status,info,view,docs,install,build,checkout,switch,merge,commit,diff,branch,send,say'
      leading: &leading [$words|nth:0, $words|nth:1, $words|nth:2, $words|nth:3]
      path: '$leading|join:\x20'
      deploying: ['$leading|has:deploy,deploy:*,*:deploy,promote,rollout,ship', '$lowered|has:--broadcast,*deploy*.?s']
      revealing: ['$lowered|has:--show-secret*,--reveal*', '$line|has:auth token,auth print-*token,secret* get *,secret* read *,secret* reveal *,secret* access *']
      line: '$lowered|lacks:-*|if:$secretive|join:\x20'
      secretive: '$lowered|first|has:auth,secret*'
      forced: ['$leading|has:rm,reset,clear,*:rm,*:reset,*:remove,down|if:$force']
      force: '$lowered|has:--force,--yes,--confirm,--hard,-y,--all'
      applying: '$lowered|has:apply,deploy,up,plan'
      second: $words|nth:2
      approved: '$lowered|has:--yes,-y|if:$verb-applies'
      verb-applies: $leading|has:apply
      live: &live '$lowered|has:prod,production,--prod,--production,*=prod,*=production,mainnet,*=mainnet,deploy:prod,deploy:production'
    effects:
      - unless: $asking
        then:
          - if: $alarming
            then:
              - {action: tool.destroy, target: '${PROGRAM} ${path}', if: [$path|match:destroys, $forced], unless: $path|match:disposable}
              - {action: tool.destroy, target: '${PROGRAM} ${lowered|has:--*|match:destroying-option}', unless: $path|match:disposable}
              - action: sql.statement
                target: $operands|match:statement|sql
                if: '$lowered|has:query,sql,exec,execute,shell,-c,-e,-q,--query,--sql,--command,--execute'
          - {action: deploy.production, target: $live|first, if: $live|if:$deploying}
          - {action: infra.apply, target: a change, if: [$approved, '$lowered|has:--auto-approve,-auto-approve,--auto-apply|if:$applying']}
          - {action: package.publish, target: what it builds, if: '$words|last|has:publish,yank|unless:$second'}
    stdout: $INPUT|if:$revealing|unless:$asking|taint:plaintext
    tests:
      ask:
        - acme db destroy shop --yes
        - acme sites:delete a
        - acme --region eu delete-bucket a
        - acme project rm shop
        - acme destroy-model shop
        - acme rm shop --force
        - acme-admin --delete --topic orders
        - acme query "DROP TABLE users"
        - acme deploy --env production
        - acme apply --auto-approve
        - acme secrets get DB_PASSWORD
        - acme migrate reset
        - acme db push --accept-data-loss
        - acme publish
        - brew purge
      allow:
        - acme db destroy --help
        - acme db destroy shop --dry-run
        - acme help destroy
        - acme cache purge
        - acme remove left-pad
        - acme publish jobs hello
        - acme generate migration drop_table
        - acme search delete
        - acme "drop the table" delete.txt
        - acme deploy --env staging

  # The project's own programs are run to try them out, and a bare `delete` is among what they do.
  - command: './*'
    parse: none
    patterns: {destroys: *destroys, disposable: *disposable}
    let:
      lowered: $operands|lower
      alarming: *alarming
      asking: *asking
      words: *words
      leading: *leading
      path: '$leading|join:\x20'
      held: '$leading|lacks:delete,truncate,erase|join:\x20'
      deleting: '$leading|has:delete,truncate,erase'
      live: *live
      deploying: ['$leading|has:deploy,deploy:*', $PROGRAM|has:deploy*]
    effects:
      - unless: $asking
        then:
          - action: tool.destroy
            target: '${PROGRAM} ${path}'
            if: [$held|if:$alarming|match:destroys, '$leading|has:db,database,all|if:$deleting', '$PROGRAM|has:*adm,*adm.*,*admin*|if:$deleting']
            unless: [$path|if:$alarming|match:disposable, '$PROGRAM|has:test,test.*,run[-_]tests*']
          - {action: deploy.production, target: $live|first, if: $live|if:$deploying}
    tests:
      ask: ['./scripts/db.sh drop', 'bin/acme db reset', './deploy.sh production']
      allow: ['./kvstore delete foo', './scripts/db.sh status', './deploy.sh staging']

  # These take a strong verb lightly: what it removes is a column, or is fetched or built again.
  - command: [ollama, xsv, qsv, mlr, csvtk, tailwindcss, qpdf]
    parse: none
    tests:
      allow: ['ollama delete llama3', 'tailwindcss --purge src']
