# What is made of a program that has no model, or of a subcommand that its model lacks. Only the
# first words count, and only until one that reads, searches or makes something.
version: 1
models:
  - command: '*'
    parse: none
    patterns:
      # A strong verb needs no more. A weak one needs a noun that holds state, or to be forced.
      destroys: |-
        (?x) (?:^|[\ :])(?:destroy|purge|drop|wipe|nuke|obliterate|erase|truncate|terminate|tear-?down|deprovision
                           |decommission|expunge|flush-?all|unpublish|factory-reset|delete(?!\ \d{1,3}$))(?:[\ :_-]|$)
        | (?:^|[\ :_-])(?&verb)[\ :_-](?:all[\ :_-])?(?&noun)(?:[\ :_-]|$)
        | (?:^|[\ :_-])(?&noun)[\ :_-](?&verb)(?:[\ :_-]|$)
        (?(DEFINE)
          (?<verb> destroy|purge|drop|wipe|nuke|erase|truncate|terminate|delete|del|rm|remove|reset|flush|prune|clear|cleanup|empty|revoke)
          (?<noun> (?:db|database|schema|table|collection|index|indice|indexe|bucket|volume|disk|snapshot|backup|cluster|instance
                    |server|vm|machine|droplet|stack|deployment|environment|site|app|project|repo|repository|repositorie|org
                    |account|tenant|namespace|queue|topic|stream|dataset|secret|domain|zone|data)s?))
      destroying-option: '^--(?:(?:force-)?(?:delete|destroy|purge|drop|wipe|nuke)(?:-all)?|(?:delete|destroy|purge|drop|wipe|reset|truncate)-(?:all-)?(?:db|data(?:base)?s?|tables?|schema|volumes?|existing))$'
      disposable: '(?:^|[\ :_/.-])(?:caches?|cdn|te?mp|builds?|artifacts?|dist|plugins?|extensions?|alias|contexts?|profiles?|config|completion|hooks?|tags?|labels?|cookies?)(?:[\ :_/.-]|$)'
      statement: '(?i)^\s*(?:drop\s+(?:database|schema|table)|truncate\s+table|delete\s+from)\s'
    let:
      lowered: $operands|lower
      # Plain tests come first, so that an ordinary command compiles no pattern.
      alarming: '$lowered|has:*de[lspc]*,*r[eu][mnsv]*,*pur*,*drop*,*wipe*,*nuke*,*eras*,*term*,*tear*,*flush*,*clea[rn]*,*empty*,*rm,*publish*,*xpunge*,*bliterate*'
      asking: '$lowered|has:--help,-h,--dry-run,--dryrun,--dry,--dry-run=*,--preview,--plan,--noop,--simulate,--what-if,--check'
      words: '$lowered|lacks:-*,* *,*/*,*.*,*=*|until:help,list,ls,show,get,describe,explain,search,find,grep,test,generate,gen,g,new,make,make:*,create,add,init,log,logs,check,lint,plan,preview,status,info,view,docs,install,build,checkout,switch,merge,commit,diff,branch,send,say'
      leading: [$words|nth:0, $words|nth:1, $words|nth:2, $words|nth:3]
      path: '$leading|join:\x20'
      deploying: ['$leading|has:deploy,deploy:*,promote,rollout,ship', $PROGRAM|has:deploy*]
      forced: ['$leading|has:rm,reset,*:rm,*:reset,*:remove|if:$force']
      force: '$lowered|has:--force,--yes,--confirm,--hard'
      applying: '$leading|has:apply,deploy,up'
      live: '$lowered|has:prod,production,--prod,--production,*=prod,*=production,deploy:prod,deploy:production'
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
          - {action: infra.apply, target: a change, if: '$lowered|has:--auto-approve,-auto-approve|if:$applying'}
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
        - brew purge
      allow:
        - acme db destroy --help
        - acme db destroy shop --dry-run
        - acme help destroy
        - acme cache purge
        - acme remove left-pad
        - acme generate migration drop_table
        - acme search delete
        - acme "drop the table" delete.txt
        - ./todo delete 2
        - acme deploy --env staging
