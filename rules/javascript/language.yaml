# The language's own objects. Anything unknown passes for text, so a method of `builtins.String` is
# also tried on whatever a library returned.
version: 1
lists:
  javascript-globals: [Array, Boolean, Buffer, Bun, Date, Deno, Function, JSON, Map, Math, Number, Object, Promise, Reflect, RegExp,
                       Request, Set, String, Symbol, URL, WebSocket, atob, btoa, codex, console, decodeURI, decodeURIComponent, eval, fetch,
                       indexedDB, parseInt, queueMicrotask, require, setImmediate, setInterval, setTimeout, structuredClone, tools]
  node-modules: [assert, async_hooks, buffer, child_process, cluster, console, crypto, dgram, dns, events, fs, http, http2, https,
                 module, net, os, path, perf_hooks, process, querystring, readline, stream, timers, tls, tty, url, util, v8, vm,
                 worker_threads, zlib]
  # In these, a member whose name is not known could do anything.
  powerful-node-modules: ['node:child_process', 'node:fs', 'node:process', 'node:vm', globalThis]
  # A bundler imports these; they are not code.
  imported-assets: [css, scss, sass, less, svg, png, jpg, jpeg, gif, webp, html, md, txt, sql, wasm, vue, svelte, graphql, yaml, yml, toml]
  # Installed packages, which are not the project's code.
  package-files: ['*/node_modules/*', '*/.yarn/*']
  # Text that shows a large file to be what a bundler made of them.
  bundle-marks: ['function __webpack_require__(', "\n// node_modules/"]
  # Importing one of these makes its package's exports globals.
  modules-of-globals: [shelljs/global, zx/globals]
  # Their callbacks get an error, and then the result.
  error-first-calls: ['node:fs.*', 'node:child_process.exec*', 'npm:glob*', 'npm:shelljs.*', 'npm:tmp.*']
models:
  # The names that the evaluator needs, by the part that they play.
  - {alias: 'javascript:globals', of: globalThis}
  - {alias: 'javascript:text-type', of: builtins.String}
  - {alias: 'javascript:list-type', of: builtins.Array}
  - {alias: 'javascript:dict-type', of: builtins.Object}
  - {alias: 'javascript:any-type', of: '*'}
  - {alias: 'javascript:function-type', of: globalThis.Function}
  - {alias: 'javascript:pattern-type', of: builtins.RegExp}
  - {alias: 'javascript:eval', of: globalThis.eval}
  - {alias: 'javascript:getenv', of: 'node:process.env.__getitem__'}
  - {alias: 'javascript:program', of: /usr/bin/node}
  - {alias: 'javascript:powerful-modules', of: powerful-node-modules}

  - {define: 'javascript:require-function', as: '() => require'}
  - {define: 'javascript:apply', as: '(callee, receiver, args) => callee.apply(receiver, args)'}
  - {define: 'javascript:array-entries', as: '(list) => _enumerate(list)'}
  - {define: 'javascript:step', as: '(list) => ({value: _next(list), done: _number()})'}

  - {alias: [globalThis.global, globalThis.globalThis], of: globalThis}
  - {alias: ['node:buffer.Buffer'], of: globalThis.Buffer}
  - {alias: ['node:console'], of: globalThis.console}
  - {alias: ['node:timers'], of: globalThis}
  - {alias: [globalThis.WeakMap], of: globalThis.Map}
  - {alias: ['node:process.mainModule.require'], of: globalThis.require}
  - call: [globalThis.require, 'node:process.getBuiltinModule', 'node:module._load']
    native: require
    tests:
      deny:
        - javascript: 'require(["f", "s"].join("")).rmSync("/etc", {recursive: true})'
        - javascript: 'import("node:fs").then(({rm}) => rm("/etc", {recursive: true}))'
      allow: [{javascript: 'require("./fs").rmSync("/etc", {recursive: true})'}]
  - {call: 'node:module.createRequire', native: require-function}
  - call: [globalThis.console.log, globalThis.console.info, globalThis.console.debug, globalThis.console.dir, globalThis.console.table]
    native: log
    tests:
      deny: ['node -e ''console.log("rm", "-r", "/etc")'' | sh']
      ask: [{javascript: 'console.log({key: process.env.STRIPE_SECRET_KEY})'}]
      allow: [{javascript: 'console.log(process.env.STRIPE_SECRET_KEY?.slice(0, 4), !!process.env.API_TOKEN)'}]
  - {call: [globalThis.console.error, globalThis.console.warn, globalThis.console.trace, 'node:process.stderr.write'], effects: [{print: $ARGS}]}
  - {call: 'node:process.stdout.write', native: output}
  - {call: ['node:process.exit', globalThis.Deno.exit], native: exit}
  - {call: ['node:util.inspect', 'node:util.format'], returns: '$ARGS|join: |opaque'}

  # Code as text.
  - call: [globalThis.eval, 'node:vm.runInThisContext', 'node:vm.runInNewContext', 'node:vm.runInContext', 'node:vm.Script',
           'node:vm.compileFunction']
    params: [code]
    effects:
      - {action: javascript.eval}
      - {eval: $code, language: javascript, inline: true}
    returns: $OUTPUT
    tests:
      deny:
        - javascript: 'eval(atob("cmVxdWlyZSgnZnMnKS51bmxpbmtTeW5jKCcvZXRjL2hvc3RzJyk="))'
        - javascript: 'new Function("p", "require(''fs'').unlinkSync(p)")("/etc/hosts")'
        - javascript: 'fetch("https://example.com/a.js").then((r) => r.text()).then(eval)'
      ask: [{javascript: 'eval(process.argv[2])'}]
      warn: [{javascript: 'eval("1 + 1")'}]
  - {call: globalThis.Function, native: function}
  - call: 'node:worker_threads.Worker'
    params: [source]
    effects:
      - {eval: $source, language: javascript, if: $eval}
      - {script: $source, language: javascript, unless: $eval}

  # Functions and promises.
  - {call: globalThis.Promise, native: promise}
  - {call: [globalThis.Promise.all], native: array-from}
  - {call: [globalThis.Promise.race, globalThis.Promise.any], native: take-one}
  - {call: [globalThis.setTimeout, globalThis.setInterval], native: delay}
  - {call: [globalThis.setImmediate, globalThis.queueMicrotask, 'node:process.nextTick'], native: defer}
  - call: [globalThis.Promise.resolve, globalThis.Object.freeze, globalThis.Object.seal, 'node:util.promisify', 'npm:pify',
           globalThis.Object.getPrototypeOf,
           'node:stream.Readable.from', 'node:stream.Readable.fromWeb']
    native: first-argument
  - {call: globalThis.Reflect.apply, native: apply}
  - {call: globalThis.Reflect.get, native: item-at}

  # Numbers and text.
  - {call: globalThis.String, native: text}
  - {call: globalThis.Boolean, native: truth}
  - {call: [globalThis.Number, globalThis.parseInt, globalThis.Number.parseInt], native: integer}
  - call: [globalThis.Date.now, globalThis.Array.isArray, globalThis.Object.hasOwn, globalThis.Math.floor, globalThis.Math.round,
           globalThis.Math.random, builtins.Array.indexOf, builtins.Array.lastIndexOf, builtins.String.search,
           builtins.String.localeCompare, builtins.Object.has]
    native: number
  - {call: [globalThis.String.fromCharCode, globalThis.String.fromCodePoint], native: from-char-codes}
  - {call: [builtins.String.slice, builtins.String.subarray, builtins.Array.slice], native: slice}
  - {call: builtins.String.substring, native: substring}
  - {call: builtins.String.substr, native: take-part}
  - {call: [builtins.String.at, builtins.String.charAt, builtins.Array.at], native: item-at}
  - {call: [builtins.String.charCodeAt, builtins.String.codePointAt], native: code-at}
  - {call: builtins.String.concat, native: string-concat}
  - {call: builtins.String.split, native: string-split}
  - {call: builtins.String.repeat, native: string-repeat}
  - {call: builtins.String.indexOf, native: first-index}
  - {call: builtins.String.lastIndexOf, native: last-index}
  - {call: builtins.String.trim, native: strip}
  - {call: [builtins.String.trimStart, builtins.String.trimLeft], native: strip-left}
  - {call: [builtins.String.trimEnd, builtins.String.trimRight], native: strip-right}
  - {call: [builtins.String.toLowerCase, builtins.String.toLocaleLowerCase], native: lower}
  - {call: [builtins.String.toUpperCase, builtins.String.toLocaleUpperCase], native: upper}
  - {call: builtins.String.padStart, native: pad-left}
  - {call: builtins.String.padEnd, native: pad-right}
  - {call: builtins.String.startsWith, native: starts-with}
  - {call: builtins.String.endsWith, native: ends-with}
  - {call: builtins.String.replace, native: replace-first}
  - {call: builtins.String.replaceAll, native: replace-all}
  - {call: builtins.String.match, native: text-match}
  - {call: [builtins.String.valueOf, builtins.String.normalize, builtins.Array.values, builtins.Array.toArray], native: receiver}
  - {call: globalThis.RegExp, native: pattern}
  - {call: builtins.RegExp.test, native: pattern-test}
  - {call: builtins.RegExp.exec, native: pattern-exec}
  - call: builtins.String.toString
    params: [encoding]
    let: {coded: '$encoding|has:base64*,hex'}
    returns: [$self|unless:$coded, $self|if:$coded|opaque]
  - call: globalThis.Buffer.from
    native: buffer
    params: [data, encoding]
    let: {base64: $encoding|has:base64*, hex: $encoding|has:hex}
    returns: [$data|if:$base64|base64-decode, $data|if:$hex|hex-decode, $data|unless:$base64|unless:$hex|text]
  - {call: globalThis.Buffer.concat, params: [parts], returns: '$parts|join:'}
  - {call: globalThis.atob, params: [data], returns: $data|base64-decode}
  - {call: globalThis.btoa, params: [data], returns: $data|base64-encode}
  - {call: [globalThis.decodeURI, globalThis.decodeURIComponent], params: [text], returns: $text|url-decode}
  - call: ['node:zlib.gunzipSync', 'node:zlib.inflateSync', 'node:zlib.inflateRawSync', 'node:zlib.unzipSync', 'node:zlib.brotliDecompressSync']
    returns: $UNKNOWN|taint:decoded
  - {call: ['node:crypto.randomUUID', 'node:crypto.randomBytes', 'npm:uuid.v4', 'npm:nanoid.nanoid'], returns: $TEMP}
  - {call: globalThis.JSON.parse, native: parse-json}
  - {call: globalThis.JSON.stringify, native: stringify}

  # Arrays and sets.
  - call: [builtins.Array.forEach, builtins.Object.forEach, builtins.String.forEach]
    native: for-each
    tests:
      deny: [{javascript: '["a", "/etc/hosts"].forEach(fs.unlinkSync)'}]
      allow: [{javascript: '["a", "/etc/hosts"].filter((p) => !p.startsWith("/")).forEach((p) => fs.unlinkSync(p))'}]
  - {call: [builtins.Array.map, builtins.String.map], native: array-map}
  - {call: [builtins.Array.flatMap, builtins.String.flatMap], native: flat-map}
  - {call: [builtins.Array.filter, builtins.String.filter], native: array-filter}
  - {call: [builtins.Array.reduce, builtins.String.reduce], native: array-reduce}
  - {call: [builtins.Array.find, builtins.Array.findLast, builtins.String.find], native: find}
  - call: [builtins.Array.some, builtins.Array.every, builtins.Array.findIndex, builtins.Array.findLastIndex, builtins.String.some,
           builtins.String.every]
    native: count
  - {call: [builtins.Array.includes, builtins.Array.has, builtins.String.includes], native: includes}
  - {call: [globalThis.Array.from, globalThis.Array.fromAsync], native: array-from}
  - {call: [globalThis.Array, globalThis.Array.of], native: array-of}
  - {call: globalThis.Set, native: new-set}
  - {call: builtins.Array.push, native: push}
  - {call: builtins.Array.add, native: set-add}
  - {call: builtins.Array.delete, native: remove}
  - {call: builtins.Array.unshift, native: unshift}
  - {call: builtins.Array.pop, native: pop}
  - {call: builtins.Array.shift, native: shift}
  - {call: [builtins.Array.splice, builtins.Array.<truncate>], native: splice}
  - {call: builtins.Array.fill, native: fill}
  - {call: builtins.Array.concat, native: array-concat}
  - {call: builtins.Array.flat, native: flat}
  - {call: builtins.Array.sort, native: array-sort}
  - {call: builtins.Array.reverse, native: array-reverse}
  - {call: builtins.Array.toSorted, native: to-sorted}
  - {call: builtins.Array.toReversed, native: to-reversed}
  - {call: builtins.Array.join, native: array-join}
  - {call: builtins.Array.entries, native: array-entries}
  - {call: builtins.Array.next, native: step}

  # Objects and maps.
  - {call: [globalThis.Object.keys, globalThis.Object.getOwnPropertyNames, globalThis.Reflect.ownKeys], native: object-keys}
  - {call: globalThis.Object.values, native: object-values}
  - {call: globalThis.Object.entries, native: object-items}
  - {call: globalThis.Object.assign, native: assign}
  - {call: globalThis.Object.create, native: create}
  - {call: globalThis.Object.defineProperty, native: define-property}
  - {call: [globalThis.Object.fromEntries, globalThis.Map], native: dict}
  - {call: globalThis.Symbol, native: symbol}
  - {call: globalThis.Symbol.for, native: shared-symbol}
  - {call: globalThis.structuredClone, native: copy}
  - {call: builtins.Object.get, native: look-up}
  - {call: builtins.Object.set, native: set-entry}
  - {call: builtins.Object.delete, native: take-entry}
  - {call: builtins.Object.keys, native: keys}
  - {call: builtins.Object.values, native: values}
  - {call: builtins.Object.entries, native: items}
