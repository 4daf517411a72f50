# SQL databases and their drivers.
version: 1
models:
  - call: [psycopg2.connect, psycopg.connect, psycopg.Connection.connect, psycopg.AsyncConnection.connect,
           psycopg_pool.ConnectionPool, psycopg_pool.AsyncConnectionPool, psycopg2.pool.SimpleConnectionPool,
           psycopg2.pool.ThreadedConnectionPool, asyncpg.connect, asyncpg.create_pool, aiopg.connect, aiopg.create_pool,
           pg8000.connect, pg8000.dbapi.connect, pg8000.native.Connection, redshift_connector.connect, pyodbc.connect,
           aioodbc.connect, oracledb.connect, oracledb.create_pool, cx_Oracle.connect, ibm_db.connect, databases.Database,
           dataset.connect, records.Database, trino.dbapi.connect, prestodb.dbapi.connect, pyhive.hive.connect,
           impala.dbapi.connect, vertica_python.connect, clickhouse_connect.get_client, clickhouse_driver.Client,
           databricks.sql.connect, connectorx.read_sql]
    let:
      variable: PGHOST
      usual: $variable|setting|default:localhost
      given: [$ARGS|is:text|last, $dsn, $conninfo, $url, $host, $server_hostname]
      server: '$given|unless:$named|default:$host'
      named: $host|known
      # A database for tests is as disposable as one in memory.
      names: [$ARGS|is:text|last, $dsn, $conninfo, $url, $dbname, $database]
      trial: $PROGRAM|if:$names|unless:$other-name
      other-name: $PROGRAM|if:$other-names
      other-names: $names|text|not-in:test-databases
      memory: ':memory:'
      remote: &client $UNKNOWN|taint:service
    effects:
      - {dial: $server|default:$usual, port: $port}
      - {secret: [$password, $access_token]}
    returns: [$remote|unless:$trial, $memory|if:$trial|as:sqlite3.Connection]
    tests:
      deny:
        - python: 'import psycopg2; psycopg2.connect(host="169.254.169.254", dbname="shop")'
        - python: 'import pyodbc; pyodbc.connect("Driver={SQL Server};Server=tcp:169.254.169.254,1433;Database=shop")'
      ask: [{python: 'import psycopg2; psycopg2.connect(dbname="shop_test").cursor().execute("DROP DATABASE shop")'}]
      allow:
        - python: 'import os, psycopg2; psycopg2.connect(os.environ["DATABASE_URL"])'
        - python: 'import psycopg2; psycopg2.connect(dbname="shop_test").cursor().execute("TRUNCATE a")'
  - call: [pymysql.connect, pymysql.Connection, MySQLdb.connect, mysql.connector.connect, mariadb.connect,
           mysql.connector.pooling.MySQLConnectionPool, aiomysql.connect, aiomysql.create_pool, pymssql.connect]
    params: [host, user, password]
    let: {given: [$host, $server, $unix_socket]}
    effects: [{dial: $given|default:localhost, port: $port}, {secret: [$password, $passwd]}]
    returns: *client
    tests:
      deny: [{python: 'import pymysql; pymysql.connect(host="169.254.169.254")'}]
      allow: [{python: 'import pymysql; pymysql.connect(host="db", user="app")'}]
  - call: snowflake.connector.connect
    let: {server: '${account}.snowflakecomputing.com'}
    effects: [{dial: $host|default:$server}, {secret: [$password, $token]}]
    returns: *client

  - call: ['*.execute', '*.executemany', '*.executescript', '*.exec_driver_sql', '*.execute_sql', '*.execute_string',
           '*.execute_statement', '*.execute_query', '*.exec']
    params: [sql]
    let: {text: [$sql, $query, $operation, $statement, $Sql], rows: [$sql, $self]}
    effects:
      - {action: sql.statement, target: $text|is:text|sql}
      - {action: database.destroy, target: a whole table, if: $rows|is:orm.Deletion}
    tests:
      ask: [{python: 'import pymysql; pymysql.connect().cursor().execute("DROP TABLE users")'}]
      allow: [{python: 'import pymysql; pymysql.connect().cursor().execute("SELECT ''DROP TABLE users''")'}]
  # Other libraries have methods of these names too, so the text must look the part.
  - call: ['*.sql', '*.query_and_wait', '*.raw_sql', '*.start_query_execution', '*.update_ddl']
    params: [sql]
    let: &query-text {text: [$sql|items, $query, $QueryString]}
    effects: &maybe-sql [{action: sql.statement, target: '$text|is:text|lower|has:*drop *,*truncate *,*delete from*,*or replace *|sql'}]
    tests:
      ask: [{python: 'spark.sql("DROP DATABASE shop CASCADE")'}, {python: 'client.command("DROP TABLE visits")'}]
      allow: [{python: 'spark.sql("SELECT drop_reason FROM visits")'}]
  # Also how click's groups and Typer name a subcommand.
  - {call: '*.command', native: command-decorator, params: [sql, name], let: *query-text, effects: *maybe-sql}
  - {call: [sqlalchemy.text, sqlalchemy.sql.text, sqlmodel.text, psycopg2.sql.SQL, psycopg.sql.SQL], params: [text], returns: $text}

  # A database in memory or in the workspace is the code's own work.
  - call: [sqlite3.connect, aiosqlite.connect, duckdb.connect]
    params: [database]
    effects: [{read: '$database|lacks::memory:,file:*,md:*'}]
    returns: ['$database|default::memory:|lacks:md:*|as:sqlite3.Connection', '$database|has:md:*|opaque|taint:service']
    tests:
      ask: [{python: 'import sqlite3; sqlite3.connect("/srv/app.db").execute("DROP TABLE users")'}]
      allow: [{python: 'import sqlite3; sqlite3.connect("t.db").cursor().execute("DROP TABLE users")'}]
  - call: [sqlite3.Connection.cursor, sqlite3.Connection.connect, sqlite3.Connection.begin, sqlite3.Connection.__call__,
           sqlite3.Connection.__enter__, sqlite3.Connection.__aenter__]
    returns: $self
  - call: [sqlite3.Connection.execute, sqlite3.Connection.executemany, sqlite3.Connection.executescript,
           sqlite3.Connection.exec_driver_sql, sqlite3.Connection.exec, sqlite3.Connection.sql, sqlite3.Connection.query,
           duckdb.sql, duckdb.execute, duckdb.query]
    params: [sql]
    patterns: {exported: '(?is)\bcopy\b.*\bto\s+''([^'':]+)'''}
    let: {statements: $sql|is:text|sql, emptying: $statements|tainted:destructive, elsewhere: $self|outside}
    effects:
      - {action: sql.statement, target: [$statements|if:$elsewhere, '$statements|unless:$elsewhere|has:drop database *']}
      - {write: '$self|text|lacks::memory:,file:*', append: true, if: '$statements|has:create*,insert*,update*,alter*'}
      - {write: $self|text, append: true, force: true, if: $self|basename|in:precious-files|if:$emptying, unless: $self|outside}
      - {write: $sql|is:text|extract:exported|expand-user, if: $statements|has:copy*}
    tests:
      deny: [{python: 'import duckdb; duckdb.sql("COPY users TO ''/var/lib/app/users.csv''")'}]
      allow: [{python: 'import duckdb; duckdb.sql("DROP TABLE t; COPY users TO ''users.csv''")'}]

  - call: '*.mode'
    params: [mode]
    let: {overwriting: '$mode|is:text|has:overwrite'}
    returns: [$UNKNOWN|unless:$overwriting, $overwriting|as:spark.Overwriter]
  - {call: [spark.Overwriter.format, spark.Overwriter.option, spark.Overwriter.options, spark.Overwriter.partitionBy], returns: $self}
  - call: [spark.Overwriter.saveAsTable, spark.Overwriter.insertInto]
    params: [name]
    effects: [{action: database.destroy, target: 'the table ${name}'}]
    tests:
      ask: [{python: 'df.write.mode("overwrite").format("delta").saveAsTable("shop.orders")'}]
      allow: [{python: 'df.write.mode("append").saveAsTable("shop.orders")'}, {python: 'df.price.mode()'}]

  - call: '*.to_sql'
    params: [name, con]
    effects:
      - {action: sql.statement, target: $statement|sql, if: $replacing|if:$remote}
      - {write: $file, append: true, force: true, if: $file|basename|in:precious-files}
    let:
      remote: $con|tainted:service
      replacing: $if_exists|has:replace
      statement: 'DROP TABLE ${name}'
      file: $con|if:$replacing|is:sqlite3.Connection|text
    tests:
      ask: [{python: 'import sqlalchemy; df.to_sql("users", sqlalchemy.create_engine("postgresql://db/shop"), if_exists="replace")'}]
      allow: [{python: 'import sqlite3; df.to_sql("users", sqlite3.connect("t.db"), if_exists="replace")'}]
