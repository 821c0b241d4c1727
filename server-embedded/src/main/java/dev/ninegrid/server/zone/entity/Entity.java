package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameData;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.move.Knockback;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.zone.aoi.AoiEntry;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.aoi.CellHistory;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.server.zone.spawn.SpawnPoint;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One unit as the rules see it. What its viewers know of it is in the {@link AoiGrid}. */
public class Entity extends AttributeHolder implements Unit {
    private static final int MAX_SHOWN_LENGTH = 300;
    public static final int MAX_COUNT = 999_999_999;
    private static final double GREATEST_SPEED = (double) Motion.MAX_SPEED * FrameRate.PER_SECOND / Position.PER_TILE;

    /** Where it was when the last frame ended; null before the first time. */
    public @Nullable Position noted;

    public final AreaTracker.Presence presence = new AreaTracker.Presence();
    public final CellHistory cellHistory = new CellHistory();
    public final AoiEntry entry;

    /** Those that {@code game.json} no longer has stay here, unseen, in case it has them again. */
    public final Map<String, Integer> items = new TreeMap<>();

    /** Whether it has a row in the database, or is to get one. That stays so if a reload makes its kind unsaved. */
    public boolean isSaved;

    /** Where the cast has filed it. */
    @Nullable
    Cell plot;

    /** Whether its name stays when that of its kind or its object changes. */
    public boolean hasOwnName = true;

    /** Null unless it comes from an object of the map. */
    public @Nullable SpawnPoint spawnPoint;

    /** That object, as it last was. */
    public @Nullable UnitObject origin;

    private final ZoneContext context;
    private final int id;
    private MovementAgent movement;
    private boolean frozen;
    private OptionalDouble speed = OptionalDouble.empty();
    private boolean gone;

    public Entity(ZoneContext context, AoiEntry entry, MovementAgent movement) {
        this.context = context;
        this.entry = entry;
        id = entry.unit.id();
        this.movement = movement;
    }

    public static Position positionOf(Point point) {
        ApiArguments.require(point, "A point");
        return Position.ofTiles(point.x(), point.y());
    }

    public static boolean isSpeed(double tiles) {
        return tiles >= 0 && tiles <= GREATEST_SPEED;
    }

    public static Point pointOf(Position position) {
        return new Point(position.tileX(), position.tileY());
    }

    public dev.ninegrid.world.Unit unit() {
        return entry.unit;
    }

    /** For the API's getters. */
    private dev.ninegrid.world.Unit checkedUnit() {
        context.requireOwnThread();
        return entry.unit;
    }

    public MovementAgent movement() {
        return movement;
    }

    /** Halts it, and forgets its player's inputs. */
    public void replaceWalker(int lastInput) {
        movement = new MovementAgent(movement.stamina(), lastInput);
        applyPace();
    }

    /** Takes on what its kind and its object say now, wherever the rules have not said otherwise. */
    public void applyKind() {
        String kind = context.gameVersion().currentKindName(unit().kind());
        GameData.UnitKind data = context.gameVersion().data().kind(kind);
        String name = origin == null ? "" : MapUnitSpawner.nameOf(origin);
        if (name.isEmpty()) {
            // One whose kind has left the game keeps its name.
            name = hasOwnName || !context.gameVersion().data().kinds().containsKey(kind) ? unit().name() : data.name();
        }
        if (!name.equals(unit().name()) || !kind.equals(unit().kind())) {
            context.entities.rename(this, kind, name);
            markUnsaved();
        }
        Map<String, Object> first = context.initialValues().of(kind, origin);
        if (!first.equals(firstValues)) {
            firstValues = first;
            markUnsaved();
        }
        if (!isSaved && data.saved() && !kind.equals(dev.ninegrid.world.Unit.PLAYER)) {
            isSaved = true;
            markUnsaved();
        }
        publish();
        applyPace();
    }

    /** Call when anything changes that the pace depends on. */
    public void applyPace() {
        double tiles =
                speed.orElse(context.gameVersion().data().kind(unit().kind()).speed());
        movement.pace(
                (int) Math.max(1, Math.round(tiles * Position.PER_TILE / FrameRate.PER_SECOND)),
                tiles == 0 || isHeldStill());
    }

    /** {@link #applyPace} must follow. */
    public void restrain(boolean isFrozen, OptionalDouble ownSpeed) {
        frozen = isFrozen;
        speed = ownSpeed;
    }

    boolean isHeldStill() {
        return frozen;
    }

    public OptionalDouble ownSpeed() {
        return speed;
    }

    /** Brings what viewers know into line with the declarations, which a reload may have changed. */
    public void publish() {
        Map<String, Object> wanted = valuesOf(attribute -> attribute.visibility() == Attribute.Visibility.ALL);
        Map<String, Object> known = unit().attributes();
        Stream.concat(wanted.keySet().stream(), known.keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !Objects.equals(wanted.get(name), known.get(name)))
                .forEach(name -> context.aoi.issue(new Command.Assign(id, name, wanted.get(name))));
    }

    void end() {
        gone = true;
        stopTimers();
        markUnsaved();
    }

    @Override
    public ZoneContext context() {
        return context;
    }

    @Override
    boolean obeys() {
        return exists();
    }

    @Override
    public void markUnsaved() {
        if (isSaved) {
            context.saver.changed(this);
        }
    }

    /** It does not check the thread. */
    public final boolean isGone() {
        return gone;
    }

    @Override
    void changed(Attribute<?> declared, Object value) {
        if (declared.visibility() == Attribute.Visibility.ALL) {
            issue(new Command.Assign(id, declared.name(), value));
        }
    }

    private void issue(Command command) {
        transaction().onCommit(() -> context.aoi.issue(command));
    }

    /** Call before an order that changes how it moves. */
    final void checkpointWalker() {
        transaction().onRollback(movement.checkpoint());
    }

    @Override
    Event.Timer eventOf(String timer) {
        return new GameEvents.Timer(context, timer, Optional.of(this));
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
    public ZoneContext zone() {
        return context;
    }

    @Override
    public Optional<Area> origin() {
        context.requireOwnThread();
        return Optional.ofNullable(origin).map(object -> context.areaOf(object.area()));
    }

    @Override
    public boolean exists() {
        context.requireOwnThread();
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
        return exists() && (unit().isMoving() || movement.hasGoal());
    }

    @Override
    public void walkTo(Point goal) {
        Position there = positionOf(goal);
        if (obeys()) {
            transaction().onRollback(movement.errandCheckpoint());
            movement.send(there);
        }
    }

    @Override
    public void stop() {
        if (obeys()) {
            checkpointWalker();
            movement.halt();
        }
    }

    @Override
    public void face(Point point) {
        Position there = positionOf(point);
        if (obeys() && !there.equals(unit().position())) {
            checkpointWalker();
            markUnsaved();
            movement.face(Facing.heading(unit().position(), there));
        }
    }

    @Override
    public void push(Point from, double distance) {
        Position here = checkedUnit().position();
        int heading = positionOf(from).equals(here) ? unit().facing() + 180 : Facing.heading(positionOf(from), here);
        var blow = new Knockback(
                heading,
                Position.ofTiles(ApiArguments.requireDistance(distance), 0).x());
        if (obeys()) {
            checkpointWalker();
            movement.knock(blow);
        }
    }

    @Override
    public void teleport(Point point) {
        Position there = positionOf(point);
        if (obeys()) {
            dev.ninegrid.world.Unit before = entry.unit;
            var place = new Command.Place(id, context.zoneMap().landing(before.position(), there));
            checkpointWalker();
            transaction().onRollback(() -> {
                entry.unit = before;
                context.entities.relocate(this);
            });
            // The handler sees it at once, and the command then changes nothing more.
            entry.unit = place.applyTo(before);
            issue(place);
            markUnsaved();
            movement.placed();
            context.entities.relocate(this);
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
        context.requireOwnThread();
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
        ZoneContext.entryOf(context.gameVersion().data().effects(), "effects", effect);
        issueShow(effect, text);
    }

    @Override
    public void say(String text) {
        issueShow("", text);
    }

    private void issueShow(String effect, String text) {
        String shown = ApiArguments.requireLine(text, "A bubble's or an effect's text", MAX_SHOWN_LENGTH);
        if (obeys()) {
            issue(new Command.Show(id, effect, shown));
        }
    }

    @Override
    public int count(String item) {
        context.requireOwnThread();
        ZoneContext.entryOf(context.gameVersion().data().items(), "items", item);
        return items.getOrDefault(item, 0);
    }

    @Override
    public Map<String, Integer> items() {
        context.requireOwnThread();
        var known = new TreeMap<>(items);
        known.keySet().retainAll(context.gameVersion().data().items().keySet());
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
            transaction().onCommit(() -> context.entities.remove(this));
            context.areaTracker.removed(this);
            context.dispatcher.post(new GameEvents.UnitRemoved(this));
        }
    }

    @Override
    public void respawnAfter(Duration delay) {
        context.requireOwnThread();
        if (ApiArguments.require(delay, "A respawn's delay").compareTo(LONGEST_TIMER) > 0) {
            throw new IllegalArgumentException("A respawn may wait for up to " + LONGEST_TIMER.toDays() + " days.");
        }
        SpawnPoint point = spawnPoint;
        if (point == null) {
            throw new IllegalStateException("The " + this
                    + " does not come from an object of the map. Check origin() first, or use a timer and zone.spawn.");
        }
        remove();
        context.spawner.respawnLater(point, this, FrameRate.framesIn(delay.isNegative() ? Duration.ZERO : delay));
    }

    @Override
    public String toString() {
        return "unit " + id + " (" + unit().kind() + (unit().name().isEmpty() ? "" : " '" + unit().name() + "'") + ")";
    }
}
