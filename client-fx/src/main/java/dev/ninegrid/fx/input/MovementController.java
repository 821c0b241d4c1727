package dev.ninegrid.fx.input;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.PortalHitTester;
import dev.ninegrid.map.Projection;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.placement.AreaReachability;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Footprint;
import dev.ninegrid.world.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.geometry.Point2D;
import org.jspecify.annotations.Nullable;

/** Turns clicks, held buttons and keys into movement inputs for the player's unit, and keeps the click marker. */
public final class MovementController {
    /** Steering toward the pointer stops within this distance of it, in world units. */
    private static final int POINTER_REACHED = 400;

    /** Smaller changes of heading, in degrees, are hand tremor. They are ignored because each change costs an input. */
    private static final int MIN_TURN_DEGREES = 3;

    private static final int KNOCKBACK_DISTANCE = 4 * Position.PER_TILE;
    private static final List<Point2D> CLOCKWISE =
            List.of(new Point2D(1, 0), new Point2D(0, 1), new Point2D(-1, 0), new Point2D(0, -1));

    private final GameClient client;
    private final ActionController actions;
    private final Runnable recentreCamera;
    private @Nullable Projection projection;
    private @Nullable PortalHitTester portals;
    private Point2D keys = Point2D.ZERO;
    private @Nullable Integer heading;
    private @Nullable ClickMarker marker;

    public MovementController(GameClient client, ActionController actions, Runnable recentreCamera) {
        this.client = client;
        this.actions = actions;
        this.recentreCamera = recentreCamera;
    }

    public void setMap(GameMap map) {
        projection = map.projection();
        portals = new PortalHitTester(map);
    }

    /** Call when a click has started an action, which takes over the walking unless a movement key is down. */
    public void yieldToAction() {
        marker = null;
        heading = keys.equals(Point2D.ZERO) ? null : heading;
    }

    /** Where a click should walk to. A click on a portal's image aims at the portal, not at the ground behind it. */
    public Position goalOf(Position click) {
        Optional<NavMesh> mesh = client.navMesh();
        boolean onWall = mesh.filter(ground -> !ground.contains(click)).isPresent();
        return Optional.ofNullable(portals)
                .flatMap(picker -> picker.portalAt(click, onWall))
                .map(portal -> mesh.flatMap(ground -> client.view()
                                .flatMap(view -> new AreaReachability(ground)
                                        .approach(portal, view.self().position(), click)))
                        .orElseGet(
                                () -> new Footprint(portal).contains(click) ? click : new Footprint(portal).middle()))
                .orElse(click);
    }

    public boolean isSteering() {
        return heading != null;
    }

    /** Drops the old zone's goal and target. Keys that are still down keep steering in the new zone. */
    public void onZoneChanged() {
        marker = null;
        actions.cancel();
        if (heading != null) {
            client.steer(heading);
        }
    }

    /** Ignored while a movement key is down. */
    public void walkTo(Position goal) {
        if (!keys.equals(Point2D.ZERO)) {
            return;
        }
        actions.cancel();
        heading = null;
        int input = client.walkTo(goal);
        // A replay takes no input.
        marker = input == 0 ? null : new ClickMarker(goal, input, client.clockNanos());
        recentreCamera.run();
    }

    /** Steers in a direction on screen, where each component is -1, 0 or 1. Two zeros stop the steering. */
    public void steer(int right, int down) {
        keys = new Point2D(right, down);
        followKeys();
    }

    public void followKeys() {
        if (keys.equals(Point2D.ZERO)) {
            stopSteering();
        } else {
            steerAt(headingOf(keys), 1);
        }
    }

    public void steerToward(Position pointer, Position unit) {
        if (unit.distanceTo(pointer) < POINTER_REACHED) {
            stopSteering();
        } else {
            steerAt(Facing.heading(unit, pointer), MIN_TURN_DEGREES);
        }
    }

    private void steerAt(int wanted, int minTurn) {
        if (heading == null) {
            marker = null;
            recentreCamera.run();
        }
        if (heading == null || degreesBetween(heading, wanted) >= minTurn) {
            heading = wanted;
            client.steer(wanted);
        }
    }

    /** Ends steering, but not a walk to a click. */
    private void stopSteering() {
        if (heading != null) {
            heading = null;
            client.stop();
        }
    }

    /**
     * Turns to the next of the four directions in which characters are drawn: clockwise for 1, anticlockwise for -1.
     */
    public void turn(int quarters) {
        client.own().ifPresent(own -> {
            Point2D now = CLOCKWISE.stream()
                    .min(Comparator.comparingInt(direction ->
                            degreesBetween(headingOf(direction), own.unit().facing())))
                    .orElseThrow();
            client.face(headingOf(CLOCKWISE.get(Math.floorMod(CLOCKWISE.indexOf(now) + quarters, CLOCKWISE.size()))));
        });
    }

    /** Asks the server to knock the player's unit backward. */
    public CompletableFuture<Void> knockBack() {
        return client.knockBack(client.own().map(own -> own.unit().facing()).orElse(0) + 180, KNOCKBACK_DISTANCE);
    }

    public Optional<ClickMarker> markerAt(RenderState state) {
        if (marker != null && marker.isExpired(state)) {
            marker = null;
        }
        return Optional.ofNullable(marker);
    }

    /** Both screen axes get equal weight on the ground, so that on an isometric map a diagonal follows the tiles. */
    private int headingOf(Point2D onScreen) {
        Point2D ground = groundDirection(1, 0)
                .multiply(onScreen.getX())
                .add(groundDirection(0, 1).multiply(onScreen.getY()));
        return Facing.heading(new Position(0, 0), Position.ofTiles(ground.getX(), ground.getY()));
    }

    private Point2D groundDirection(int right, int down) {
        if (projection == null) {
            return new Point2D(right, down);
        }
        Position from = projection.toWorld(0, 0);
        Position to = projection.toWorld(right * projection.tileWidth(), down * projection.tileHeight());
        return new Point2D(to.x() - from.x(), to.y() - from.y()).normalize();
    }

    private static int degreesBetween(int one, int other) {
        return Math.abs(Facing.normalize(one - other + 180) - 180);
    }
}
