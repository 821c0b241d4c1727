package dev.ninegrid.server.zone.history;

import dev.ninegrid.server.game.rules.Cause;
import dev.ninegrid.server.game.rules.CauseTracker;
import dev.ninegrid.server.game.rules.HandlerId;
import dev.ninegrid.server.game.rules.Transaction;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a zone's recent changes. It is always on, since a developer asks only after seeing an odd value.
 *
 * <p>A handler's changes count from its commit. The zone and each player in it have a {@link HolderHistory} of their
 * own. All other units, including those that have gone, share a limit, and the one that was changed longest ago is
 * forgotten first. Projectiles are left out.
 */
public final class ChangeHistory {
    /** The id that stands for the zone's own attributes. */
    public static final int ZONE = 0;

    static final int MAX_SHARED_CHANGES = 10_000;
    static final int MAX_TEXT_LENGTH = 100;

    private static final int MAX_UNCOMMITTED = 100_000;
    private static final int REMOVALS_LISTED = 30;

    private final Transaction transaction;
    private final CauseTracker causes;
    private final LongSupplier frame;
    private final Map<Integer, HolderHistory> ofZoneAndPlayers = new HashMap<>();

    /** In the order of their last changes. */
    private final Map<Integer, HolderHistory> shared = new LinkedHashMap<>();

    private final Deque<Unit> removed = new ArrayDeque<>();
    private final Runnable commit = this::commit;
    private final Runnable rollBack = this::rollBack;
    private Deque<UncommittedChange> uncommitted = new ArrayDeque<>();
    private int sharedChanges;
    private int lineLookupsLeft;
    private long changes;

    private record UncommittedChange(@Nullable Unit unit, ValueChange change) {}

    /** @param frame gives the last frame that the zone has played */
    public ChangeHistory(Transaction transaction, CauseTracker causes, LongSupplier frame) {
        this.transaction = transaction;
        this.causes = causes;
        this.frame = frame;
    }

    /** Lets the next changes by handlers look up their exact lines, which walks the stack. */
    public void allowLineLookups(int count) {
        lineLookupsLeft = count;
    }

    /**
     * Notes a change, and its cause. Call just before making it.
     *
     * @param unit null for the zone
     */
    public void note(@Nullable Unit unit, ValueKey key, @Nullable Object before, @Nullable Object after) {
        if (Objects.equals(before, after) || (unit != null && unit.isProjectile())) {
            return;
        }
        Cause cause = causes.current();
        String line = null;
        if (lineLookupsLeft > 0 && cause instanceof Cause.ByHandler) {
            lineLookupsLeft--;
            line = HandlerId.lineOfCaller().orElse(null);
        }
        var change = new ValueChange(
                ++changes, frame.getAsLong() + 1, key, shortened(before), shortened(after), cause, line);
        if (!transaction.isOpen()) {
            keep(unit, change);
            return;
        }
        if (uncommitted.isEmpty()) {
            transaction.onRollback(rollBack);
            transaction.onCommit(commit);
        } else if (uncommitted.size() == MAX_UNCOMMITTED) {
            uncommitted.remove();
        }
        uncommitted.add(new UncommittedChange(unit, change));
    }

    /** Notes each difference between two sets of values, when the engine replaces one by the other. */
    public void noteAll(
            @Nullable Unit unit, Function<String, ValueKey> keys, Map<String, ?> before, Map<String, ?> after) {
        if (!before.equals(after)) {
            var names = new TreeSet<>(before.keySet());
            names.addAll(after.keySet());
            names.forEach(name -> note(unit, keys.apply(name), before.get(name), after.get(name)));
        }
    }

    /** A value as it is kept: a long text is cut short. */
    public static @Nullable Object shortened(@Nullable Object value) {
        return value instanceof String text && text.codePointCount(0, text.length()) > MAX_TEXT_LENGTH
                ? text.substring(0, text.offsetByCodePoints(0, MAX_TEXT_LENGTH)) + "…"
                : value;
    }

    private void commit() {
        uncommitted.forEach(one -> keep(one.unit(), one.change()));
        rollBack();
    }

    private void rollBack() {
        if (uncommitted.size() > HolderHistory.MAX_CHANGES) {
            uncommitted = new ArrayDeque<>();
        } else {
            uncommitted.clear();
        }
    }

    private void keep(@Nullable Unit unit, ValueChange change) {
        int id = unit == null ? ZONE : unit.id();
        boolean isExistence = change.key().equals(ValueKey.EXISTENCE);
        boolean goes = isExistence && Boolean.FALSE.equals(change.after());
        // The rules may still change a player who has left, which must not give them a history of their own again.
        if (unit == null || (unit.isPlayer() && isExistence && !goes)) {
            ofZoneAndPlayers.computeIfAbsent(id, first -> takeShared(first));
        }
        HolderHistory own = goes ? ofZoneAndPlayers.remove(id) : ofZoneAndPlayers.get(id);
        if (own != null && !goes) {
            own.add(change);
        } else {
            HolderHistory history = own != null ? own : takeShared(id);
            history.add(change);
            putShared(id, history);
        }
        if (unit != null && goes) {
            removed.addFirst(unit);
            if (removed.size() > REMOVALS_LISTED) {
                removed.removeLast();
            }
        }
    }

    private HolderHistory takeShared(int id) {
        HolderHistory history = shared.remove(id);
        sharedChanges -= history == null ? 0 : history.size();
        return history == null ? new HolderHistory() : history;
    }

    private void putShared(int id, HolderHistory history) {
        shared.put(id, history);
        sharedChanges += history.size();
        while (sharedChanges > MAX_SHARED_CHANGES) {
            Iterator<HolderHistory> oldest = shared.values().iterator();
            sharedChanges -= oldest.next().size();
            oldest.remove();
        }
    }

    /** The history of a unit, or of the {@link #ZONE}. Empty if nothing is kept of it. */
    public Optional<HolderHistory> of(int id) {
        return Optional.ofNullable(ofZoneAndPlayers.getOrDefault(id, shared.get(id)));
    }

    /** The last states of the units that have gone most recently, newest first. */
    public List<Unit> recentlyRemoved() {
        return List.copyOf(removed);
    }
}
