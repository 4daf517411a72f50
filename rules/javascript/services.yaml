# Databases and clouds. The methods that rules/python/services knows on any receiver, such as
# `execute`, `flushall` and the strong verbs, apply here too.
version: 1
models:
  - call: ['npm:pg.Pool', 'npm:pg.Client', 'npm:mysql.createConnection', 'npm:mysql.createPool', 'npm:mysql2.createConnection',
           'npm:mysql2.createPool', 'npm:mysql2.promise.createConnection', 'npm:mysql2.promise.createPool', 'npm:mssql.connect',
           'npm:sequelize', 'npm:sequelize.Sequelize', 'npm:typeorm.DataSource', 'npm:mongodb.MongoClient', 'npm:mongodb.MongoClient.connect',
           'npm:mongoose.connect', 'npm:mongoose.createConnection', 'npm:redis.createClient', 'npm:ioredis', 'npm:ioredis.Redis',
           'npm:@prisma.client.PrismaClient']
    params: [first]
    let:
      server: ['$first|is:text|has:*://*', $connectionString, $url, $uri, $host, $socket|key:host, $datasourceUrl]
      local: ['$first|is:text|has:sqlite:*', $dialect|has:sqlite, $type|has:*sqlite*]
    effects: &dialling
      - {dial: $server|default:localhost, port: $port, unless: $local}
      - {secret: $password}
      - {action: database.destroy, target: every table, if: $dropSchema, unless: $local}
    returns: [$INPUT|unless:$local, '$PROGRAM|if:$local|opaque|as:sqlite3.Connection']
    tests:
      deny: [{javascript: 'new (require("pg").Pool)({host: "169.254.169.254"})'}]
      ask: [{javascript: 'require("mysql2").createPool(process.env.URL).query({sql: "UPDATE users SET admin = 1"})'}]
      allow: [{javascript: 'require("mysql2").createPool(process.env.URL).query("DELETE FROM users WHERE id = ?", [1])'}]
  - call: ['npm:knex', 'npm:knex.knex', 'npm:postgres', 'npm:@neondatabase.serverless.neon']
    params: [first]
    let:
      server: ['$first|is:text|has:*://*', $host, $connection|is:text, $connection|key:host, $connection|key:connectionString]
      local: $client|has:*sqlite*
    effects: *dialling
    returns: ['$INPUT|unless:$local|as:npm:knex.Client', '$PROGRAM|if:$local|opaque|as:sqlite3.Connection']
    tests:
      ask:
        - javascript: 'require("knex")({client: "pg"})("users").del()'
        - javascript: 'import postgres from "postgres"; await postgres(url)`DROP TABLE users`'
      allow: [{javascript: 'const db = require("knex")({client: "pg"}); db("users").where({id: 1}).del(); db.destroy()'}]
  - call: ['npm:knex.Client.__call__', 'npm:knex.Client.table', 'npm:knex.Client.from']
    params: [text]
    effects: [{action: sql.statement, target: $text|sql, if: $tagged-template}]
    returns: '$INPUT|as:npm:knex.Rows'
  - {call: ['npm:knex.Rows.del', 'npm:knex.Rows.delete', 'npm:knex.Rows.truncate', 'npm:knex.Rows.update',
            'npm:drizzle-orm.Client.delete', 'npm:drizzle-orm.Update.set'],
     effects: [{action: database.destroy, target: a whole table, unless: '$next-method|has:where*,andWhere*'}]}
  - call: 'npm:drizzle-orm.*'
    let: {file: '$ARGS|first|if:$local|text', local: '$PROGRAM|has:*sqlite*.drizzle'}
    returns: ['$PROGRAM|has:*.drizzle|lacks:*sqlite*,*pglite*|opaque|as:npm:drizzle-orm.Client', '$file|as:npm:drizzle-orm.File']
  - call: 'npm:drizzle-orm.File.delete'
    effects: [{write: $self|text, append: true, force: true, if: $self|basename|in:precious-files, unless: $next-method|has:where}]
  - {call: 'npm:drizzle-orm.Client.update', object: 'npm:drizzle-orm.Update'}
  - {call: 'npm:drizzle-seed.reset', effects: [{action: database.destroy, target: every table}]}
  - {call: ['npm:bullmq.Queue', 'npm:bull'], object: 'npm:bull.Queue'}
  - {call: ['*.obliterate', 'npm:bull.Queue.drain', 'npm:bull.Queue.empty'], effects: [{action: queue.destroy, target: a whole queue}]}
  - call: '*.deleteFrom'
    effects: [{action: database.destroy, target: a whole table, if: '$next-method|has:execute*'}]
    tests:
      ask: [{javascript: 'db.deleteFrom("users").execute()'}]
      allow: [{javascript: 'db.deleteFrom("users").where("id", "=", 1).execute()'}]
  - {call: ['*.getRepository', '*.getMongoRepository'], object: 'npm:typeorm.Repository'}
  - call: ['npm:typeorm.Repository.clear', 'npm:typeorm.Repository.deleteAll', 'npm:typeorm.Repository.delete']
    let: {conditions: [$ARGS|keys, '$ARGS|!is:dict']}
    effects: [{action: database.destroy, target: a whole table, unless: $PROGRAM|if:$conditions}]
    tests:
      ask: [{javascript: 'source.getRepository(User).clear()'}, {javascript: 'source.getRepository(User).delete({})'}]
      allow: [{javascript: 'source.getRepository(User).delete({id: 1}); source.getRepository(User).delete(7)'}]
  # In Firebase's Realtime Database, a path of one name is a whole table.
  - call: builtins.String.ref
    params: [path]
    let: {whole: '$path|default:/|known|lacks:?*/?*'}
    effects: [{action: database.destroy, target: 'all of ${whole}', if: $next-method|has:remove}]
    tests:
      ask: [{javascript: 'admin.database().ref("users").remove()'}]
      allow: [{javascript: 'admin.database().ref("users/" + id).remove(); admin.database().ref("users").child(id).remove()'}]
  - {call: 'npm:firebase.database.ref', returns: '$ARGS|nth:1|default:/|known|lacks:?*/?*|as:npm:firebase.Table'}
  - {call: 'npm:firebase.database.remove', effects: [{action: database.destroy, target: 'all of ${ARGS|is:npm:firebase.Table|text}'}]}
  - {call: 'npm:firebase.firestore.collection', returns: '$ARGS|nth:1|as:npm:firebase.Table'}
  - call: 'npm:firebase.firestore.getDocs'
    returns: '$ARGS|is:npm:firebase.Table|opaque|taint:process-list'
    tests:
      ask: [{javascript: 'import * as f from "firebase/firestore"; (await f.getDocs(f.collection(db, "a"))).forEach((d) => f.deleteDoc(d.ref))'}]
      allow: [{javascript: 'import * as f from "firebase/firestore"; (await f.getDocs(f.query(a, b))).forEach((d) => f.deleteDoc(d.ref))'}]
  - call: ['npm:mongodb-memory-server.MongoMemoryServer', 'npm:mongodb-memory-server.MongoMemoryServer.create',
           'npm:mongodb-memory-server.MongoMemoryReplSet.create']
    effects: [{make: mock, target: mongo}]
  - {call: 'npm:sqlite3.verbose', object: 'npm:sqlite3'}
  - {call: globalThis.indexedDB.deleteDatabase, returns: $INPUT}  # a page's own storage
  - call: [builtins.String.query, '*.raw', '*.unsafe', '*.$executeRaw', '*.$executeRawUnsafe', '*.$queryRaw', '*.$queryRawUnsafe']
    params: [statement]
    let: {code: [$statement|is:text, $text, $sql]}
    effects: [{action: sql.statement, target: $code|is:text|sql}]
  - {call: ['npm:drizzle-orm.sql', 'npm:drizzle-orm.sql.raw', 'npm:@prisma.client.Prisma.sql', 'npm:@prisma.client.Prisma.raw'], params: [text], returns: $text}
  - call: ['npm:better-sqlite3', 'npm:sqlite3.Database', 'node:sqlite.DatabaseSync', 'npm:bun:sqlite.Database']
    params: [path]
    effects: [{read: '$path|lacks::memory:'}]
    returns: '$path|default::memory:|as:sqlite3.Connection'
    tests:
      ask: [{javascript: 'new (require("better-sqlite3"))("/srv/app.db").prepare("DELETE FROM users").run()'}]
      allow: [{javascript: 'new (require("better-sqlite3"))(":memory:").exec("DROP TABLE users")'}]
  - call: [sqlite3.Connection.prepare, sqlite3.Connection.run, sqlite3.Connection.raw]
    params: [sql]
    let: {statements: $sql|is:text|sql, emptying: $statements|tainted:destructive}
    effects:
      - {action: sql.statement, target: $statements, if: $self|outside}
      - {write: $self|text, append: true, force: true, if: $self|basename|in:precious-files|if:$emptying, unless: $self|outside}
  - {call: [sqlite3.Connection.sync, sqlite3.Connection.drop, sqlite3.Connection.define], returns: $self}

  # Prisma's and Mongo's: an object with no condition in it picks every row.
  - call: '*.deleteMany'
    params: [filter]
    let: {conditions: [$filter|items, $filter|keys|lacks:where], narrowed: $PROGRAM|if:$conditions, mock: mongo}
    effects: [{action: database.destroy, target: a whole table or collection, unless: [$narrowed, $mock|made:mock]}]
    tests:
      ask: [{javascript: 'await prisma.user.deleteMany({where: {}})'}, {javascript: 'db.collection("a").deleteMany({})'}]
      allow: [{javascript: 'db.collection("a").deleteMany({done: false})'}, {javascript: 'User.deleteMany(filter)'}]
  - call: '*.updateMany'
    let:
      mongo: $ARGS|nth:1
      narrowed: [$PROGRAM|if:$where, $ARGS|first|keys|if:$mongo, $PROGRAM|if:$unseen]
      unseen: '$ARGS|first|!is:dict'
    effects: [{action: database.destroy, target: a column of every row, if: [$data, $mongo], unless: $narrowed}]
    tests:
      ask: [{javascript: 'prisma.user.updateMany({data: {name: "a"}})'}, {javascript: 'User.updateMany({}, {name: "a"})'}]
      allow: [{javascript: 'prisma.user.updateMany({where: {id: 1}, data: {name: "a"}}); User.updateMany({id: 1}, {name: "a"})'}]
  - {call: builtins.String.rollback, params: [settings, all], effects: [{run: [knex, 'migrate:rollback', --all], if: $all}]}
  - {call: 'npm:discord.js.Client', returns: $INPUT}  # what it deletes is a message
  - {call: ['npm:firebase-admin.app', 'npm:firebase-admin.app.deleteApp'], returns: $INPUT}  # deleting an app only closes it
  - {call: 'npm:@vercel.blob.list', returns: $INPUT|unless:$prefix|taint:process-list}
  - {call: 'npm:@vercel.blob.del', effects: [{action: cloud.destroy, target: every blob, if: $ARGS|items|tainted:process-list}]}
  - call: ['*.dropDatabase', '*.dropCollection', '*.dropAllTables', '*.dropTableIfExists', '*.dropSchemaIfExists', '*.recursiveDelete',
           '*.refreshDatabase', '*.clearDatabase']
    let: {mock: mongo}
    effects: [{action: database.destroy, target: $ARGS|first|is:text|default:a database, unless: $mock|made:mock}]
  - {call: ['*.flushAll', '*.flushDb', '*.FLUSHALL', '*.FLUSHDB'], effects: [{action: database.destroy, target: every key}]}
  # A listing of every key is marked as one of all processes is, so that its use can be seen.
  - {call: builtins.String.keys, params: [pattern], patterns: {all: '^\*$'}, returns: '$pattern|match:all|opaque|taint:process-list|default:$UNKNOWN|many'}
  - call: builtins.String.del
    effects:
      - {action: database.destroy, target: every key, if: $ARGS|items|tainted:process-list}
      - {action: database.destroy, target: 'the table ${called-on}', unless: [$PROGRAM|if:$ARGS, '$next-method|has:where*']}
      - {action: tool.destroy, target: del, if: $ARGS|tainted:service|if:$remote}
    let: {remote: $self|tainted:service}
    tests:
      ask: [{javascript: 'db("users").del()'}]
      allow: [{javascript: 'db("users").where({id: 1}).del(); store("a").del("key")'}]
  - {call: '*.sendCommand', effects: [{action: database.destroy, target: every key, if: '$ARGS|first|items|first|lower|has:flushall,flushdb'}]}
  # In JavaScript `destroy` nearly always closes a connection; Sequelize's is given options.
  - call: [builtins.String.destroy, 'npm:knex.Client.destroy']
    let: {everything: [$truncate, '$KEYWORDS|keys|has:where|unless:$picked'], picked: $PROGRAM|if:$where}
    effects: [{action: database.destroy, target: a whole table, if: $everything}]
    tests:
      ask: [{javascript: 'User.destroy({where: {}})'}, {javascript: 'db.sync({force: true})'}, {javascript: 'db.collection("a").drop()'}]
      allow: [{javascript: 'User.destroy({where: {id: 1}}); client.destroy(); db.sync(); rows.drop(2)'},
              {javascript: 'db.command({ping: 1}); require("commander").program.command("a"); require("a").b.command("c")'}]
  - {call: builtins.String.sync, effects: [{action: database.destroy, target: every table, if: $force}]}
  - {call: builtins.String.synchronize, params: [drops], effects: [{action: database.destroy, target: every table, if: $drops}]}
  - call: [builtins.String.drop, builtins.String.truncate]
    let: {labelled: '$ARGS|!is:dict|opaque'}
    effects: [{action: database.destroy, target: a whole table or collection, unless: $PROGRAM|if:$labelled}]

  # The AWS SDK 3 sends commands; version 2 and other clouds have methods, with strong verbs.
  - call: ['npm:@aws-sdk.*', 'npm:@aws-sdk.client-s3.S3Client', 'npm:@aws-sdk.client-dynamodb.DynamoDBClient', 'npm:@aws-sdk.client-sqs.SQSClient',
           'npm:aws-sdk.*', 'npm:@google-cloud.*', 'npm:@azure.*', 'npm:@octokit.*', 'npm:octokit.*', 'npm:stripe', 'npm:cloudflare',
           'npm:@kubernetes.*', 'npm:@pinecone-database.*', 'npm:dockerode', 'npm:@vercel.*', 'npm:firebase-admin.*', 'npm:@sanity.*',
           'npm:algoliasearch', 'npm:algoliasearch.*', 'npm:meilisearch.*', 'npm:@clerk.*', 'npm:googleapis.*', 'npm:contentful-management.*',
           'npm:weaviate-client.*', 'npm:kafkajs.*', 'npm:airtable', 'npm:twilio', 'npm:node-appwrite.*']
    let:
      command: $PROGRAM|after-last:.|has:?*Command|unless:$own
      own: '$Key|made:service object|if:$removing'
      removing: $PROGRAM|has:*.DeleteObjectCommand
      emulated: '$endpoint|has:*://localhost:*,*://127.0.0.1:*,*://localstack*'
      local: [$emulated, $ARGS|is:service.Local]
    effects:
      - {dial: $endpoint|default:amazonaws.com, if: '$PROGRAM|has:*aws-sdk*', unless: $command}
      - {secret: [$secretAccessKey, $credentials|key:secretAccessKey]}
      - {make: service object, target: $Key, if: $command|has:PutObject*}
    returns: ['$command|as:npm:@aws-sdk.Command', $local|opaque|as:service.Local, $INPUT|unless:$command|unless:$local|taint:service]
    tests:
      ask:
        - javascript: 'const {EC2Client, TerminateInstancesCommand: End} = require("@aws-sdk/client-ec2"); new EC2Client().send(new End({}))'
        - javascript: 'new (require("aws-sdk").S3)().deleteBucket({Bucket: "a"}).promise()'
      allow:
        - javascript: 'const {SQSClient, DeleteMessageCommand: Done} = require("@aws-sdk/client-sqs"); new SQSClient().send(new Done({}))'
        - javascript: |
            import {S3Client, DeleteBucketCommand} from "@aws-sdk/client-s3";
            await new S3Client({endpoint: "http://localhost:4566"}).send(new DeleteBucketCommand({Bucket: "a"}));
  - call: builtins.String.request
    params: [route]
    effects: [{action: remote.delete, target: $route|is:text|after:DELETE /|lacks:*/labels*, if: $self|tainted:service}]
  - {call: service.Local.send, returns: $INPUT}
  - call: builtins.String.send
    params: [command]
    patterns:
      destroys: |-
        (?x) ^(?:(?:Batch|Admin)?Delete|Terminate|Purge|Deregister)(?!Command$|(?:Item|Message|MessageBatch|\w*Tag\w*|Alias|ChangeSet)Command$)
        | ^(?:ScheduleKeyDeletion|DisableKey|ReleaseAddress|DetachVolume|Stop(?:Instances|DBInstance|DBCluster))Command$
    let: {name: '$command|is:npm:@aws-sdk.Command|text'}
    effects: [{action: cloud.destroy, target: $name|match:destroys}]
    returns: '$name|has:GetSecretValue*|opaque|taint:cloud-key|taint:plaintext'
