# Programs that keep other programs running.
version: 1
models:
  - command: [pm2, forever, supervisorctl, monit, circusctl, pueue]
    options: {password: [-p, --password], other: [-c, -s, -u, -n, --name]}
    params: [verb, names*]
    let: {ending: '$verb|has:delete,del,stop,remove,clear', showing: '$verb|has:env,jlist,prettylist'}
    stdout: $ENVIRON|if:$showing
    effects:
      - {secret: $password, if: $PROGRAM|has:supervisorctl}
      - {action: session.kill, target: 'everything that ${PROGRAM} runs', if: [$names|has:all|if:$ending, '$verb|has:kill,stopall,shutdown,reset,cleardump|unless:$names']}
      - {action: system.schedule, target: $PROGRAM, if: $verb|has:startup}
    tests:
      ask: ['pm2 delete all', 'pm2 kill', 'supervisorctl stop all', 'forever stopall']
      allow: ['pm2 delete api', 'pm2 restart api', 'pm2 logs api', 'supervisorctl status']

  - command: [scancel, qdel, bkill]
    flags: {own: [--me]}
    options: {user: [-u, --user], narrowed: [-n, --name, -J, -t, --state], other: [-p, -s, -q]}
    effects:
      - {action: session.kill, target: "all of a user's jobs", if: [$user, $own, '$operands|has:all,0'], unless: [$narrowed, '$operands|lacks:all,0']}
    tests:
      ask: ['scancel -u "$USER"', 'qdel all']
      allow: ['scancel 4242', 'scancel --me --name trial']

  - command: [pg_ctl, pg_ctlcluster, nginx, apachectl, apache2ctl]
    options: {own: [-D, --pgdata, -p, -c, -f], signal: [-s, -k], other: [-m, -l, -o, -g]}
    effects:
      - {action: system.service, target: $PROGRAM, if: ['$signal|has:stop,quit,graceful-stop', '$operands|has:stop,kill'], unless: $own|unless:$shared}
    let: {shared: $own|outside}
    tests:
      ask: ['nginx -s stop', 'pg_ctlcluster 15 main stop', 'pg_ctl -D /var/lib/postgresql/15/main stop']
      allow: ['nginx -t', 'nginx -s reload', 'pg_ctl -D .pgdata stop']

  - command: certbot
    flags: {dry: [--dry-run, -h, --help, --staging, --test-cert]}
    effects: [{action: cloud.destroy, target: a certificate, if: '$operands|has:delete,revoke,unregister', unless: $dry}]
    tests:
      ask: ['certbot revoke --cert-name example.com']
      allow: ['certbot certificates']
