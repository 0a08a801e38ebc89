-- A database as schema version 1 wrote it. Every later version must open it, so never edit this file.
PRAGMA application_id = 1819832950;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE contents (
            document INTEGER PRIMARY KEY REFERENCES documents ON DELETE CASCADE,
            date TEXT,
            identifier TEXT,
            notes TEXT NOT NULL,
            suggestions TEXT NOT NULL,
            text TEXT NOT NULL
        );
INSERT INTO "contents" VALUES(1,NULL,NULL,'[]','[{"kind":"concept","id":"0","label":"name 0","uri":"urn:0","score":0.9,"evidence":[{"field":"text","start":0,"end":4,"text":"Rent"}],"model":"model 1","thesaurus":"terms 1"}]','Rent is due.');
CREATE TABLE decisions (
            number INTEGER PRIMARY KEY,
            document INTEGER NOT NULL REFERENCES documents ON DELETE CASCADE,
            item TEXT NOT NULL,
            verdict TEXT CHECK (verdict IN ('accepted', 'rejected')),
            reviewer TEXT NOT NULL,
            at TEXT NOT NULL
        );
INSERT INTO "decisions" VALUES(1,1,'{"kind":"concept","id":"0","label":"name 0","uri":"urn:0","score":0.9,"evidence":[{"field":"text","start":0,"end":4,"text":"Rent"}],"model":"model 1","thesaurus":"terms 1"}','accepted','first','2027-01-02T10:45:11+00:00');
CREATE TABLE documents (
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
        );
INSERT INTO "documents" VALUES(1,'003babeb5addf2bb6ac9b566df59b725f14f5ad5c96227a479933f6965e6bcc8','a','Rent','en','March',0.9474,0.4,0,1,'first');
CREATE INDEX queue ON documents (finished, certainty, key, batch);
CREATE INDEX history ON decisions (document, number);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('documents',1);
COMMIT;
