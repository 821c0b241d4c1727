package dev.ninegrid.server.store;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Writes what zones have changed. Writing the same commits again, as after a lost answer, changes nothing more. */
public final class Commits {
    private final Sql sql;

    /**
     * What was not written.
     *
     * @param refused the indexes of the commits of which nothing was, since another server has claimed a part of them
     * @param superseded the players of other commits who have been claimed or deleted, and on whom nothing depended
     * @param strays the messages whose recipients have no account
     */
    public record Outcome(Set<Integer> refused, List<Save> superseded, List<OutgoingMessage> strays) {}

    Commits(Sql sql) {
        this.sql = sql;
    }

    /**
     * Writes in one transaction. The claims of a refused commit are all voided, so that nothing which builds on it can be
     * written later either.
     *
     * @param commits of which no two have a claim in common
     */
    public Outcome write(List<Commit> commits, long server, long outbox) throws StoreException {
        return sql.commit(handle -> {
            var refused = new TreeSet<Integer>();
            handle.execute("SAVEPOINT unwritten");
            List<Save> superseded = writeFenced(handle, commits, refused, server);
            while (superseded == null) {
                handle.execute("ROLLBACK TO SAVEPOINT unwritten");
                superseded = writeFenced(handle, commits, refused, server);
            }
            Set<Save> unwritten = Set.copyOf(superseded);
            var messages = new ArrayList<OutgoingMessage>();
            for (int index = 0; index < commits.size(); index++) {
                Commit commit = commits.get(index);
                if (refused.contains(index)) {
                    commit.zones().forEach(zone -> SavedZones.voidClaim(handle, zone));
                    commit.players().forEach(player -> Saves.voidClaim(handle, player));
                } else {
                    commit.zones().forEach(zone -> SavedZones.updateUnits(handle, zone));
                    commit.players().stream()
                            .filter(player -> player.readMail() != null && !unwritten.contains(player))
                            .forEach(player -> Messages.deleteRead(handle, player));
                    messages.addAll(commit.messages());
                }
            }
            return new Outcome(refused, superseded, Messages.post(handle, outbox, messages));
        });
    }

    /** Writes the rows that have epochs. Returns the superseded players, or null if it has found more commits to refuse. */
    private static @Nullable List<Save> writeFenced(
            Handle handle, List<Commit> commits, Set<Integer> refused, long server) {
        int refusedBefore = refused.size();
        var commitOf = new IdentityHashMap<Save, Integer>();
        for (int index = 0; index < commits.size(); index++) {
            Commit commit = commits.get(index);
            if (!refused.contains(index) && commit.zones().stream().allMatch(zone -> SavedZones.update(handle, zone))) {
                for (Save player : commit.players()) {
                    commitOf.put(player, index);
                }
            } else {
                refused.add(index);
            }
        }
        List<Save> superseded = Saves.update(handle, List.copyOf(commitOf.keySet()), server);
        superseded.stream()
                .filter(player -> player.isShared() && Saves.exists(handle, player.accountId()))
                .forEach(player -> refused.add(commitOf.get(player)));
        return refused.size() == refusedBefore ? superseded : null;
    }
}
