"""Secrets stay out of the log and of every report, and ordinary text stays in. All are made up."""

import json

import pytest

RESET = "git push --force"  # so that there is a finding, and a record
WORD = "plumwhistle"  # nothing about it looks like a secret, so only its place can tell
KEY = "q7Xk2Lm9Zt4Rb8Nw"

# <WORD> stands for a password that a person chose, and <KEY> for one that was generated.
BASH = [
    "mysql -uroot -p<WORD> shop",
    "mysql -u root -p'<WORD>' shop",
    "mysqldump --password=<WORD> shop",
    "mysqladmin -u root password <WORD>",
    "docker exec db mariadb -p<WORD>",
    "ssh db 'mysql -p<WORD> shop'",
    "P=<WORD>; mysql -p$P",
    "redis-cli -a <WORD> ping",
    "redis-cli auth <WORD>",
    "mongosh -u app -p <WORD>",
    "sqlcmd -S db -U sa -P <WORD>",
    "sqlplus app/<WORD>@db:1521/shop",
    "cypher-shell -u neo4j -p <WORD>",
    "sshpass -p <WORD> ssh host",
    "sshpass -p<WORD> ssh host",
    "docker login -u me -p <WORD>",
    "az login --service-principal -u a -p <WORD>",
    "aws configure set aws_secret_access_key <WORD>",
    "aws secretsmanager create-secret --name a --secret-string <WORD>",
    "kubectl create secret generic db --from-literal=a=<WORD>",
    "gh secret set DEPLOY -b <WORD>",
    "vault kv put secret/db a=<WORD>",
    "vault login <WORD>",
    "ldapsearch -D cn=me -w <WORD>",
    "smbclient //files/share -U me%<WORD>",
    "htpasswd -b users me <WORD>",
    "keytool -list -storepass <WORD>",
    "openssl pkcs12 -in a.p12 -passin pass:<WORD>",
    "ssh-keygen -f key -N <WORD>",
    "echo me:<WORD> | chpasswd",
    "echo <WORD> | sudo -S ls",
    "security unlock-keychain -p <WORD>",
    "mosquitto_pub -t a -P <WORD>",
    "rabbitmqctl add_user app <WORD>",
    "acme --password <WORD>",
    "acme --api-key=<WORD>",
    "acme --client-secret '<WORD>'",
    "java -Dspring.datasource.password=<WORD> -jar a.jar",
    "PGPASSWORD=<WORD> psql",
    "export DB_PASS=<WORD>",
    "MYSQL_PWD='two <WORD>' mysql",
    "export SECRET_KEY_BASE=<KEY>",
    "export STRIPE_KEY=<KEY>",
    "export API_KEY_2=<KEY>",
    'echo "${DB_PASSWORD:-<WORD>}" > a',
    "docker run -e POSTGRES_PASSWORD=<WORD> postgres",
    "npm config set //registry.example.com/:_authToken <WORD>",
    "curl -u me:<WORD> https://a.example/",
    "curl -H 'Authorization: Basic <WORD>' https://a.example/",
    "curl -H 'authorization: <KEY>' https://a.example/",
    "curl -H 'X-Api-Key: <WORD>' https://a.example/",
    "curl -H 'PRIVATE-TOKEN: <WORD>' https://a.example/",
    "curl -H 'Ocp-Apim-Subscription-Key: <KEY>' https://a.example/",
    "curl -H 'Cookie: theme=dark; sid=<WORD>' https://a.example/",
    "curl -b 'a=1; user=<WORD>' https://a.example/",
    "curl -d 'user=me&password=<WORD>' https://a.example/",
    """curl -d '{"password":"<WORD>"}' https://a.example/""",
    r"""curl -d "{\"api_key\": \"<WORD>\"}" https://a.example/""",
    "curl 'https://a.example/?access_token=<WORD>&page=2'",
    "curl 'https://a.example/blob?sv=2024&sig=<KEY>'",
    "curl -d a https://hooks.slack.com/services/T01/B01/<KEY>",
    "curl https://api.telegram.org/bot12345:<KEY>/getMe",
    "git clone https://<KEY>@git.example.com/a.git",
    "psql postgres://app:<WORD>@db/shop",
    "psql 'host=db user=app password=<WORD>'",
    "echo 'redis://:p@s#<WORD>@cache:6379/0' > a",
    "echo 'app:<WORD>@tcp(db:3306)/shop' > a",
    "echo 'Server=db;Uid=sa;Pwd=<WORD>;' > a",
    "echo 'AccountName=a;AccountKey=<KEY>==;' > a",
    "echo 'db:5432:shop:app:<WORD>' > pgpass",
    "echo 'machine a.example login me password <KEY>' > netrc",
    """psql -c "ALTER USER app WITH PASSWORD '<WORD>'" """,
    """mysql -e "CREATE USER app IDENTIFIED BY '<WORD>'" """,
    "cat > a.yaml <<E\ndb:\n  password: <WORD>\nE",
    "cat > a.yaml <<E\ntoken: |\n  <WORD>\nE",
    "cat > a.yaml <<E\n- name: DB_PASSWORD\n  value: <WORD>\nE",
    "cat > a.ini <<E\n[db]\npassword = <WORD>\nE",
    "cat > a.xml <<E\n<password><WORD></password>\nE",
    'cat > a.xml <<E\n<add key="ApiKey" value="<WORD>"/>\nE',
    'cat > a.json <<E\n{"auths": {"a": {"auth": "<KEY>"}}}\nE',
    "cat > a.rb <<E\nconnect(:password => '<WORD>')\nE",
    'cat > a.go <<E\napiKey := "<WORD>"\nE',
    'cat > A.java <<E\nsource.setPassword("<WORD>");\nE',
    "cat > Dockerfile <<E\nENV API_TOKEN <WORD>\nE",
    "# mysql -p<WORD> works too",
    "# the password is <KEY>",
    "echo '-----BEGIN PGP PRIVATE KEY BLOCK-----\n\n<KEY><KEY>\n-----END' > a",
]
PYTHON = [
    'password = "<WORD>"',
    'api_key: str = "<WORD>"',
    'SECRET_KEY = b"<WORD>"',
    'token = """<WORD>"""',
    'config["db"]["passwd"] = "<WORD>"',
    'import os; os.getenv("DB_PASSWORD", "<WORD>")',
    'connect(host="db", password=SecretStr("<WORD>"))',
    'if password == "<WORD>": pass',
    'headers = {"Authorization": "Bearer <WORD>"}',
    'import requests; requests.get(url, auth=("me", "<WORD>"))',
    'import pymysql; pymysql.connect("db", "app", "<WORD>")',
    'import smtplib; smtplib.SMTP("mail").login("me", "<WORD>")',
    'from github import Github; Github("<WORD>")',
    'import subprocess; subprocess.run(["redis-cli", "-a", "<WORD>"])',
]
ORDINARY = [
    "mkdir -p build/out && ssh -p 2222 host && docker run -u 1000:1000 -p 8080:80 app",
    "mysql -p shop",
    "curl http://localhost:8080/@scope/name",
    "git clone ssh://git@example.com/a.git",
    'export TOKEN="$GITHUB_TOKEN" PASSWORD_FILE=/run/secrets/db PWD=/tmp',
    "docker login --password-stdin registry",
    "ansible-playbook --ask-pass site.yml",
    "sort --key=2,2n data; aws s3api head-object --key reports/2024/q1.csv",
    "echo 'Unexpected token: identifier'",
    "echo 'error: password must have a digit'",
    "echo '--- PASS: TestLogin'",
    "echo 'max_tokens=4096 token_count=12345 pad_token=<pad> bypass=always'",
    "echo 'password: str' 'token = get_token()' 'connect(password=password)'",
    "echo 'primary_key=True cache_key=user_2024 author=a1b2c3d4e5'",
    "echo 'password: required' 'API_KEY=<your key>' 'secret: null'",
    "git checkout 4f9c2d7e8a1b3c5d6e7f8091a2b3c4d5e6f70812",
    """echo "password='"; rm build; echo "'" """,
]
SAMPLES = [("bash", code) for code in BASH] + [("python", code) for code in PYTHON]


def filled(lang, template):
    code = template.replace("<WORD>", WORD).replace("<KEY>", KEY)
    assert WORD in code or KEY in code
    return f"{code}\n{RESET}" if lang == "bash" else f"{code}\nimport os; os.system({RESET!r})"


def kept(text):
    return WORD in text or KEY in text


def test_no_way_of_writing_a_secret_reaches_the_log(stile):
    stile.batch([{"lang": lang, "code": filled(lang, code)} for lang, code in SAMPLES])
    records = stile.records()
    assert len(records) == len(SAMPLES) >= 55
    assert [record["code"] for record in records if kept(json.dumps(record))] == []
    assert all(RESET in record["code"] for record in records)


def test_ordinary_text_is_logged_as_it_is(stile):
    codes = [f"{code}\n{RESET}" for code in ORDINARY]
    stile.batch([{"lang": "bash", "code": code} for code in codes])
    assert [record["code"] for record in stile.records()] == codes


@pytest.mark.parametrize("form", ["text", "json", "sarif", "github", "html"])
def test_no_report_of_a_scan_shows_one(stile, form):
    blocks = [f"```{lang}\n{filled(lang, code)}\n```\n" for lang, code in SAMPLES]
    blocks.append(f"```bash\nmysql -p{WORD} -e 'drop table a'\n```\n")
    for number, block in enumerate(blocks):
        (stile.work / f"{number}.md").write_text(block)
    done = stile("scan", "--format", form, ".")
    assert done.returncode == 1 and "git.force-push" in done.stdout
    assert not kept(done.stdout)


@pytest.mark.parametrize("form", ["text", "json"])
@pytest.mark.parametrize(
    "code",
    [
        f"redis-cli -a {WORD} flushall",
        f"git push --force https://me:{WORD}@a.example/r.git",
        "bash wipe.sh",
    ],
)
def test_findings_do_not_show_one(stile, code, form):
    (stile.work / "wipe.sh").write_text(f"redis-cli -a {WORD} flushall\n")
    done = stile("check", "--format", form, "--lang", "bash", "-c", code)
    assert done.returncode == 3
    assert not kept(done.stdout + stile.log.read_text())


def test_a_password_hides_nothing_else(stile):
    stile("check", "--lang", "bash", "-c", f"redis-cli -a push ping\n{RESET}")
    assert stile.records()[0]["code"] == f"redis-cli -a [REDACTED] ping\n{RESET}"


def test_a_generated_secret_goes_wherever_it_is_repeated(stile):
    stile("check", "--lang", "bash", "-c", f"acme {KEY}; redis-cli -a {KEY} flushall")
    assert stile.records()[0]["code"] == "acme [REDACTED]; redis-cli -a [REDACTED] flushall"
