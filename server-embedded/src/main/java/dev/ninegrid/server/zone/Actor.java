package dev.ninegrid.server.zone;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One unit as the rules see it. What its viewers know of it is in the {@link Population}. */
class Actor extends Bearer implements dev.ninegrid.api.Unit {
    private static final int MAX_SHOWN_LENGTH = 300;
    static final int MAX_COUNT = 999_999_999;
    private static final double GREATEST_SPEED = (double) Motion.GREATEST_SPEED * Frames.PER_SECOND / Position.PER_TILE;

    /** Where it was when the last frame ended; null before the first time. */
    @Nullable
    Position noted;

    final AreaTracker.Presence presence = new AreaTracker.Presence();
    final Crossings crossings = new Crossings();
    final Body body;

    /** Those that {@code game.json} no longer has stay here, unseen, in case it has them again. */
    final Map<String, Integer> items = new TreeMap<>();

    /** Whether it has a row in the database, or is to get one. That stays so if a reload makes its kind unsaved. */
    boolean isSaved;

    /** Where the cast has filed it. */
    @Nullable
    Cell plot;

    /** Whether its name stays when that of its kind or its object changes. */
    boolean hasOwnName = true;

    /** Null unless it comes from an object of the map. */
    @Nullable
    SpawnPoint spawnPoint;

    /** That object, as it last was. */
    @Nullable
    UnitObject origin;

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

    static boolean isSpeed(double tiles) {
        return tiles >= 0 && tiles <= GREATEST_SPEED;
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

    /** Takes on what its kind and its object say now, wherever the rules have not said otherwise. */
    void applyKind() {
        String kind = scene.edition().presentNameOf(unit().kind());
        GameData.Kind data = scene.edition().data().kind(kind);
        String name = origin == null ? "" : MapUnits.nameOf(origin);
        if (name.isEmpty()) {
            // One whose kind has left the game keeps its name.
            name = hasOwnName || !scene.edition().data().kinds().containsKey(kind) ? unit().name() : data.name();
        }
        if (!name.equals(unit().name()) || !kind.equals(unit().kind())) {
            scene.cast.rename(this, kind, name);
            markUnsaved();
        }
        Map<String, Object> first = scene.firstValues().of(kind, origin);
        if (!first.equals(firstValues)) {
            firstValues = first;
            markUnsaved();
        }
        if (!isSaved && data.saved() && !kind.equals(Unit.PLAYER)) {
            isSaved = true;
            markUnsaved();
        }
        publish();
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
        Map<String, Object> wanted = valuesOf(attribute -> attribute.visibility() == Attribute.Visibility.ALL);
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
        markUnsaved();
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
    void markUnsaved() {
        if (isSaved) {
            scene.saver.changed(this);
        }
    }

    /** It does not check the thread. */
    final boolean isGone() {
        return gone;
    }

    @Override
    void changed(Attribute<?> declared, Object value) {
        if (declared.visibility() == Attribute.Visibility.ALL) {
            issue(new Command.Assign(id, declared.name(), value));
        }
    }

    private void issue(Command command) {
        transaction().onCommit(() -> scene.population.issue(command));
    }

    /** Call before an order that changes how it moves. */
    final void checkpointWalker() {
        transaction().onRollback(walker.checkpoint());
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
    public Optional<Area> origin() {
        scene.requireOwnThread();
        return Optional.ofNullable(origin).map(object -> scene.areaOf(object.area()));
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
            transaction().onRollback(walker.errandCheckpoint());
            walker.send(there);
        }
    }

    @Override
    public void stop() {
        if (obeys()) {
            checkpointWalker();
            walker.halt();
        }
    }

    @Override
    public void face(Point point) {
        Position there = positionOf(point);
        if (obeys() && !there.equals(unit().position())) {
            checkpointWalker();
            markUnsaved();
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
            checkpointWalker();
            walker.knock(blow);
        }
    }

    @Override
    public void teleport(Point point) {
        Position there = positionOf(point);
        if (obeys()) {
            Unit before = body.unit;
            var place = new Command.Place(id, scene.terrain().landing(before.position(), there));
            checkpointWalker();
            transaction().onRollback(() -> {
                body.unit = before;
                scene.cast.relocate(this);
            });
            // The handler sees it at once, and the command then changes nothing more.
            body.unit = place.applyTo(before);
            issue(place);
            markUnsaved();
            walker.placed();
            scene.cast.relocate(this);
        }
    }

    @Override
    public void setFrozen(boolean on) {
        if (obeys()) {
            changePace(on, speed);
        }
    }

    private void changePace(boolean isFrozen, OptionalDouble ownSpeed) {
        if (isFrozen != frozen || !ownSpeed.equals(speed)) {
            boolean frozenBefore = frozen;
            OptionalDouble speedBefore = speed;
            checkpointWalker();
            transaction().onRollback(() -> restrain(frozenBefore, speedBefore));
            restrain(isFrozen, ownSpeed);
            applyPace();
            markUnsaved();
        }
    }

    @Override
    public boolean isFrozen() {
        scene.requireOwnThread();
        return frozen;
    }

    @Override
    public void setSpeed(double tiles) {
        if (!isSpeed(tiles)) {
            throw new IllegalArgumentException(
                    "A speed cannot be " + tiles + ". Give 0 to " + (int) GREATEST_SPEED + " tiles a second.");
        }
        if (obeys()) {
            changePace(frozen, OptionalDouble.of(tiles));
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
        String shown = Arguments.requireLine(text, "A bubble's or an effect's text", MAX_SHOWN_LENGTH);
        if (obeys()) {
            issue(new Command.Show(id, effect, shown));
        }
    }

    @Override
    public int count(String item) {
        scene.requireOwnThread();
        Scene.entryOf(scene.edition().data().items(), "items", item);
        return items.getOrDefault(item, 0);
    }

    @Override
    public Map<String, Integer> items() {
        scene.requireOwnThread();
        var known = new TreeMap<>(items);
        known.keySet().retainAll(scene.edition().data().items().keySet());
        return Collections.unmodifiableMap(known);
    }

    @Override
    public void give(String item, int count) {
        long sum = (long) count(item) + requireCount(count);
        if (sum > MAX_COUNT) {
            throw new IllegalArgumentException(
                    "A unit may hold %d of an item, and %s would have %d of '%s'. Check its count first."
                            .formatted(MAX_COUNT, this, sum, item));
        }
        if (gone) {
            giveWhenGone(item, count);
        } else {
            store(item, (int) sum);
        }
    }

    void giveWhenGone(String item, int count) {
        throw new IllegalStateException(
                "The " + this + " has been removed, so what it is given would be lost. Check exists() first.");
    }

    @Override
    public boolean take(String item, int count) {
        boolean hasEnough = count(item) >= requireCount(count);
        if (hasEnough) {
            store(item, count(item) - count);
        }
        return hasEnough;
    }

    static int requireCount(int count) {
        if (count < 0) {
            throw new IllegalArgumentException("A count of items cannot be " + count + ". Give 0 or more.");
        }
        return count;
    }

    void store(String item, int count) {
        Integer before = items.get(item);
        transaction().onRollback(() -> items.compute(item, (same, now) -> before));
        items.compute(item, (same, now) -> count == 0 ? null : count);
        markUnsaved();
    }

    @Override
    public void remove() {
        if (obeys()) {
            // It stays in the cast until the commit, so that a rollback leaves it in its old place in every list.
            transaction().onRollback(() -> gone = false);
            gone = true;
            transaction().onCommit(() -> scene.cast.remove(this));
            scene.areaTracker.removed(this);
            scene.referee.post(new Events.UnitRemoved(this));
        }
    }

    @Override
    public void respawnAfter(Duration delay) {
        scene.requireOwnThread();
        if (Arguments.require(delay, "A respawn's delay").compareTo(LONGEST_TIMER) > 0) {
            throw new IllegalArgumentException("A respawn may wait for up to " + LONGEST_TIMER.toDays() + " days.");
        }
        SpawnPoint point = spawnPoint;
        if (point == null) {
            throw new IllegalStateException("The " + this
                    + " does not come from an object of the map. Check origin() first, or use a timer and zone.spawn.");
        }
        remove();
        scene.mapUnits.respawnLater(point, this, Frames.in(delay.isNegative() ? Duration.ZERO : delay));
    }

    @Override
    public String toString() {
        return "unit " + id + " (" + unit().kind() + (unit().name().isEmpty() ? "" : " '" + unit().name() + "'") + ")";
    }
}
