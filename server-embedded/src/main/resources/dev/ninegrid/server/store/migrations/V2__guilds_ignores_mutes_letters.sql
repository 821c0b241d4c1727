CREATE TABLE guilds (
    id       BIGINT NOT NULL PRIMARY KEY,
    name     TEXT   NOT NULL,
    name_key TEXT   NOT NULL UNIQUE
);

-- The member with the lowest place leads.
CREATE TABLE guild_members (
    account_id BIGINT NOT NULL PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    guild_id   BIGINT NOT NULL REFERENCES guilds (id) ON DELETE CASCADE,
    place      BIGINT NOT NULL
);
CREATE INDEX guild_members_by_guild ON guild_members (guild_id, place);

CREATE TABLE ignores (
    account_id BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    name_key   TEXT   NOT NULL,
    name       TEXT   NOT NULL,
    PRIMARY KEY (account_id, name_key)
);

-- By name, so that guests can be muted too.
CREATE TABLE mutes (
    name_key TEXT   NOT NULL PRIMARY KEY,
    until_ms BIGINT NOT NULL
);

-- Whispers that wait. The line is a ChatLine of outer.proto, in Base64.
CREATE TABLE letters (
    id         BIGINT NOT NULL PRIMARY KEY,
    account_id BIGINT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    place      BIGINT NOT NULL,
    sender_key TEXT   NOT NULL,
    line       TEXT   NOT NULL
);
CREATE INDEX letters_by_account ON letters (account_id, place);
