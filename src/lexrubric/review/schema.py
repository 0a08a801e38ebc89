"""The tables, as the steps that make them.

Words of a document stand only in columns that follow one named `filler`, which holds a page of zeros. SQLite keeps
the start of a row in a page that it shares with others, moves it about, and may leave copies behind. The rest goes to
pages of the row's own, which never move and are blanked when it is deleted. So erasing a document leaves none of its
words in the file, and touches only its own pages.
"""

from collections.abc import Sequence

FILLER = "zeroblob((SELECT page_size FROM pragma_page_size))"

_FIRST = (
    """CREATE TABLE documents (
            key INTEGER PRIMARY KEY AUTOINCREMENT,
            fingerprint TEXT NOT NULL UNIQUE,
            id TEXT NOT NULL,
            title TEXT NOT NULL,
            lang TEXT NOT NULL,
            batch TEXT NOT NULL,
            certainty REAL NOT NULL,
            cutoff REAL NOT NULL,
            finished INTEGER NOT NULL DEFAULT 0,
            revision INTEGER NOT NULL DEFAULT 0,
            changed_by TEXT
        )""",
    "CREATE INDEX queue ON documents (finished, certainty, key, batch)",
    """CREATE TABLE contents (
            document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            date TEXT,
            identifier TEXT,
            notes TEXT NOT NULL,
            suggestions TEXT NOT NULL,
            text TEXT NOT NULL
        )""",
    """CREATE TABLE decisions (
            number INTEGER PRIMARY KEY,
            document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            item TEXT NOT NULL,
            verdict TEXT CHECK (verdict IN ('accepted', 'rejected')),
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL
        )""",
    "CREATE INDEX history ON decisions (document, number)",
)

_SECOND = (
    "DROP INDEX queue",
    "DROP INDEX history",
    *(f"ALTER TABLE {table} RENAME TO old_{table}" for table in ("documents", "contents", "decisions")),
    "CREATE TABLE identity (name TEXT NOT NULL)",
    "INSERT INTO identity VALUES (lower(hex(randomblob(8))))",
    """CREATE TABLE documents (
        key INTEGER PRIMARY KEY AUTOINCREMENT,
        fingerprint TEXT NOT NULL UNIQUE,
        id_digest TEXT NOT NULL,
        lang TEXT NOT NULL,
        batch TEXT NOT NULL,
        certainty REAL NOT NULL,
        cutoff REAL NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0,
        unreviewed INTEGER NOT NULL DEFAULT 0,
        revision INTEGER NOT NULL DEFAULT 0,
        changed_by TEXT
    )""",
    "CREATE INDEX queue ON documents (finished, certainty, key, batch)",
    "CREATE INDEX namesakes ON documents (id_digest)",
    """CREATE TABLE names (
        document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        filler BLOB NOT NULL,
        id TEXT NOT NULL,
        title TEXT NOT NULL,
        identifier TEXT,
        citation TEXT,
        date TEXT
    )""",
    """CREATE TABLE contents (
        document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
        filler BLOB NOT NULL,
        court TEXT,
        notes TEXT NOT NULL,
        suggestions TEXT NOT NULL,
        text TEXT NOT NULL
    )""",
    """CREATE TABLE decisions (
        number INTEGER PRIMARY KEY,
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        verdict TEXT CHECK (verdict IN ('accepted', 'rejected')),
        reviewer TEXT NOT NULL,
        at TEXT NOT NULL,
        revision INTEGER NOT NULL,
        client TEXT NOT NULL,
        filler BLOB NOT NULL,
        item TEXT NOT NULL
    )""",
    "CREATE INDEX history ON decisions (document, number)",
    """CREATE TABLE receipts (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        client TEXT NOT NULL,
        number INTEGER NOT NULL,
        PRIMARY KEY (document, client)
    )""",
    """CREATE TABLE uploads (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        batch TEXT NOT NULL,
        lang TEXT,
        started TEXT NOT NULL,
        state TEXT NOT NULL DEFAULT 'running',
        files INTEGER NOT NULL,
        found INTEGER NOT NULL DEFAULT 0,
        added INTEGER NOT NULL DEFAULT 0,
        known INTEGER NOT NULL DEFAULT 0,
        failed INTEGER NOT NULL DEFAULT 0,
        first_key INTEGER
    )""",
    """CREATE TABLE upload_files (
        upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE,
        place INTEGER NOT NULL,
        arrived INTEGER NOT NULL DEFAULT 0,
        filler BLOB NOT NULL,
        name TEXT NOT NULL,
        PRIMARY KEY (upload, place)
    )""",
    """CREATE TABLE upload_failures (
        upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE,
        filler BLOB NOT NULL,
        failure TEXT NOT NULL
    )""",
    "CREATE INDEX failures_of_upload ON upload_failures (upload)",
    """CREATE TABLE upload_copies (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        upload INTEGER NOT NULL REFERENCES uploads ON DELETE CASCADE,
        PRIMARY KEY (document, upload)
    )""",
    """CREATE TABLE models (
        number INTEGER PRIMARY KEY AUTOINCREMENT,
        base TEXT NOT NULL,
        made TEXT NOT NULL,
        in_use INTEGER NOT NULL DEFAULT 0,
        record TEXT
    )""",
    """CREATE TABLE model_documents (
        document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
        model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
        comparison TEXT, -- null if the model was trained on the document
        PRIMARY KEY (document, model)
    )""",
    "UPDATE sqlite_sequence SET name = 'documents' WHERE name = 'old_documents'",
    """INSERT INTO documents
        SELECT key, fingerprint, digest(id), lang, batch, certainty, cutoff, finished, 0, revision, changed_by
        FROM old_documents""",
    f"""INSERT INTO names
        SELECT key, {FILLER}, CASE key WHEN first THEN id ELSE id || '~' || key END,
            title, coalesce(identifier, CASE WHEN key > first THEN celex_of(id) END), NULL, date
        FROM old_documents JOIN old_contents ON document = key
        JOIN (SELECT id, min(key) AS first FROM old_documents GROUP BY id) USING (id)""",
    f"INSERT INTO contents SELECT document, {FILLER}, NULL, notes, suggestions, text FROM old_contents",
    f"""INSERT INTO decisions SELECT number, document, verdict, reviewer, at, revision, '', {FILLER}, item
        FROM old_decisions JOIN old_documents ON document = key""",
    *(f"DROP TABLE old_{table}" for table in ("decisions", "contents", "documents")),
)

# Step n takes a database from version n to n + 1. To change the schema, add a step; never edit a released one.
MIGRATIONS: Sequence[Sequence[str]] = (_FIRST, _SECOND)
