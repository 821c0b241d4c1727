package dev.ninegrid.server.zone.crowd;

import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.movement.Movable;
import dev.ninegrid.server.zone.movement.Pursuit;
import dev.ninegrid.world.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Issues the movement commands of the units whose movement depends on other units: bodies and followers.
 *
 * <p>Each body's movement agent proposes the commands that it would issue if it were alone. {@link Steering} replaces
 * them where it foresees a collision, and {@link ContactResolver} then stops any step that would still end in an
 * overlap. Steering therefore decides how well a crowd flows, but bodies stay apart whatever it does.
 */
public final class Crowd {
    private final List<Body> bodies = new ArrayList<>();
    private final List<Movable> followersWithoutBody = new ArrayList<>();
    private final BodyGrid grid = new BodyGrid();
    private final BodyPlacer placer = new BodyPlacer(grid);
    private final FollowPlanner follows = new FollowPlanner(grid);
    private final Steering steering;
    private final ContactResolver contacts = new ContactResolver(grid);

    /** @param map gives the zone's current map */
    public Crowd(Supplier<ZoneMap> map, ExternalInputs external) {
        steering = new Steering(grid, new PathRepairer(map, external));
    }

    /** Takes a unit into the coming frame if it has a body or follows another, and returns whether it did. */
    public boolean admit(Movable unit, @Nullable Body body) {
        Pursuit pursuit = unit.movement().pursuit();
        if (pursuit != null) {
            follows.add(unit, pursuit, body);
        }
        if (body != null) {
            bodies.add(body);
            return true;
        }
        // A unit that loses its body while it waits, as by hiding, would never be steered again.
        unit.movement().resume();
        if (pursuit != null) {
            followersWithoutBody.add(unit);
        }
        return pursuit != null;
    }

    /** Issues this frame's commands for the units that have been admitted since the last call. */
    public void issueCommands(long frame, Consumer<Command> issue) {
        if (bodies.isEmpty() && followersWithoutBody.isEmpty()) {
            return;
        }
        placer.placeAll(bodies, frame);
        follows.plan(frame);
        for (Movable follower : followersWithoutBody) {
            follower.movement().issueCommands(frame, follower, issue);
        }
        for (Body body : bodies) {
            body.propose(frame);
        }
        follows.letTargetsPass(bodies, frame);
        follows.clear();
        steering.steerAll(bodies, frame);
        contacts.resolve(bodies);
        for (Body body : bodies) {
            body.commit(issue);
        }
        bodies.clear();
        followersWithoutBody.clear();
    }
}
