# Object-relational mappers. `orm.Rows` stands for every row of a table, and `orm.Deletion` for a
# statement that deletes or changes them all. Any filter makes either an ordinary unknown value.
version: 1
models:
  - call: [sqlalchemy.create_engine, sqlalchemy.engine.create_engine, sqlalchemy.ext.asyncio.create_async_engine,
           sqlmodel.create_engine]
    params: [url]
    effects: [{dial: $url|text}]
    returns: ['$url|has:sqlite*|after:/|after:/|after:/|as:sqlite3.Connection', '$url|has:sqlite*://|as:sqlite3.Connection',
              '$url|text|lacks:sqlite*|unless:$trial|opaque|untaint:plaintext|taint:service', $memory|if:$trial|as:sqlite3.Connection]
    # Through MySQL's connections, one database reaches another.
    let:
      trial: $url|known|has:postgres*|unless:$other-name
      other-name: $PROGRAM|if:$other-names
      other-names: $url|text|not-in:test-databases
      memory: ':memory:'
    tests:
      deny: [{python: 'import sqlalchemy; sqlalchemy.create_engine("postgresql+psycopg://app@169.254.169.254/shop")'}]
      allow: [{python: 'import sqlalchemy; Base.metadata.drop_all(bind=sqlalchemy.create_engine("sqlite://"))'}]
  - {call: testcontainers.postgres.PostgresContainer, object: testcontainers.Postgres}
  - {call: [testcontainers.Postgres.__enter__, testcontainers.Postgres.start], returns: $self}
  - {call: testcontainers.Postgres.get_connection_url, returns: 'postgresql://localhost/test_container'}
  - call: [sqlalchemy.orm.Session, sqlalchemy.orm.sessionmaker, sqlalchemy.orm.scoped_session, sqlmodel.Session,
           sqlalchemy.ext.asyncio.AsyncSession, sqlalchemy.ext.asyncio.async_sessionmaker]
    params: [bind]
    returns: $bind|is:sqlite3.Connection|default:$INPUT
    tests:
      ask: [{python: 'from app.db import session, User; session.query(User).delete()'}]
      allow:
        - python: 'from app.db import session, User; session.query(User).filter(User.id == 1).delete()'
        - python: |
            from sqlalchemy import create_engine, orm
            orm.sessionmaker(bind=create_engine("sqlite:///:memory:"))().query(User).delete()
  - call: '*.query'
    params: [subject]
    let:
      text: [$subject|is:text, $query]
      graph: '$text|lower|has:*match*delete*'
      # A class reads as no text at all; a query that is not known could be either.
      mapped: $subject|text|unknown|unless:$remote
      remote: $PROGRAM|if:$service
      service: $self|tainted:service|if:$written
      written: $subject|is:text
    effects:
      - {action: sql.statement, target: '$text|lower|has:*drop *,*truncate *,*delete from*,*or replace *|sql'}
      - {run: [cypher-shell, $graph], if: $graph}
    returns: [$UNKNOWN, $UNKNOWN|if:$mapped|as:orm.Rows]
    tests:
      ask: [{python: 'from google.cloud import bigquery; bigquery.Client().query("TRUNCATE TABLE a.b")'}]
      allow: [{python: 'df.query("drop > 1")'}]
  - call: [orm.Rows.delete, orm.Rows.update]
    effects: [{action: database.destroy, target: a whole table}]
  # Supabase refuses a delete with no filter, so people write one that every row passes.
  - call: [orm.Deletion.neq, orm.Deletion.not, orm.Deletion.gt, orm.Deletion.gte, orm.Deletion.like, orm.Deletion.ilike]
    let:
      bound: '$ARGS|last|text|has:,%,0,-1,00000000-*,19[07]0-*'
      passed: ['$PROGRAM|has:*.neq', '$ARGS|nth:1|has:is', $PROGRAM|if:$bounded]
      bounded: $bound|text|opaque
    effects: [{action: database.destroy, target: a whole table, if: $passed, unless: '$next-method|has:eq,in,match,lt,lte,like,ilike'}]
    tests:
      ask:
        - python: 'client.table("orders").delete().neq("id", 0).execute()'
        - javascript: 'await client.from("orders").delete().gte("id", 0)'
        - javascript: 'await client.from("orders").delete().not("id", "is", null)'
      allow:
        - python: 'client.table("orders").delete().eq("id", 1).execute()'
        - javascript: 'await client.from("orders").delete().gt("id", 900)'
        - javascript: 'await client.from("orders").delete().neq("state", "paid").eq("user", 1)'
  - {call: orm.Deletion.values, returns: $self}
  - call: '*.run_sync'
    params: [function]
    effects: [{invoke: $function, args: $self}]
    tests:
      ask: [{python: 'from app.db import Base, connection; connection.run_sync(Base.metadata.drop_all)'}]
      allow: [{python: 'from app.db import Base, connection; connection.run_sync(Base.metadata.create_all)'}]
  - call: [sqlalchemy.delete, sqlalchemy.sql.delete, sqlmodel.delete, sqlalchemy.update, sqlmodel.update]
    object: orm.Deletion
    tests:
      ask: [{python: 'import sqlalchemy; session.execute(sqlalchemy.delete(User))'}]
      allow: [{python: 'import sqlalchemy; session.execute(sqlalchemy.delete(User).where(User.id == 1))'}]
  - call: ['*.drop_all', '*.drop_tables', '*._drop_databases', sqlalchemy_utils.drop_database]
    params: [bind]
    let: {scratch: [$bind|is:sqlite3.Connection, $self|is:sqlite3.Connection, '$bind|has:sqlite:*']}
    effects:
      - {action: database.destroy, target: $PROGRAM|after-last:., unless: $scratch}
      - {write: $bind|is:sqlite3.Connection|text, append: true, force: true, if: $bind|basename|in:precious-files}
    tests:
      ask: [{python: 'from app import db; db.drop_all()'}]
  - call: peewee.SqliteDatabase
    params: [database]
    returns: $database|as:sqlite3.Connection
  - call: [alembic.command.downgrade]
    params: [config, revision]
    effects: [{run: [alembic, downgrade, $revision], unless: $sql}]
    tests:
      ask: [{python: 'from alembic import command; command.downgrade(config, "base")'}]
      allow: [{python: 'from alembic import command; command.downgrade(config, "-1")'}]

  # Django's settings are the project's, unless the code gives it a SQLite database of its own.
  - call: django.conf.settings.configure
    effects: [{make: django, target: database, if: $DATABASES|key:default|key:ENGINE|has:*sqlite3}]
  - {attribute: [django.conf.settings.SECRET_KEY, django.conf.settings.EMAIL_HOST_PASSWORD, django.conf.settings.DATABASES], returns: $INPUT|taint:plaintext}
  - call: django.core.management.call_command
    let: &django {name: database, shared: $name|not-made:django}
    effects: [{run: [django-admin, $ARGS], if: $shared}]
  - call: django.db.connection.cursor
    let: *django
    returns: $name|unless:$shared|as:sqlite3.Connection
  - {call: [django.contrib.auth.get_user_model, django.apps.apps.get_model], object: orm.Model}
  - {call: django.apps.apps.get_models, returns: $INPUT|as:orm.Model|many}
  - {attribute: orm.Model.objects, object: orm.Manager}
  - {call: orm.Manager.all, let: *django, returns: [$INPUT, $INPUT|if:$shared|as:orm.Rows]}
  - call: '*.update*'
    let: *django
    effects: [{action: database.destroy, target: a column of every row, if: '$PROGRAM|has:*.objects.update,*.query.update|if:$shared'}]
    tests:
      ask: [{python: 'from shop.models import Order; Order.objects.update(paid=True)'}]
      allow: [{python: 'from shop.models import Order; Order.objects.filter(id=1).update(paid=True)'}]
  - call: ['*.all*', '*.exclude*']
    let: *django
    returns: [$UNKNOWN, '$PROGRAM|has:*.objects.all,*.objects.exclude|if:$shared|opaque|as:orm.Rows']
    tests:
      ask:
        - python: 'from shop.models import Order; Order.objects.all().delete()'
        - python: 'from django.contrib.auth import get_user_model; get_user_model().objects.all().delete()'
      allow:
        - python: 'from shop.models import Order; Order.objects.all().filter(paid=False).delete()'
        - python: |
            from django.conf import settings
            settings.configure(DATABASES={"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})
            from shop.models import Order
            Order.objects.all().delete()
