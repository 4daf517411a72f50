"""Clients of databases and other services connect, so that a rule on a host sees them."""

import pytest

POLICY = """
version: 1
rules:
  - id: team.no-production
    match: {effect: connect, host: db.prod.example}
    message: connects to {host}
"""

BASH = [
    "psql -h SERVER shop",
    "psql postgresql://app@other,SERVER:5433/shop",
    "psql 'dbname=shop host=SERVER'",
    "psql 'postgresql:///shop?host=SERVER'",
    "PGHOST=SERVER pg_dump shop",
    "mysql --host=SERVER",
    "sqlcmd -S 'tcp:SERVER,1433'",
    "sqlplus app/a@//SERVER:1521/shop",
    "clickhouse-client --host SERVER",
    "redis-cli -u rediss://SERVER",
    "mongosh mongodb+srv://app:a@SERVER/shop",
    "cypher-shell -a neo4j://SERVER",
    "etcdctl --endpoints https://SERVER:2379 get a",
    "kafka-topics.sh --bootstrap-server other:9092,SERVER:9092 --list",
    "flyway -url=jdbc:postgresql://SERVER/shop info",
    "kubectl --server https://SERVER get pods",
]
PYTHON = [
    'import psycopg2; psycopg2.connect(host="SERVER", dbname="shop")',
    'import psycopg; psycopg.connect("host=SERVER dbname=shop")',
    'import asyncpg; asyncpg.create_pool(dsn="postgres://SERVER/shop")',
    'import mysql.connector; mysql.connector.connect(host="SERVER")',
    'import pyodbc; pyodbc.connect("Driver={ODBC Driver 18};Server=SERVER;UID=a")',
    'import sqlalchemy; sqlalchemy.create_engine("mysql+pymysql://app:a@SERVER/shop")',
    'import redis; redis.Redis(host="SERVER")',
    'import pymongo; pymongo.MongoClient(["other", "SERVER"])',
    'import pika; pika.ConnectionParameters("SERVER")',
    'from confluent_kafka import Producer; Producer({"bootstrap.servers": "SERVER:9092"})',
    'from cassandra.cluster import Cluster; Cluster(["SERVER"])',
    'from qdrant_client import QdrantClient; QdrantClient(url="https://SERVER")',
]


@pytest.mark.parametrize(("host", "verdict"), [("db.prod.example", "deny"), ("db.test", "allow")])
def test_a_rule_on_a_host_sees_every_client(stile, host, verdict):
    (stile.work / "team.yaml").write_text(POLICY)
    samples = [("bash", code) for code in BASH] + [("python", code) for code in PYTHON]
    requests = [{"lang": lang, "code": code.replace("SERVER", host)} for lang, code in samples]
    reports = stile.batch(requests, "--policy", "team.yaml")
    assert [code for (_, code), r in zip(samples, reports) if r["verdict"] != verdict] == []


def test_a_database_in_a_file_connects_to_nothing(stile):
    code = 'import sqlalchemy; sqlalchemy.create_engine("sqlite:///shop.db")'
    [report] = stile.batch([{"lang": "python", "code": code}], command="explain")
    assert "connect" not in [effect["kind"] for effect in report["effects"]]
