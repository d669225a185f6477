-- Format 1 of the database. A new database starts here too, and takes each later migration.

CREATE TABLE settings (
    key TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE tables (
    number INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    title TEXT NOT NULL,
    rules TEXT NOT NULL,            -- JSON: a shipped ruleset's name, or all of a ruleset's settings
    player_token TEXT NOT NULL,
    overlay_token TEXT NOT NULL
);

CREATE TABLE seats (
    id INTEGER PRIMARY KEY,
    table_id TEXT NOT NULL,
    role TEXT NOT NULL,
    name TEXT NOT NULL,
    token TEXT NOT NULL,
    modifier INTEGER NOT NULL,
    pool_points INTEGER,            -- the three are NULL without a pool
    pool_size INTEGER,
    pool_hidden INTEGER,
    last_roll TEXT                  -- JSON
);
CREATE INDEX seats_by_table ON seats (table_id);

CREATE TABLE names (
    table_id TEXT NOT NULL,
    owner INTEGER NOT NULL,         -- a seat's id, or 0 for the table
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    text TEXT NOT NULL,
    scope TEXT NOT NULL,
    PRIMARY KEY (table_id, owner, key)
);

CREATE TABLE rolls (
    number INTEGER PRIMARY KEY,     -- the order of rolls; never leaves the bridge
    table_id TEXT NOT NULL,
    id TEXT NOT NULL UNIQUE,
    seat INTEGER NOT NULL,
    visibility TEXT NOT NULL,
    whole TEXT NOT NULL,            -- JSON: protocol.rolls.WholeRoll
    limited TEXT                    -- JSON: protocol.rolls.LimitedRoll, if players see less
);
-- Holds seat and visibility so that a run of hidden rolls is skipped without reading them.
CREATE INDEX rolls_by_table ON rolls (table_id, number, seat, visibility);

-- The first answer to each request that changed something.
CREATE TABLE answers (
    seat INTEGER NOT NULL,
    request TEXT NOT NULL,
    last_roll INTEGER NOT NULL,
    rolls INTEGER NOT NULL,         -- how many, up to and including last_roll
    rest TEXT NOT NULL,             -- JSON: the inline errors if it rolled, or else the whole answer
    PRIMARY KEY (seat, request)
) WITHOUT ROWID;
