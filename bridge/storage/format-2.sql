-- What format 2 adds. `migrations.py` fills it from format 1's seats, names and answers.

-- Seats, names and all else that a table keeps, so that a new kind or field needs no migration.
CREATE TABLE records (
    table_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    key TEXT NOT NULL,
    data TEXT NOT NULL,             -- JSON: one of table.records.Kept
    PRIMARY KEY (table_id, kind, key)
);

ALTER TABLE rolls ADD COLUMN circle TEXT NOT NULL DEFAULT '';  -- who shares a `self` roll
ALTER TABLE rolls ADD COLUMN first TEXT;   -- of a changed roll, the id of its first version
ALTER TABLE rolls ADD COLUMN recipe TEXT;  -- JSON: table.records.Recipe
CREATE INDEX rolls_by_first ON rolls (first) WHERE first IS NOT NULL;

-- The first answer to each request that changed something.
CREATE TABLE receipts (
    seat INTEGER NOT NULL,
    request TEXT NOT NULL,
    first_roll TEXT,                -- the id of the first roll that it made, if any
    rolls INTEGER NOT NULL,
    rest TEXT NOT NULL,             -- JSON: its errors and notice if it rolled, or else the answer
    PRIMARY KEY (seat, request)
) WITHOUT ROWID;
