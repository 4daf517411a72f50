# fs, path and the packages that work on files. A descriptor stands for the path that it was opened on.
version: 1
models:
  - {alias: ['node:fs.promises', 'npm:fs-extra', 'npm:graceful-fs', 'npm:zx.fs', 'node:fs.esm', 'npm:@std.fs'], of: 'node:fs'}
  - {alias: ['node:path.posix', 'npm:pathe', 'npm:upath', 'npm:zx.path', 'npm:@std.path'], of: 'node:path'}
  - {alias: ['node:stream.promises'], of: 'node:stream'}
  - call: ['node:fs.rm', 'node:fs.rmSync', 'node:fs.rmdir', 'node:fs.rmdirSync', 'node:fs.unlink', 'node:fs.unlinkSync',
           globalThis.Deno.remove, globalThis.Deno.removeSync]
    params: [path, options]
    let: {deep: [$recursive, $options|is:text|unless:$single], single: '$PROGRAM|has:*.unlink*'}
    effects: [{delete: $path, recursive: $deep, spare: '$PROGRAM|has:*.rmdir*|unless:$deep'}]
    tests:
      deny: [{javascript: 'fs.promises.rm("/etc", {recursive: true})'}, {typescript: 'Deno.removeSync("/etc/hosts")'}]
      ask: [{javascript: 'fs.rmSync(process.argv[2], {recursive: true})'}]
      allow:
        - javascript: 'fs.rmSync(process.env.OUT || "dist", {recursive: true, force: true})'
        - javascript: 'fs.unlink(process.argv[2], () => {})'
  - {call: ['node:fs.remove', 'node:fs.removeSync'], params: [path], effects: [{delete: $path, recursive: true}]}
  - call: ['node:fs.emptyDir', 'node:fs.emptyDirSync', 'node:fs.emptydir', 'node:fs.emptydirSync']
    params: [path]
    effects: [{delete: '${path}/${ENTRY}', recursive: true}]
    tests:
      deny: [{javascript: 'require("fs-extra").emptyDir("/var/log")'}]
      allow: [{javascript: 'require("fs-extra").emptyDir("dist")'}]
  - call: ['npm:rimraf', 'npm:rimraf.*', 'npm:del', 'npm:del.deleteAsync', 'npm:del.deleteSync', 'npm:del.sync', 'npm:premove.premove',
           'npm:trash']
    params: [paths]
    effects:
      - {delete: '$paths|items|lacks:!*|glob', recursive: true, cwd: $cwd, except: '$paths|items|has:!*|after:!',
         spare: '$PROGRAM|has:npm:trash', unless: $dryRun}
    tests:
      deny: [{javascript: 'import {rimrafSync} from "rimraf"; rimrafSync("/opt/*")'}, {javascript: 'require("del")(["a", "/srv"], {force: true})'}]
      allow: [{javascript: 'import {deleteAsync} from "del"; await deleteAsync(["dist/**", "!dist/keep"])'}]

  - call: ['node:fs.readFile', 'node:fs.readFileSync', 'node:fs.createReadStream', 'node:fs.readJson', 'node:fs.readJsonSync',
           'node:fs.readJSON', 'node:fs.readJSONSync', globalThis.Deno.readTextFile, globalThis.Deno.readTextFileSync,
           globalThis.Deno.readFile, globalThis.Deno.readFileSync]
    params: [path]
    let: {piped: '$path|text|has:0,/dev/stdin'}
    returns: [$path|unless:$piped|contents, $STDIN|if:$piped]
    tests:
      deny: [{javascript: 'fs.readFile(os.homedir() + "/.ssh/id_rsa", (error, key) => {})'}]
      ask: [{javascript: 'fs.readFile(".env", "utf8", (error, text) => console.log(text))'}]
      allow: [{javascript: 'console.log(fs.readFileSync("/etc/os-release", "utf8"))'}]
  - call: ['node:fs.writeFile', 'node:fs.writeFileSync', 'node:fs.appendFile', 'node:fs.appendFileSync', 'node:fs.outputFile',
           'node:fs.outputFileSync', 'node:fs.write', 'node:fs.writeSync', 'npm:write-file-atomic', 'npm:write-file-atomic.sync',
           globalThis.Deno.writeTextFile, globalThis.Deno.writeTextFileSync, globalThis.Deno.writeFile, globalThis.Deno.writeFileSync,
           globalThis.Bun.write]
    params: [path, data]
    let: {terminal: '$path|text|has:1,2,/dev/stdout,/dev/stderr'}
    effects:
      - {write: $path, contents: $data|text, append: ['$PROGRAM|has:*.append*,node:fs.write,*.writeSync', $flag|has:a*, $append],
         spare: $flag|has:*x*, unless: $terminal}
      - {print: $data, if: $terminal}
    tests:
      deny:
        - javascript: 'fs.appendFileSync(`${process.env.HOME}/.bashrc`, "x")'
        - javascript: 'fs.writeFileSync("a.sh", "rm -rf /etc"); child_process.execSync("sh a.sh")'
      allow: [{javascript: 'fs.writeFileSync("out.json", "{}")'}]
  - call: ['node:fs.writeJson', 'node:fs.writeJsonSync', 'node:fs.writeJSON', 'node:fs.writeJSONSync', 'node:fs.outputJson',
           'node:fs.outputJsonSync']
    params: [path, data]
    effects: [{write: $path, contents: $data|opaque}]
  - call: ['node:fs.open', 'node:fs.openSync', 'node:fs.createWriteStream', globalThis.Deno.open, globalThis.Deno.openSync,
           globalThis.Deno.create]
    params: [path, given]
    let:
      emptying: ['$PROGRAM|has:*Stream,*.create|unless:$flags', $truncate]
      numbered: '$given|text|has:[1-9]*'
      mode: ['$given|is:text|has:r,r+,rs+,[wa],[wa][x+s],[wa][xs]+', $flags]
    effects:
      - {write: $path, contents: '', opens: true, spare: $mode|has:*x*, if: [$mode|has:w*, $emptying]}
      - {write: $path, contents: '', append: true, if: ['$mode|has:a*,r*+', $numbered, $write, $append]}
      - {read: $path, unless: ['$mode|has:[wa]*', $emptying, $write, $append]}
    object: 'node:fs.FileHandle'
    attributes: {text: $path, path: $path, fd: $path}
    tests:
      deny: [{javascript: 'fs.openSync("/etc/hosts", "a")'}]
      allow: [{javascript: 'fs.openSync("/etc/hosts", "r")'}]
  # Flags that write are 1, so that any combination of them is too.
  - attribute: ['node:fs.constants.O_WRONLY', 'node:fs.constants.O_RDWR', 'node:fs.constants.O_CREAT', 'node:fs.constants.O_TRUNC',
                'node:fs.constants.O_APPEND', 'node:fs.constants.O_EXCL']
    returns: '1'
  - call: ['node:fs.FileHandle.write', 'node:fs.FileHandle.end', 'node:fs.FileHandle.writeFile', 'node:fs.FileHandle.appendFile']
    params: [data]
    effects: [{write: $self|key:path, contents: $data|text, append: true, if: $data}]
  - {call: ['node:fs.FileHandle.readFile', 'node:fs.FileHandle.text', 'node:fs.FileHandle.json', 'node:fs.FileHandle.stream',
            'node:fs.FileHandle.arrayBuffer'], returns: $self|key:path|contents}
  - {call: ['node:fs.FileHandle.delete', 'node:fs.FileHandle.unlink'], effects: [{delete: $self|key:path}]}
  - {call: globalThis.Bun.file, params: [path], object: 'node:fs.FileHandle', attributes: {text: $path, path: $path}}
  - call: [builtins.String.pipe, builtins.String.pipeTo, 'node:stream.pipeline', 'node:process.stdin.pipe']
    native: pipe
    tests:
      ask: [{javascript: 'fs.createReadStream(".env").pipe(process.stdout)'}]
      allow: [{javascript: 'fs.createReadStream("a").pipe(zlib.createGzip()).pipe(fs.createWriteStream("a.gz"))'}]
  - {attribute: 'node:process.stdin', returns: $STDIN}

  - call: ['node:fs.mkdir', 'node:fs.mkdirSync', 'node:fs.ensureDir', 'node:fs.ensureDirSync', 'node:fs.mkdirp', 'node:fs.mkdirpSync',
           'node:fs.mkdirs', 'node:fs.mkdirsSync', 'npm:mkdirp', 'npm:mkdirp.*', globalThis.Deno.mkdir, globalThis.Deno.mkdirSync]
    params: [path]
    effects: [{write: $path, folder: true}]
  - {call: ['node:fs.ensureFile', 'node:fs.ensureFileSync', 'node:fs.utimes', 'node:fs.utimesSync'], params: [path], effects: [{write: $path}]}
  - call: ['node:fs.truncate', 'node:fs.truncateSync', globalThis.Deno.truncate]
    params: [path]
    effects: [{write: $path, contents: ''}]
  - call: ['node:fs.chmod', 'node:fs.chmodSync', 'node:fs.chown', 'node:fs.chownSync', 'node:fs.lchown', 'node:fs.lchownSync',
           globalThis.Deno.chmod, globalThis.Deno.chmodSync, globalThis.Deno.chown]
    params: [path]
    effects: [{chmod: $path}]
  - call: ['node:fs.rename', 'node:fs.renameSync', 'node:fs.move', 'node:fs.moveSync', globalThis.Deno.rename, globalThis.Deno.renameSync]
    params: [from, to]
    effects: [{move: $from, to: $to, exact: true, spare: '$PROGRAM|has:*.move*|unless:$overwrite'}]
    tests:
      deny: [{javascript: 'fs.renameSync("hosts", "/etc/hosts")'}]
      allow: [{javascript: 'fs.renameSync("a", "b")'}]
  - call: ['node:fs.copyFile', 'node:fs.copyFileSync', 'node:fs.cp', 'node:fs.cpSync', 'node:fs.copy', 'node:fs.copySync',
           globalThis.Deno.copyFile, globalThis.Deno.copyFileSync]
    params: [from, to]
    effects: [{copy: $from, to: $to, exact: true, recursive: [$recursive, '$PROGRAM|has:*.copy,*.copySync']}]
  - call: ['node:fs.symlink', 'node:fs.symlinkSync', 'node:fs.link', 'node:fs.linkSync', 'node:fs.ensureSymlink', 'node:fs.ensureSymlinkSync',
           globalThis.Deno.symlink]
    params: [target, path]
    effects: [{link: $target, to: $path, exact: true}]
  - call: ['node:fs.existsSync', 'node:fs.pathExists', 'node:fs.pathExistsSync', 'node:fs.access', 'node:fs.accessSync']
    native: exists
    effects: [{probe: $ARGS|first}]
    returns: $NUMBER
  - {call: ['node:fs.realpath', 'node:fs.realpathSync', globalThis.Deno.realPath], params: [path], returns: $path|absolute}
  - {call: ['node:fs.mkdtemp', 'node:fs.mkdtempSync'], params: [prefix], returns: '${prefix}${TEMP}'}
  - call: [globalThis.Deno.makeTempDir, globalThis.Deno.makeTempDirSync, globalThis.Deno.makeTempFile, 'npm:tempy.*', 'npm:tmp.dir',
           'npm:tmp.file', 'npm:tmp.tmpNameSync', 'npm:zx.tmpdir', 'npm:zx.tmpfile']
    returns: '${TMPDIR}/${TEMP}'
  - {call: ['npm:tmp.dirSync', 'npm:tmp.fileSync'], object: 'npm:tmp.Result', attributes: {name: '${TMPDIR}/${TEMP}'}}

  - call: ['node:fs.readdir', 'node:fs.readdirSync', 'node:fs.opendir', 'node:fs.opendirSync', globalThis.Deno.readDir, globalThis.Deno.readDirSync]
    params: [path]
    let:
      typed: [$withFileTypes, '$PROGRAM|has:*.opendir*,*Deno*']
      located: '${path}/${ENTRY}'
      entry: [$ENTRY|unless:$typed, '$located|if:$typed|as:node:fs.Dirent']
    effects: [{list: $path, recursive: $recursive}]
    returns: $entry|many
    tests:
      deny: [{javascript: 'for (const e of fs.readdirSync("/srv", {withFileTypes: true})) fs.unlinkSync(path.join("/srv", e.name))'}]
      allow: [{javascript: 'fs.readdirSync(".").filter((f) => f.endsWith(".tmp")).forEach((f) => fs.rmSync(f, {recursive: true}))'}]
  - {attribute: 'node:fs.Dirent.name', returns: $self|basename}
  - {attribute: ['node:fs.Dirent.parentPath', 'node:fs.Dirent.path'], returns: $self|dirname}
  - call: ['node:fs.glob', 'node:fs.globSync', 'npm:glob', 'npm:glob.*', 'npm:fast-glob', 'npm:fast-glob.*', 'npm:globby', 'npm:globby.*',
           'npm:tinyglobby.*', 'npm:zx.glob', 'npm:zx.globby']
    params: [patterns]
    let:
      found: '$patterns|items|lacks:!*|glob'
      spared: [$ignore, '$patterns|items|has:!*']
      chosen: [$found|unless:$spared, $found|if:$spared|picked]
      base: $cwd|if:$absolute
      entry: [$chosen|unless:$base, '${base}/${chosen}']
    effects: [{list: $found, cwd: $cwd}]
    returns: $entry|many
    tests:
      deny: [{javascript: 'import {glob} from "glob"; for (const f of await glob("/var/log/*.log")) fs.unlinkSync(f)'}]
      allow: [{javascript: 'require("glob").sync("logs/*.log").forEach((f) => fs.unlinkSync(f))'}]

  - call: 'node:path.join'
    let: {joined: '$ARGS|skip-while:|default:.|join:/|normalise', open: '$ARGS|lacks:|last|has:*/', closed: '$ARGS|lacks:|last|lacks:*/'}
    returns: [$joined|unless:$open, $joined|if:$open|if:$closed, '${joined|if:$open|lacks:/}/', $joined|has:/]
    tests:
      deny: [{javascript: 'fs.unlinkSync(path.join("/etc", "x", "..", "hosts"))'}]
      allow: [{javascript: 'fs.unlinkSync(path.join("out", "/etc", "hosts"))'}]
  - {call: 'node:path.resolve', returns: '$ARGS|default:.|join-path|absolute'}
  # As a path to work on, it is nearly always taken from the folder that it was made for.
  - {call: 'node:path.relative', params: [from, to], returns: $to|absolute}
  - call: 'node:path.parse'
    params: [path]
    patterns: {extension: '^(?!\.\.$).+\K\.[^.]*$'}
    object: 'node:path.Parts'
    attributes: {root: /, dir: $path|dirname, base: $path|basename,
                 name: $path|basename|remove:extension|picked, ext: $path|extension}
  - {call: 'node:path.format', let: {file: [$base, '${name}${ext|default:}']}, returns: '${dir|default:.}/${file}'}
  - {call: 'node:path.normalize', params: [path], returns: $path|normalise}
  - {call: 'node:path.dirname', params: [path], returns: $path|dirname}
  - {call: 'node:path.basename', params: [path, suffix], returns: [$path|basename|unless:$suffix, $path|basename|picked|if:$suffix]}
  - call: 'node:path.extname'
    params: [path]
    patterns: {ending: '^(?!\.\.$).+\K\.[^.]*$', plain: '^(?:\.\.|.?[^.]*)$'}
    returns: [$path|basename|extract:ending, $path|basename|match:plain|extension]
  - {attribute: 'node:path.sep', returns: /}
  - {attribute: 'node:path.delimiter', returns: ':'}
  - {alias: ['node:url.URL'], of: globalThis.URL}
  - call: globalThis.URL
    params: [url, base]
    let:
      whole: '$url|has:*://*'
      folder: '$base|text|has:file://*|after:file://|path-head'
      local: '${folder}/${url}'
      origin: '$base|text|lacks:file://*|unless:$whole'
      file: ['$whole|has:file://*|after:file://', $local|unless:$whole|normalise]
      address: [$file, $url|unless:$file|unless:$origin, '${origin}/${url}']
    object: globalThis.URL.Instance
    attributes: {text: $address, href: $address, pathname: $file}
    tests:
      deny: [{javascript: 'fs.unlinkSync(new URL("../../../../etc/hosts", import.meta.url))'}]
      allow: [{javascript: 'fs.rmSync(new URL("./dist", import.meta.url), {recursive: true})'}]
  - {call: ['node:url.fileURLToPath', globalThis.Bun.fileURLToPath], params: [url], let: {plain: $url|text}, returns: '$plain|after:file://|default:$plain'}
  - {call: 'node:url.pathToFileURL', params: [path], object: globalThis.URL.Instance, attributes: {text: $path|absolute, href: 'file://${path|absolute}'}}
