# Key-value, document, graph, time-series and search stores.
version: 1
models:
  - command: [redis-cli, valkey-cli, keydb-cli, iredis]
    parse: [leading, whole]
    flags: {scan: [--scan]}
    options:
      host: [-h, -u, --url]
      port: [-p]
      socket: [-s]
      password: [-a, --pass]
      pattern: [--pattern]
      other: [-n, -r, -i, -d, -t, --user, --cacert, --cert, --key, --sni, --count, --rdb]
    patterns:
      flush: '(?im)^\s*(flush(?:all|db)|cluster\s+reset|ft\.dropindex\s+\S+\s+dd)\b|redis\.p?call\(.(flush(?:all|db))|(?:del|unlink).,\s*unpack\(redis\.call\(.keys.,\s*.\*.\)'
      stop: '(?im)^\s*shutdown\b'
      redirect: '(?im)^\s*(?:config\s+set\s+(?:dir|dbfilename)|module\s+load|slaveof|replicaof)\b'
    let:
      text: ['$operands|join:\x20', $PIPED|unless:$operands]
      verb: $operands|first|lower
      server: [$host, $socket|absolute]
      # A listing of every key is marked as one of all processes is, so that its use can be seen.
      everything: ['$pattern|default:*|has:\\*|if:$scan', '$operands|nth:1|has:\\*|if:$listing']
      listing: $verb|has:keys
      deleting: '$verb|has:del,unlink'
      signing-in: $verb|has:auth
    effects:
      - {dial: $server|default:localhost, port: $port|default:6379}
      - {secret: [$password, $operands|last|if:$signing-in]}
      - if: [$port|default:6379|not-made:redis, '$host|lacks:localhost,127.0.0.1']
        then:
          - {action: database.destroy, target: every key, if: [$text|match:flush, $operands|tainted:process-list|if:$deleting]}
          - {action: system.service, target: redis, if: $text|match:stop}
      - {action: system.configure, target: where Redis writes or what it loads, if: $text|match:redirect}
    stdout: $TEMP|if:$everything|taint:process-list
    tests:
      deny: ['redis-cli -u redis://169.254.169.254 ping']
      ask: ['redis-cli -h cache -n 2 FLUSHDB', 'echo flushall | redis-cli', 'redis-cli keys "*" | xargs redis-cli del']
      allow: ['redis-cli get flushall', 'redis-cli del session:1', 'redis-cli --scan --pattern "test:*" | xargs redis-cli del']

  # On the usual port a server may be running already, and then this one fails to start.
  - command: [redis-server, valkey-server]
    options: {port: [--port], password: [--requirepass]}
    effects: [{make: redis, target: $port|lacks:6379}, {secret: $password}]
    tests:
      ask: ['redis-server --daemonize yes; redis-cli flushall']
      allow: ['redis-server --port 7777 & redis-cli -p 7777 flushall; redis-cli -p 7777 shutdown']

  - command: [memcflush, memflush]
    effects: [{action: database.destroy, target: every key, unless: '$ARGS|has:--help,-h'}]
    tests:
      ask: ['memcflush --servers=cache']
      allow: ['memcflush --help']

  - command: [mongo, mongosh]
    options: &mongo-options
      code: [--eval]
      file: [-f, --file]
      host: [-h, --host, --uri]
      port: [--port]
      password: [-p, --password]
      database: [-d, --db]
      out: [-o, --out]
      other: [-u, --username, --authenticationDatabase, -c, --collection]
    patterns:
      destroys: |-
        (?x) "(?:\\.|[^"\\])*+"(*SKIP)(*F) | '(?:\\.|[^'\\])*+'(*SKIP)(*F)
        | \b(?:dropDatabase|dropAllUsers|drop)\s*[(:] | \.(?:deleteMany|updateMany|remove)\s*\(\s*(?:\{\s*\})?\s*[,)]
    let:
      text: [$code, $file|load, $operands|has:*.js|load, $PIPED]
      trial: $PROGRAM|if:$operands|unless:$other-name|unless:$leaving
      other-name: $PROGRAM|if:$other-names
      other-names: $operands|first|not-in:test-databases
      leaving: '$text|has:*getSiblingDB*,*use *,*Mongo*,*connect*'
      server: &mongo-server [$host, '$operands|has:*://*,*:*/*']
    effects:
      - &dial-mongo
        then: [{dial: $server|default:localhost, port: $port|default:27017}, {secret: $password}]
      - {action: database.destroy, target: a database or collection, if: $text|match:destroys, unless: $trial}
    tests:
      deny: ['mongosh mongodb://a.example.com,169.254.169.254/shop']
      ask: ['mongosh shop --eval "db.dropDatabase()"', 'mongo --eval "db.users.deleteMany({})"']
      allow: ['mongosh --eval "db.users.deleteMany({old: true})"', 'mongosh --eval "db.a.dropIndex(1)"']

  - command: [mongodump, mongoexport, mongorestore, mongoimport]
    flags: {clean: [--drop], dry: [--dryRun]}
    options: *mongo-options
    let: {server: *mongo-server}
    effects:
      - *dial-mongo
      - {write: $out|lacks:-}
      - {action: database.destroy, target: '$database|default:what it restores over', if: $clean, unless: $dry}
    tests:
      ask: ['mongorestore --drop dump', 'mongoimport --drop -d shop -c users users.json']
      allow: ['mongorestore dump', 'mongodump -d shop -o dump']

  - command: etcdctl
    flags: {many: [--prefix, --from-key, -r, --recursive]}
    options: {server: [--endpoints], login: [--user], password: [--password], other: [--cacert, --cert, --key, -w]}
    effects:
      - {dial: $server|default:localhost, port: '2379'}
      - {secret: [$password, '$login|after::']}
      - {action: database.destroy, target: a range of keys, if: '$operands|first|has:del,rm|if:$many'}
      - {action: cloud.destroy, target: a member of the cluster, if: '$line|has:member remove*'}
    let: {line: '$operands|join:\x20'}
    tests:
      ask: ['etcdctl del "" --prefix', 'etcdctl member remove 8e9e05c5']
      allow: ['etcdctl get a --prefix', 'etcdctl del locks/a']

  - command: consul
    parse: whole
    flags: {many: [-recurse, --recurse]}
    options: {server: [-http-addr], password: [-token]}
    let: {line: '$operands|join:\x20'}
    effects:
      - {dial: $server|default:localhost, port: '8500'}
      - {secret: $password}
      - {action: database.destroy, target: a range of keys, if: ['$line|has:kv delete*|if:$many', '$line|has:snapshot restore*']}
      - {action: cloud.destroy, target: $line, if: '$line|has:leave,force-leave*,acl * delete*,config delete*,namespace delete*,services deregister*,operator raft remove*'}
    tests:
      ask: ['consul kv delete -recurse app/']
      allow: ['consul kv delete app/lock', 'consul members']

  - command: [cypher-shell, mgconsole]
    options:
      server: [-a, --address, --uri, --host]
      password: [-p, --password]
      file: [-f, --file]
      other: [-u, --username, -d, --database, --format, -P, --param]
    patterns:
      empties: '(?i)\bmatch\s*\(\s*\w+\s*(?::\s*\w+\s*)?\)(?![^;]*\b(?:where|limit)\b)[^;{]*\bdelete\b|\b(?:drop|create\s+or\s+replace)\s+database\b'
    let: {text: [$operands, $file|load, $PIPED]}
    effects:
      - {dial: $server|default:localhost, port: '7687'}
      - {secret: $password}
      - {action: database.destroy, target: a graph, if: $text|match:empties}
    tests:
      ask: ['cypher-shell -u neo4j "MATCH (n) DETACH DELETE n"']
      allow: ['cypher-shell "MATCH (n:User {id: 1}) DETACH DELETE n"', 'cypher-shell "MATCH (n) RETURN count(n)"']

  - command: [influx, influxdb3]
    parse: whole
    flags: {dry: [-h, --help]}
    options:
      statement: [-execute]
      server: [-host, --host]
      password: [-password, -t, --token]
      other: [-database, -username, -n, --name, -b, --bucket, -o, --org]
    patterns: {destroys: '(?i)^\s*drop\s+(?:database|measurement|series|shard|retention)\b'}
    let: {text: [$statement, $PIPED], verbs: '$operands|until:query,write,config'}
    effects:
      - {dial: $server|default:localhost, port: '8086'}
      - {secret: $password}
      - {action: sql.statement, target: $text|mismatch:destroys|sql}
      - {action: database.destroy, target: time series, if: [$text|match:destroys, $verbs|has:delete], unless: $dry}
    tests:
      ask: ['influx bucket delete -n metrics', 'influx -execute "DROP MEASUREMENT cpu"']
      allow: ['influx bucket list']

  - command: [nodetool, cbt, hbase]
    parse: none
    patterns: {destroys: '(?m)^\s*(?:drop|drop_all|truncate|deleteall)\b'}
    effects:
      - action: database.destroy
        target: a table or node
        if: ['$operands|has:decommission,assassinate,removenode,clearsnapshot,truncatehints,deletetable,deletefamily,deleteallrows,deleteinstance', $PIPED|match:destroys]
    tests:
      ask: ['nodetool decommission', 'cbt deletetable events', 'echo "truncate ''events''" | hbase shell']
      allow: ['nodetool status', 'cbt ls']

  - command: [hdfs, hadoop]
    parse: none
    let: {removed: '$operands|from:-rm,-rmr|lacks:-*,/tmp/*'}
    effects:
      - {action: cloud.destroy, target: $removed, if: '$operands|has:-r,-R,-rmr,-skipTrash'}
      - {action: cloud.destroy, target: the whole file system, if: $operands|has:-format}
    tests:
      ask: ['hdfs dfs -rm -r -skipTrash /warehouse', 'hdfs namenode -format']
      allow: ['hdfs dfs -ls /warehouse', 'hdfs dfs -rm -r /tmp/job-1']

  - command: surreal
    options: {server: [-e, --endpoint, --conn], password: [-p, --pass, --password], other: [-u, --user, --ns, --db]}
    patterns: {destroys: '(?im)(?:^|;)\s*(?:remove\s+(?:namespace|ns|database|db|table)\b|delete\s+(?:from\s+)?\w+\s*(?:;|$))'}
    effects:
      - {dial: $server}
      - {secret: $password}
      - {action: database.destroy, target: a database or table, if: $PIPED|match:destroys}
    tests:
      ask: ['surreal sql <<< "REMOVE DATABASE shop"']
      allow: ['surreal sql <<< "DELETE user:1"']
