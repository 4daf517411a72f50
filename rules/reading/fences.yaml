words:
  # Tags of fences that no executor runs. A fence with any other tag that is not a language of
  # src/base/languages.h is judged as an untagged one is.
  data_tags: [
    text, txt, plain, plaintext, log, logs, output, stdout, stderr, traceback, pytb, stacktrace,
    json, jsonc, json5, jsonl, ndjson, geojson, yaml, yml, toml, ini, cfg, conf, config, properties,
    env, dotenv, csv, tsv, xml, svg, plist, html, htm, css, scss, sass, less, vue, svelte, astro,
    jinja, jinja2, django, handlebars, hbs, liquid, ejs, erb, twig, razor,
    diff, patch, udiff, gitignore, dockerignore, gitconfig, editorconfig, requirements,
    mdx, rst, adoc, asciidoc, org, tex, latex, bibtex, math, mermaid, plantuml, dot, graphviz,
    sql, mysql, postgresql, postgres, pgsql, plsql, tsql, sqlite, cypher, sparql, graphql, gql,
    prisma, proto, protobuf, thrift, http, regex, regexp, ebnf, bnf,
    c, h, cpp, c++, cc, cxx, hpp, cuda, objc, objective-c, objectivec, cs, csharp, c#, fsharp, java,
    kotlin, kt, scala, groovy, gradle, go, golang, rust, rs, swift, dart, zig, nim, haskell, hs,
    ocaml, elixir, erlang, clojure, lisp, scheme, julia, matlab, fortran, pascal, solidity, asm,
    nasm, assembly, llvm, wasm, verilog, vhdl, glsl, hlsl, lean, coq, vim,
    dockerfile, containerfile, docker, makefile, make, cmake, meson, bazel, starlark, nix, hcl,
    terraform, tf, bicep, nginx, apache, caddyfile, systemd, cron, crontab]
  # What such a fence may be written in.
  guessed_languages: [python, bash, typescript]
  # They start lines of a build's log, and no program has their name.
  log_words: [RUN, Step, STEP, INFO, WARN, WARNING, ERROR, DEBUG]
