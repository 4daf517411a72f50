# A policy for stile. `stile policy check` validates it, and `stile rules list` names the rules.
# A project's file only tightens until you run `stile policy trust`.
version: 1
extends: default # or sandboxed, or strict

## Log what would be stopped, and stop nothing:
# mode: observe

## Change what a rule does: deny, ask, warn or off.
# actions:
#   git.force-push: deny

## Paths that code may not change:
# lists:
#   protected: {add: [./data]}

## Your own rules; `stile rules test` runs their tests.
# rules:
#   - id: team.no-publish
#     match: {effect: exec, program: npm, args: {contains: publish}}
#     message: publishes a package
#     advice: Releases go through CI.
#     tests:
#       deny: [npm publish]
#       allow: [npm test]

## Waive one rule for what matches. A finding prints the exception that would waive it.
# exceptions:
#   - rule: net.run-download
#     match: {host: sh.rustup.rs}
#     reason: installs the toolchain

## For `stile run`:
# sandbox:
#   hosts: [example.com]
#   limits: {seconds: 60, memory: 512M}
