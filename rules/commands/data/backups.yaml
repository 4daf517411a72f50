# Backups, snapshots and versioned data, which may be the last copy.
version: 1
models:
  - command: [borg, borgmatic, restic, rustic, kopia, duplicity, duplicacy, tarsnap, pgbackrest, wal-g, barman, bup,
              timeshift, snapper, rdiff-backup]
    flags: {dry: [--dry-run, -n, --help, -h], forced: [--force, --confirm, --delete]}
    options: {other: [-r, --repo, --password-file, --stanza, -c, --config, --tag, --host, -f]}
    let:
      verbs: '$operands|until:create,backup,list,ls,find,extract,restore,help,cache,info,snapshots,diff,mount'
      # Without their go-ahead, these two only say what they would do.
      rehearsal: '$PROGRAM|has:duplicity,wal-g|unless:$forced'
    effects:
      - action: backup.destroy
        target: 'backups kept by ${PROGRAM}'
        if: ['$verbs|has:delete*,rdelete,repo-delete,prune,forget,remove*,expire,stanza-delete,rm', '$ARGS|has:--delete,--delete-all,--nuke,--remove-older-than']
        unless: [$dry, $rehearsal]
    tests:
      ask: ['borg delete ssh://backup/./repo', 'restic -r s3:b forget --keep-last 1 --prune']
      allow: ['borg prune -n --keep-last 3 repo', 'restic snapshots', 'duplicity remove-older-than 1M s3://b']

  - command: dvc
    flags: {dry: [--dry, --help, -h], remote: [-c, --cloud]}
    params: [verb, words*]
    effects:
      - {action: backup.destroy, target: other versions of the data, if: '$verb|has:gc,destroy,purge', unless: $dry}
    tests:
      ask: ['dvc gc -w --cloud -f', 'dvc destroy -f']
      allow: ['dvc gc -w --dry', 'dvc remove data.dvc', 'dvc pull']

  - command: btrfs
    let: {line: '$operands|join:\x20'}
    effects:
      - {make: subvolume, target: $operands|last, if: '$line|has:su* cr*,su* sn*'}
      - {action: backup.destroy, target: $operands|skip:2|not-made:subvolume, if: '$line|has:su* d*'}
    tests:
      ask: ['btrfs subvolume delete /mnt/@home']
      allow: ['btrfs subvolume list /', 'btrfs subvolume snapshot . trial; btrfs subvolume delete trial']
