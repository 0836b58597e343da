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

CREATE INDEX subscriptions_failing ON subscriptions (failing_since) WHERE failing_since IS NOT NULL;

-- due.py says what its rows mean.
CREATE TABLE due (campaign text COLLATE "C" PRIMARY KEY, at bigint, node text);
CREATE INDEX due_by_time ON due (at) WHERE at IS NOT NULL;
CREATE INDEX due_by_node ON due (node) WHERE node IS NOT NULL;

CREATE FUNCTION make_due() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    UPDATE due SET at = 0 WHERE campaign = NEW.campaign AND node IS NULL AND coalesce(at, 1) > 0;
    RETURN NULL;
END $$;

CREATE TRIGGER events_are_due AFTER INSERT ON events FOR EACH ROW EXECUTE FUNCTION make_due();

CREATE TABLE search_pages (
    campaign text COLLATE "C" NOT NULL,
    page bigint NOT NULL,
    edition bytea NOT NULL,
    seq bigint NOT NULL,
    head bytea NOT NULL,
    documents bytea NOT NULL,
    PRIMARY KEY (campaign, page)
);

CREATE TABLE search_terms (
    campaign text COLLATE "C" NOT NULL,
    segment bigint NOT NULL,
    term bytea NOT NULL,
    scope text COLLATE "C" NOT NULL,
    pages bigint NOT NULL,
    PRIMARY KEY (campaign, segment, term, scope)
);

CREATE TABLE codes (
    campaign text COLLATE "C" NOT NULL,
    seat text COLLATE "C" NOT NULL,
    hash bytea NOT NULL,
    link text NOT NULL,
    expires bigint NOT NULL,
    taker bytea,
    PRIMARY KEY (campaign, seat)
);

CREATE INDEX codes_by_hash ON codes (hash);

-- `hash` is that of the link's key, and null once it is revoked.
CREATE TABLE gms (
    gm text COLLATE "C" PRIMARY KEY,
    name bytea NOT NULL,
    campaigns bigint NOT NULL,
    mib bigint NOT NULL,
    created bigint NOT NULL,
    hash bytea UNIQUE
);

-- `place` numbers a GM's campaigns, and `reserved` stands for the size of one not yet listed.
CREATE TABLE owners (
    campaign text COLLATE "C" PRIMARY KEY,
    gm text COLLATE "C" NOT NULL,
    place bigint NOT NULL,
    reserved bigint NOT NULL,
    at bigint NOT NULL,
    UNIQUE (gm, place)
);

-- A file in parts. `name` is the SHA-256 of the whole, in hexadecimal.
CREATE TABLE blobs (
    campaign text COLLATE "C" NOT NULL,
    name text COLLATE "C" NOT NULL,
    part bigint NOT NULL,
    data bytea NOT NULL,
    PRIMARY KEY (campaign, name, part)
);

-- Pictures are compressed already.
ALTER TABLE blobs ALTER COLUMN data SET STORAGE EXTERNAL;
