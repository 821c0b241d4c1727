package dev.ninegrid.fx.input;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.fx.draw.RenderState;
import dev.ninegrid.fx.view.Camera;
import dev.ninegrid.fx.view.GameVisuals;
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

/** Turns what the player does on screen into the unit's inputs, and marks where it was last sent. */
public final class MovementController {
    /** A pointer this near the unit has been reached. */
    private static final int POINTER_REACHED = 400;

    /** A hand is not steadier than this, and each change costs an input. In degrees. */
    private static final int LEAST_TURN = 3;

    private static final int KNOCKBACK_DISTANCE = 4 * Position.PER_TILE;
    private static final List<Point2D> CLOCKWISE =
            List.of(new Point2D(1, 0), new Point2D(0, 1), new Point2D(-1, 0), new Point2D(0, -1));

    private final GameClient client;
    private final Camera camera;
    private final ActionController actions;
    private @Nullable Projection projection;
    private @Nullable PortalHitTester portals;
    private Point2D keys = Point2D.ZERO;
    private @Nullable Integer heading;
    private @Nullable ClickMarker marker;

    public MovementController(GameClient client, Camera camera, GameVisuals look) {
        this.client = client;
        this.camera = camera;
        actions = new ActionController(client, look);
    }

    public void setMap(GameMap map) {
        projection = map.projection();
        portals = new PortalHitTester(map);
    }

    public ActionController actions() {
        return actions;
    }

    /** A click on the map takes an action, or else walks there. */
    public void click(Position ground) {
        if (actions.click()) {
            marker = null;
            heading = keys.equals(Point2D.ZERO) ? null : heading;
        } else {
            walkTo(goalOf(ground));
        }
    }

    /** A click on a portal's picture aims at the portal, and not at the ground behind the picture. */
    private Position goalOf(Position click) {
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

    /** Call once for each drawing. */
    public void advance(View view) {
        actions.advance(view, heading != null);
    }

    /** Another zone knows nothing of the old one's goals, but keys that are down still steer. */
    public void onZoneChanged() {
        marker = null;
        actions.cancel();
        if (heading != null) {
            client.steer(heading);
        }
    }

    /** Keys that are down keep the unit. */
    public void walkTo(Position goal) {
        if (!keys.equals(Point2D.ZERO)) {
            return;
        }
        actions.cancel();
        heading = null;
        int input = client.walkTo(goal);
        // A replay takes no input.
        marker = input == 0 ? null : new ClickMarker(goal, input, client.clockNanos());
        camera.recentre();
    }

    /** Steers by a direction on screen, each part of it -1, 0 or 1. No direction lets go. */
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
            steerAt(Facing.heading(unit, pointer), LEAST_TURN);
        }
    }

    private void steerAt(int wanted, int leastTurn) {
        if (heading == null) {
            marker = null;
            camera.recentre();
        }
        if (heading == null || degreesBetween(heading, wanted) >= leastTurn) {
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

    /** Turns to the next of the four ways that a character is drawn: clockwise for 1, and the other way for -1. */
    public void turn(int quarters) {
        client.own().ifPresent(own -> {
            Point2D now = CLOCKWISE.stream()
                    .min(Comparator.comparingInt(
                            way -> degreesBetween(headingOf(way), own.unit().facing())))
                    .orElseThrow();
            client.face(headingOf(CLOCKWISE.get(Math.floorMod(CLOCKWISE.indexOf(now) + quarters, CLOCKWISE.size()))));
        });
    }

    /** Asks to be thrown backward. */
    public CompletableFuture<Void> knockBack() {
        return client.knockBack(client.own().map(own -> own.unit().facing()).orElse(0) + 180, KNOCKBACK_DISTANCE);
    }

    public Optional<ClickMarker> markerAt(RenderState state) {
        if (marker != null && marker.isExpired(state)) {
            marker = null;
        }
        return Optional.ofNullable(marker);
    }

    /** Right and down count the same on the ground, so that on an isometric map a diagonal follows the tiles. */
    private int headingOf(Point2D onScreen) {
        Point2D ground =
                groundWay(1, 0).multiply(onScreen.getX()).add(groundWay(0, 1).multiply(onScreen.getY()));
        return Facing.heading(new Position(0, 0), Position.ofTiles(ground.getX(), ground.getY()));
    }

    private Point2D groundWay(int right, int down) {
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
