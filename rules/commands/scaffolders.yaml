# Tools that lay out a new project. Left to themselves they stop at a folder that is in use.
version: 1
models:
  # Forced, these empty the folder first.
  - command: [create-vite, create-vue, create-vite-extra, create-rsbuild, create-rspack, create-tauri-app,
              create-electron-vite]
    flags: {force: [--overwrite, --override, -f, --force]}
    options: {other: [-t, --template, -m, --manager, --identifier]}
    let: {folder: $operands|first, kept: '$ARGS|from:--overwrite|first|has:no,ignore'}
    effects:
      - &emptied
        {delete: '${folder}/${PICKED}', recursive: true, force: true, except: .git, if: $force, unless: $kept}
      - {write: $folder, folder: true}
    tests:
      files: &started {committed: [README.md], untracked: [app/main.ts]}
      ask: [npm create vite@latest app -- --template vue --overwrite, npx create-vue --force .]
      allow: [npm create vite@latest web -- --overwrite, npm create vite app]

  - command: [vue, nuxi, nuxt, giget, create-nuxt]
    flags: {force: [-f, --force, --force-clean], kept: [--merge]}
    options: {other: [-t, --template, -p, --preset, -m, --packageManager, -r, --registry]}
    let:
      named: '$PROGRAM|has:create-*'
      folder: ['$operands|from:create,init|first', $operands|first|if:$named, $operands|nth:1|if:$fetches]
      fetches: $PROGRAM|has:giget
    effects: [*emptied]
    tests:
      files: *started
      ask: [vue create --force app, npx nuxi init app -f]
      allow: [vue create app, nuxi build]

  # Forced, these write over whatever has the name of one of their files.
  - command: [degit, tiged, copier]
    flags: {force: [-f, --force, -w, --overwrite], dry: [-n, --pretend]}
    options: {other: [-m, --mode, -d, --data, -r, --vcs-ref]}
    let: {folder: '$operands|lacks:copy,recopy|nth:1|default:.'}
    effects:
      - &overlaid {write: $folder, recursive: true, force: true, if: $force, unless: $dry}
    tests:
      files: *started
      ask: [npx degit --force a/starter app, copier copy -w gh:a/starter .]
      allow: [npx degit --force a/starter web, npx degit a/starter app]

  - command: cookiecutter
    flags: {force: [-f, --overwrite-if-exists], dry: [-s, --skip-if-file-exists]}
    options: {out: [-o, --output-dir], other: [-c, --checkout, --directory, --config-file]}
    patterns: {name: '^(?:project_slug|project_name|repo_name|name)=(.+)'}
    let: {folder: '${out|default:.}/${operands|extract:name|default:.}'}
    effects: [*overlaid]
    tests:
      files: *started
      ask: [cookiecutter -f --no-input gh:a/starter project_slug=app]
      allow: [cookiecutter -f --no-input gh:a/starter project_slug=web, cookiecutter gh:a/starter]

  - command: [ng, angular, hugo, jekyll, express, express-generator, yo]
    flags: {force: [-f, --force, --overwrite], dry: [-d, --dry-run]}
    options: {out: [--directory, -o, --output], other: [--style, --org, -t, --template, --project-name, --platforms, -v, --view]}
    let:
      given: '$operands|from:new,create|lacks:site|first'
      bare: '$PROGRAM|has:express*,yo'
      generator: $PROGRAM|has:yo
      own: $operands|first|unless:$generator|default:.|if:$bare
      folder: $out|if:$given|default:$given|default:$own
      # A site's builder removes from its destination whatever it did not make.
      cleaning: [$PROGRAM|has:jekyll, $ARGS|has:--cleanDestinationDir]
      site: '$ARGS|from:-d,--destination|first|if:$cleaning|lacks:*site,public|not-in:output-folders'
    effects: [*overlaid, {delete: '${site}/${ENTRY}', recursive: true}]
    tests:
      files: *started
      ask: [ng new app --force, hugo new site . --force, rails new app --force]
      allow: [ng new web --force, ng update --force, rails new app, dotnet new console -o web --force]

  - command: [shadcn, shadcn-ui, shadcn-vue, shadcn-svelte]
    flags: {force: [-o, --overwrite], all: [-a, --all], dry: [--dry-run]}
    options: {folder: [-p, --path], other: [-c, --cwd]}
    let: {names: [$operands|from:add, '${all|remove:word}*'], usual: '**/ui'}
    patterns: {word: '.+'}
    effects:
      - {git: discard, paths: ':(glob)${folder|default:$usual}/${names}.*', files: edited, if: $force|if:$names, unless: $dry}
    tests:
      files: {committed: [src/ui/card.tsx], edited: [src/ui/button.tsx]}
      ask: [npx shadcn@latest add button --overwrite, npx shadcn add -a -o]
      allow: [npx shadcn add card --overwrite, npx shadcn add button]
