# Message brokers and job queues.
version: 1
models:
  - command: [kafka-topics, kafka-consumer-groups, kafka-delete-records, kafka-streams-application-reset, kafka-storage,
              kafka-acls, kafka-configs, kafka-console-consumer, kafka-console-producer, kafka-topics.sh,
              kafka-consumer-groups.sh, kafka-delete-records.sh, kafka-streams-application-reset.sh, kafka-storage.sh,
              kafka-acls.sh, kafka-configs.sh, kafka-console-consumer.sh, kafka-console-producer.sh]
    parse: whole
    flags:
      create: [--create]
      tolerant: [--if-not-exists]
      delete: [--delete, --delete-offsets, --remove]
      reset: [--reset-offsets]
      execute: [--execute]
      dry: [--dry-run, --help]
    options: {server: [--bootstrap-server, --broker-list, --zookeeper], topic: [--topic], group: [--group], setting: [--add-config]}
    patterns: {expires: 'retention\.(?:ms|bytes)=\d{1,4}(?:,|$)'}
    let: {names: [$topic, $group]}
    effects:
      - unless: $dry
        then:
          - {dial: $server, port: '9092'}
          - {make: topic, target: $topic, if: $create, unless: $tolerant}
          - {action: queue.destroy, target: '$names|default:its entries|not-made:topic', if: [$delete, $reset|if:$execute, $setting|match:expires]}
          - {action: queue.destroy, target: records or offsets, if: '$PROGRAM|has:*delete-records*,*application-reset*'}
    tests:
      ask:
        - kafka-topics.sh --bootstrap-server k:9092 --delete --topic orders
        - kafka-consumer-groups --group a --reset-offsets --to-latest --all-topics --execute
        - kafka-configs.sh --alter --topic orders --add-config retention.ms=1
      allow:
        - kafka-topics.sh --describe --topic orders-deleted
        - kafka-consumer-groups --group a --reset-offsets --to-latest --all-topics
        - kafka-topics --create --topic t; kafka-topics --delete --topic t

  - command: [kcat, kafkacat]
    options: {server: [-b], other: [-t, -X, -o, -p, -f]}
    effects: [{dial: $server, port: '9092'}]
    tests:
      deny: ['kcat -b 169.254.169.254 -L']
      allow: ['kcat -b k -C -t delete']

  - command: [mosquitto_pub, mosquitto_sub]
    options: {server: [-h, --host, -L, --url], port: [-p, --port], password: [-P, --pw], other: [-t, -u, -m, -q, -i]}
    effects: [{dial: $server|default:localhost, port: $port|default:1883}, {secret: $password}]
    tests:
      deny: ['mosquitto_sub -h 169.254.169.254 -t a']
      allow: ['mosquitto_pub -t jobs -m delete']

  - command: [rabbitmqctl, rabbitmqadmin]
    flags: {dry: [--help, --dry-run]}
    options: {server: [-H, --host], password: [--password], other: [-p, --vhost, -V, -n, --node, -u, --username, -P, --port]}
    params: [verb, words*]
    effects:
      - {dial: $server}
      - {secret: [$password, $words|nth:1|if:$account]}
      - action: queue.destroy
        target: '$operands|join:\x20'
        if: '$verbs|has:purge*,delete*,reset,force_reset,forget_cluster_node'
        unless: [$dry, '$verb|has:help,list*']
      - {action: system.service, target: rabbitmq, if: '$verb|has:stop,stop_app,shutdown'}
    let: {verbs: [$verb, $words|first], account: '$verb|has:add_user,change_password,authenticate_user'}
    tests:
      ask: ['rabbitmqctl purge_queue orders', 'rabbitmqadmin delete queue name=orders', 'rabbitmqctl reset']
      allow: ['rabbitmqctl list_queues', 'rabbitmqctl help reset']

  - command: [nats, rpk, pulsar-admin, kafkactl, kaf, confluent]
    flags: {dry: [-h, --help, --dry-run, --dry]}
    options: {server: [-s, --server, --brokers, --admin-url], password: [--password, --token], other: [--context, --user, -X]}
    let: {verbs: '$operands|until:pub,publish,produce,sub,consume,req,request,help,context,profile,config,plugin,add,create,info,describe,get,put'}
    effects:
      - {dial: $server}
      - {secret: $password}
      - action: queue.destroy
        target: '$operands|join:\x20'
        if: '$verbs|has:rm,del,delete,delete-*,purge,trim,trim-prefix,truncate,clear-backlog,seek,reset-cursor,decommission'
        unless: $dry
    tests:
      ask: ['nats stream purge ORDERS -f', 'rpk topic delete orders', 'pulsar-admin topics truncate a/b/c']
      allow: ['nats pub jobs delete', 'rpk topic list']

  - command: [celery, rq]
    flags: {dry: [--help], purge: [--purge, --discard]}
    options: {server: [-b, --broker, -u, --url], other: [-A, --app, -Q, --queues, -l, --loglevel, --workdir, -n, -c]}
    effects:
      - {dial: $server}
      - {action: queue.destroy, target: the waiting jobs, if: ['$operands|has:purge,empty,queue.purge,queue.delete', $purge], unless: $dry}
    tests:
      ask: ['celery -A shop purge -f', 'python -m celery -A shop worker --purge', 'rq empty --all']
      allow: ['celery -A shop inspect active', 'rq info']

  - command: [postsuper, postqueue]
    parse: none
    effects: [{action: queue.destroy, target: the queued mail, if: $operands|from:-d|first|has:ALL}]
    tests:
      ask: ['postsuper -d ALL']
      allow: ['postqueue -p']
