-- One text serves SQLite and PostgreSQL. Ids are random, and times are milliseconds since 1970 UTC.

CREATE TABLE accounts (
    id            BIGINT NOT NULL PRIMARY KEY,
    name          TEXT   NOT NULL,
    name_key      TEXT   NOT NULL UNIQUE,
    password_hash TEXT,
    session_hash  TEXT,
    created_ms    BIGINT NOT NULL
);

CREATE TABLE roles (
    account_id BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    role       TEXT   NOT NULL,
    PRIMARY KEY (account_id, role)
);

-- One row for each account. All from map on is null until the first save.
CREATE TABLE players (
    account_id BIGINT NOT NULL PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    epoch      BIGINT NOT NULL,
    map        TEXT,
    x          INTEGER,
    y          INTEGER,
    facing     INTEGER,
    data       TEXT
);

CREATE TABLE bans (
    target_key   TEXT NOT NULL PRIMARY KEY,
    target_label TEXT NOT NULL,
    reason       TEXT NOT NULL,
    until_ms     BIGINT
);

CREATE TABLE orders (
    id           BIGINT  NOT NULL PRIMARY KEY,
    kind         TEXT    NOT NULL,
    target_key   TEXT,
    target_label TEXT,
    reason       TEXT    NOT NULL,
    expires_ms   BIGINT  NOT NULL,
    taken        INTEGER NOT NULL,
    answer       TEXT
);

CREATE TABLE write_checks (
    passed BIGINT NOT NULL
);
INSERT INTO write_checks (passed) VALUES (0);
