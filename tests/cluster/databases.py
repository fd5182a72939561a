import secrets
from contextlib import contextmanager

import psycopg


def sql(url, statement, *values):
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None


@contextmanager
def new_database(postgres, options=""):
    name = f"test_{secrets.token_hex(4)}"
    sql(postgres.url(), f"CREATE DATABASE {name} {options}")
    yield postgres.url(name)
    sql(postgres.url(), f"DROP DATABASE {name} WITH (FORCE)")


def fill_if_empty(postgres, url, template_url):
    if not sql(url, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"):
        name, template = (each.rpartition("/")[2] for each in (url, template_url))
        sql(postgres.url(), f"DROP DATABASE {name} WITH (FORCE)")
        sql(postgres.url(), f"CREATE DATABASE {name} TEMPLATE {template}")


def drop_connections(url):
    others = "datname = current_database() AND pid != pg_backend_pid()"
    sql(url, f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {others}")


def silence(url):
    """From now on no server hears of another's change."""
    sql(url, "ALTER TABLE rooms DISABLE TRIGGER announce")
