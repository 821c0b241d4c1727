package dev.ninegrid.server.store.world;

import dev.ninegrid.server.store.sql.SqlRunner;
import dev.ninegrid.server.store.sql.StoreException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Writes what zones have changed. Writing the same commits again, as after a lost answer, changes nothing more. */
public final class CommitWriter {
    private final SqlRunner sql;

    /**
     * What was not written.
     *
     * @param refused the indexes of the commits of which nothing was, since another server has claimed a part of them
     * @param superseded the players of other commits who have been claimed or deleted, and on whom nothing depended
     * @param undeliverable the messages whose recipients have no account
     */
    public record CommitOutcome(
            Set<Integer> refused, List<PlayerSave> superseded, List<OutgoingMessage> undeliverable) {}

    public CommitWriter(SqlRunner sql) {
        this.sql = sql;
    }

    /**
     * Writes in one transaction. The claims of a refused commit are all voided, so that nothing which builds on it can be
     * written later either.
     *
     * @param commits of which no two have a claim in common
     */
    public CommitOutcome write(List<WorldCommit> commits, long server, long outbox) throws StoreException {
        return sql.commit(handle -> {
            var refused = new TreeSet<Integer>();
            handle.execute("SAVEPOINT unwritten");
            List<PlayerSave> superseded = writeFenced(handle, commits, refused, server);
            while (superseded == null) {
                handle.execute("ROLLBACK TO SAVEPOINT unwritten");
                superseded = writeFenced(handle, commits, refused, server);
            }
            Set<PlayerSave> unwritten = Set.copyOf(superseded);
            var messages = new ArrayList<OutgoingMessage>();
            for (int index = 0; index < commits.size(); index++) {
                WorldCommit commit = commits.get(index);
                if (refused.contains(index)) {
                    commit.zones().forEach(zone -> ZoneTable.voidClaim(handle, zone));
                    commit.players().forEach(player -> PlayerTable.voidClaim(handle, player));
                } else {
                    commit.zones().forEach(zone -> ZoneTable.updateUnits(handle, zone));
                    commit.players().stream()
                            .filter(player -> player.readMail() != null && !unwritten.contains(player))
                            .forEach(player -> MailTable.deleteRead(handle, player));
                    messages.addAll(commit.messages());
                }
            }
            return new CommitOutcome(refused, superseded, MailTable.post(handle, outbox, messages));
        });
    }

    /** Writes the rows that have epochs. Returns the superseded players, or null if it has found more commits to refuse. */
    private static @Nullable List<PlayerSave> writeFenced(
            Handle handle, List<WorldCommit> commits, Set<Integer> refused, long server) {
        int refusedBefore = refused.size();
        var commitOf = new IdentityHashMap<PlayerSave, Integer>();
        for (int index = 0; index < commits.size(); index++) {
            WorldCommit commit = commits.get(index);
            if (!refused.contains(index) && commit.zones().stream().allMatch(zone -> ZoneTable.update(handle, zone))) {
                for (PlayerSave player : commit.players()) {
                    commitOf.put(player, index);
                }
            } else {
                refused.add(index);
            }
        }
        List<PlayerSave> superseded = PlayerTable.update(handle, List.copyOf(commitOf.keySet()), server);
        superseded.stream()
                .filter(player -> player.isShared() && PlayerTable.exists(handle, player.accountId()))
                .forEach(player -> refused.add(commitOf.get(player)));
        return refused.size() == refusedBefore ? superseded : null;
    }
}
