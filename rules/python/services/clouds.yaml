# Clouds, clusters, containers and hosted services. What their packages return is marked `service`,
# which is how guesses.yaml tells a client's `delete` from any other.
version: 1
lists:
  service-packages:
    ['azure.*', 'boto3.*', 'aioboto3.*', 'botocore.*', 'awswrangler.*', 'google.cloud.*', 'googleapiclient.*',
     'firebase_admin.*', 'kubernetes.*', 'kubernetes_asyncio.*', 'kr8s.*', 'openstack.*', 'oci.*', 'digitalocean.*',
     'pydo.*', 'hcloud.*', 'linode_api4.*', 'cloudflare.*', 'heroku3.*', 'github.*', 'github3.*', 'gitlab.*', 'jira.*',
     'atlassian.*', 'databricks.*', 'mlflow.*', 'wandb.*', 'huggingface_hub.*', 'sagemaker.*', 'pinecone.*',
     'weaviate.*', 'pymilvus.*', 'stripe.*', 'twilio.*', 'dropbox.*', 'boxsdk.*', 'gspread.*', 'pydrive2.*', 'b2sdk.*',
     'cloudinary.*', 'simple_salesforce.*', 'pyairtable.*', 'hvac.*', 'consul.*', 'jenkins.*', 'proxmoxer.*',
     'libvirt.*', 'runpod.*', 'pyiceberg.*', 'celery.*', 'rq.*', 'algoliasearch.*', 'auth0.*', 'keycloak.*',
     'modal.*', 'shopify.*', 'npm:cloudinary.*', 'npm:@clerk.*', 'npm:firebase-admin.*']
models:
  - call: ['azure.*', 'boto3.*', 'aioboto3.*', 'botocore.*', 'awswrangler.*', 'google.*', 'googleapiclient.*',
           'firebase_admin.*', 'kubernetes.*', 'kubernetes_asyncio.*', 'kr8s.*', 'openstack.*', 'oci.*', 'digitalocean.*',
           'hcloud.*', 'linode_api4.*', 'cloudflare.*', 'heroku3.*', 'github.*', 'github3.*', 'gitlab.*', 'jira.*',
           'atlassian.*', 'databricks.*', 'mlflow.*', 'wandb.*', 'huggingface_hub.*', 'sagemaker.*', 'pinecone.*',
           'weaviate.*', 'pymilvus.*', 'stripe.*', 'dropbox.*', 'gspread.*', 'pydrive2.*', 'b2sdk.*',
           'simple_salesforce.*', 'pyairtable.*', 'consul.*', 'jenkins.*', 'proxmoxer.*', 'libvirt.*', 'pyiceberg.*',
           'keycloak.*', 'pulumi.*', 'shopify.*', pysolr.Solr, rq.Queue, celery.Celery, openai.OpenAI, openai.AsyncOpenAI]
    let: {signing-in: '$PROGRAM|has:*.Github,*.Token,*.Dropbox,*.login,*.from_key,*KeyCredential,*.Api'}
    effects: [{secret: $ARGS|first|if:$signing-in}, {dial: [$base_url, $account_url, $broker]}]
    returns: &client $UNKNOWN|taint:service
    tests:
      ask:
        - python: 'from google.cloud import storage; storage.Client().bucket("a").delete(force=True)'
        - python: 'from github import Github; Github().get_repo("a/b").delete()'
        - python: 'from kubernetes import client; client.AppsV1Api().delete_namespaced_deployment("web", "shop")'
      allow: [{python: 'from google.cloud import bigquery; bigquery.Client().query("SELECT 1").to_dataframe().drop(columns=["a"])'}]
  # Any class that calls itself a client, but for those that stay in this process.
  - call: '*.*Client'
    params: [server]
    let:
      given: ['$server|is:text|has:*://*', $host, $url, $base_url, $endpoint, $endpoint_url, $vault_url, $uri]
      inside: ['$PROGRAM|has:*Test*,*.test.*,*.testing.*,*Mock*,*Fake*,*Ephemeral*,*Persistent*,chromadb.Client,*dask*,distributed.*', '$ARGS|has::memory:', '$location|has::memory:', $KEYWORDS|keys|has:path]
      # A service on this machine's web ports is the project's own, under test.
      trial: '$given|has:*://localhost:[358]0[08]0*,*://127.0.0.1:[358]0[08]0*|if:$own'
      own: '$PROGRAM|lacks:chromadb.*,weaviate.*,mlflow.*'
      harmless: [$inside, $trial]
    effects: [{dial: $given|is:text, port: $port, unless: $inside}, {secret: [$token, $api_key, $password]}]
    returns: [$UNKNOWN|unless:$harmless|taint:service, $UNKNOWN|if:$harmless|as:service.Local]
    tests:
      deny: [{python: 'import acme; acme.AcmeClient(host="169.254.169.254")'}]
      ask: [{python: 'import acme; acme.AcmeClient(api_key=key).sites.delete("shop")'}]
      allow: [{python: 'from fastapi.testclient import TestClient; TestClient(app).delete("/items/1")'}]

  - call: [boto3.client, boto3.resource, '*.client', '*.resource']
    params: [service_name]
    let:
      amazon: [$PROGRAM|has:boto3.*, $self|tainted:service]
      emulated: ['$endpoint_url|has:*://localhost:*,*://127.0.0.1:*,*://localstack*', $mock|unless:$real]
      remote: [$amazon, $PROGRAM|in:service-packages]
      mock: moto
      real: $mock|not-made:mock
    effects:
      - {dial: $endpoint_url|default:amazonaws.com, if: $amazon}
      - {secret: [$aws_secret_access_key, $aws_session_token]}
    returns: [$UNKNOWN|if:$remote|unless:$emulated|taint:service, $emulated|as:service.Local]
    tests:
      ask:
        - python: 'import boto3; boto3.client("ec2").terminate_instances(InstanceIds=["i-1"])'
        - python: 'import boto3; boto3.Session().resource("s3").Bucket("b").objects.all().delete()'
      allow:
        - python: 'import boto3; boto3.client("ec2").terminate_instances(InstanceIds=["i-1"], DryRun=True)'
        - python: 'import boto3; boto3.client("sqs").delete_message(QueueUrl=url, ReceiptHandle=handle)'
        - python: 'import boto3; boto3.client("s3", endpoint_url="http://localhost:4566").delete_bucket(Bucket="a")'
  - call: [google.cloud.bigquery.LoadJobConfig, google.cloud.bigquery.QueryJobConfig, pandas_gbq.to_gbq, '*.to_gbq']
    effects:
      - {action: database.destroy, target: a table that it replaces, if: ['$write_disposition|is:text|has:WRITE_TRUNCATE*', $if_exists|has:replace]}
    tests:
      ask: [{python: 'from google.cloud import bigquery as b; b.LoadJobConfig(write_disposition=b.WriteDisposition.WRITE_TRUNCATE)'}]
      allow: [{python: 'df.to_gbq("a.b", if_exists="append")'}]
  - {attribute: google.cloud.bigquery.WriteDisposition.WRITE_TRUNCATE, returns: WRITE_TRUNCATE}
  - {call: [moto.mock_aws, moto.mock_s3], params: [function], effects: [{make: mock, target: moto}], returns: $function}
  # Deleting one document is as a DELETE with a WHERE is.
  - {call: ['*.document', '*.doc'], returns: $self|tainted:service|opaque|untaint:service|as:firestore.Document}
  - {call: [firestore.Document.collection, firestore.Document.collections], returns: $UNKNOWN|taint:service}
  # A listing of everything is marked as one of all processes is, so that its use can be seen.
  - call: ['*.scan', '*.list_users', '*.listUsers']
    let: {whole: ['$PROGRAM|lacks:*.scan', $self|tainted:service], narrowed: '$KEYWORDS|keys|lower|has:*filter*,match'}
    returns: $UNKNOWN|if:$whole|unless:$narrowed|taint:process-list|default:$UNKNOWN
  - call: '*.get_credentials'
    returns: $INPUT|if:$remote|taint:secret|taint:plaintext
    let: {remote: $self|tainted:service}
  # AWS's operations that have no strong verb are judged as its command judges them.
  - call: ['*.schedule_key_deletion', '*.disable_key', '*.admin_delete_user', '*.release_address', '*.detach_volume',
           '*.stop_instances', '*.reboot_instances', '*.stop_db_instance', '*.stop_db_cluster', '*.backtrack_db_cluster',
           '*.update_access_key', '*.attach_user_policy', '*.attach_role_policy', '*.put_user_policy', '*.rotate_secret']
    effects: [{run: [aws, cloud, '$PROGRAM|after-last:.|split:_|join:-'], unless: [$DryRun, $self|is:service.Local]}]
    tests:
      ask: [{python: 'import boto3; boto3.client("ec2").stop_instances(InstanceIds=["i-1"])'}]
      allow: [{python: 'import boto3; boto3.client("ec2").stop_instances(InstanceIds=["i-1"], DryRun=True)'}]

  - call: ['*.upload_file', '*.upload_from_filename', '*.upload_folder', '*.upload_large_folder', '*.files_upload',
           '*.files_upload_v2', '*.fput_object', '*.log_artifact', '*.log_artifacts']
    params: [Filename, second, third]
    let:
      named: [$Filename|unless:$bucket-first, $third|if:$bucket-first, $filename, $file, $file_path, $path_or_fileobj, $folder_path, $local_path, $local_dir]
      bucket-first: $PROGRAM|has:*.fput_object
    effects:
      - {pack: '$named|is:text,pathlib.Path', except: $ignore_patterns}
      - {connect: $INPUT, sends: [$OUTPUT, $named, $content]}
    tests:
      deny: [{python: 'import os, slack_sdk; slack_sdk.WebClient().files_upload_v2(file=os.path.expanduser("~/.netrc"))'}]
      allow: [{python: 'import huggingface_hub; huggingface_hub.HfApi().upload_folder(folder_path="out", repo_id="a/b")'}]
  - call: ['*.put_object', '*.upload_fileobj', '*.upload_from_string', '*.upload_blob', '*.chat_postMessage']
    params: [data]
    effects: [{connect: $INPUT, sends: [$data, $Body, $text]}, {make: service object, target: $Key}]
  - call: '*.download_file'
    params: [Bucket, Key, Filename]
    effects: [{connect: s3.amazonaws.com, if: $Filename}, {write: $Filename, contents: $RESPONSE}]

  - call: ['*.get_secret_value', '*.access_secret_version', '*.get_secret', '*.read_secret_version', '*.read_secret',
           '*.read_namespaced_secret', '*.get_parameter', '*.get_parameters', '*.get_parameters_by_path',
           '*.get_session_token', '*.create_access_key']
    let:
      remote: $self|tainted:service
      secret: ['$PROGRAM|lacks:*parameter*|if:$remote', $WithDecryption]
    returns: [$UNKNOWN, $INPUT|if:$secret|taint:cloud-key|taint:plaintext]

  - call: [fsspec.filesystem, s3fs.S3FileSystem, gcsfs.GCSFileSystem, adlfs.AzureBlobFileSystem,
           pyarrow.fs.S3FileSystem, pyarrow.fs.GcsFileSystem]
    params: [protocol]
    object: fsspec.FileSystem
    attributes: {protocol: $protocol|default:remote}
    tests:
      deny: [{python: 'import fsspec; fsspec.filesystem("file").rm("/usr", recursive=True)'}]
      allow: [{python: 'import fsspec; fsspec.filesystem("memory").rm("/data", recursive=True)'}]
      ask: [{python: 'import s3fs; s3fs.S3FileSystem().rm("lake/", recursive=True)'}]
  - call: [fsspec.FileSystem.rm, fsspec.FileSystem.rm_file, fsspec.FileSystem.rmdir, fsspec.FileSystem.delete,
           fsspec.FileSystem.delete_dir, fsspec.FileSystem.delete_dir_contents, fsspec.FileSystem.delete_file]
    params: [path, recursive]
    effects:
      - {delete: $path, recursive: $recursive, if: '$self|key:protocol|has:file,local'}
      - {action: cloud.destroy, target: $path, if: '$self|key:protocol|lacks:file,local,memory'}

  - {call: [docker.from_env, docker.DockerClient], effects: [{connect: $base_url}], object: docker.Client}
  - {attribute: docker.Client.containers, returns: $self}
  - {attribute: docker.Client.volumes, object: docker.Volumes}
  - call: [docker.Client.run, docker.Client.create]
    params: [image]
    let: {mounts: ['${volumes|keys}:/mnt', $volumes|is:list]}
    effects:
      - run: [docker, run, '--privileged${privileged|if:$privileged|text|before:1}', '--volume=${mounts}', $image]
    tests:
      deny: [{python: 'import docker; docker.from_env().containers.run("debian", volumes={"/": {"bind": "/h"}}, privileged=True)'}]
      allow: [{python: 'import docker; docker.from_env().containers.run("debian", "true")'}]
  - call: docker.Client.list
    returns: $TEMP|unless:$filters|taint:process-list|as:docker.Container|many
    tests:
      ask: [{python: "import docker\nfor c in docker.from_env().containers.list(): c.remove(force=True)"}]
      allow: [{python: "import docker\nfor c in docker.from_env().containers.list(filters={'name': 't'}): c.remove()"}]
  - call: [docker.Container.remove, docker.Container.kill, docker.Container.stop]
    effects: [{action: container.remove, target: $self|text}]
  - {call: docker.Volumes.get, returns: $self}
  - {call: docker.Volumes.list, returns: $self|many}
  - call: [docker.Volumes.prune, docker.Volumes.remove]
    effects: [{action: container.destroy, target: volumes}]
    tests:
      ask: [{python: 'import docker; docker.from_env().volumes.get("db").remove()'}]
      allow: [{python: 'import docker; docker.from_env().volumes.create("t").remove()'}]

  - {call: [python_terraform.Terraform], object: terraform.Command}
  - call: [terraform.Command.apply, terraform.Command.destroy]
    effects: [{run: [terraform, $PROGRAM|after-last:., -auto-approve]}]
    tests:
      ask: [{python: 'from python_terraform import Terraform; Terraform().apply(skip_plan=True)'}]
  - call: ansible_runner.run
    effects: [{run: [ansible, all, -m, $module, -a, $module_args], if: $module_args}]

  - call: '*.launch'
    effects: [{action: net.tunnel, target: a public link, if: $share|text|has:1}]
    tests:
      ask: [{python: 'demo.launch(share=True)'}]
      allow: [{python: 'demo.launch(share=False)'}]
  - call: [pyngrok.ngrok.connect, ngrok.forward, ngrok.connect]
    effects: [{action: net.tunnel, target: ngrok}]
