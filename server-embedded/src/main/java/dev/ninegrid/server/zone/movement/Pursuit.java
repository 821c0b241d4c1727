package dev.ninegrid.server.zone.movement;

import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import org.jspecify.annotations.Nullable;

/** An order to follow a unit, and what is known of the last walk that was planned for it. */
public final class Pursuit {
    private static final int MIN_FRAMES_BETWEEN_WALKS = 5;

    /** A walk is out of date when the target has moved this far, and by a fifth of its distance. */
    private static final int MIN_DRIFT = Position.PER_TILE / 3;

    /** A follower that has stopped short tries again after this long, and then ever more rarely. */
    private static final int FRAMES_UNTIL_RETRY = 12;

    private static final int MAX_RETRY_DOUBLINGS = 3;

    /** A follower stops jostling when its walk to a target that stands still has taken this long. */
    private static final int MAX_FRAMES_JOSTLING = 20 * FrameRate.PER_SECOND;

    private final Movable target;
    private final int distance;
    private long plannedIn = Integer.MIN_VALUE;
    private @Nullable Position plannedFor;
    private @Nullable Position place;
    private @Nullable Position retreat;
    private boolean plannedNear;
    private boolean cutOff;
    private int retries;

    /** @param distance in thousandths of a tile */
    public Pursuit(Movable target, int distance) {
        this.target = target;
        this.distance = distance;
    }

    public Movable target() {
        return target;
    }

    public int distance() {
        return distance;
    }

    /** The follower's own place in its pack, if it has been given one. */
    public @Nullable Position place() {
        return place;
    }

    /** Whether it may move others of its pack aside. One that only tries again may not, or a pack would never rest. */
    public boolean mayJostle(long frame) {
        return place != null && retries == 0 && frame - plannedIn < MAX_FRAMES_JOSTLING;
    }

    /**
     * Whether a follower that has not caught up needs a new walk.
     *
     * @param away its distance from the target
     * @param near whether it is near enough to be given a place
     */
    public boolean isWalkDue(long frame, int away, boolean walking, boolean near) {
        long age = frame - plannedIn;
        if (age < MIN_FRAMES_BETWEEN_WALKS) {
            return false;
        }
        if (plannedFor == null || drift(plannedFor) > Math.max(MIN_DRIFT, walking ? away / 5 : 0)) {
            return true;
        }
        return walking
                ? near && !plannedNear
                : age >= (long) FRAMES_UNTIL_RETRY << Math.min(retries, MAX_RETRY_DOUBLINGS);
    }

    /** Whether the target is still where it was when the last walk was planned. */
    public boolean isUnchanged() {
        return plannedFor != null && drift(plannedFor) <= MIN_DRIFT;
    }

    public void planned(long frame, @Nullable Position ownPlace, boolean walking, boolean near) {
        retries = !walking && isUnchanged() ? retries + 1 : 0;
        plannedIn = frame;
        plannedFor = target.unit().position();
        place = ownPlace;
        retreat = null;
        plannedNear = near;
    }

    /** Notes that the follower is to back away from its target, and returns whether it needs a new walk for that. */
    public boolean retreatTo(long frame, Position to, boolean walking) {
        boolean isUnderWay = walking && retreat != null && retreat.distanceTo(to) <= Position.PER_TILE;
        if (isUnderWay || (retreat != null && frame - plannedIn < FRAMES_UNTIL_RETRY)) {
            return false;
        }
        rest();
        retreat = to;
        plannedIn = frame;
        return true;
    }

    /** Skips a walk that is due. */
    public void postpone(long frame) {
        plannedIn = frame;
    }

    /** Notes whether no path leads to the target. When one opens, the chase starts afresh. */
    public void setCutOff(boolean now) {
        retries = cutOff && !now ? 0 : retries;
        cutOff = now;
    }

    /** Forgets the last walk, while the follower need not or cannot walk. */
    public void rest() {
        plannedFor = null;
        place = null;
        retreat = null;
    }

    private int drift(Position from) {
        return from.distanceTo(target.unit().position());
    }
}
