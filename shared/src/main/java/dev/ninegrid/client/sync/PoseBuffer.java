package dev.ninegrid.client.sync;

import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Pose;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The buffered poses of one unit in state sync, and its progress through them. It only moves forward and never
 * extrapolates past the last pose, so a late, repeated or lost pose cannot pull the unit back.
 */
final class PoseBuffer {
    /** A unit that has fallen behind plays this many frames in each, or jumps if it is more than a second behind. */
    private static final int CATCH_UP_RATE = 2;

    private static final int JUMP_AFTER_FRAMES = FrameRate.PER_SECOND;

    private final NavigableMap<Long, Pose> ahead = new TreeMap<>();
    private final Deque<Position> path = new ArrayDeque<>();
    private final NavigableSet<Long> jumps = new TreeSet<>();
    private @Nullable Unit unit;
    private boolean inView;
    private boolean moving;
    private long frameReached;
    private long pathEndFrame;

    void add(long frame, Pose pose) {
        if (frame > frameReached) {
            ahead.putIfAbsent(frame, pose);
        }
    }

    /**
     * Brings the unit into view. Poses alone never do.
     *
     * @param fresh whether it appears at its position without walking there
     */
    void arrive(long frame, Unit arrived, boolean fresh) {
        if (jumps.remove(frame) || unit == null || ((fresh || !inView) && frame > frameReached)) {
            unit = arrived;
            reach(frame, Pose.of(arrived));
            // Until its next pose, a projectile keeps its true motion, which tells where it was launched.
            unit = arrived.isProjectile() ? arrived : unit;
        } else {
            unit = arrived.moved(unit.position(), unit.facing(), unit.motion());
            add(frame, Pose.of(arrived));
        }
        inView = true;
    }

    /** Marks a teleport in that frame, so that later poses are not interpolated toward early. */
    void jumpsIn(long frame) {
        jumps.add(frame);
    }

    void leave() {
        inView = false;
    }

    /** Null while it is out of view. */
    @Nullable
    Unit unit() {
        return inView ? unit : null;
    }

    /**
     * Drops poses from before the frame if the unit is out of view, and returns whether the buffer can be discarded.
     */
    boolean expireBefore(long frame) {
        if (!inView) {
            ahead.headMap(frame).clear();
        }
        return !inView && ahead.isEmpty() && frameReached < frame;
    }

    /**
     * @param horizon the first frame whose poses are not to be used yet
     * @param pathBetween gives the points to pass between two positions, ending with the second
     */
    void advance(long frame, long horizon, BiFunction<Position, Position, List<Position>> pathBetween) {
        jumps.headSet(frame, true).clear();
        long limit = jumps.isEmpty() ? horizon : Math.min(horizon, jumps.first());
        int steps = 0;
        while (unit != null && steps < CATCH_UP_RATE && frameReached < frame && ahead.lowerKey(limit) != null) {
            long poseFrame = ahead.firstKey();
            Pose pose = ahead.firstEntry().getValue();
            if (!moving) {
                // The start of the movement is unknown, so assume walking speed.
                int distance = unit.position().distanceTo(pose.position());
                long departure = poseFrame - Math.max(1, (distance + Motion.WALKING_SPEED - 1) / Motion.WALKING_SPEED);
                if (departure >= frame) {
                    break;
                }
                frameReached = Math.max(frameReached, departure);
            }
            boolean farBehind = frame - frameReached > JUMP_AFTER_FRAMES;
            if (poseFrame == frameReached + 1 || (farBehind && poseFrame <= frame)) {
                reach(poseFrame, pose);
            } else {
                frameReached = farBehind ? frame - 1 : frameReached;
                stride(unit.position(), poseFrame, pose, pathBetween);
            }
            steps += farBehind ? 0 : 1;
        }
        showMotion(frame);
    }

    private void reach(long frame, Pose pose) {
        frameReached = frame;
        pathEndFrame = frame;
        ahead.headMap(frame, true).clear();
        moving = pose.moving();
        place(pose.position(), pose.facing(), null);
    }

    private void stride(
            Position from, long poseFrame, Pose pose, BiFunction<Position, Position, List<Position>> pathBetween) {
        if (pathEndFrame != poseFrame) {
            pathEndFrame = poseFrame;
            path.clear();
            boolean flies = unit != null && unit.isProjectile();
            path.addAll(flies ? List.of(pose.position()) : pathBetween.apply(from, pose.position()));
        }
        long stride = new Motion(from, List.copyOf(path), 1, 0).remaining() / (poseFrame - frameReached);
        Position position = from;
        while (path.size() > 1 && position.distanceTo(path.element()) <= stride) {
            stride -= position.distanceTo(path.element());
            position = path.remove();
        }
        double share = Math.min(1, (double) stride / Math.max(1, position.distanceTo(path.element())));
        place(position.toward(path.element(), share), pose.facing(), null);
        frameReached++;
        moving = true;
    }

    private void showMotion(long frame) {
        Map.Entry<Long, Pose> next = ahead.firstEntry();
        if (unit != null && unit.isProjectile() && unit.isMoving()) {
            return;
        }
        if (unit != null && (moving || (next != null && next.getKey() <= frame))) {
            Position position = unit.position();
            Position target = next == null ? position : next.getValue().position();
            long speed = next == null ? 0 : position.distanceTo(target) / (next.getKey() - frameReached);
            place(position, unit.facing(), new Motion(position, List.of(target), (int) Math.max(1, speed), 0));
        }
    }

    private void place(Position position, int facing, @Nullable Motion motion) {
        if (unit != null) {
            unit = unit.moved(position, facing, motion);
        }
    }
}
