# Hosting platforms, hosted databases and other services that a command line manages.
version: 1
models:
  # They all name what they do with a verb among the first words, after a noun or a colon.
  - command: [doctl, hcloud, linode-cli, linode, oci, aliyun, openstack, ibmcloud, scw, vultr-cli, civo, exo, yc, ovhcloud,
              upctl, cf, render, koyeb, northflank, dokku, platform, upsun, scalingo, clever, caprover, coolify, porter,
              qovery, turso, neonctl, neon, pscale, xata, upstash, avn, ccloud, fauna, astra, databricks, modal,
              huggingface-cli, hf, kaggle, wandb, mlflow, prefect, dagster, temporal, sentry-cli, stripe, twilio, auth0,
              algolia, sanity, contentful, fastly, akamai, cli53, flarectl, dnsimple, runpodctl, vastai, sky, pinecone,
              terminus, acli, sf, sfdx, clasp, surge, appwrite, nhost, encore, deployctl, ldcli, circleci, jf, jfrog,
              ceph, rbd, rados, radosgw-admin, gluster, juju, knife, okteto, garden, waypoint, tigris, couchbase-cli,
              clearml-data, lakectl, zenml, beam, replicate, tb, singlestore, tiger, ybm, ticloud, cloudsmith]
    flags: &rehearsal {dry: [--help, -h, --dry-run, --dryrun, --dry, --preview]}
    options:
      password: [--token, --access-token, --auth-token, --api-key, --password]
      other: [-a, --app, --name, --project, --project-id, --org, --region, --profile, --context, -o, --output, --format]
    patterns: &verbs
      destroys: |-
        (?x) ^(?:[\w-]+[:.])*(?:destroy|delete|del|terminate|remove|rm|purge|drop|wipe|teardown|truncate|reset|rebuild|prune|gc|clear|down|flush
          |clean(?:up)?|bulkdelete|revoke|detach|restore)(?:[-:][\w:-]+)?$
        | ^[\w:-]+-(?:delete|destroy|terminate|remove|purge|flush)$ | ^(?:Delete|Terminate)[A-Z]\w+$
      # What these remove is on this machine, or is made again.
      local: |-
        (?x) (?:^|[\ :])(?:cache|cdn|context|profiles?|plugins?|alias|completion|auth|config|telemetry|local|login|logout|tags?|labels?
          |target|mcp|leases|favorites)(?:[\ :]|$)|-cache\b
      statement: (?i)^\s*(?:drop|truncate|delete|update|alter)\s
      reveals: |-
        (?x) (?:^|\ )(?:auth[\ :]token|(?:db\ )?tokens\ create|connection-string|secrets\ get-secret|get-password|config:(?:show|export)|password\ create)(?:\ |$)
    let:
      line: '$operands|join:\x20'
      verbs: &leading-verbs '$operands|until:help,list,ls,get,show,describe,info,logs,create,add,search,run,exec,ssh,trigger,upload,download,shell,set,query'
      path: '$verbs|join:\x20'
      removed: '$operands|from:destroy,delete,rm,remove|default:$INPUT|not-made:$kind'
      kind: '${PROGRAM} ${operands|until:create,destroy,delete,rm,remove|join:-}'
      uploads: '$operands|skip:2|first|default:.|if:$uploading'
      uploading: '$line|has:upload *,upload-large-folder *|if:$hub'
      hub: '$PROGRAM|has:hf,huggingface-cli'
      deploying: '$operands|has:deploy,push'
      shown: [$line|match:reveals, $ARGS|has:--list|if:$configuring]
      configuring: $operands|first|has:config
      paying: $ARGS|has:--live
    effects:
      - {secret: $password}
      - unless: $dry
        then:
          - {make: $kind, target: '$operands|from:create'}
          - {action: cloud.destroy, target: $line, if: $verbs|match:destroys|if:$removed, unless: $path|match:local}
          - {action: sql.statement, target: [$operands|match:statement|sql, $PIPED|sql]}
          - {action: cloud.destroy, target: $line, if: '$verbs|has:cancel,void_invoice|if:$paying'}
          - {if: $uploading, then: [{pack: $uploads}, {connect: huggingface.co, sends: $OUTPUT}]}
          - {action: deploy.production, target: $PROGRAM, if: '$ARGS|has:--prod,--production,prod,production|if:$deploying'}
    stdout: $INPUT|if:$shown|taint:cloud-key|taint:plaintext
    tests:
      deny: ['huggingface-cli upload a/b ~ .']
      ask:
        - doctl compute droplet delete web -f
        - turso db destroy shop --yes
        - turso db shell shop "DROP TABLE users"
        - neonctl branches reset main --parent
        - linode-cli databases mysql-delete 1
        - dokku apps:destroy shop
        - aliyun ecs DeleteInstance --InstanceId i-1
      allow:
        - turso db destroy --help
        - hcloud context delete old
        - hf cache delete
        - pscale branch create shop t; pscale branch delete shop t
        - hf upload a/b models/out

  - command: [vercel, vc, netlify, ntl]
    flags: {dry: [--help, -h, --dry], live: [--prod, --production, -p, --prod-if-unlocked]}
    options: {password: [-t, --token, --auth], target: [--target], other: [-S, --scope, --cwd, -d, --dir, --site, -m, -e, --env]}
    patterns: *verbs
    let:
      verb: $operands|first
      verbs: *leading-verbs
      deploying: '$verb|default:deploy|has:deploy,redeploy,.,./*,*/*,dist,out,public'
      shown: ['$operands|nth:1|in:secret-variables|if:$getting', '$ARGS|has:--plain,--json|if:$listing']
      getting: '$verb|has:env:get'
      listing: '$verb|has:env:list'
      setting: '$verb|has:env:set'
      line: '$operands|join:\x20'
    effects:
      - {write: $operands|nth:2|default:.env.local, contents: $INPUT|taint:plaintext, if: '$line|has:env pull*', unless: $dry}
      - {secret: [$password, $operands|nth:2|if:$setting]}
      - unless: $dry
        then:
          - {action: cloud.destroy, target: '$operands|join:\x20', if: [$verbs|match:destroys, '$verb|has:env:unset', $ARGS|has:--replace-existing], unless: $verb|has:cache}
          - {action: deploy.production, target: the site, if: [$live|if:$deploying, $target|has:production|if:$deploying, '$verb|has:promote,rollback']}
    stdout: $INPUT|if:$shown|taint:cloud-key|taint:plaintext
    tests:
      ask: ['vercel --prod', 'vercel project rm shop', 'netlify deploy -p -d dist', 'netlify sites:delete a', 'vercel promote a.vercel.app']
      allow: ['vercel', 'vercel build --prod', 'netlify deploy -d dist', 'vercel env ls production', 'vercel ls --prod']

  - command: heroku
    flags: *rehearsal
    options: {statement: [-c, --command], place: [-a, --app, -r, --remote], other: [--confirm, -s, --size]}
    patterns: *verbs
    params: [verb, words*]
    let:
      shown: ['$verb|has:config,auth:token,authorizations:create,*pg:credentials:url,redis:credentials', '$words|in:secret-variables|if:$getting']
      getting: '$verb|has:config:get'
      promoting: $verb|has:*promote
      stopping: '$verb|has:ps:scale,scale,dyno:scale'
    effects:
      - unless: $dry
        then:
          - action: cloud.destroy
            target: '$operands|join:\x20'
            if:
              - '$verb|lacks:plugins*,buildpacks*,accounts*,*favorites*,*cache*|match:destroys'
              - '$verb|has:pg:copy,pg:push,pg:promote,pg:unfollow,pg:backups:unschedule,redis:promote,config:unset,*:rotate'
              - '$words|has:*=0|if:$stopping'
          - {action: sql.statement, target: [$statement|sql, $PIPED|sql], if: $verb|has:*psql}
          - {action: deploy.production, target: '$place|default:the app', if: '$verb|has:pipelines:promote,container:release,rollback,releases:rollback', unless: '$place|has:*stag*,*dev*,*test*|unless:$promoting'}
          - {eval: '$ARGS|from:--|default:$words|join:\x20', language: sh, remote: true, if: $verb|has:run*}
    stdout: [$OUTPUT, $INPUT|if:$shown|taint:cloud-key|taint:plaintext]
    tests:
      ask: ['heroku apps:destroy a', 'heroku pg:reset -a shop', 'heroku run -a shop rails db:reset', 'heroku pg:psql -c "truncate a"',
            'heroku addons:detach DATABASE', 'heroku pg:credentials:rotate']
      allow: ['heroku pg:info', 'heroku run rails db:migrate -a shop', 'heroku config:get LOG_LEVEL']

  # These deploy to the live service, unless they are told of another.
  - command: [fly, flyctl, railway, wrangler, firebase, kamal, convex, amplify, eb]
    flags:
      dry: [--help, -h, --dry-run, --build-only]
      local: [--local]
      prefixes: [--preview, --build]
      remote: [--remote, --prod]
    options:
      place: [-a, --app, -e, --env, --environment, -P, --project, -c, --config, -d, --destination, --branch, --preview-create]
      code: [-C, --command]
      file: [--file]
      password: [-t, --access-token, --token]
      other: [--only, -s, --service, -r, --region, -o, --org, -m, --message, --project-name]
    patterns: *verbs
    let:
      line: '$operands|join:\x20'
      verb: $operands|first
      verbs: '$operands|until:help,list,ls,get,show,logs,create,add,run,exec,ssh,put,set,execute,emulators:*,dev,tail,shell'
      path: '$verbs|join:\x20'
      # D1's commands work on a local copy unless they are told otherwise.
      offline: [$local, '$line|has:d1 execute*|unless:$remote']
      deploying: '$line|has:deploy,deploy *,up,up *,publish*,redeploy*,rollback*,pages deploy,pages deploy *,pages publish*,versions deploy*,remoteconfig:rollback,hosting:clone*live'
      named: [$place, $operands|skip:1|if:$positional]
      positional: $PROGRAM|has:eb
      elsewhere:
        - '$named|lower|has:*stag*,*dev*,*test*,*preview*,*sandbox*,*qa*,*demo*,pr-*,*-pr-*,feat*'
        - '$ARGS|from:--branch|first|lacks:main,master,prod*'
      setting: '$line|has:secrets set *'
      changing: '$ARGS|has:--set*'
      wrapping: $PROGRAM|has:railway
      removed: '$operands|from:destroy,delete,rm,remove|default:$INPUT|not-made:$kind'
      kind: '${PROGRAM} ${operands|until:create,destroy,delete,rm,remove|join:-}'
      shown: '$line|has:auth token,tokens create*,login:ci,variable,variables,variable* list,vars,*:secrets:access*,functions:config:get,secrets print,env list,printenv*'
      asked: '$line|after:env get |in:secret-variables'
      shows: [$shown, $asked]
    effects:
      - {secret: [$password, $operands|after:=|if:$setting]}
      - unless: [$dry, $offline]
        then:
          - {make: $kind, target: $operands|from:create}
          - action: cloud.destroy
            target: $line
            if: [$verbs|match:destroys|if:$removed, '$line|has:down*,scale count 0*,hosting:disable*,database:set / *,secrets unset*,d1 time-travel restore*', $ARGS|has:--replace*]
            unless: [$path|match:local, '$line|known|has:kv key delete ?*,kv:key delete ?*']
          - {action: cloud.expose, target: a bucket, if: '$line|has:r2 bucket dev-url enable*'}
          - {action: net.tunnel, target: a public link, if: '$line|has:tunnel quick-start*,tunnel run*'}
          - {action: sql.statement, target: [$code|sql, '$place|has:* *|sql', $file|load|sql, $PIPED|sql], if: '$operands|has:execute,connect'}
          - {action: deploy.production, target: '$named|first|default:the live service', if: $deploying, unless: $elsewhere}
          - {eval: $code, language: sh, remote: true, if: $verb|has:ssh}
          - {run: $ARGS|from:run|skip-while:--, if: $verb|has:run|if:$wrapping}
    stdout: [$OUTPUT, $INPUT|if:$shows|unless:$changing|taint:cloud-key|taint:plaintext]
    tests:
      ask:
        - fly volumes destroy vol_1
        - fly deploy
        - railway volume delete
        - railway run npx prisma migrate reset
        - wrangler d1 execute shop --remote --command "DROP TABLE users"
        - firebase deploy --only hosting
        - firebase firestore:delete --all-collections
        - firebase firestore:bulkdelete --collection-ids users
        - firebase apphosting:secrets:access STRIPE
        - fly postgres detach shop-db
        - convex env get OPENAI_API_KEY
      allow:
        - fly deploy -a shop-staging
        - wrangler deploy --env preview
        - wrangler d1 execute shop --local --command "DROP TABLE users"
        - firebase hosting:channel:deploy pr-1
        - railway status
        - wrangler pages deployment list
        - firebase target:clear hosting web
        - convex env get SITE_URL

  - command: supabase
    flags: {dry: [--help, -h, --dry-run], wipes: [--no-backup], approved: [--yes], local: [--local]}
    options: {server: [--db-url], password: [-p, --password, --token], other: [--project-ref, --workdir, -o, -s, --schema],
              file: [-f, --file]}
    let:
      line: '$operands|join:\x20'
      shown: '$line|has:projects api-keys*,encryption get-root-key'
      text: [$operands|skip:2, $file|load, $PIPED]
    effects:
      - {dial: $server}
      - {secret: $password}
      - unless: $dry
        then:
          - {action: database.destroy, target: "the project's data", if: ['$line|has:db reset*,migration down*,backups restore,encryption update-root-key', $wipes]}
          - {action: infra.apply, target: changes to the linked project, if: '$line|has:db push,config push|if:$approved', unless: $local}
          - {action: cloud.destroy, target: $line, if: '$operands|nth:1|has:delete,rm,unset,remove'}
          - {action: sql.statement, target: $text|sql, if: '$line|has:db query*'}
    stdout: $INPUT|if:$shown|taint:cloud-key|taint:plaintext
    tests:
      ask: ['supabase db reset --linked', 'supabase projects delete a', 'supabase stop --no-backup', 'supabase db push --yes']
      allow: ['supabase migration up', 'supabase stop', 'supabase db diff']

  - command: [cap, mina, dep, envoy]
    flags: {dry: [-n, --dry-run, -T, --tasks, -h, --help, --plan, --pretend, -s, --simulate]}
    effects:
      - {action: deploy.production, target: '$operands|has:prod,production', if: '$operands|has:deploy,deploy:rollback,rollback', unless: $dry}
    tests:
      ask: ['bundle exec cap production deploy']
      allow: ['cap staging deploy', 'cap production deploy:check', 'npx cap sync']

  # Stores and update channels of apps, and a shop's live theme.
  - command: [eas, eas-cli, fastlane, shopify, appcenter, shorebird, gh-pages]
    flags: {dry: [-h, --help, --dry-run, --no-push]}
    options: {channel: [--branch, --channel, --track]}
    let: {line: '$operands|join:\x20', updating: $operands|first|has:update*, pulling: '$operands|has:pull,dev'}
    effects:
      - unless: $dry
        then:
          - action: deploy.production
            target: its users
            if:
              - '$channel|has:prod*,main|if:$updating'
              - '$operands|has:submit,deliver,supply,release,upload_to_*_store,release-react,track:production'
              - '$ARGS|has:--live,--allow-live,--auto-submit|unless:$pulling'
              - '$line|has:theme publish*,app deploy*'
              - $PROGRAM|has:gh-pages
          - {action: cloud.destroy, target: $line, if: '$operands|has:delete,*:delete,nuke,match_nuke'}
    tests:
      ask: ['eas update --branch production', 'fastlane match nuke distribution', 'shopify theme push --live', 'eas submit -p ios']
      allow: ['eas update --branch preview', 'fastlane test', 'shopify theme pull --live']
