package dev.ninegrid.server.store;

import org.jspecify.annotations.Nullable;

/** What a database must hold to be opened. It is checked before anything is created or upgraded. */
@FunctionalInterface
interface Precondition {
    /** What is found where the database should be. */
    enum State {
        MISSING,
        EMPTY,
        CREATED
    }

    /** Throws to refuse it. The world is null unless the database has been created, in a format that has ids. */
    void check(String name, State state, @Nullable String world) throws StoreException;

    static Precondition none() {
        return (name, state, world) -> {};
    }

    static Precondition created() {
        return (name, state, world) -> {
            if (state == State.MISSING) {
                throw new StoreException("There is no " + name + ". Check the path, or start a server there first.");
            }
            if (state == State.EMPTY) {
                throw new StoreException(
                        "The " + name + " is empty: no server has run on it. Check that it is the one you mean.");
            }
        };
    }

    default Precondition and(Precondition next) {
        return (name, state, world) -> {
            check(name, state, world);
            next.check(name, state, world);
        };
    }
}
