package dev.ninegrid.server.store;

import dev.ninegrid.protocol.PlayerText;
import java.time.Instant;

/** The names that may not chat, and until when. A name need not be an account's. */
public final class Mutes {
    private final Sql sql;

    Mutes(Sql sql) {
        this.sql = sql;
    }

    /** In the past for a name that is not muted. */
    public Instant endOf(String name) throws StoreException {
        return Instant.ofEpochMilli(sql.read(
                handle -> handle.select("SELECT until_ms FROM mutes WHERE name_key = ?", PlayerText.nameKey(name))
                        .mapTo(long.class)
                        .findOne()
                        .orElse(0L)));
    }

    /** Replaces any mute of the same name. */
    public void set(String name, Instant end) throws StoreException {
        sql.write(handle -> handle.execute(
                "INSERT INTO mutes (name_key, until_ms) VALUES (?, ?) ON CONFLICT (name_key) DO UPDATE SET until_ms = excluded.until_ms",
                PlayerText.nameKey(name),
                end.toEpochMilli()));
    }
}
