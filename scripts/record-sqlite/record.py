"""Copies Kiro-shaped databases from under a real SQLite writer that still holds them open.

Usage: python3 scripts/record-sqlite/record.py
"""
import pathlib
import shutil
import sqlite3
import tempfile

FIXTURES = pathlib.Path(__file__).parents[2] / "test/memories/fixtures"


def start(folder, name, mode):
    file = pathlib.Path(folder) / f"{name}.db"
    db = sqlite3.connect(file, isolation_level=None)
    # Small pages keep the fixtures small, and a small cache spills a transaction to disk before it ends.
    db.executescript(f"PRAGMA page_size=512; PRAGMA journal_mode={mode}; PRAGMA wal_autocheckpoint=0; PRAGMA cache_size=2;")
    db.execute("CREATE TABLE memories (id TEXT PRIMARY KEY, scopes TEXT, title TEXT, content TEXT)")
    return file, db


def put(db, key, content):
    db.execute("INSERT OR REPLACE INTO memories VALUES (?, '[\"Global\"]', ?, ?)", (key, key, content))


def keep(file):
    for suffix in ("", "-wal", "-journal"):
        part = pathlib.Path(f"{file}{suffix}")
        if part.exists():
            shutil.copy(part, FIXTURES)


with tempfile.TemporaryDirectory() as folder:
    # Even the table is only in the log.
    file, db = start(folder, "never-checkpointed", "WAL")
    for key in "abc":
        put(db, key, key * 700)
    keep(file)

    # The log starts again over longer, older frames, and ends in a transaction that is still open.
    file, db = start(folder, "restarted", "WAL")
    for round in range(12):
        put(db, "old", f"round {round}")
        put(db, "gone", "soon deleted")
    db.execute("PRAGMA wal_checkpoint(RESTART)")
    db.execute("DELETE FROM memories WHERE id = 'gone'")
    put(db, "new", "committed")
    db.execute("BEGIN")
    for key in range(8):
        put(db, f"uncommitted {key}", "x" * 600)
    keep(file)

    file, db = start(folder, "half-written", "DELETE")
    put(db, "old", "committed")
    db.execute("BEGIN")
    for key in range(16):
        put(db, f"uncommitted {key}", "x" * 600)
    keep(file)
