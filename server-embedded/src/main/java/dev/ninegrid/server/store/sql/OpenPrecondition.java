package dev.ninegrid.server.store.sql;

import org.jspecify.annotations.Nullable;

/** What a database must hold to be opened. It is checked before anything is created or upgraded. */
@FunctionalInterface
public interface OpenPrecondition {
    /** What is found where the database should be. */
    enum DatabaseState {
        MISSING,
        EMPTY,
        CREATED
    }

    /**
     * Throws to refuse the database.
     *
     * @param world the world's id; null if the database has not been created, or its format predates ids
     */
    void check(String name, DatabaseState state, @Nullable String world) throws StoreException;

    static OpenPrecondition none() {
        return (name, state, world) -> {};
    }

    static OpenPrecondition created() {
        return (name, state, world) -> {
            if (state == DatabaseState.MISSING) {
                throw new StoreException("There is no " + name + ". Check the path, or start a server there first.");
            }
            if (state == DatabaseState.EMPTY) {
                throw new StoreException(
                        "The " + name + " is empty: no server has run on it. Check that it is the one you mean.");
            }
        };
    }

    default OpenPrecondition and(OpenPrecondition next) {
        return (name, state, world) -> {
            check(name, state, world);
            next.check(name, state, world);
        };
    }
}
