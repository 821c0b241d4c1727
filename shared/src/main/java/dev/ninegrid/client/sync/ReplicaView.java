package dev.ninegrid.client.sync;

import dev.ninegrid.client.MapInfo;
import dev.ninegrid.client.PartyMember;
import dev.ninegrid.client.QuestEntry;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.TintFade;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The {@link View} of a replica, with the previous positions and the timing that interpolation needs. */
public final class ReplicaView extends View {
    /** A unit that moves farther than this in one frame has been teleported. */
    private static final int MAX_STEP = 2 * Motion.MAX_SPEED;

    private final SyncMode sync;
    private final Replica replica;
    private final Map<Integer, Unit> before;
    private final long playedAtNanos;
    private final long lastsNanos;

    public ReplicaView(SyncMode sync, Replica replica, Map<Integer, Unit> before, long playedAtNanos, long lastsNanos) {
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

    @Override
    public long frame() {
        return replica.frame();
    }

    @Override
    public SyncMode sync() {
        return sync;
    }

    @Override
    public MapInfo map() {
        return replica.map();
    }

    @Override
    public Cell centre() {
        return replica.centre();
    }

    @Override
    public TintFade tint() {
        return replica.tint();
    }

    @Override
    public Unit self() {
        return Objects.requireNonNull(replica.units().get(replica.selfId()));
    }

    @Override
    public Collection<Unit> units() {
        return Collections.unmodifiableCollection(replica.units().values());
    }

    @Override
    public Optional<Unit> unit(int id) {
        return Optional.ofNullable(replica.units().get(id));
    }

    @Override
    public Map<String, Object> ownAttributes() {
        return replica.privateState().attributes();
    }

    @Override
    public Map<String, Long> items() {
        return replica.privateState().items();
    }

    @Override
    public List<QuestEntry> quests() {
        return replica.questsAndParty().quests();
    }

    @Override
    public List<PartyMember> party() {
        return replica.questsAndParty().party();
    }

    @Override
    public Duration cooldown(String action) {
        return FrameRate.PERIOD.multipliedBy(
                Math.max(0, replica.privateState().cooldowns().getOrDefault(action, 0L) - frame()));
    }

    @Override
    public boolean isLeaving() {
        return replica.privateState().leaving();
    }

    @Override
    public int lastInput() {
        return replica.ack().sequence();
    }

    @Override
    public boolean lastInputPartial() {
        return replica.ack().partial();
    }

    @Override
    public boolean lastInputRefused() {
        return replica.ack().refused();
    }

    @Override
    public double progress(long clockNanos) {
        return Math.max(0, Math.min(1, (double) (clockNanos - playedAtNanos) / lastsNanos));
    }

    /** A projectile arrives after its first step, but is drawn setting off from its shooter. */
    private Position startOfStep(Unit projectile) {
        Unit earlier = before.get(projectile.id());
        Motion motion = projectile.motion();
        if (earlier != null) {
            return earlier.position();
        }
        return motion != null && motion.travelled() <= motion.speed() ? motion.from() : projectile.position();
    }

    @Override
    public Position drawnPosition(Unit unit, double progress) {
        if (unit.isProjectile()) {
            return startOfStep(unit).toward(unit.position(), progress);
        }
        Position from = before.getOrDefault(unit.id(), unit).position();
        return from.distanceTo(unit.position()) > MAX_STEP ? unit.position() : from.toward(unit.position(), progress);
    }
}
