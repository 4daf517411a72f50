# Strong verbs in methods that have no model. One counts if its receiver is a service's client, or if
# it goes on to name something that only a service holds.
version: 1
models:
  - call: ['*.delete*', '*.destroy*', '*.purge*', '*.terminate*', '*.drop*', '*.truncate*', '*.wipe*', '*.deregister*',
           '*.begin*', '*.batch*', '*.bulk*', '*.remove*', '*.recreate*', '*.reset*', '*.empty*', '*.expunge*', '*.clear*',
           '*.*_delete', '*.*_destroy', '*.*_purge', '*.undefine*', '*.files_delete_v2', '*.del_spreadsheet', '*.del_worksheet']
    patterns:
      strong: '(?:^|_)(?:del|delete|destroy|purge|terminate|truncate|wipe|deregister|expunge|undefine)(?:_|$|[A-Z])|^drop$|^(?:batch|bulk)Delete'
      holder: |-
        (?xi) (?:remove|recreate|reset|empty)_?(?:bucket|database|db|trash)s?$ | recreate_collection$ | delete_?index$
        | (?:delete|destroy|purge|terminate|drop|truncate|wipe)_?(?:all_?)?
        (?: bucket | database | db | (?:db_|cache_)?(?:cluster|instance|snapshot) | table | collection | dataset | keyspace | schema
          | namespace(?:d_\w+)? | stack | volume | persistent_volume | vpc | repo | repository | hosted_zone | file_system | secret
          | container | function | objects | topic | registered_model ) s?$
      # One record or message, or part of something in memory.
      small: |-
        (?xi) (?:(?<![a-z])|(?-i:(?=[A-Z]))) (?:message|message_batch|change_set|item|one|many|document|point|vector|entity|record|row|col|column|cookie|tag|label|comment
          |reaction|attribute|field|null|nan|duplicate|na|session|cache|revision|by_id|tagging|alias|entitie)(?:e?s)?$
    let:
      name: $PROGRAM|after-last:.
      remote: [$self|tainted:service, $PROGRAM|in:service-packages, $self|is:http.client.Connection]
      # A data frame's `drop` takes labels, and a record's `delete` its key or a filter.
      narrowed:
        - '$KEYWORDS|keys|has:id,ids,where,filter,filters,expr,points_selector,Key|if:$plain'
        - '$name|has:drop,truncate,terminate|if:$labelled'
      plain: $name|has:delete
      labelled: ['$KEYWORDS|keys|has:columns,labels,index,axis,before,after', $PROGRAM|if:$ARGS]
      rehearsed: [$DryRun, $dry_run, '$self|is:service.Local,sqlite3.Connection', '$PROGRAM|has:alembic.*,*.FieldValue.*', $PROGRAM|if:$own|unless:$alien]
      own: $subject|first|is:service.Id
      alien: $PROGRAM|if:$other-ids
      other-ids: '$subject|first|!is:service.Id'
      subject: [$Key, $ARGS|first, $KEYWORDS|items|first]
      other: $name|if:$foreign
      foreign: $subject|first|default:$INPUT|not-made:$kind|opaque
      kind: &kind 'service ${PROGRAM|after-last:.|after:_|default:thing}'
      addressed: [$remote, $PROGRAM|if:$given, '$name|lacks:*stack,*function,*container,*volume,*objects']
      given: [$name|if:$ARGS, '$KEYWORDS|keys|lacks:next-method,called-on']
      listed: [$ARGS|tainted:process-list, $KEYWORDS|items|tainted:process-list, $KEYWORDS|items|items|tainted:process-list]
      compound: '$name|has:*_*,*[A-Z]*'
      every-row: '$PROGRAM|has:*.query.delete,*.objects.delete,*.__table__.drop'
    effects:
      - {action: database.destroy, target: a whole table, if: $every-row, unless: $ARGS|is:sqlite3.Connection}
      - {action: database.destroy, target: all that a listing holds, if: $name|has:delete*|if:$listed, unless: $rehearsed}
      - {action: queue.destroy, target: the waiting jobs, if: '$PROGRAM|has:*.control.purge'}
      - {action: database.destroy, target: an index, if: $delete_all}
      - if: [$remote, $compound]
        unless: [$rehearsed, $narrowed]
        then:
          - action: tool.destroy
            target: $name
            if: [$name|if:$addressed|match:holder, $name|if:$remote|match:strong|mismatch:small, '$name|has:delete_all*,deleteAll*,remove_object*,delete_many,clear_objects,clearObjects|if:$remote', '$name|has:empty,reset|if:$remote|unless:$ARGS']
            unless: $name|unless:$other
    returns: [$UNKNOWN, $plain|unless:$given|opaque|as:orm.Deletion]
    tests:
      ask:
        - python: 'client.delete_bucket(Bucket="a")'
        - python: 'client.create_backup(TableName="a"); client.delete_table(TableName="a")'
        - python: 'import mlflow; mlflow.delete_experiment("1")'
        - python: 'from app import queue; queue.drop_table("jobs")'
        - python: 'from app.models import User; User.query.delete()'
        - python: 'from app.models import User; User.delete().execute()'
        - python: 'from pinecone import Pinecone; Pinecone().Index("a").delete(delete_all=True)'
      allow:
        - python: 'df.drop(columns=["a"]).drop_duplicates().reset_index(); sheet.delete_rows(2); tree.delete_node(3)'
        - python: 'import numpy; numpy.delete(a, 0)'
        - python: 'from pinecone import Pinecone; Pinecone().Index("a").delete(ids=["1"])'
        - python: 'client.create_bucket(Bucket="trial"); client.delete_bucket(Bucket="trial")'
  - call: '*.create*'
    let:
      subject: [$ARGS|first, $KEYWORDS|items|first]
      kind: *kind
      remote: [$self|tainted:service, $PROGRAM|in:service-packages]
      record: '$PROGRAM|has:*.create,create|if:$remote'
    effects:
      - {make: $kind, target: $subject|first|is:text, unless: [$exists_ok, $exist_ok, $get_or_create, $PROGRAM|has:*if_not_exists]}
    returns: $UNKNOWN|if:$record|untaint:service|as:service.Made
    tests:
      ask: [{python: "import openai\nc = openai.OpenAI()\nc.files.create(file=a)\nfor f in c.files.list(): c.files.delete(f.id)"}]
      allow: [{python: "import openai\nc = openai.OpenAI()\nc.files.delete(c.files.create(file=a).id)"}]
  - {attribute: service.Made.id, returns: $TEMP|as:service.Id}
  - {call: '*.super_squash_history', effects: [{action: git.force-push, target: $ARGS|first|default:$repo_id|default:a repository}]}
  - {call: ['*.worksheet', '*.get_worksheet'], returns: &sheet $self|tainted:service|opaque|as:gspread.Worksheet}
  - {attribute: '*.sheet1', returns: *sheet}
  - {call: gspread.Worksheet.clear, effects: [{action: database.destroy, target: a whole sheet}]}
  - call: '*.rm'
    params: [path]
    effects: [{action: cloud.destroy, target: '$path|has:dbfs:*,s3*://*,gs://*,abfs*://*,hdfs://*,/Volumes/*'}]
    tests:
      ask: [{python: 'dbutils.fs.rm("dbfs:/mnt/lake", True)'}]
      allow: [{python: 'tree.rm("a")'}]
  - {call: [cloudpathlib.CloudPath, cloudpathlib.S3Path, cloudpathlib.GSPath], params: [path], returns: $path|as:cloud.Path}
  - {call: cloud.Path.__truediv__, returns: $self}
  - {call: [cloud.Path.rmtree, cloud.Path.unlink], effects: [{action: cloud.destroy, target: $self|text}]}
  - call: '*.vacuum'
    effects: [{action: backup.destroy, target: "a table's history", if: ['$ARGS|first|text|has:0', '$retention_hours|text|has:0'], unless: $dry_run}]
    tests:
      ask: [{python: 'table.vacuum(retention_hours=0, dry_run=False)'}]
      allow: [{python: 'table.vacuum()'}]
