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

/** Writes zones' commits. This is idempotent: repeating a write whose result was lost changes nothing more. */
public final class CommitWriter {
    private final SqlRunner sql;

    /**
     * What a write left out.
     *
     * @param refused the indexes of the commits that were not written at all, because another server has claimed one of
     *     their zones or players
     * @param superseded the players in other commits who have since been claimed or deleted, and on whom nothing
     *     depended
     * @param undeliverable the messages whose recipients have no account
     */
    public record CommitOutcome(Set<Integer> refused, List<PlayerSave> superseded, List<OutgoingMail> undeliverable) {}

    public CommitWriter(SqlRunner sql) {
        this.sql = sql;
    }

    /**
     * Writes the commits in one transaction. All claims of a refused commit are voided, so that no later commit that
     * builds on it can be written either.
     *
     * @param commits no two of them may share a claim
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
            var messages = new ArrayList<OutgoingMail>();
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

    /**
     * Writes the rows that fencing tokens guard. Returns the superseded players, or null if it has added commits to
     * {@code refused}, in which case the caller rolls back and tries again.
     */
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
