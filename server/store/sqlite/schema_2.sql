-- Format 2 only adds to format 1, which is why a store in either can be checked and copied as it is.
-- Each table is also declared in rows.py.

CREATE TABLE subscriptions (
    campaign TEXT NOT NULL,
    id TEXT NOT NULL,
    destination BLOB NOT NULL,
    progress BLOB NOT NULL,
    failing_since INTEGER,
    PRIMARY KEY (campaign, id)
) WITHOUT ROWID;

CREATE INDEX subscriptions_failing ON subscriptions (failing_since) WHERE failing_since IS NOT NULL;

-- due.py says what its rows mean.
CREATE TABLE due (campaign TEXT PRIMARY KEY, at INTEGER, node TEXT) WITHOUT ROWID;
CREATE INDEX due_by_time ON due (at) WHERE at IS NOT NULL;
CREATE INDEX due_by_node ON due (node) WHERE node IS NOT NULL;

CREATE TRIGGER events_are_due AFTER INSERT ON events
BEGIN
    UPDATE due SET at = 0 WHERE campaign = NEW.campaign AND node IS NULL AND coalesce(at, 1) > 0;
END;

CREATE TABLE search_pages (
    campaign TEXT NOT NULL,
    page INTEGER NOT NULL,
    edition BLOB NOT NULL,
    seq INTEGER NOT NULL,
    head BLOB NOT NULL,
    documents BLOB NOT NULL,
    PRIMARY KEY (campaign, page)
);

CREATE TABLE search_terms (
    campaign TEXT NOT NULL,
    segment INTEGER NOT NULL,
    term BLOB NOT NULL,
    scope TEXT NOT NULL,
    pages INTEGER NOT NULL,
    PRIMARY KEY (campaign, segment, term, scope)
) WITHOUT ROWID;

CREATE TABLE codes (
    campaign TEXT NOT NULL,
    seat TEXT NOT NULL,
    hash BLOB NOT NULL,
    link TEXT NOT NULL,
    expires INTEGER NOT NULL,
    taker BLOB,
    PRIMARY KEY (campaign, seat)
) WITHOUT ROWID;

CREATE INDEX codes_by_hash ON codes (hash);

-- `hash` is that of the link's key, and null once it is revoked.
CREATE TABLE gms (
    gm TEXT PRIMARY KEY,
    name BLOB NOT NULL,
    campaigns INTEGER NOT NULL,
    mib INTEGER NOT NULL,
    created INTEGER NOT NULL,
    hash BLOB UNIQUE
) WITHOUT ROWID;

-- `place` numbers a GM's campaigns, and `reserved` stands for the size of one not yet listed.
CREATE TABLE owners (
    campaign TEXT PRIMARY KEY,
    gm TEXT NOT NULL,
    place INTEGER NOT NULL,
    reserved INTEGER NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (gm, place)
) WITHOUT ROWID;

-- A file in parts. `name` is the SHA-256 of the whole, in hexadecimal.
CREATE TABLE blobs (
    campaign TEXT NOT NULL,
    name TEXT NOT NULL,
    part INTEGER NOT NULL,
    data BLOB NOT NULL,
    PRIMARY KEY (campaign, name, part)
);
