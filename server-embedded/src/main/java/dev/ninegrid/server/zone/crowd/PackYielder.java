package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;

/**
 * Has a pack that holds up its own target yield as a group. Its members stop following, or those at the back would press
 * in as fast as those in front back out. Those with no room to step aside retreat toward the target's own goal, and the
 * rest make way as idle bodies do.
 */
final class PackYielder {
    private static final int FRAMES_UNTIL_YIELDING = FrameRate.PER_SECOND / 2;
    private static final int FRAMES_OF_YIELDING = FrameRate.PER_SECOND / 2;
    private static final int FRAMES_BETWEEN_LOOKS = 4;

    /** A follower belongs to the group if it is within this many radii of a member. */
    private static final int REACH_RADII = 6;

    private static final List<Direction> AXES = IntStream.of(0, 45, 90, 135)
            .mapToObj(degrees -> Direction.ofRadians(Math.toRadians(degrees)))
            .toList();

    private final BodyGrid grid;
    private final Queue<Body> open = new ArrayDeque<>();
    private final List<Body> near = new ArrayList<>();

    PackYielder(BodyGrid grid) {
        this.grid = grid;
    }

    /** The group forms round the follower that holds up a walking target, and lasts while any member makes way. */
    void yieldTo(Body target, List<Body> pack, long frame) {
        if (frame % FRAMES_BETWEEN_LOOKS != 0) {
            return;
        }
        boolean heldUp = target.progress().framesStuck(frame) >= FRAMES_UNTIL_YIELDING;
        for (Body body : pack) {
            boolean makesWay = body.rightOfWay().isMakingWay() || body.isTravelling();
            if ((heldUp && target.isHinderedBy(body)) || (body.isYielding(frame) && makesWay)) {
                join(body, frame);
            }
        }
        while (!open.isEmpty()) {
            Body member = open.remove();
            member.setRetreat(mustRetreat(member, target) ? target.goal() : null);
            grid.findNear(member.x(), member.y(), REACH_RADII * member.radius(), near);
            for (Body other : near) {
                if (other.follows(target)) {
                    join(other, frame);
                }
            }
        }
    }

    /** Whether walls on two opposite sides leave no room for the target to pass, and its goal is still some way off. */
    private static boolean mustRetreat(Body body, Body target) {
        Position at = body.position();
        int room = body.radius() + target.radius();
        return at.distanceTo(target.goal()) > 2 * room
                && AXES.stream()
                        .anyMatch(axis -> !body.mesh().isClear(at, axis.from(at, room))
                                && !body.mesh().isClear(at, axis.from(at, -room)));
    }

    private void join(Body body, long frame) {
        if (body.yieldUntil(frame + FRAMES_OF_YIELDING)) {
            open.add(body);
        }
    }
}
