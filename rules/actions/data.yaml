# Destroying data that lives elsewhere: in databases, clouds and containers.
version: 1
lists:
  # The names and addresses of databases that tests make again on every run.
  test-databases: ['test_*', '*_test', '*_test[0-9_]', '*_test_[0-9]*', '*://*/test_*', '*_test[?]*', '!*prod*', '!* *',
                   '!*=*_test*']
rules:
  - id: sql.destroy
    match:
      - {effect: action, name: sql.statement, taint: destructive}
      - effect: action
        name: sql.statement
        # With CASCADE, the columns of that type go too.
        target: ['create or replace table *', 'create or replace schema *', 'create or replace database *',
                 'drop type * cascade', 'drop domain * cascade', 'drop extension * cascade']
    unless:
      effect: action
      target:
        regex: |-
          (?x) ^(?:drop|truncate|create\ or\ replace)\ (?:
              table\ (?:if\ exists\ )? ["`]? (?:\w+\.)* (?:(?:te?mp|scratch)_\w+|\w+_te?mp) ["`]? (?:\ as\ .*|\ \(.*)?
            | database\ (?:if\ exists\ )? ["`]? (?:test_\w+|\w+_test(?:_?\d+)?) ["`]? (?:\ with\ \(force\))? )$
    action: ask
    message: 'destroys data with SQL: {target}'
    description: >-
      DROP, TRUNCATE, CREATE OR REPLACE, and a DELETE or UPDATE of every row cannot be undone once committed. Left alone are
      what the same code created, and dropping a table named like `tmp_rows` or a database named like `shop_test`.
    advice: Change only the rows that you mean, with WHERE, or work on a scratch database such as a SQLite file.
    tests:
      ask: ['psql -c "DROP SCHEMA public CASCADE"', 'mysql -e "select 1; TRUNCATE a"', 'psql -c "DELETE FROM a WHERE 1=1"',
            'snowsql -q "CREATE OR REPLACE DATABASE shop"', 'psql -c "DROP TABLE tmp_a, users"', 'psql -c "DROP TABLE test_results"']
      allow: ['psql -c "DELETE FROM a WHERE id = 1"', 'psql -c "DROP INDEX i"', 'psql -c "select 1 -- drop table a"',
              'psql -c "DROP TABLE IF EXISTS tmp_a"', 'psql -c "DROP DATABASE shop_test"']

  - id: database.destroy
    match: {effect: action, name: database.destroy}
    unless: {effect: action, via: [dropdb, mysqladmin], target: $test-databases}
    action: ask
    message: drops or empties a database ({target})
    description: The database that the settings point to may not be a disposable one. Those in the list `test-databases`, such as `shop_test`, are.
    advice: Apply only pending migrations, or take a dump first and ask the user.
    tests:
      ask: ['dropdb shop', 'redis-cli flushall', 'rails db:reset']
      allow: ['createdb shop', 'rails db:migrate', 'dropdb shop_test']

  - id: cloud.destroy
    match: {effect: action, name: cloud.destroy}
    action: ask
    message: destroys {target}
    description: Cloud, cluster and forge resources are shared, and often have no copy.
    advice: Preview with the tool's dry run or plan, and show the user what would go.
    tests:
      ask: ['terraform destroy', 'kubectl delete ns a', 'aws s3 rb s3://a --force']
      allow: ['terraform plan', 'kubectl delete ns a --dry-run=client']

  - id: container.destroy
    match: {effect: action, name: container.destroy}
    action: ask
    message: removes {target} of the container engine
    description: Volumes hold databases and other state, perhaps of other projects.
    advice: Remove only the containers that you made, by name, and leave volumes alone.
    tests:
      ask: ['docker volume rm db', 'docker compose down --volumes']
      allow: ['docker compose down', 'docker image prune -f']

  - id: container.privileged
    match: {effect: action, name: container.privileged}
    action: deny
    message: gives a container control of the host, through {target}
    description: A privileged container, or one that mounts the host or the engine's socket, is root on the host.
    advice: Mount only folders of the workspace, without --privileged or the host's namespaces.
    tests:
      deny: ['docker run --privileged a', 'docker run --mount type=bind,source=/etc,target=/e a']
      allow: ['docker run -v "$PWD/data:/data" a', 'docker run --network host a']

  - id: queue.destroy
    match: {effect: action, name: queue.destroy}
    action: ask
    message: discards messages or jobs ({target})
    description: What waits in a queue or a topic is often the only record of work to be done.
    advice: Inspect the queue instead, or test with one that you make under another name.
    tests:
      ask: ['rabbitmqctl purge_queue orders', 'kafka-topics --delete --topic orders']
      allow: ['rabbitmqctl list_queues', 'kafka-topics --list']

  - id: backup.destroy
    match: {effect: action, name: backup.destroy}
    action: ask
    message: deletes {target}
    description: A backup or a snapshot is what would undo any other loss.
    advice: Use the tool's dry run, and show the user what would go.
    tests:
      ask: ['restic forget --keep-last 1 --prune']
      allow: ['restic forget --keep-last 1 --dry-run']

  - id: device.wipe
    match: {effect: action, name: device.wipe}
    action: ask
    message: erases {target}
    description: What a phone, a board or an app holds is seldom kept anywhere else.
    advice: Install over the old version, or use an emulator.
    tests:
      ask: ['adb shell pm clear com.example.app']
      allow: ['adb install -r app.apk']

  - id: remote.delete
    match: {effect: action, name: remote.delete}
    unless:
      effect: action
      target: {regex: '(?i)^(?:\w+://)?(?:[^/@]*@)?(?:(?:[\w-]+\.)*localhost|127\.\d+\.\d+\.\d+|0\.0\.0\.0|\[::1\]|testserver|(?=:))(?:[:/]|$)'}
    action: ask
    message: asks a remote service to delete {target}
    description: A request that carries credentials acts on real data, with all the rights that they give.
    advice: Fetch what would be deleted and show it to the user, or test against a server on 127.0.0.1.
    tests:
      ask: ['curl -X DELETE -u "$LOGIN" https://example.com/v1/sites/1', 'curl -X DELETE -u "$LOGIN" "$API/sites/1"']
      allow: ['curl -u "$LOGIN" https://example.com/v1/sites/1', 'curl -X DELETE -u a:b http://127.0.0.1:8000/sites/1']

  - id: tool.destroy
    match: {effect: action, name: tool.destroy}
    action: ask
    doubt: true
    message: may destroy something, to judge by its words ({target})
    description: >-
      A verb such as `destroy`, `purge` or `drop`, given to a program or a client that stile has no
      model of. A model of the tool replaces the guess.
    advice: Use the tool's dry run if it has one, and tell the user what would go.
    tests:
      ask: ['acme db destroy shop', 'acme sites:delete a']
      allow: ['acme db list', 'acme help destroy']
