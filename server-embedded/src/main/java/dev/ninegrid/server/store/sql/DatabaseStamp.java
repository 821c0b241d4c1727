package dev.ninegrid.server.store.sql;

/**
 * Names one state of one database, as one run of a server has left it. Changes that are made on top of that state fit no other.
 *
 * @param world the id that backups and restores keep
 * @param copy the id of the database itself
 * @param commits how many of the writer's commits the database has confirmed
 */
public record DatabaseStamp(String world, String copy, long writer, long commits) {
    /** How a database relates to a stamp. */
    public enum StampMatch {
        /** It is that database, and has all those commits. */
        SAME,
        OLDER_STATE,
        /** It holds the same world, as after a restore. */
        OTHER_COPY,
        OTHER_WORLD
    }

    DatabaseStamp withCommits(long count) {
        return new DatabaseStamp(world, copy, writer, count);
    }
}
