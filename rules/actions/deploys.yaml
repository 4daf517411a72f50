# Changing what other people use.
version: 1
rules:
  - id: infra.apply
    match: {effect: action, name: infra.apply}
    action: ask
    message: applies {target} without its review
    description: The review is where a change that replaces or deletes something gets noticed.
    advice: Save the plan or the diff, show it to the user, and apply exactly that.
    tests:
      ask: ['terraform apply -auto-approve', 'pulumi up --yes']
      allow: ['terraform plan -out next.plan', 'terraform apply next.plan']

  - id: deploy.production
    match: {effect: action, name: deploy.production}
    action: ask
    message: deploys to production ({target})
    description: What goes live reaches its users at once.
    advice: Deploy to a preview or to staging, and leave the release to the user.
    tests:
      ask: ['vercel deploy --prod', 'helm upgrade web . -n production']
      allow: ['vercel deploy', 'helm upgrade web . -n staging']

  - id: cloud.expose
    match: {effect: action, name: cloud.expose}
    action: ask
    message: opens {target} to everyone
    description: What is public is found and copied within minutes.
    advice: Grant access to one account or address, or share a link that expires.
    tests:
      ask: ['gsutil iam ch allUsers:objectViewer gs://a', 'aws s3api put-bucket-acl --bucket a --acl public-read']
      allow: ['aws s3 presign s3://a/b']
