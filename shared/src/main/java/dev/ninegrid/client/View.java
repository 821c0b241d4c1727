package dev.ninegrid.client;

import dev.ninegrid.client.sync.Replica;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** What one player sees at the end of one frame. */
public final class View {
    /** A unit that moves farther than this in one frame has been teleported. */
    private static final int LONGEST_STRIDE = 2 * Motion.MAX_SPEED;

    private final SyncMode sync;
    private final Replica replica;
    private final Map<Integer, Unit> before;
    private final long playedAtNanos;
    private final long lastsNanos;

    public View(SyncMode sync, Replica replica, Map<Integer, Unit> before, long playedAtNanos, long lastsNanos) {
        this.sync = sync;
        this.replica = replica;
        this.before = before;
        this.playedAtNanos = playedAtNanos;
        this.lastsNanos = lastsNanos;
    }

    public Replica replica() {
        return replica;
    }

    public long lastsNanos() {
        return lastsNanos;
    }

    public long frame() {
        return replica.frame();
    }

    /** The sync mode that produced this view. */
    public SyncMode sync() {
        return sync;
    }

    public MapInfo map() {
        return replica.map();
    }

    /** The middle one of the nine cells in view. */
    public Cell centre() {
        return replica.centre();
    }

    /** The player's own unit. */
    public Unit self() {
        return Objects.requireNonNull(replica.units().get(replica.selfId()));
    }

    /** Every unit in view, the player's own too, in no fixed order. */
    public Collection<Unit> units() {
        return Collections.unmodifiableCollection(replica.units().values());
    }

    public Optional<Unit> unit(int id) {
        return Optional.ofNullable(replica.units().get(id));
    }

    /** The player's owner-only attributes that are set. {@link GameInfo#attribute} knows the defaults too. */
    public Map<String, Object> ownAttributes() {
        return replica.privateState().attributes();
    }

    /** How many the player has of each item. */
    public Map<String, Long> items() {
        return replica.privateState().items();
    }

    /** The time until an action is allowed again. */
    public Duration cooldown(String action) {
        return FrameRate.PERIOD.multipliedBy(
                Math.max(0, replica.privateState().cooldowns().getOrDefault(action, 0L) - frame()));
    }

    /** Whether the player is on the way to another map. {@link ClientEvent.MapChanged} follows. */
    public boolean isLeaving() {
        return replica.privateState().leaving();
    }

    /** The number of the last input that the server has acted on; 0 before the first. */
    public int lastInput() {
        return replica.ack().sequence();
    }

    /** Whether that input's goal was out of reach, so that the unit walks to the nearest point instead. */
    public boolean lastInputPartial() {
        return replica.ack().partial();
    }

    /** Whether that input was a walk that the server refused, because the unit was frozen or being knocked back. */
    public boolean lastInputRefused() {
        return replica.ack().refused();
    }

    /** The interpolation progress from the previous frame to this one, from 0 to 1. */
    public double progress(long clockNanos) {
        return Math.max(0, Math.min(1, (double) (clockNanos - playedAtNanos) / lastsNanos));
    }

    /** Where to draw a unit at a time on the {@linkplain GameClient#clockNanos client's clock}. */
    public Position drawnAt(Unit unit, long clockNanos) {
        return drawnPosition(unit, progress(clockNanos));
    }

    /** Where to draw a unit, between its places in the previous frame and this one. */
    public Position drawnPosition(Unit unit, double progress) {
        Position from = before.getOrDefault(unit.id(), unit).position();
        return from.distanceTo(unit.position()) > LONGEST_STRIDE
                ? unit.position()
                : from.toward(unit.position(), progress);
    }
}
