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

CREATE TABLE due (campaign TEXT PRIMARY KEY, at INTEGER, node TEXT) WITHOUT ROWID;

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
