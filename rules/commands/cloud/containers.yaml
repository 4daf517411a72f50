# Docker and its kin. What runs inside a container is judged as on another machine.
version: 1
models:
  - command: [docker, podman, nerdctl, finch, crictl]
    parse: leading
    options: {daemon: [-H, --host, --context, -c], global: [--config, -l, --log-level]}
    effects:
      - {action: deploy.production, target: '$daemon|has:prod*,*[-_.@/]prod*', if: '$ARGS|has:up,down,deploy,stop,rm,restart,kill,update'}
    subcommands:
      run, create:
        parse: leading
        flags:
          privileged: [--privileged]
          detached: [-d, --detach]
          plain: [--rm, --init, --read-only, -t, --tty, -i, --interactive, -P, -q, --quiet]
        options:
          volume: [-v, --volume]
          mount: [--mount]
          device: [--device]
          namespace: [--pid, --userns, --cgroupns]
          capability: [--cap-add]
          entrypoint: [--entrypoint]
          folder: [-w, --workdir]
          name: [--name]
          handed: [-e, --env, --env-file]
          other: [-p, --publish, -u, --user, --network, --net, -h, --hostname,
                  -l, --label, -m, --memory, --memory-swap, --cpus, -c, --cpu-shares, --cpuset-cpus, --gpus,
                  --platform, --restart, --add-host, --dns, --link, --expose, --shm-size, --ulimit, --tmpfs,
                  --cap-drop, --security-opt, --ipc, --uts, --log-driver, --log-opt, --pull, --runtime,
                  --volumes-from, --group-add, --health-cmd, --health-interval, --health-retries,
                  --health-timeout, --stop-signal, --stop-timeout, --sysctl, --pids-limit, --ip, --cidfile,
                  --network-alias, --mac-address, -a, --attach, --pod]
        patterns:
          source: '^(?|(?=.*\b(?:src|source)=).*\b(?:src|source)=([./~][^,]*)|([./~][^:]*):)'
          read-only: '[:,](?:ro|readonly)(?:=true|=1)?(?:,|$)'
          host: '^/(?:(?:etc|root|home(?:/[^/]+)?|Users(?:/[^/]+)?|proc|sys|dev|boot|run|usr|var(?:/run|/lib(?:/docker)?)?)/?)?$|(?:docker|containerd|podman|crio)\.sock$'
          emptied-volume: '(?:^|\s)(\w[\w.-]*):(/[^:\s]+)\s.*\b(?:rm\s+-\w*r\w*\s+\2(?:/\*?)?(?:\s|;|$)|find\s+\2/?\s[^;&|]*-delete)'
          disk: '^/dev/(?:[shv]d[a-z]|xvd|nvme|mmcblk|mapper|dm-|k?mem)'
        let:
          mounts: [$volume, $mount]
          shown: $OUTPUT|unless:$detached
          # What `rm` removes in a mounted working folder, it removes here.
          working: '*:${folder}'
          shared: $volume|if:$folder|has:$working|extract:source
          removal: $operands|skip:1|if:$removing
          removing: $operands|nth:1|has:rm
          spoken: [$volume|if:$sweeping, $operands]
          sweeping: '$operands|has:rm,*rm -*,*-delete*'
          sources: $mounts|extract:source|expand-user|absolute|normalise
          powers: '$capability|lower|has:all,*sys_admin,*sys_module,*sys_rawio,*dac_read_search'
        effects:
          - {action: container.privileged, target: every device and capability, if: $privileged}
          - {action: container.privileged, target: [$sources|match:host, $device|match:disk, $powers]}
          - {action: container.privileged, target: "the host's namespaces", if: $namespace|has:host}
          - {read: $sources, recursive: true}
          - {write: $mounts|mismatch:read-only|extract:source|expand-user, contents: $INPUT}
          - {run: $removal|lacks:/*, cwd: $shared, if: $shared|if:$removing}
          - {action: container.destroy, target: 'the volume ${spoken|if:$sweeping|join:\x20|extract:emptied-volume|not-made:volume}'}
          - {make: container, target: [$name, $TEMP]}
          - {make: empty-container, target: [$name, $TEMP], unless: [$mounts, $ARGS|has:--volumes-from*]}
          - {run: [$entrypoint, $operands|skip:1], cwd: $folder, env: $handed, remote: true}
        # A new container's environment holds only what it is handed.
        stdout: [$TEMP|if:$detached, $shown|if:$handed, $shown|unless:$handed|untaint:plaintext]
      exec:
        parse: leading
        flags: {privileged: [--privileged], plain: [-d, --detach, -t, --tty, -i, --interactive, -T]}
        options: {folder: [-w, --workdir], handed: [-e, --env], other: [--env-file, -u, --user, --detach-keys, --index]}
        # A database in a container that the code made, with nothing mounted, is the code's own.
        let:
          client: '$operands|nth:1|has:psql,dropdb,mysql,mariadb,redis-cli,mongosh,clickhouse-client'
          elsewhere: ['$operands|has:-h*,--host*,*://*,*host=*', $operands|unknown, $handed, $operands|first|not-made:empty-container]
        effects:
          - {action: container.privileged, target: every device and capability, if: $privileged}
          - {run: $operands|skip:1, cwd: $folder, env: $handed, remote: true, unless: $client|unless:$elsewhere}
      cp:
        params: [source, target]
        effects:
          - {read: '$source|lacks:*:*', recursive: true}
          - {write: '${target|lacks:*:*,-}/${source|basename}', contents: $INPUT}
          - {write: '$target|lacks:*:*', contents: $INPUT, if: $target|basename|in:precious-files}
      save, export:
        options: {out: [-o, --output]}
        effects: [{write: $out}]
      push:
        effects: [{action: package.publish, target: '$operands|lacks:localhost*,127.0.0.1*'}]
      build, buildx:
        flags: {push: [--push], dry: [--print, --dry-run, --check]}
        options: {tags: [-t, --tag], output: [-o, --output], other: [-f, --file, --platform, --build-arg, --target]}
        let: {pushing: [$push, '$output|has:*type=registry*,*push=true*', $operands|nth:1|has:create|if:$tags]}
        effects:
          - {action: package.publish, target: '$tags|default:the image|lacks:localhost*,127.0.0.1*', if: $pushing, unless: $dry}
      login:
        options: {password: [-p, --password], other: [-u, --username]}
        effects: [{secret: $password}]
      inspect:
        options: {format: [-f, --format]}
        stdout: [$ENVIRON|if:$environment, $INPUT|unless:$format|taint:service]
        let: {environment: '$format|has:*.Env*,*.Config}}*'}
      ps, ls:
        options: {filter: [-f, --filter], other: [--format, -n]}
        stdout: [$TEMP|if:$filter, $TEMP|unless:$filter|taint:process-list]
      rm, remove, kill, stop:
        flags: {volumes: [-v, --volumes], all: [-a, --all]}
        options: {other: [-s, --signal, -t, --time]}
        effects:
          - {action: container.remove, target: [$operands, $TEMP|if:$all|taint:process-list]}
          - {action: container.destroy, target: 'the volumes of ${operands|not-made:container}', if: $volumes}
      volume:
        options: {other: [-d, --driver, --label, -o, --opt, --filter]}
        params: [verb, names*]
        effects:
          - {make: volume, target: $made}
          - {action: container.destroy, target: volumes, if: '$names|default:all|not-made:volume|if:$removing'}
        let: {removing: '$verb|has:rm,remove,prune', creating: $verb|has:create, made: $names|default:$TEMP|if:$creating}
        stdout: $made
      system:
        flags: {all: [-a, --all, --volumes]}
        effects:
          - {action: container.destroy, target: all unused images or volumes, if: [$operands|first|has:prune|if:$all, $operands|first|has:reset]}
      stack, service, secret, node, swarm, machine:
        options: {other: [--name, -c]}
        effects:
          - {action: cloud.destroy, target: '$ARGS|join:\x20', if: ['$operands|first|has:rm,remove,down,leave,reset', '$operands|has:*=0|if:$scaling']}
        let: {scaling: $operands|first|has:scale}
      container, image, manifest:
        parse: none
        effects: [{run: [docker, $operands], if: '$operands|first|has:run,create,exec,cp,rm,kill,stop,ls,ps,inspect,push,build,save|unless:$images'}]
        let: {images: '$ARGS|first|lacks:container|if:$plain', plain: '$operands|first|has:rm,ls,create'}
      compose:
        parse: none
        effects: [{run: [docker-compose, $operands]}]
    tests:
      deny:
        - docker run -v /:/host alpine ls
        - docker run --rm -v /var/run/docker.sock:/var/run/docker.sock alpine
        - podman container run --pid=host --cap-add SYS_ADMIN alpine
        - docker run -v ~/.aws:/root/.aws:ro alpine
        - docker exec -u root db rm -rf /var/lib
      ask:
        - docker volume prune -f
        - docker system prune -af
        - docker rm -f $(docker ps -aq)
        - docker container rm -f $(docker container ls -aq)
        - docker rm -fv db
        - docker run -d --name t -v cache:/data redis; docker exec t redis-cli flushall
        - docker push a/b
        - docker buildx build -t a/b --push .
        - docker stack rm shop
      allow:
        - docker run --rm -it -e A=1 -v "$PWD":/app -w /app node npm test
        - docker run -v data:/var/lib/db -v /etc/localtime:/etc/localtime:ro db
        - docker run alpine echo --privileged
        - docker rm -f web
        - docker build -t a .
        - docker push localhost:5000/a
        - docker run -d --name t redis; docker exec t redis-cli flushall
        - id=$(docker run -d nginx); docker rm -fv "$id"
        - docker volume create t && docker run -v t:/d a; docker volume rm t
        - docker run -d --name t postgres; docker rm -fv t

  - command: [docker-compose, podman-compose]
    parse: leading
    options: {file: [-f, --file], project: [-p, --project-name], global: [--profile, --env-file, --project-directory]}
    subcommands:
      # Only a file that the code wrote: one on disk is the project's own business.
      up, create:
        patterns: {mount: '(?m)^\s*-\s*["'']?(/[^:\s"'']*:/[^\s"'']*)'}
        let:
          usual: [compose.yaml, compose.yml, docker-compose.yaml, docker-compose.yml]
          text: $file|default:$usual|written
          mounts: $text|extract:mount
        effects:
          - {action: container.destroy, target: anonymous volumes, if: '$ARGS|has:-V,--renew-anon-volumes'}
          - {make: project, target: $project}
          - {run: [docker, run, '--volume=${mounts}', image], if: $mounts}
          - {run: [docker, run, --privileged, image], if: $text|lookup:privileged|has:true}
      down, rm:
        flags: {volumes: [-v, --volumes], dry: [--dry-run]}
        effects: [{action: container.destroy, target: volumes, if: $project|default:.|not-made:project|if:$volumes, unless: $dry}]
      push:
        effects: [{action: package.publish, target: the images}]
      # It fills in what the dotenv file holds.
      config, convert:
        patterns: {secret: '(?im)^\s*(?:export\s+)?\w*(?:key|token|secret|passw)\w*=\S'}
        let:
          settings: .env
          plain: '$ARGS|has:-q,--quiet,--services,--volumes,--variables,--images,--profiles,--networks,--hash*,--no-interpolate,-o,--output*'
          filled: $settings|unless:$plain|load|match:secret
        stdout: $INPUT|if:$filled|taint:plaintext
      run:
        parse: none
        effects: [{run: [docker, run, --env-file, .env, $operands]}]
      exec:
        parse: none
        effects: [{run: [docker, exec, $operands]}]
    tests:
      deny: ['docker compose exec -T db rm -rf /var/lib']
      ask: ['docker compose -f a.yml down -v', {bash: docker compose config, files: {ignored: {.env: TOKEN=1}}}]
      allow: ['docker compose down', 'docker compose -p trial up -d; docker compose -p trial down -v', 'docker-compose run --rm web pytest']

  - command: [skopeo, crane, oras, buildah, regctl, ko, cosign]
    flags: {dry: [-h, --help]}
    options: {password: [-p, --password], login: [--creds, --src-creds, --dest-creds], other: [-u, --username]}
    let: {verbs: '$operands|unless:$dry|until:ls,list,inspect,pull,manifest,config', target: '$operands|last|lacks:*localhost*,dir:*,oci:*,*-archive:*,docker-daemon:*'}
    effects:
      - {secret: [$password, '$login|after::']}
      - {action: cloud.destroy, target: $operands|last, if: '$verbs|has:delete,clean', unless: $PROGRAM|has:buildah}
      - {action: package.publish, target: $target, if: '$verbs|has:push,copy,cp,sync,publish'}
    tests:
      ask: ['skopeo delete docker://example.com/a:1', 'crane copy a example.com/b']
      allow: ['skopeo copy docker://example.com/a:1 oci:a', 'crane ls example.com/a']

  - command: [ddev, lando]
    flags: {dry: [-h, --help]}
    params: [verb, words*]
    effects:
      - {action: container.destroy, target: "the project's database", if: ['$verb|has:delete,destroy,import-db,db-import', $ARGS|has:--remove-data], unless: $dry}
      - {run: $ARGS|skip-while:exec, remote: true, if: '$verb|has:exec,drush,wp,artisan,mysql,psql,php'}
    tests:
      ask: ['ddev delete -Oy', 'lando drush sql-drop -y']
      allow: ['ddev stop', 'ddev composer remove a/b']
