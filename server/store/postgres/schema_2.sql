-- Format 2 only adds to format 1, which is why a store in either can be checked and copied as it is.
-- Each table is also declared in rows.py.

CREATE TABLE subscriptions (
    campaign text COLLATE "C" NOT NULL,
    id text COLLATE "C" NOT NULL,
    destination bytea NOT NULL,
    progress bytea NOT NULL,
    failing_since bigint,
    PRIMARY KEY (campaign, id)
);

CREATE TABLE due (campaign text COLLATE "C" PRIMARY KEY, at bigint, node text);
