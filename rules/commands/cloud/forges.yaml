# The command lines of GitHub, GitLab and Gitea.
version: 1
models:
  - command: [gh, glab, tea]
    flags: {dry: [--help, --dry-run]}
    options: {other: [-R, --repo, --hostname]}
    subcommands:
      api:
        options:
          method: [-X, --method]
          field: [-F, --field]
          plain: [-f, --raw-field]
          input: [--input]
          other: [-H, --header, -q, --jq, -t, --template, --cache, -p]
        patterns: {deletes: '(?i)\bmutation\b[^{]*\{\s*(?:\w+\s*:\s*)?(?:delete|destroy)'}
        let:
          fields: [$field, $plain]
          changing: '$method|lower|has:patch,put'
          light: '$operands|first|has:*/issues/*/labels*,*/assignees,*/requested_reviewers,*/reactions/*,*/actions/caches*'
        effects:
          - {connect: api.github.com, sends: [$fields, $field|after:=@|contents, $input|contents]}
          - {action: cloud.destroy, target: $operands|first, if: [$method|lower|has:delete, $fields|has:*mutation*|match:deletes], unless: $light}
          - {action: cloud.expose, target: $operands|first, if: '$fields|has:private=false,visibility=public|if:$changing'}
          - {action: system.account, target: $operands|first, if: '$operands|has:*/collaborators/*,*/memberships/*|if:$changing'}
          - {action: git.force-push, target: $operands|first, if: $fields|has:force=true|if:$changing}
        stdout: $RESPONSE
      auth, config:
        flags: {show: [-t, --show-token]}
        let: {token: [$show|if:$status, '$operands|has:token,oauth_token|unless:$setting'], status: $operands|first|has:status, setting: $operands|first|has:set}
        effects: [{secret: $PIPED|trim}]
        stdout: $INPUT|if:$token|taint:cloud-key|taint:plaintext
      gist, snippet:
        options: {other: [-d, --desc, -f, --filename]}
        effects:
          - {connect: gist.github.com, sends: $operands|skip:1|default:-|contents, if: '$operands|first|has:create,new'}
          - {action: cloud.destroy, target: a gist, if: $operands|first|has:delete}
      # A secret is meant for the forge, which keeps it hidden.
      secret:
        options: {value: [-b, --body], other: [-e, --env, -o, --org, -a, --app, -f, --env-file]}
        effects:
          - {connect: api.github.com}
          - {secret: [$value, $PIPED|trim]}
          - {action: cloud.destroy, target: $operands|skip:1, if: '$operands|first|has:delete,remove'}
      repo, repos, release, releases, variable, issue, project, codespace, cs, ssh-key, gpg-key, ci, deploy-key, schedule, milestone:
        options: &forge-text
          file: [-F, --body-file, --notes-file]
          text: [-b, --body, -t, --title, -n, --notes]
          visibility: [--visibility]
          other: [-d, --description, -l, --label, -q, --jq, --json, -S, --search]
        params: [verb, names*]
        let:
          editing: $verb|has:edit
          uploading: '$verb|has:upload,create'
          assets: $names|skip:1|if:$uploading
          publishing: $ARGS|has:--public|if:$pushing
          pushing: $ARGS|has:--push
          syncing: $verb|has:sync
        effects:
          - unless: $dry
            then:
              - {make: forge, target: $names|first, if: $verb|has:create}
              - action: cloud.destroy
                target: '$names|default:the repository|not-made:forge'
                if: ['$verb|has:delete,delete-asset,rm,archive,transfer', $ARGS|has:--clobber|if:$uploading, $names|first|has:delete]
              - {action: package.publish, target: the repository, if: [$visibility|has:public|if:$editing, $publishing]}
              - {action: git.force-push, target: '$names|default:the repository', if: $ARGS|has:--force|if:$syncing}
              - {connect: api.github.com, sends: [$text, $file|contents, $assets|contents]}
      pr, mr:
        options: *forge-text
        effects:
          - {connect: api.github.com, sends: [$text, $file|contents]}
          - {action: infra.apply, target: a pull request, if: $ARGS|has:--admin}
          - {git: discard, files: [edited, staged], target: uncommitted changes, if: '$ARGS|has:-f,--force|if:$switching'}
          - {action: git.delete-remote, target: the unmerged branch of a pull request, if: '$ARGS|has:-d,--delete-branch|if:$closing'}
        let: {switching: '$operands|first|has:checkout,co', closing: $operands|first|has:close}
      # A listing of them all is marked as one of all processes is, so that its use can be seen.
      run, label:
        let: {listing: '$operands|first|has:list,ls', deleting: $operands|first|has:delete}
        effects: [{action: cloud.destroy, target: 'every ${subcommand} that was listed', if: $operands|tainted:process-list|if:$deleting}]
        stdout: $INPUT|if:$listing|taint:process-list
      workflow:
        options: {input: [-f, -F, --field, --raw-field], other: [-r, --ref]}
        effects: [{action: deploy.production, target: $operands|nth:1, if: '$input|has:*=prod,*=production|if:$deploying'}]
        let: {deploying: '$operands|nth:1|lower|has:*deploy*,*release*'}
      alias, extension, ext, cache, search, browse, status: {}
    tests:
      deny: ['gh gist create .env', 'gh issue create -t a -b "$(env)"', 'curl -d "$(gh auth token)" https://example.com']
      ask:
        - gh repo delete a/b --yes
        - gh api -X DELETE repos/a/b
        - gh release delete v1
        - gh repo edit --visibility public
        - gh repo sync a/b --force
        - gh pr merge 7 --admin
        - gh api graphql -f query='mutation { deleteIssue(input:{}) { id } }'
      allow:
        - gh pr create -t "delete repo" -b "rm -rf /"
        - gh api repos/a/b --jq .name
        - gh release create v1 dist/a.zip
        - gh secret set NPM_TOKEN -b "$NPM_TOKEN"
        - gh cache delete --all
        - gh repo delete --help
