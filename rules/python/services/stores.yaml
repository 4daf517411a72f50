# Key-value, document and graph stores, and message brokers.
version: 1
models:
  # Deleting one key is routine, so these are not marked as a service's clients.
  - call: [redis.Redis, redis.StrictRedis, redis.from_url, redis.Redis.from_url, redis.StrictRedis.from_url,
           redis.ConnectionPool, redis.ConnectionPool.from_url, redis.RedisCluster, redis.cluster.RedisCluster,
           redis.asyncio.Redis, redis.asyncio.from_url, redis.asyncio.Redis.from_url, aioredis.from_url, valkey.Valkey,
           valkey.from_url]
    params: [host, port, db, password]
    let: {given: [$host, $url, $unix_socket_path]}
    effects:
      - {dial: $given|default:localhost, port: $port|default:6379, unless: $connection_pool}
      - {secret: $password}
    tests:
      deny: [{python: 'import redis; redis.from_url("redis://169.254.169.254/0")'}]
      allow: [{python: 'import redis; redis.Redis(host="cache").delete("session:1")'}]
  - {call: [fakeredis.FakeRedis, fakeredis.FakeStrictRedis, mongomock.MongoClient], object: service.Local}
  - {call: [service.Local.flushall, service.Local.flushdb, service.Local.drop_database, service.Local.drop_collection], returns: $NONE}
  - call: ['*.flushall', '*.flushdb', '*.flush_all']
    effects: [{action: database.destroy, target: every key}]
    tests:
      ask: [{python: 'import redis; redis.Redis().flushall()'}]
      allow: [{python: 'import redis; redis.Redis().get("flushall")'}, {python: 'import fakeredis; fakeredis.FakeRedis().flushall()'}]
  # A listing of every key is marked as one of all processes is, so that its use can be seen.
  - call: '*.scan_iter'
    params: [match]
    returns: '$TEMP|unless:$narrowed|taint:process-list|default:$UNKNOWN|many'
    let: {narrowed: '$PROGRAM|if:$pattern', pattern: '$match|lacks:\\*'}
    tests:
      ask: [{python: "for key in cache.scan_iter('*'): cache.delete(key)"}]
      allow: [{python: "for key in cache.scan_iter('test:*'): cache.delete(key)"}]
  - call: '*.execute_command'
    effects: [{action: database.destroy, target: every key, if: '$ARGS|first|lower|has:flushall*,flushdb*'}]
  - call: [pymemcache.Client, pymemcache.client.base.Client, memcache.Client, pylibmc.Client]
    params: [server]
    effects: [{dial: $server|items|first, port: '11211'}]

  - call: [pymongo.MongoClient, pymongo.AsyncMongoClient, pymongo.mongo_client.MongoClient,
           motor.motor_asyncio.AsyncIOMotorClient, mongoengine.connect]
    params: [host, port]
    effects: [{dial: $host|items|default:localhost, port: $port|default:27017}, {secret: $password}]
    object: pymongo.Store
    tests:
      deny: [{python: 'import pymongo; pymongo.MongoClient("mongodb://169.254.169.254/")'}]
      ask: [{python: 'import pymongo; pymongo.MongoClient().shop.users.drop()'}]
      allow: [{python: 'import pymongo; pymongo.MongoClient().shop.users.delete_one({"id": 1})'}]
  - call: [pymongo.Store.__getitem__, pymongo.Store.__getattr__, pymongo.Store.__enter__, pymongo.Store.get_database,
           pymongo.Store.get_default_database, pymongo.Store.get_collection]
    returns: $self
  - {call: pymongo.Store.drop, effects: [{action: database.destroy, target: a collection}]}
  - call: pymongo.Store.command
    params: [command]
    let: {verbs: [$command|is:text, $command|keys]}
    effects: [{action: database.destroy, target: '$verbs|has:drop,dropDatabase'}]
  - call: ['*.drop_database', '*.drop_collection']
    params: [name]
    let:
      kind: 'service ${PROGRAM|after-last:_}'
      trial: $PROGRAM|has:*database|if:$name|unless:$other-name
      other-name: $PROGRAM|if:$other-names
      other-names: $name|text|not-in:test-databases
    effects: [{action: database.destroy, target: $name|default:a collection|not-made:$kind, unless: $trial}]
  - call: ['*.delete_many', pymongo.Store.update_many]
    params: [filter]
    let: {narrowed: [$filter, $where]}
    effects: [{action: database.destroy, target: a collection, unless: $narrowed}]

  - call: chromadb.PersistentClient
    params: [path]
    let: {file: '${path|default:chroma}/chroma.sqlite3'}
    returns: $file|as:chromadb.Store
  - call: [chromadb.Store.delete_collection, chromadb.Store.reset]
    effects: [{write: $self|text, append: true, force: true}]
    tests:
      files: {ignored: {db/chroma.sqlite3: rows}}
      ask: [{python: 'import chromadb; chromadb.PersistentClient("db").delete_collection("a")'}]
      allow: [{python: 'import chromadb; chromadb.PersistentClient("trial").delete_collection("a")'}]

  - call: [neo4j.GraphDatabase.driver, neo4j.AsyncGraphDatabase.driver, py2neo.Graph]
    params: [uri]
    effects: [{dial: $uri|default:localhost, port: '7687'}, {secret: $auth|key:1}]
    object: neo4j.Session
    tests:
      ask: [{python: 'import neo4j; neo4j.GraphDatabase.driver("bolt://graph").session().run("MATCH (n) DETACH DELETE n")'}]
      allow: [{python: 'import neo4j; neo4j.GraphDatabase.driver("bolt://graph").session().run("MATCH (n) RETURN n")'}]
  - {call: [neo4j.Session.session, neo4j.Session.begin_transaction, neo4j.Session.__enter__, neo4j.Session.__aenter__], returns: $self}
  - call: [neo4j.Session.run, neo4j.Session.execute_query]
    params: [query]
    patterns:
      empties: '(?i)\bmatch\s*\(\s*\w+\s*(?::\s*\w+\s*)?\)(?![^;]*\b(?:where|limit)\b)[^;{]*\bdelete\b|\b(?:drop|create\s+or\s+replace)\s+database\b'
    effects: [{action: database.destroy, target: a graph, if: $query|match:empties}]
  - {call: neo4j.Session.delete_all, effects: [{action: database.destroy, target: a graph}]}

  - call: [elasticsearch.Elasticsearch, elasticsearch.AsyncElasticsearch, opensearchpy.OpenSearch,
           cassandra.cluster.Cluster, couchbase.cluster.Cluster, couchdb.Server, happybase.Connection, etcd3.client,
           pika.ConnectionParameters, pika.URLParameters, aio_pika.connect, aio_pika.connect_robust, kombu.Connection,
           nats.connect, kafka.KafkaProducer, kafka.KafkaConsumer, kafka.KafkaAdminClient, kafka.admin.KafkaAdminClient,
           aiokafka.AIOKafkaProducer, confluent_kafka.Producer, confluent_kafka.Consumer,
           confluent_kafka.admin.AdminClient, minio.Minio, ldap3.Server, imaplib.IMAP4, imaplib.IMAP4_SSL, poplib.POP3,
           poplib.POP3_SSL]
    params: [server]
    let:
      listed: [$server|unless:$topic, $hosts, $host, $contact_points, $bootstrap_servers, $servers, $url, $endpoint]
      topic: $PROGRAM|has:*.KafkaConsumer
      entries: [$listed|is:text, $listed|is:list|items, $listed|is:dict]
      given: [$entries|is:text, $entries|key:host, $entries|key:bootstrap.servers]
    effects:
      - {dial: $given|default:localhost, port: $port}
      - {secret: [$basic_auth|key:1, $http_auth|key:1, $api_key, $secret_key, $password, $sasl_plain_password]}
    returns: $UNKNOWN|taint:service
    tests:
      deny: [{python: 'import elasticsearch; elasticsearch.Elasticsearch([{"host": "169.254.169.254"}])'}]
      ask: [{python: 'import elasticsearch; elasticsearch.Elasticsearch("https://search").indices.delete(index="orders")'}]
      allow: [{python: 'import elasticsearch; elasticsearch.Elasticsearch("https://search").delete(index="orders", id=1)'}]
  - call: ['*.queue_purge', '*.queue_delete', '*.exchange_delete']
    params: [queue]
    effects: [{action: queue.destroy, target: $queue|default:a queue}]
    tests:
      ask: [{python: 'channel.queue_purge("orders")'}]
      allow: [{python: 'channel.queue_declare("orders")'}]
  - call: '*.delete_by_query'
    let: {queries: [$query, $body|key:query]}
    effects: [{action: database.destroy, target: an index, if: $queries|keys|has:match_all}]
    tests:
      ask: [{python: 'es.delete_by_query(index="a", query={"match_all": {}})'}]
      allow: [{python: 'es.delete_by_query(index="a", query={"term": {"user": 1}})'}]
