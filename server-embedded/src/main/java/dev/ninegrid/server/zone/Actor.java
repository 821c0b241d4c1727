package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One unit as the rules see it. What its viewers know of it is in the {@link Population}. */
class Actor extends Bearer implements dev.ninegrid.api.Unit {
    private static final int MAX_SHOWN_LENGTH = 300;
    private static final double GREATEST_SPEED = (double) Motion.GREATEST_SPEED * Frames.PER_SECOND / Position.PER_TILE;

    /** Where it was when its neighbours and areas were last looked up; null before the first time. */
    @Nullable
    Position noted;

    List<Landmark> inside = List.of();

    final Crossings crossings = new Crossings();
    final Body body;

    /** Where the cast has filed it. */
    @Nullable
    Cell plot;

    private final Scene scene;
    private final int id;
    private Walker walker;
    private boolean frozen;
    private OptionalDouble speed = OptionalDouble.empty();
    private boolean gone;

    Actor(Scene scene, Body body, Walker walker) {
        this.scene = scene;
        this.body = body;
        id = body.unit.id();
        this.walker = walker;
    }

    static Position positionOf(Point point) {
        Arguments.require(point, "A point");
        return Position.ofTiles(point.x(), point.y());
    }

    static Point pointOf(Position position) {
        return new Point(position.tileX(), position.tileY());
    }

    Unit unit() {
        return body.unit;
    }

    /** For the API's getters. */
    private Unit checkedUnit() {
        scene.requireOwnThread();
        return body.unit;
    }

    Walker walker() {
        return walker;
    }

    /** Halts it, and forgets its player's inputs. */
    void replaceWalker(int lastInput) {
        walker = new Walker(walker.stamina(), lastInput);
        applyPace();
    }

    /** Call when anything changes that the pace depends on. */
    void applyPace() {
        double tiles = speed.orElse(scene.edition().data().kind(unit().kind()).speed());
        walker.pace(
                (int) Math.max(1, Math.round(tiles * Position.PER_TILE / Frames.PER_SECOND)),
                tiles == 0 || isHeldStill());
    }

    /** {@link #applyPace} must follow. */
    void restrain(boolean isFrozen, OptionalDouble ownSpeed) {
        frozen = isFrozen;
        speed = ownSpeed;
    }

    boolean isHeldStill() {
        return frozen;
    }

    OptionalDouble ownSpeed() {
        return speed;
    }

    /** Brings what viewers know into line with the declarations, which a reload may have changed. */
    void publish() {
        Map<String, Object> wanted =
                scene.edition().rules().select(values, attribute -> attribute.visibility() == Attribute.Visibility.ALL);
        Map<String, Object> known = unit().attributes();
        Stream.concat(wanted.keySet().stream(), known.keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !Objects.equals(wanted.get(name), known.get(name)))
                .forEach(name -> scene.population.issue(new Command.Assign(id, name, wanted.get(name))));
    }

    void end() {
        gone = true;
        stopTimers();
    }

    @Override
    Scene scene() {
        return scene;
    }

    @Override
    boolean obeys() {
        return exists();
    }

    @Override
    void changed(Attribute<?> declared, Object value) {
        if (declared.visibility() == Attribute.Visibility.ALL) {
            scene.population.issue(new Command.Assign(id, declared.name(), value));
        }
    }

    @Override
    Event.Timer eventOf(String timer) {
        return new Events.Timer(scene, timer, Optional.of(this));
    }

    @Override
    public int id() {
        return id;
    }

    @Override
    public String kind() {
        return checkedUnit().kind();
    }

    @Override
    public String name() {
        return checkedUnit().name();
    }

    @Override
    public Scene zone() {
        return scene;
    }

    @Override
    public boolean exists() {
        scene.requireOwnThread();
        return !gone;
    }

    @Override
    public Point position() {
        return pointOf(checkedUnit().position());
    }

    @Override
    public int facing() {
        return checkedUnit().facing();
    }

    @Override
    public boolean isMoving() {
        return exists() && (unit().isMoving() || walker.hasGoal());
    }

    @Override
    public void walkTo(Point goal) {
        Position there = positionOf(goal);
        if (obeys()) {
            walker.send(there);
        }
    }

    @Override
    public void stop() {
        if (obeys()) {
            walker.halt();
        }
    }

    @Override
    public void face(Point point) {
        Position there = positionOf(point);
        if (obeys() && !there.equals(unit().position())) {
            walker.face(Facing.heading(unit().position(), there));
        }
    }

    @Override
    public void push(Point from, double distance) {
        Position here = checkedUnit().position();
        int heading = positionOf(from).equals(here) ? unit().facing() + 180 : Facing.heading(positionOf(from), here);
        var blow = new Knockback(
                heading,
                Position.ofTiles(Arguments.requireDistance(distance), 0).x());
        if (obeys()) {
            walker.knock(blow);
        }
    }

    @Override
    public void teleport(Point point) {
        Position there = positionOf(point);
        if (obeys()) {
            scene.population.issue(new Command.Place(id, scene.terrain().nearestWalkable(there)));
            walker.placed();
            scene.cast.relocate(this);
        }
    }

    @Override
    public void setFrozen(boolean on) {
        if (obeys()) {
            frozen = on;
            applyPace();
        }
    }

    @Override
    public boolean isFrozen() {
        scene.requireOwnThread();
        return frozen;
    }

    @Override
    public void setSpeed(double tiles) {
        if (!(tiles >= 0 && tiles <= GREATEST_SPEED)) {
            throw new IllegalArgumentException(
                    "A speed cannot be " + tiles + ". Give 0 to " + (int) GREATEST_SPEED + " tiles a second.");
        }
        if (obeys()) {
            speed = OptionalDouble.of(tiles);
            applyPace();
        }
    }

    @Override
    public void show(String effect, String text) {
        Scene.entryOf(scene.edition().data().effects(), "effects", effect);
        issueShow(effect, text);
    }

    @Override
    public void say(String text) {
        issueShow("", text);
    }

    private void issueShow(String effect, String text) {
        Arguments.require(text, "A text");
        if (obeys()) {
            scene.population.issue(
                    new Command.Show(id, effect, StringUtils.abbreviate(PlayerText.clean(text), MAX_SHOWN_LENGTH)));
        }
    }

    @Override
    public void remove() {
        if (obeys()) {
            scene.cast.remove(this);
            scene.referee.post(new Events.UnitRemoved(this));
        }
    }

    @Override
    public String toString() {
        return "unit " + id + " (" + unit().kind() + (unit().name().isEmpty() ? "" : " '" + unit().name() + "'") + ")";
    }
}
