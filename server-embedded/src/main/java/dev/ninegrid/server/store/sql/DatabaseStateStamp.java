package dev.ninegrid.server.store.sql;

/**
 * Identifies one state of one database, as one run of a server has left it. Changes made on top of that state must not
 * be applied to any other.
 *
 * @param world the world's id, which backups and restores preserve
 * @param copy the id of this particular database
 * @param writer the id of the server run
 * @param commits how many of the writer's commits the database has confirmed
 */
public record DatabaseStateStamp(String world, String copy, long writer, long commits) {
    /** How a database relates to a stamp. */
    public enum StampMatch {
        /** It is that database, and has all those commits. */
        SAME,
        OLDER_STATE,
        /** It holds the same world, as after a restore. */
        OTHER_COPY,
        OTHER_WORLD
    }

    DatabaseStateStamp withCommits(long count) {
        return new DatabaseStateStamp(world, copy, writer, count);
    }
}
