CREATE TABLE campaigns (
    campaign TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    created INTEGER NOT NULL
) WITHOUT ROWID;

CREATE TABLE events (
    campaign TEXT NOT NULL,
    seq INTEGER NOT NULL,
    at INTEGER NOT NULL,
    mark BLOB NOT NULL,
    head BLOB NOT NULL,
    salt BLOB NOT NULL,
    body BLOB NOT NULL,
    audience TEXT,
    PRIMARY KEY (campaign, seq)
);

CREATE TRIGGER events_are_never_updated BEFORE UPDATE ON events
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

CREATE TRIGGER events_are_never_deleted BEFORE DELETE ON events
WHEN OLD.campaign IN (SELECT campaign FROM campaigns)
BEGIN SELECT RAISE(ABORT, 'events are append-only'); END;

-- This also stops INSERT OR REPLACE, whose deletions fire no trigger.
CREATE TRIGGER events_leave_no_gap BEFORE INSERT ON events
WHEN NEW.seq <> 1 + coalesce((SELECT max(seq) FROM events WHERE campaign = NEW.campaign), 0)
    OR EXISTS (SELECT 1 FROM events WHERE rowid = NEW.rowid)
BEGIN SELECT RAISE(FAIL, 'events are append-only'); END;

CREATE TABLE commands (
    campaign TEXT NOT NULL,
    seat TEXT NOT NULL,
    id TEXT NOT NULL,
    seq INTEGER NOT NULL,
    PRIMARY KEY (campaign, seat, id)
) WITHOUT ROWID;

CREATE TABLE credentials (
    campaign TEXT NOT NULL,
    holder TEXT NOT NULL,
    hash BLOB NOT NULL UNIQUE,
    PRIMARY KEY (campaign, holder)
) WITHOUT ROWID;

CREATE TABLE private (
    campaign TEXT NOT NULL,
    name TEXT NOT NULL,
    value BLOB NOT NULL,
    PRIMARY KEY (campaign, name)
) WITHOUT ROWID;

CREATE TABLE snapshots (
    campaign TEXT NOT NULL,
    name TEXT NOT NULL,
    snapshot BLOB NOT NULL,
    PRIMARY KEY (campaign, name)
);

CREATE TABLE settings (name TEXT PRIMARY KEY, value BLOB NOT NULL) WITHOUT ROWID;
