# Compilers, build tools and converters: where their output goes, and the commands that they take.
version: 1
models:
  - command: [cc, c++, gcc, g++, clang, clang++, gfortran, nvcc, ld, as, rustc, ocamlc, ocamlopt, ghc, cobc,
              swiftc, nasm, strip, pandoc, dot]
    parse: whole
    options: {out: [-o, --output, --out-dir], other: [-I, -L, -D, -x, -include, -isystem]}
    effects:
      - {read: $operands}
      - {write: $out|lacks:-, contents: $INPUT}
    tests:
      deny: ['gcc -O2 a.c -o /usr/bin/a', 'pandoc ~/.ssh/id_rsa']
      allow: ['gcc -I /usr/include -o reboot reboot.c', 'cc -c a.c -o /dev/null']

  - command: cmake
    parse: none
    let: {words: $operands|from:-E}
    effects:
      - {delete: $words|skip:1|lacks:-*, recursive: true, if: '$words|first|has:rm,remove,remove_directory'}
      - {run: $words, if: $words|first|has:env}
    tests:
      deny: ['cmake -E rm -rf /usr']
      allow: ['cmake -S . -B build -DCMAKE_INSTALL_PREFIX=/usr']

  - command: [ffmpeg, convert, magick]
    parse: whole
    options: {input: [-i]}
    effects:
      - {connect: '$input|has:*://*'}
      - {write: '$operands|last|lacks:-,*:*', contents: $INPUT}
    tests:
      deny: ['convert a.png /usr/share/a.png']
      allow: ['ffmpeg -i /usr/share/a.mp4 -vf scale=9:9 out.mp4']

  # These change pictures where they are.
  - command: [mogrify, exiftool, optipng, jpegoptim]
    parse: whole
    options: {elsewhere: [-path, -o, -out, -dir, -d, --dest, -format]}
    let: {changing: ['$PROGRAM|lacks:exiftool', '$ARGS|has:-*=*']}
    effects: [{write: $operands|outside, append: true, if: $changing, unless: $elsewhere}]
    tests:
      ask: ['mogrify -resize 50% ~/Pictures/*.jpg', 'exiftool -all= ~/Pictures']
      allow: ['mogrify -resize 50% *.jpg', 'exiftool ~/Pictures/a.jpg', 'mogrify -path out -strip ~/Pictures/*.jpg']

  - command: vite
    flags: {emptied: [--emptyOutDir]}
    options: {out: [--outDir], other: [-c, --config, -m, --mode, --base, --port]}
    effects: [{delete: '${out}/${ENTRY}', recursive: true, if: $emptied}]
    tests:
      deny: ['vite build --outDir ../server --emptyOutDir']
      allow: ['vite build --outDir dist --emptyOutDir', 'vite build --outDir ../server']

  # These empty the folder that they are told to fill.
  - command: [tsup, tsdown, astro, webpack]
    flags: {clean: [--clean, --output-clean]}
    options: {out: [-d, --out-dir, --outDir, -o, --output-path]}
    let: {folder: $out|not-in:output-folders}
    effects: [{delete: '${folder}/${ENTRY}', recursive: true, if: [$clean, '$PROGRAM|has:tsdown,astro']}]
    tests:
      files: {committed: [src/a.ts], edited: [src/b.ts], untracked: [dist/a.js]}
      ask: [tsup src/a.ts --out-dir src --clean]
      allow: [tsup src/a.ts --out-dir dist --clean, tsup src/a.ts --out-dir src]

  - command: [pytest, py.test]
    parse: none
    let: {emptied: [$operands|after:--basetemp=, $operands|from:--basetemp|first]}
    effects: [{delete: $emptied, recursive: true}]
    tests:
      deny: ['pytest --basetemp ~/Documents']
      allow: ['pytest -k reboot --basetemp=/tmp/t']

  # Their arguments name tests, tasks and files, never a command.
  - command: [jest, vitest, mocha, rspec, ctest, ninja, bazel, mypy,
              pylint, flake8, tsc]
    parse: none
    tests:
      allow: ['jest -t reboot']
