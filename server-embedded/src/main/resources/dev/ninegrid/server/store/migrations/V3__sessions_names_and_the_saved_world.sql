-- An account has one session that has entered the world, and a few that have only reached the lobby.
-- A session from format 2 has no end until the first login after the upgrade gives it one.
CREATE TABLE sessions (
    account_id  BIGINT  NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    hash        TEXT    NOT NULL,
    has_entered INTEGER NOT NULL,
    expires_ms  BIGINT,
    PRIMARY KEY (account_id, hash)
);
CREATE INDEX sessions_by_expiry ON sessions (expires_ms);
INSERT INTO sessions (account_id, hash, has_entered)
    SELECT id, session_hash, 1 FROM accounts WHERE session_hash IS NOT NULL;
ALTER TABLE accounts DROP COLUMN session_hash;

-- The confusable skeletons of the names in other tables. They depend on ICU's version, so the server computes them.
-- They are not unique, since names from before this format may look alike.
CREATE TABLE skeletons (
    kind      TEXT NOT NULL,
    owner_key TEXT NOT NULL,
    skeleton  TEXT NOT NULL,
    version   TEXT NOT NULL,
    PRIMARY KEY (kind, owner_key, skeleton)
);
CREATE INDEX skeletons_by_skeleton ON skeletons (kind, skeleton);

-- Where each name has played from lately. Addresses have the form of bans.target_key.
CREATE TABLE recent_players (
    name_key   TEXT    NOT NULL PRIMARY KEY,
    name       TEXT    NOT NULL,
    address    TEXT    NOT NULL,
    is_private INTEGER NOT NULL,
    seen_ms    BIGINT  NOT NULL
);
CREATE INDEX recent_players_by_address ON recent_players (address);
CREATE INDEX recent_players_by_time ON recent_players (seen_ms);

-- A ban or mute of a name also holds for guests and new accounts from the address that the name last played from.
ALTER TABLE bans ADD COLUMN address TEXT;
ALTER TABLE bans ADD COLUMN address_until_ms BIGINT;
CREATE INDEX bans_by_address ON bans (address);

ALTER TABLE mutes ADD COLUMN name TEXT;
ALTER TABLE mutes ADD COLUMN address TEXT;
ALTER TABLE mutes ADD COLUMN address_until_ms BIGINT;
-- Of the mute that a new account has inherited this one from.
ALTER TABLE mutes ADD COLUMN source_key TEXT;

-- The servers that hold players and zones. One that runs raises answered to asked. The process is set only in SQLite.
CREATE TABLE servers (
    id       BIGINT NOT NULL PRIMARY KEY,
    process  TEXT,
    asked    BIGINT NOT NULL,
    answered BIGINT NOT NULL
);

-- A holder that is not among the servers counts as none. Another server sets is_wanted to ask it for the player.
ALTER TABLE players ADD COLUMN holder BIGINT;
ALTER TABLE players ADD COLUMN is_wanted INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_holder ON players (holder) WHERE holder IS NOT NULL;

-- The key is empty for a public zone, and data is null until the zone has saved something. Each claim and commit sets used_ms.
CREATE TABLE zones (
    id              BIGINT  NOT NULL PRIMARY KEY,
    game            TEXT    NOT NULL,
    map             TEXT    NOT NULL,
    instance_key    TEXT    NOT NULL,
    slot            INTEGER NOT NULL,
    epoch           BIGINT  NOT NULL,
    holder          BIGINT,
    holder_instance INTEGER,
    used_ms         BIGINT  NOT NULL,
    data            TEXT,
    UNIQUE (game, map, instance_key, slot)
);

CREATE TABLE units (
    zone_id BIGINT  NOT NULL REFERENCES zones (id) ON DELETE CASCADE,
    id      INTEGER NOT NULL,
    kind    TEXT    NOT NULL,
    name    TEXT    NOT NULL,
    x       INTEGER NOT NULL,
    y       INTEGER NOT NULL,
    facing  INTEGER NOT NULL,
    data    TEXT    NOT NULL,
    PRIMARY KEY (zone_id, id)
);

-- What zones have sent to accounts. A mailbox numbers its account's messages, and an outbox one server's.
CREATE TABLE messages (
    account_id BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    game       TEXT   NOT NULL,
    number     BIGINT NOT NULL,
    body       TEXT   NOT NULL,
    PRIMARY KEY (account_id, game, number)
);

CREATE TABLE mailboxes (
    account_id  BIGINT NOT NULL PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    last_number BIGINT NOT NULL
);

CREATE TABLE outboxes (
    id          BIGINT NOT NULL PRIMARY KEY,
    last_number BIGINT NOT NULL
);

-- One row. A backup and a restore keep the world's id, while each database that holds the world has a copy_id of its own.
CREATE TABLE world (
    id      TEXT NOT NULL,
    copy_id TEXT NOT NULL
);
INSERT INTO world (id, copy_id) VALUES ('${new_id}', '${new_id}');

-- How many commits each run of a server has made. A count that falls shows that an older state has been put back.
CREATE TABLE writers (
    id         BIGINT NOT NULL PRIMARY KEY,
    commits    BIGINT NOT NULL,
    written_ms BIGINT NOT NULL
);

-- Messages to a name that has no account, until the zone that sent them has delivered them to a guest or taken them back.
CREATE TABLE returned_messages (
    zone_id BIGINT NOT NULL REFERENCES zones (id) ON DELETE CASCADE,
    id      BIGINT NOT NULL,
    body    TEXT   NOT NULL,
    PRIMARY KEY (zone_id, id)
);
