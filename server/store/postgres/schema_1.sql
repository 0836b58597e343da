-- What people choose is kept as bytes, since text refuses NUL.
CREATE TABLE campaigns (
    campaign text COLLATE "C" PRIMARY KEY,
    name bytea NOT NULL,
    game text NOT NULL,
    created bigint NOT NULL
);

CREATE TABLE events (
    campaign text COLLATE "C" NOT NULL,
    seq bigint NOT NULL,
    at bigint NOT NULL,
    mark bytea NOT NULL,
    head bytea NOT NULL,
    salt bytea NOT NULL,
    body bytea NOT NULL,
    audience text,
    PRIMARY KEY (campaign, seq)
);

CREATE TABLE commands (
    campaign text COLLATE "C" NOT NULL,
    seat text COLLATE "C" NOT NULL,
    id bytea NOT NULL,
    seq bigint NOT NULL,
    PRIMARY KEY (campaign, seat, id)
);

CREATE TABLE credentials (
    campaign text COLLATE "C" NOT NULL,
    holder text NOT NULL,
    hash bytea NOT NULL UNIQUE,
    PRIMARY KEY (campaign, holder)
);

CREATE TABLE private (
    campaign text COLLATE "C" NOT NULL,
    name text NOT NULL,
    value bytea NOT NULL,
    PRIMARY KEY (campaign, name)
);

CREATE TABLE snapshots (
    campaign text COLLATE "C" NOT NULL,
    name text NOT NULL,
    snapshot bytea NOT NULL,
    PRIMARY KEY (campaign, name)
);

CREATE TABLE settings (name text PRIMARY KEY, value bytea NOT NULL);

CREATE FUNCTION guard_events() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        IF NEW.seq = 1 + coalesce((SELECT max(seq) FROM events WHERE campaign = NEW.campaign), 0) THEN
            RETURN NEW;
        END IF;
    ELSIF TG_OP = 'DELETE' THEN
        IF NOT EXISTS (SELECT FROM campaigns WHERE campaign = OLD.campaign) THEN
            RETURN OLD;
        END IF;
    END IF;
    RAISE 'events are append-only';
END $$;

CREATE TRIGGER events_are_append_only BEFORE INSERT OR UPDATE OR DELETE ON events
FOR EACH ROW EXECUTE FUNCTION guard_events();

CREATE TRIGGER events_are_never_truncated BEFORE TRUNCATE ON events
EXECUTE FUNCTION guard_events();

-- Until the end of the transaction. Every statement after it sees what its last holder wrote.
CREATE FUNCTION lock_campaign(id text) RETURNS void LANGUAGE sql AS $$
    SELECT pg_advisory_xact_lock(hashtextextended(current_schema() || ' ' || id, 0))
$$;

-- Returns 0 once written, -1 for a conflict, or the seq that already answers the command.
-- `again` says that this very append may have been written by a call whose reply was lost.
CREATE FUNCTION append_one(given jsonb, again boolean) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    target text COLLATE "C" := given->>'campaign';
    final_seq bigint := given->'records'->-1->>0;
    answered bigint;
    last_seq bigint;
    last_head bytea;
    one record;
BEGIN
    PERFORM lock_campaign(target);
    IF again AND EXISTS (
        SELECT FROM events WHERE campaign = target AND seq = final_seq
        AND head = decode(given->'records'->-1->>3, 'hex')
    ) THEN
        RETURN 0;
    END IF;
    SELECT seq INTO answered FROM commands
    WHERE campaign = target AND seat = given->>'seat' AND id = decode(given->>'id', 'hex');
    IF FOUND THEN
        RETURN answered;
    END IF;
    SELECT seq, head INTO last_seq, last_head FROM events
    WHERE campaign = target ORDER BY seq DESC LIMIT 1;
    IF (given->'records'->0->>0)::bigint <> coalesce(last_seq, 0) + 1
        OR decode(given->>'after', 'hex') <> last_head
        OR given ? 'listing' AND EXISTS (SELECT FROM campaigns WHERE campaign = target)
    THEN
        RETURN -1;
    END IF;

    INSERT INTO events
    SELECT target, (r->>0)::bigint, (r->>1)::bigint, decode(r->>2, 'hex'), decode(r->>3, 'hex'),
        decode(r->>4, 'hex'), decode(r->>5, 'hex'), r->>6
    FROM jsonb_array_elements(given->'records') r;
    IF given ? 'id' THEN
        INSERT INTO commands VALUES (target, given->>'seat', decode(given->>'id', 'hex'), final_seq);
    END IF;
    FOR one IN SELECT key, decode(value, 'hex') AS value FROM jsonb_each_text(given->'private') LOOP
        IF one.value IS NULL THEN
            DELETE FROM private WHERE campaign = target AND name = one.key;
        ELSE
            INSERT INTO private VALUES (target, one.key, one.value)
            ON CONFLICT (campaign, name) DO UPDATE SET value = excluded.value;
        END IF;
    END LOOP;
    FOR one IN SELECT key, decode(value, 'hex') AS hash FROM jsonb_each_text(given->'credentials') LOOP
        DELETE FROM credentials WHERE campaign = target AND holder = one.key;
        IF one.hash IS NOT NULL THEN
            INSERT INTO credentials VALUES (target, one.key, one.hash);
        END IF;
    END LOOP;
    IF given ? 'listing' THEN
        INSERT INTO campaigns VALUES (
            target, decode(given->'listing'->>0, 'hex'), given->'listing'->>1,
            (given->'listing'->>2)::bigint
        );
    END IF;
    RETURN 0;
END $$;

CREATE FUNCTION delete_campaign(target text) RETURNS void LANGUAGE sql AS $$
    SELECT lock_campaign(target);
    DELETE FROM campaigns WHERE campaign = target;
    DELETE FROM events WHERE campaign = target;
    DELETE FROM commands WHERE campaign = target;
    DELETE FROM credentials WHERE campaign = target;
    DELETE FROM private WHERE campaign = target;
    DELETE FROM snapshots WHERE campaign = target;
$$;

CREATE FUNCTION discard_draft(target text) RETURNS void LANGUAGE sql AS $$
    SELECT lock_campaign(target);
    SELECT delete_campaign(target) WHERE NOT EXISTS (SELECT FROM campaigns WHERE campaign = target);
$$;
