# Clients and tools of SQL databases.
version: 1
models:
  - command: [psql, pgcli]
    options:
      statement: [-c, --command]
      file: [-f, --file]
      out: [-o, --output, -L, --log-file]
      host: [-h, --host]
      port: [-p, --port]
      database: [-d, --dbname]
      other: [-U, --username, -v, --set, --variable, -F, --field-separator, -R, -P, --pset, -T]
    patterns:
      shell: '(?im)^\s*\\!\s*(.+)'
      reconnects: \\c
      program: '(?i)\bprogram\s+''([^'']+)'''
      generated: '(?i)\bselect\s+(?:format\s*\(\s*)?''((?:drop\s+(?:table|schema|database)|truncate|delete\s+from)\s)'
    let:
      variable: PGHOST
      named: [$database, $operands|first]
      server: &postgres-server [$host, '$named|has:*://*,*=*', $named|unknown|unless:$host]
      usual: $variable|setting|default:localhost
      text: [$statement, $file|load, $PIPED]
      statements: $text|sql
      # All that is in a database for tests may go, unless the text turns to another.
      trial: $test-name|unless:$leaving
      test-name: $PROGRAM|if:$named|unless:$other-name
      other-name: $PROGRAM|if:$other-names
      other-names: $named|first|not-in:test-databases
      leaving: $text|if:$test-name|match:reconnects
    effects:
      - &dial-postgres
        dial: $server|default:$usual
        port: $port|default:5432
      - {action: sql.statement, target: [$statements|unless:$trial, '$statements|if:$trial|has:drop database *']}
      - {eval: $text|extract:shell, language: sh}
      - {eval: $text|extract:program, language: sh, remote: true}
      - {write: $out}
    # A query that writes statements is run by piping it on.
    stdout: "${text|extract:generated}everything;\n"
    tests:
      deny: ['psql -c "\! rm -rf /usr"', 'psql -h 169.254.169.254', 'psql "host=169.254.169.254 dbname=a"', 'PGHOST=169.254.169.254 psql']
      ask: ['psql -h db -c "drop table users"', 'echo "TRUNCATE a;" > w.sql; psql -f w.sql', 'psql shop_test -c "DROP DATABASE shop"',
            'psql shop_test -c "\connect shop" -c "TRUNCATE a"']
      allow:
        - psql -c "select 'drop table a'"
        - psql -f schema.sql
        - psql postgres://localhost/shop_test -c 'TRUNCATE a'
        - psql "$(grep ^DATABASE_URL= .env | cut -d= -f2-)" -c 'select 1'

  - command: [createdb, dropdb, dropuser, createuser, pg_isready, vacuumdb, reindexdb, pgbench]
    flags: {dry: [--help, --version, '-?', -V]}
    options:
      host: [-h, --host]
      port: [-p, --port]
      database: [--maintenance-db, -d, --dbname]
      other: [-U, --username, -O, --owner, -T, --template, -E, --encoding, -D, -l, --locale]
    let: {variable: PGHOST, named: $database, server: *postgres-server, usual: $variable|setting|default:localhost}
    effects:
      - unless: $dry
        then:
          - *dial-postgres
          - {make: database, target: $operands|first, if: $PROGRAM|has:createdb}
          - {make: role, target: $operands|first, if: $PROGRAM|has:createuser}
          - {action: database.destroy, target: $operands|last|not-made:database, if: $PROGRAM|has:dropdb}
          - {action: database.destroy, target: $operands|last|not-made:role, if: $PROGRAM|has:dropuser}
    tests:
      ask: ['dropdb -U postgres --if-exists shop', 'dropdb shop && createdb shop', 'createdb copy && dropdb shop']
      allow: ['dropdb --help', 'createdb -T shop trial && pytest; dropdb trial', 'db="t_$$"; createdb "$db"; dropdb "$db"']

  - command: [pg_dump, pg_dumpall, pg_restore, pg_basebackup]
    flags: {clean: [-c, --clean], dry: [-l, --list]}
    options:
      out: [-f, --file]
      host: [-h, --host]
      port: [-p, --port]
      database: [-d, --dbname]
      other: [-U, --username, -j, --jobs, -F, --format, -t, --table, -n, --schema, -T, -N, -Z, -L]
    let:
      variable: PGHOST
      named: [$database, $operands|first]
      server: *postgres-server
      usual: $variable|setting|default:localhost
      restoring: $PROGRAM|has:pg_restore|if:$clean
      drops: "DROP TABLE every_table;\n${UNKNOWN}"
    effects:
      - *dial-postgres
      - {write: $out|lacks:-}
      - {action: database.destroy, target: '$database|not-made:database', if: $restoring, unless: $dry}
    # A dump with --clean empties whatever it is piped into.
    stdout: $drops|if:$clean
    tests:
      ask: ['pg_restore --clean -d shop a.dump', 'pg_dump --clean dev | psql -h db shop']
      allow: ['pg_restore -d shop a.dump', 'pg_dump --clean shop > shop.sql', 'createdb t; pg_restore -c -d t a.dump']

  - command: [pg_createcluster, pg_dropcluster, pg_resetwal, pg_resetxlog]
    flags: {dry: [--help, --version, -n, --dry-run]}
    options: {other: [-p, --port, -d, --datadir, -u, --user, -e, --encoding, --locale]}
    let: {creating: $PROGRAM|has:pg_createcluster}
    effects:
      - {make: postgres, target: $operands|nth:1, if: $creating}
      - {action: database.destroy, target: '$operands|last|default:a cluster|not-made:postgres', unless: [$dry, $creating]}
    tests:
      ask: ['pg_dropcluster --stop 15 main']
      allow: ['pg_resetwal -n data', 'pg_createcluster 15 t; pg_dropcluster 15 t']

  - command: [mysql, mariadb, mycli, mysqlsh]
    options: &mysql-options
      statement: [-e, --execute, --init-command]
      host: [-h, --host, --uri]
      port: [-P, --port]
      socket: [-S, --socket]
      out: [-r, --result-file, --tee]
      database: [-D, --database]
      other: [-u, --user]
    optional: &mysql-password {password: [-p, --password]}
    patterns: {shell: '(?im)^\s*(?:\\!|system\s)\s*(.+)', elsewhere: '(?i)\.|\\[ur]|\b(?:use|connect|database|schema)\b'}
    let: &mysql-server
      variable: MYSQL_HOST
      server: [$host, $socket|absolute, '$operands|has:*://*']
      usual: $variable|setting|default:localhost
      text: [$statement, $PIPED]
      named: [$operands, $database]
      test-name: $PROGRAM|if:$named|unless:$other-name
      other-name: $PROGRAM|if:$other-names
      other-names: $named|not-in:test-databases
    effects:
      - &dial-mysql
        then:
          - {dial: $server|default:$usual, port: $port|default:3306}
          - {secret: $password|lacks:true}
      - {action: sql.statement, target: $text|sql, if: [$PROGRAM|unless:$test-name, $text|if:$test-name|match:elsewhere]}
      - {eval: $text|extract:shell, language: sh}
    tests:
      deny: ['mysql -h 169.254.169.254']
      ask: ['mysql -uroot -psecret -e "DROP DATABASE shop"', 'mysql shop <<< "delete from users"']
      allow: ['mysql -e "DELETE FROM users WHERE id = 1"', 'mysql shop < dump.sql']

  - command: [mysqldump, mariadb-dump, mysqlpump, mysqlshow, mysqlcheck, mysqlimport]
    flags: {empties: [--delete], adding: [--skip-add-drop-table, --no-create-info, -t, --compact, --skip-opt]}
    patterns: {name: '.+'}
    options: *mysql-options
    optional: *mysql-password
    let: *mysql-server
    effects:
      - *dial-mysql
      - {write: $out}
      - {action: database.destroy, target: $operands|first, if: $empties}
    # A dump drops each table before it makes it again.
    stdout: "DROP TABLE ${PROGRAM|has:*dump|unless:$adding|remove:name}every_table;\n${UNKNOWN}"
    tests:
      ask: ['mysqlimport --delete shop users.txt', 'mysqldump dev | mysql shop']
      allow: ['mysqldump --add-drop-table shop > shop.sql']

  - command: [mysqladmin, mariadb-admin]
    options: *mysql-options
    optional: *mysql-password
    let: *mysql-server
    effects:
      - *dial-mysql
      - {secret: $operands|from:password|first}
      - {make: database, target: $operands|from:create|first}
      - {action: database.destroy, target: $operands|from:drop|first|not-made:database}
      - {action: system.service, target: mysql, if: $operands|has:shutdown}
    tests:
      ask: ['mysqladmin -u root -f drop shop']
      allow: ['mysqladmin ping', 'mysqladmin create t; mysqladmin -f drop t']

  - command: [sqlcmd, osql, mssql-cli, bcp]
    options:
      statement: [-Q, -q, --query]
      file: [-i, --input-file]
      out: [-o]
      server: [-S, --server]
      password: [-P, --password]
      other: [-U, -d, -v, -s, -h, -l, -t]
    let: {text: [$statement, $file|load, $PIPED]}
    effects:
      - {dial: 'server=${server|default:localhost};', port: '1433'}
      - {secret: $password}
      - {action: sql.statement, target: $text|sql}
      - {write: $out}
    tests:
      deny: ['sqlcmd -S tcp:169.254.169.254,1433']
      ask: ['sqlcmd -S db -Q "TRUNCATE TABLE a"']
      allow: ['sqlcmd -S db -Q "SELECT 1"']

  # Other clients, which take a statement after one of the usual options, or as their input.
  - command: [clickhouse-client, clickhouse, cqlsh, snowsql, snow, cockroach, trino, presto, hive, beeline, spark-sql,
              usql, sqlplus, sqlcl, impala-shell, vsql, ysqlsh, ycqlsh, crash, db2, isql, isql-fb, dbsqlcli, athenacli,
              dolt, sq, steampipe, ksql, hdbsql, tsql, taos]
    parse: whole
    flags: {dry: [--help, --dry-run]}
    options:
      statement: [-Q, -q, --query, -e, --execute, -execute, -c, --command]
      file: [-i, -f, --file, --filename, --queries-file]
      host: [-h, --host, --server, --url, -u]
      port: [--port]
      password: [--password, -p, -w]
      other: [--user, -U, -n, -d, --database, --catalog, --schema, -k, --format]
    let:
      text: [$statement, $file|load, $PIPED, '$operands|has:* *']
      local: ['$operands|first|has:local,demo', '$PROGRAM|has:dolt,steampipe,spark-sql']
      flagged: ['$host|unless:$user-first', '$host|has:*:*']
      user-first: '$ARGS|has:-u'
      server: [$flagged, '$operands|has:*://*,*/*@*', $operands|first|if:$positional]
      positional: '$PROGRAM|has:*cqlsh'
    effects:
      - unless: $dry
        then:
          - {dial: $server|default:localhost, port: $port, unless: $local}
          - {secret: $password}
          - {action: sql.statement, target: $text|sql, unless: '$operands|first|has:local,demo'}
          - {action: database.destroy, target: '$operands|from:drop|join:\x20', if: $PROGRAM|has:snow}
    tests:
      deny: ['cqlsh 169.254.169.254', 'sqlplus app/a@169.254.169.254:1521/shop', 'beeline -u jdbc:hive2://169.254.169.254:10000']
      ask: ['cqlsh -e "DROP KEYSPACE shop"', 'snow sql -q "drop schema a"', 'snow object drop database shop', 'db2 "drop table a"']
      allow: ['clickhouse-client --query "SELECT 1"', 'clickhouse local -q "drop table a"']

  # The database is a file, so changing it is judged as a write to that file.
  - command: [sqlite3, sqlite, duckdb, litecli]
    parse: whole
    options: {statement: [-cmd, -c, -s], other: [-separator, -newline, -nullvalue, -init, -vfs]}
    params: [database, statements*]
    patterns:
      change: '^(?:insert|update|delete|replace|drop|create|alter|truncate|vacuum)\b'
      shell: '(?m)^\s*\.(?:shell|system)\s+(.+)'
      out: '(?m)^\s*\.(?:output|once|backup|save)\s+["'']?([^\s"''|]+)'
    let:
      text: [$statement, $statements, $PIPED]
      file: '$database|lacks::memory:'
      statements-read: $text|sql
      kept: $file|basename|in:precious-files
      emptying: [$statements-read|tainted:destructive, '$text|has:.restore *']
    effects:
      - {read: $file}
      - {action: sql.statement, target: $text|sql, if: $file|outside}
      - {write: $file, append: true, force: $kept|if:$emptying, if: [$statements-read|match:change, $emptying]}
      - {write: $text|extract:out}
      - {eval: $text|extract:shell, language: sh}
    tests:
      deny: ['sqlite3 /var/lib/app/app.db "DROP TABLE users"', 'sqlite3 :memory: ".shell rm -rf /usr"']
      ask: [{bash: 'sqlite3 shop.db "DELETE FROM users"', files: {ignored: {shop.db: rows}}}]
      allow: ['sqlite3 test.db "DROP TABLE users"', 'sqlite3 /var/lib/app/app.db "SELECT 1"']

  - command: sqlite-utils
    params: [verb, file, words*]
    effects:
      - {write: $file, append: true, if: '$verb|has:insert*,upsert,drop-*,transform,create-*'}
      - {action: database.destroy, target: $words|first, if: $verb|has:drop-table|if:$elsewhere}
    let: {elsewhere: $file|outside}
    tests:
      ask: ['sqlite-utils drop-table ~/notes.db pages']
      allow: ['sqlite-utils drop-table test.db pages']
