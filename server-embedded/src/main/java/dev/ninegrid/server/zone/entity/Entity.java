package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.TradingData;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.geometry.PlaneMath;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.zone.aoi.AoiEntry;
import dev.ninegrid.server.zone.aoi.CellHistory;
import dev.ninegrid.server.zone.aoi.VisibilityGroup;
import dev.ninegrid.server.zone.area.AreaPresence;
import dev.ninegrid.server.zone.crowd.Body;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.history.ValueKey;
import dev.ninegrid.server.zone.movement.Movable;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.PositionHistory;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Motion;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Implements the API's {@link dev.ninegrid.api.Unit}: everything that the server knows about one unit.
 *
 * <p>The part that clients replicate is an immutable {@link Unit} in the AOI grid, which changes through commands. A
 * handler's commands are issued only when its transaction commits.
 */
public sealed class Entity extends AttributeHolder implements dev.ninegrid.api.Unit, Movable permits PlayerEntity {
    public static final int MAX_ITEM_COUNT = TradingData.MAX_AMOUNT;

    private static final long NOWHERE = Long.MIN_VALUE;
    private static final int MAX_SHOWN_LENGTH = 300;
    private static final double GREATEST_SPEED = (double) Motion.MAX_SPEED * FrameRate.PER_SECOND / Position.PER_TILE;

    private final int id;
    private final AoiEntry aoiEntry;

    @Checkpointed
    private final AreaPresence presence = new AreaPresence();

    private final CellHistory cellHistory = new CellHistory();
    private final Inventory inventory = new Inventory(this, ValueKey::item);

    @Checkpointed
    private MovementAgent movement;

    private GameData.UnitKind kindData;
    private VisibilityGroup audience;

    @Checkpointed
    private @Nullable Body body;

    private boolean frozen;
    private OptionalDouble ownSpeed = OptionalDouble.empty();
    private boolean saved;
    private boolean hasOwnName = true;
    private boolean gone;
    private long lastPoint = NOWHERE;
    private int notedColumn = Integer.MIN_VALUE;
    private int notedRow;

    @Checkpointed
    private @Nullable PositionHistory history;

    private @Nullable Cell indexBucket;

    // Both are null unless the unit was spawned from a map object.
    private @Nullable UnitObject origin;
    private @Nullable Respawner respawner;

    Entity(ZoneContext context, AoiEntry aoiEntry, MovementAgent movement) {
        super(context);
        this.aoiEntry = aoiEntry;
        this.movement = movement;
        id = aoiEntry.unit().id();
        kindData = context.game().data().kind(aoiEntry.unit().kind());
        audience = new VisibilityGroup.Alone(id);
    }

    public static boolean isValidSpeed(double tilesPerSecond) {
        return tilesPerSecond >= 0 && tilesPerSecond <= GREATEST_SPEED;
    }

    // For the engine

    @Override
    public final Unit unit() {
        return aoiEntry.unit();
    }

    @Override
    public final MovementAgent movement() {
        return movement;
    }

    @Override
    public final boolean isPlayer() {
        return this instanceof PlayerEntity;
    }

    @Override
    public final boolean isGone() {
        return gone;
    }

    @Override
    public final GameData.UnitKind kindData() {
        return kindData;
    }

    @Override
    public final NavMesh mesh() {
        return context.navigation().meshOf(this);
    }

    @Override
    public final @Nullable Bounds obstacleBox() {
        return gone || isOpen() ? null : kindData.boxAt(unit().position());
    }

    /** A hidden unit is open too, since paths around it would show other players where it is. */
    private boolean isOpen() {
        return kindData.isObstacle() && (isFlagSet(kindData.blocksUnless()) || isFlagSet(kindData.hiddenWhen()));
    }

    /** False unless the rules declare the attribute as a flag. */
    private boolean isFlagSet(String attribute) {
        Attribute<?> declared = context.game().rules().attribute(attribute);
        return declared != null
                && declared.type() == Boolean.class
                && (valueOf(attribute) instanceof Boolean value ? value : Boolean.TRUE.equals(declared.defaultValue()));
    }

    /** Call for each change that may add, move or remove the unit's box. */
    final void invalidateObstacle() {
        if (kindData.isObstacle()) {
            context.obstacles().invalidate(this);
            context.transaction().onRollback(() -> context.obstacles().invalidate(this));
        }
    }

    private void publishOpen() {
        if (!gone && isOpen() != unit().attributes().containsKey(Unit.OPEN)) {
            context.aoi().issue(new Command.Assign(id, Unit.OPEN, isOpen() ? true : null));
        }
    }

    /**
     * Null unless the unit takes up room now. One that blocks is a wall instead, and others would give a hidden one
     * away by walking round it.
     */
    public final @Nullable Body body() {
        if (radius() == 0 || kindData.isObstacle() || unit().isProjectile() || unit().hidden()) {
            body = null;
        } else if (body == null || body.radius() != radius()) {
            body = new Body(this, radius());
        }
        return body;
    }

    @Override
    public final void displace(Position to) {
        movement.replan(unit());
        if (!to.equals(unit().position())) {
            context.aoi().issue(new Command.Place(id, to));
            context.entities().relocate(this);
            invalidateObstacle();
            markUnsaved();
        }
    }

    public final AoiEntry aoiEntry() {
        return aoiEntry;
    }

    /** Whether its kind's {@code hidden_when} flag is set. A handler's change counts from its commit. */
    public final boolean isHidden() {
        return aoiEntry.isHidden();
    }

    /** Who sees the unit while it is hidden, and whose hidden units it sees. */
    public final VisibilityGroup audience() {
        return audience;
    }

    /** False if the unit is hidden from the viewer. Distance and walls do not count. */
    public final boolean isKnownTo(Entity viewer) {
        return !isHidden() || audience.equals(viewer.audience);
    }

    /** Whether a client whose view is centred on this unit gets the other one. */
    public final boolean hasInView(Entity other) {
        return other.context == context
                && !other.gone
                && other.isKnownTo(this)
                && unit().cell().sees(other.unit().cell());
    }

    /** Call outside a handler. */
    final void setAudience(VisibilityGroup next) {
        audience = next;
        setHidden(isHidden());
    }

    private void setHidden(boolean hidden) {
        context.aoi().restrictTo(aoiEntry, hidden ? audience : null);
    }

    /** The flag that hides the unit; empty if its kind has none. */
    public final String hidingFlag() {
        return kindData.hiddenWhen();
    }

    public final AreaPresence presence() {
        return presence;
    }

    public final CellHistory cellHistory() {
        return cellHistory;
    }

    /**
     * Whether the unit has a row in the database, or is to get one. That stays true if a reload makes its kind unsaved.
     */
    public final boolean isSaved() {
        return saved;
    }

    public final void setSaved(boolean on) {
        saved = on;
    }

    /** Whether the unit keeps its name when the name of its kind or its map object changes. */
    public final boolean hasOwnName() {
        return hasOwnName;
    }

    public final void setHasOwnName(boolean on) {
        hasOwnName = on;
    }

    /** Where the unit was when the last frame ended; null before its first frame. */
    public final @Nullable Position lastPosition() {
        return lastPoint == NOWHERE ? null : PlaneMath.position(lastPoint);
    }

    public final void setLastPosition(@Nullable Position position) {
        lastPoint = position == null ? NOWHERE : PlaneMath.point(position);
    }

    /**
     * Where the unit was at the end of a recent frame. It never looks back past a teleport, so that a unit which has
     * been sent elsewhere can neither hit nor be hit where it was.
     */
    public final Position positionIn(long frame) {
        Position now = unit().position();
        return history == null || aoiEntry.point() != lastPoint ? now : history.at(frame);
    }

    /** Null if the unit has not walked since it appeared or was teleported, or if no action could ask about it. */
    public final @Nullable PositionHistory history() {
        return history;
    }

    public final void setHistory(PositionHistory restored) {
        history = restored;
    }

    /** The bucket of the {@link EntityIndex} that lists the unit. */
    final @Nullable Cell indexBucket() {
        return indexBucket;
    }

    final void setIndexBucket(Cell bucket) {
        indexBucket = bucket;
    }

    /**
     * A read-only view of all items. It includes those that {@code game.json} no longer has, which are kept in case
     * they return.
     */
    public final Map<String, Integer> heldItems() {
        return inventory.items();
    }

    public final boolean hasItems() {
        return !inventory.isEmpty();
    }

    /** Replaces the items when loading or migrating. It cannot be rolled back, and tells no client. */
    public final void loadItems(Map<String, Integer> loaded) {
        inventory.load(loaded);
    }

    /** The speed that the rules have set in place of the kind's, if they have. */
    public final OptionalDouble ownSpeed() {
        return ownSpeed;
    }

    /** Sets what the rules have overridden. It is not logged, and takes effect with the next {@link #applySpeed}. */
    public final void setSpeedOverrides(boolean isFrozen, OptionalDouble speed) {
        frozen = isFrozen;
        ownSpeed = speed;
        touch();
    }

    /** Passes the effective speed on to the movement agent. Call when anything changes that it depends on. */
    public final void applySpeed() {
        double tiles = ownSpeed.orElse(kindData.speed());
        movement.setPace(
                (int) Math.max(1, Math.round(tiles * Position.PER_TILE / FrameRate.PER_SECOND)),
                tiles == 0 || isImmobile());
    }

    boolean isImmobile() {
        return frozen || unit().isProjectile();
    }

    /** Halts the unit and forgets its pending inputs. The next input must have a number after {@code lastInput}. */
    public final void resetMovement(int lastInput) {
        movement = new MovementAgent(movement.stamina(), lastInput);
        applySpeed();
    }

    /** Ties the unit to the current version of its map object, and takes on that object's name and values. */
    public final void linkTo(UnitObject object, Respawner objectsRespawner) {
        origin = object;
        respawner = objectsRespawner;
        hasOwnName &= InitialValues.nameOf(object).isEmpty();
        applyKind();
    }

    /**
     * Takes on the current name, initial values and speed of the unit's kind and map object, except where the rules
     * have overridden them.
     */
    public final void applyKind() {
        KindDefaults.apply(this, origin);
    }

    final void setKindData(GameData.UnitKind data) {
        if (data.radius() != kindData.radius() || data.isObstacle() != kindData.isObstacle()) {
            context.obstacleTracker().noteReshaped(this);
        }
        // Under both kinds, since either may be the one that blocks.
        invalidateObstacle();
        kindData = data;
        touch();
        invalidateObstacle();
    }

    /**
     * Brings the attributes that clients know into line with the current values and declarations, after a load or a
     * reload.
     */
    public void publishAttributes() {
        setHidden(isFlagSet(hidingFlag()));
        Map<String, Object> wanted = valuesOf(attribute -> attribute.visibility() == Attribute.Visibility.ALL);
        if (isOpen()) {
            wanted.put(Unit.OPEN, true);
        }
        Map<String, Object> known = unit().attributes();
        Stream.concat(wanted.keySet().stream(), known.keySet().stream())
                .distinct()
                .sorted()
                .filter(name -> !Objects.equals(wanted.get(name), known.get(name)))
                .forEach(name -> context.aoi().issue(new Command.Assign(id, name, wanted.get(name))));
    }

    /** Call after each step. If the unit has moved, it records that for saving, rewinding and the debugger. */
    final void noteStep(long frame, boolean keepsHistory) {
        if (aoiEntry.point() == lastPoint) {
            return;
        }
        if (keepsHistory && aoiEntry.hasPath()) {
            if (history == null || aoiEntry.pathStart() != lastPoint) {
                history = new PositionHistory(frame - 1, PlaneMath.position(aoiEntry.pathStart()));
            }
            history.record(frame, aoiEntry.point());
        } else {
            history = null;
        }
        lastPoint = aoiEntry.point();
        invalidateObstacle();
        if (saved) {
            context.changes().markMoved(this);
        }
        if (!aoiEntry.isIn(notedColumn, notedRow)) {
            Cell cell = aoiEntry.cell();
            notedColumn = cell.x();
            notedRow = cell.y();
            cellHistory.note(frame, cell);
        }
    }

    /** Called as the unit leaves the {@link EntityIndex}. */
    final void dispose() {
        gone = true;
        invalidateObstacle();
        stopTimers();
        markUnsaved();
    }

    @Override
    public void markUnsaved() {
        if (saved) {
            context.changes().markChanged(this);
        }
    }

    @Override
    final boolean acceptsOrders() {
        return exists();
    }

    @Override
    void attributeChanged(Attribute<?> declared, Object value) {
        if (value instanceof Boolean on && declared.name().equals(hidingFlag())) {
            context.transaction().onCommit(() -> setHidden(on));
        }
        if (kindData.isObstacle()) {
            invalidateObstacle();
            context.transaction().onCommit(this::publishOpen);
        }
        if (value instanceof String sprite && kindData.layers().contains(declared.name())) {
            LayerCheck.warnIfUnknown(context, declared.name(), sprite);
        }
        if (declared.visibility() == Attribute.Visibility.ALL) {
            issueOnCommit(new Command.Assign(id, declared.name(), value));
        }
    }

    @Override
    final Event.Timer timerEvent(String timer) {
        return new GameEvents.Timer(zone(), timer, Optional.of(this));
    }

    @Override
    final Unit historyOwner() {
        return unit();
    }

    final void issueOnCommit(Command command) {
        context.transaction().onCommit(() -> context.aoi().issue(command));
    }

    /** Call before an order that changes how the unit moves, so that a rollback can undo it. */
    final void checkpointMovement() {
        context.transaction().onRollback(movement.checkpoint());
    }

    final Unit checkedUnit() {
        context.requireOwnThread();
        return unit();
    }

    // The API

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
    public Zone zone() {
        return context.api();
    }

    @Override
    public Optional<Area> origin() {
        context.requireOwnThread();
        return Optional.ofNullable(origin).map(object -> context.areas().areaOf(object.area()));
    }

    @Override
    public boolean exists() {
        context.requireOwnThread();
        return !gone;
    }

    @Override
    public Point position() {
        return ApiPoints.toPoint(checkedUnit().position());
    }

    @Override
    public int facing() {
        return checkedUnit().facing();
    }

    @Override
    public boolean isProjectile() {
        return checkedUnit().isProjectile();
    }

    @Override
    public boolean isMoving() {
        return exists() && (unit().isMoving() || movement.hasGoal());
    }

    @Override
    public void walkTo(Point goal) {
        MovementOrders.walkTo(this, goal);
    }

    @Override
    public boolean canReach(Point point) {
        Position here = checkedUnit().position();
        return mesh().canTouch(here, ApiPoints.toPosition(point));
    }

    @Override
    public void follow(dev.ninegrid.api.Unit target, double distance) {
        MovementOrders.follow(this, target, distance);
    }

    @Override
    public void stop() {
        MovementOrders.stop(this);
    }

    @Override
    public void face(Point point) {
        MovementOrders.face(this, point);
    }

    @Override
    public void push(Point from, double distance) {
        MovementOrders.push(this, from, distance);
    }

    @Override
    public void teleport(Point point) {
        MovementOrders.teleport(this, point);
    }

    @Override
    public boolean isFrozen() {
        context.requireOwnThread();
        return frozen;
    }

    @Override
    public void setFrozen(boolean on) {
        if (acceptsOrders()) {
            overrideSpeed(on, ownSpeed);
        }
    }

    @Override
    public double speed() {
        context.requireOwnThread();
        return ownSpeed.orElse(kindData.speed());
    }

    @Override
    public void setSpeed(double tiles) {
        if (!isValidSpeed(tiles)) {
            throw new IllegalArgumentException(
                    "A speed cannot be " + tiles + ". Give 0 to " + (int) GREATEST_SPEED + " tiles a second.");
        }
        if (acceptsOrders()) {
            overrideSpeed(frozen, OptionalDouble.of(tiles));
        }
    }

    private void overrideSpeed(boolean isFrozen, OptionalDouble speed) {
        if (isFrozen != frozen || !speed.equals(ownSpeed)) {
            boolean frozenBefore = frozen;
            OptionalDouble speedBefore = ownSpeed;
            checkpointMovement();
            context.transaction().onRollback(() -> setSpeedOverrides(frozenBefore, speedBefore));
            setSpeedOverrides(isFrozen, speed);
            applySpeed();
            markUnsaved();
        }
    }

    @Override
    public void show(String effect, String text) {
        ApiArguments.requireEntry(context.game().data().effects(), "effects", effect);
        issueShow(effect, text);
    }

    @Override
    public void say(String text) {
        issueShow("", text);
    }

    private void issueShow(String effect, String text) {
        String shown = ApiArguments.requireLine(text, "A bubble's or an effect's text", MAX_SHOWN_LENGTH);
        if (acceptsOrders()) {
            issueOnCommit(new Command.Show(id, effect, shown));
        }
    }

    @Override
    public int count(String item) {
        context.requireOwnThread();
        ApiArguments.requireEntry(context.game().data().items(), "items", item);
        return inventory.count(item);
    }

    @Override
    public Map<String, Integer> items() {
        return inventory.declaredItems();
    }

    @Override
    public void give(String item, int count) {
        long sum = (long) count(item) + ApiArguments.requireItemCount(count);
        if (sum > MAX_ITEM_COUNT) {
            throw new IllegalArgumentException(
                    "A unit may hold %d of an item, and %s would have %d of '%s'. Check its count first."
                            .formatted(MAX_ITEM_COUNT, this, sum, item));
        }
        if (gone) {
            giveWhenGone(item, count);
        } else {
            setCount(item, (int) sum);
        }
    }

    void giveWhenGone(String item, int count) {
        throw new IllegalStateException(
                "The " + this + " has been removed, so what it is given would be lost. Check exists() first.");
    }

    @Override
    public boolean take(String item, int count) {
        boolean hasEnough = count(item) >= ApiArguments.requireItemCount(count);
        if (hasEnough) {
            setCount(item, count(item) - count);
        }
        return hasEnough;
    }

    void setCount(String item, int count) {
        inventory.setCount(item, count);
    }

    @Override
    public void remove() {
        if (acceptsOrders()) {
            context.history().note(unit(), ValueKey.EXISTENCE, true, false);
            // It stays in the index until the commit, so that a rollback leaves it at its old place in every list.
            context.transaction().onRollback(() -> gone = false);
            gone = true;
            invalidateObstacle();
            context.transaction().onCommit(() -> context.entities().remove(this));
            context.areaTracker().removed(this);
            context.dispatcher().post(new GameEvents.UnitRemoved(this));
        }
    }

    @Override
    public void respawnAfter(Duration delay) {
        context.requireOwnThread();
        if (ApiArguments.require(delay, "A respawn's delay").compareTo(LONGEST_TIMER) > 0) {
            throw new IllegalArgumentException("A respawn may wait for up to " + LONGEST_TIMER.toDays() + " days.");
        }
        if (respawner == null) {
            throw new IllegalStateException("The " + this
                    + " does not come from an object of the map. Check origin() first, or use a timer and zone.spawn.");
        }
        remove();
        respawner.respawnLater(this, FrameRate.framesIn(delay.isNegative() ? Duration.ZERO : delay));
    }

    /** Not the identity hash, so that the rules' own hash maps of units have the same order in every run. */
    @Override
    public final int hashCode() {
        return id;
    }

    @Override
    public String toString() {
        return "unit " + id + " (" + unit().kind() + (unit().name().isEmpty() ? "" : " '" + unit().name() + "'") + ")";
    }
}
