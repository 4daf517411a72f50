# Block devices, file systems and mounts. Formatting is a write, so an image file is ordinary work.
version: 1
models:
  - command: [dd, gdd, dcfldd, dc3dd]
    parse: keys
    options: {input: [if], out: [of]}
    let: {text: $input|default:-|contents}
    effects: [{write: $out, contents: $text}]
    stdout: $text|unless:$out
    tests:
      deny: ['dd if=/dev/urandom of=/dev/nvme0n1', 'dd if=/etc/shadow']
      allow: ['dd if=/dev/zero of=blank.img bs=1M count=1']

  - command: [mkfs, mke2fs, mkswap, mkdosfs, mkntfs, newfs, blkdiscard, tune2fs, resize2fs, pvcreate, nwipe]
    flags: {dry: [--dry-run, --help, -V]}
    options: {other: [-t, --type, -L, --label, -b, -d, -O, -E, -U, -m, -i, -I, -N]}
    effects: [{write: $operands, contents: $INPUT, unless: [$dry, $listing]}]
    let: {listing: '$ARGS|has:-l|if:$tuning', tuning: $PROGRAM|has:tune2fs}
    tests:
      deny: ['mkfs.ext4 -F /dev/sda1', 'mkfs -t vfat /dev/sdb', 'blkdiscard /dev/nvme0n1']
      allow: ['mkfs.ext4 -d /usr/share/doc disk.img', 'tune2fs -l /dev/sda1']

  - command: wipefs
    flags: {all: [-a, --all], dry: [-n, --no-act]}
    options: {offset: [-o, --offset], other: [-t, --types, -O]}
    effects: [{write: $operands, if: [$all, $offset], unless: $dry}]
    tests:
      deny: ['wipefs -af /dev/sda']
      allow: ['wipefs /dev/sda', 'wipefs -an /dev/sda']

  - command: [fdisk, sfdisk, cfdisk, gdisk, sgdisk, parted]
    flags: {dry: [-l, --list, -d, --dump, -p, --print, --no-act, -J, --json]}
    patterns: {edit: '^(?:mk\w+|rm|resize\w*|set|name|--delete.*|--zap.*|-Z|-o|--clear|-d\d)$'}
    let:
      edits: [$ARGS|match:edit, $ARGS|if:$short-delete]
      short-delete: $PROGRAM|has:sgdisk|if:$deleting
      deleting: $ARGS|has:-d
      looks: [$dry, $operands|has:print]
    effects: [{write: '$operands|has:*/*,*.img', unless: $looks|unless:$edits}]
    tests:
      deny: ['parted -s /dev/sda mklabel gpt', 'sgdisk --zap-all /dev/sda', 'echo d | fdisk /dev/sda']
      allow: ['fdisk -l /dev/sda', 'parted /dev/sda print', 'parted -s disk.img mklabel gpt']

  - command: [cryptsetup, mdadm, hdparm, badblocks, nvme, debugfs]
    patterns: {destroys: '^(?:luksFormat|luksErase|erase|format|sanitize|--zero-superblock|--create|--security-erase.*|--write-sector|-[a-z]*w[a-z]*)$'}
    let: {devices: '$operands|has:*/*'}
    effects: [{write: $devices, if: $ARGS|match:destroys}]
    tests:
      deny: ['cryptsetup luksFormat /dev/sda2', 'badblocks -wsv /dev/sda', 'nvme format /dev/nvme0n1']
      allow: ['hdparm -I /dev/sda', 'cryptsetup luksDump /dev/sda2']

  - command: [lvremove, vgremove, pvremove, lvreduce]
    options: {other: [-L, --size]}
    effects: [{write: '/dev/${operands|basename}'}]
    tests:
      deny: ['lvremove -f vg0/data']

  - command: [zfs, zpool]
    flags: {dry: [-n]}
    effects: [{write: '/dev/zvol/${operands|last}', if: '$operands|first|has:destroy,rollback,labelclear', unless: $dry}]
    tests:
      deny: ['zfs destroy -r tank/data']
      allow: ['zfs list', 'zfs destroy -n tank/data']

  - command: [mount, umount, swapon, swapoff, losetup]
    flags: {all: [-a, --all]}
    options: {other: [-t, --types, -o, --options]}
    effects: [{action: system.configure, target: 'what is mounted', if: [$operands, $all]}]
    tests:
      ask: ['mount -o remount,rw /', 'umount /mnt', 'swapoff -a']
      allow: ['mount | grep sda', 'mount -t ext4', 'swapon --show']

  - command: fio
    options: {file: [--filename], folder: [--directory], mode: [--rw, --readwrite], out: [--output]}
    effects: [{write: [$file, $folder], if: '$mode|has:*write*,*rw,*trim*'}, {write: $out}]
    tests:
      deny: ['fio --name=a --filename=/dev/sdb --rw=randwrite']
      allow: ['fio --name=a --filename=/dev/sdb --rw=read']
