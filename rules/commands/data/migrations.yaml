# Migration tools, ORMs' commands and frameworks' tasks.
version: 1
models:
  - command: [django-admin, django, manage.py]
    flags: {dry: [--help, --plan, --fake, --dry-run]}
    options: {code: [-c, --command], other: [--settings, --database, --pythonpath, -v, --verbosity]}
    params: [verb, words*]
    let: {migrating: $verb|has:migrate, shown: '$verb|has:diffsettings,print_settings|unless:$words'}
    stdout: [$OUTPUT, $INPUT|if:$shown|taint:plaintext, '${verb|has:sqlflush|remove:word}TRUNCATE every_table;']
    patterns: {word: .+}
    effects:
      - action: database.destroy
        target: "the application's data"
        if: ['$verb|has:flush,reset_db,reset_schema,drop*_db,wipe*,delete_tenant', $words|has:zero|if:$migrating]
        unless: $dry
      - {eval: $code|default:$PIPED, language: python, if: $verb|has:shell*}
      - {action: sql.statement, target: [$PIPED|sql, $code|sql, '$words|has:* *|sql'], if: $verb|has:dbshell}
    tests:
      ask: ['./manage.py flush --noinput', 'django-admin migrate shop zero', 'python manage.py dbshell -- -c "drop table a"']
      allow: ['python manage.py migrate', 'python manage.py sqlflush', 'python manage.py migrate shop zero --fake']

  # By the names of the tasks that empty a database, or that undo every migration.
  - command: [artisan, sail, console, rails, rake, hanami, mix, sequelize, sequelize-cli, typeorm, typeorm-ts-node-commonjs,
              typeorm-ts-node-esm, knex, prisma, alembic, flask, flyway, liquibase, dbmate, goose, migrate, sqlx, diesel,
              drizzle-kit, dotnet-ef, mikro-orm, ace, payload, sea-orm-cli, phinx, doctrine, yii, spark, sqitch, yoyo,
              aerich, db-migrate, migrate-mongo, kysely, graphile-migrate, soda, buffalo, tern, drush, wp, wp-cli.phar,
              magento, airflow, superset, hasura, edgedb, gel, bench, medusa, strapi, pocketbase]
    parse: none
    patterns:
      destroys: |-
        (?x) (?:^|\s)( migrat(?:e|ion)[:\ /](?:fresh|reset|refresh|undo:all|down\ all|rollback\ --all)
        | db:(?:wipe|drop|reset|setup|purge|fixtures:load|truncate(?:_all)?|(?:schema|structure):load|migrate:reset|migrate:undo:all|seed:(?:replant|undo:all)|migrate\ VERSION=0)(?::\w+)?
        | (?:doctrine:|orm:)?(?:database|schema|schema-tool):(?:drop|fresh) | d:[ds]:d | (?:d:s:u|doctrine:schema:update)\ .*--force | schema:sync
        | doctrine:fixtures:load(?!.*--append)
        | ecto\.(?:drop|reset|rollback\ --all) | ash(?:_postgres)?\.(?:reset|drop|tear_down)
        | (?:db|database|branch|instance)\ (?:reset|drop|wipe|clean|destroy|import|update\ 0) | (?:drop|reset)[-_]?db | init-db\ --drop
        | --force-reset | --accept-data-loss | downgrade\ (?:-x\ \S+\ )?base | drop-?[aA]ll | down-to\ 0
        | (?:rollback|down)\ (?:--?all|-t\ 0) | --down\ all | down\ \d\d\d? | rollback\ (?:STEP=|--step[=\ ])\d\d+ | migrations:migrate\ first
        | (?:post|user|comment)\ delete\ .*--(?:force|yes) | search-replace(?!.*--export)\ .*
        | sql[-:](?:drop|sync|create) | site[-:]install | site\ (?:empty|delete) | setup:uninstall
        | metadata\ clear | dags\ delete | drop-site | queue:(?:clear|flush) | horizon:clear )(?:\s|$)
      # Whole tables, in code for `rails runner` or `artisan tinker`.
      empties: '\b[A-Z]\w*(?:\.(?:all|unscoped))?\.(?:delete_all|destroy_all|update_all|in_batches\.de\w+_all|(?:find_)?each\(&:(?:destroy|delete))\b|(?:::|->)truncate\(|::query\(\)->delete\(|\b(?:execute|statement)\W+(?i:truncate|drop\s+(?:table|schema|database))\b|\b(?:drop_table|truncate_tables|dropAllTables)\b'
      unbounded: '(?:^|\s)(?:down|revert)(?:\s+-(?:f|y|-force))*$'
    let:
      line: '$operands|join:\x20'
      statements: ['$operands|has:* *', $PIPED]
      bare:
        - $operands|has:clean|if:$flyway
        - '$operands|has:drop,reset|if:$migrator'
        - $line|match:unbounded|if:$undoing
        - $operands|has:--force|if:$pushing
        - $PIPED|has:y*|if:$pushing
        # Strapi empties the database before it imports.
        - '$operands|first|has:import,transfer|if:$strapi'
        # Prisma empties the database that it is given as a shadow.
        - '$shadow|lower|lacks:*shadow*,*test*,*tmp*,*temp*,*scratch*|known'
        - $shadow|tainted:plaintext
      flyway: $PROGRAM|has:flyway
      flask: $PROGRAM|has:flask
      strapi: $PROGRAM|has:strapi
      shadow: [$operands|from:--shadow-database-url|first, $operands|after:--shadow-database-url=]
      migrator: '$PROGRAM|has:dbmate,goose,migrate,db-migrate,graphile-migrate,soda,buffalo'
      undoing: '$PROGRAM|has:migrate,sqitch'
      pushing: $PROGRAM|has:drizzle-kit
      running: '$operands|has:runner,r,console,c,tinker'
      settings: .env
      # What was encrypted with the old key can no longer be read.
      rekeyed: '$settings|if:$keying|load|has:*APP_KEY=base64*'
      keying: '$operands|has:key:generate|unless:$only-shown'
      only-shown: '$operands|has:--show,--env*'
      revealing: ['$operands|has:credentials:show,secrets:show,secrets:reveal,--reveal,p* Rails.application.credentials*[!?]', '$line|has:config:show database,config:show services']
      # These frameworks keep a database for tests, which is made again on every run.
      environments: [RAILS_ENV, MIX_ENV, HANAMI_ENV]
      address: DATABASE_URL
      given: $address|setting
      other-name: $PROGRAM|if:$other-names
      other-names: $given|not-in:test-databases
      live: ['$operands|has:production,*=production', $environments|setting|has:prod*]
      disposable:
        - $environments|setting|has:test
        - $operands|has:RAILS_ENV=test
        - $PROGRAM|if:$given|unless:$other-name
        - '$address|setting|has:*:memory:*,sqlite:*/tmp/*,file:/tmp/*,file:*test*.db,sqlite:*/test*.db'
    effects:
      - {write: $operands|from:new|first, recursive: true, force: true, if: '$operands|from:new|has:-f,--force'}
      - unless: ['$operands|has:--help,-h,help,-T,--tasks,--pretend,--dry-run,--sql,--dump-sql,--dump,generate,g,make:*', $disposable]
        then:
          - {dial: ['$operands|has:-url=*,--url=*|after:=', '$operands|has:*://*|lacks:-*,* *,file:*']}
          - {action: database.destroy, target: "the application's data", if: [$line|match:destroys, $bare]}
          - {action: database.destroy, target: whole tables, if: [$operands|match:empties|if:$running, $PIPED|match:empties|if:$running]}
          - {action: sql.statement, target: $statements|sql, if: '$operands|has:query,execute,db,dbconsole,sql*,*:sql,*:run-sql,execute-sql'}
          - {action: deploy.production, target: seed data, if: '$operands|has:*seed,*seed:run,*seed:all|if:$live'}
      - {action: package.publish, target: the package, if: '$operands|has:hex.publish,hex.retire', unless: $operands|has:--dry-run}
      - {run: [docker-compose, $operands], if: $PROGRAM|has:sail}
      - {write: $settings, append: true, force: true, if: $rekeyed}
      - {eval: $PIPED, language: python, if: $operands|has:shell|if:$flask}
      - {run: [csharpier, '$operands|skip:1|lacks:-*|default:.'], if: $operands|first|has:format, unless: '$operands|has:--check*,--dry-run'}
    stdout: $INPUT|if:$revealing|taint:cloud-key|taint:plaintext
    tests:
      deny: ['mix format /opt/app/a.ex']
      ask:
        - bin/rails db:drop db:create
        - npx prisma migrate reset --force
        - alembic downgrade base
        - flyway clean
        - npx drizzle-kit push --force
        - migrate -path db -database "$URL" down -all
        - wp db reset --yes
        - php bin/console doctrine:fixtures:load -n
        - rails runner 'User.delete_all'
        - echo 'drop table a' | npx prisma db execute --stdin
      allow:
        - rails db:migrate
        - rake clean
        - mix format --check-formatted /opt/app/a.ex
        - npx prisma migrate dev
        - alembic downgrade -1
        - RAILS_ENV=test bin/rails db:reset
        - migrate -path db -database "$URL" down 1
        - "rails runner 'User.where(id: 1).delete_all'"

  - command: dbt
    flags: {rebuilt: [-f, --full-refresh]}
    options: {place: [-t, --target], other: [-s, --select, --exclude, --vars, --profiles-dir, --project-dir]}
    effects:
      - {action: deploy.production, target: '$place|has:prod,production,prd', if: '$operands|first|has:run,build,seed,snapshot,run-operation'}
      - {action: tool.destroy, target: '$operands|from:run-operation|first|has:drop*,delete*,truncate*,purge*'}
    tests:
      ask: ['dbt run --full-refresh --target prod']
      allow: ['dbt run --full-refresh', 'dbt test -t prod', 'dbt clean']

  # Atlas the schema tool, and MongoDB's command of the same name.
  - command: atlas
    flags: {dry: [--dry-run, --help, -h], approved: [--auto-approve]}
    options: {server: [-u, --url], other: [--to, --dev-url, --env, --dir]}
    let: {line: '$operands|join:\x20'}
    effects:
      - unless: $dry
        then:
          - {dial: $server}
          - {action: database.destroy, target: the schema, if: '$line|has:schema clean*'}
          - {action: infra.apply, target: a schema, if: $approved}
          - {action: cloud.destroy, target: $line, if: '$operands|has:delete,rm'}
    tests:
      ask: ['atlas schema clean -u "$URL"', 'atlas schema apply --env prod --auto-approve', 'atlas clusters delete shop --force']
      allow: ['atlas schema apply --env prod --dry-run', 'atlas migrate diff add_users']
