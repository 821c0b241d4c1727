package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Area;
import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rank;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.move.MovementState;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.RuleSet;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.area.AreaIndex;
import dev.ninegrid.server.zone.area.ZoneArea;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.server.zone.state.DataMigration;
import dev.ninegrid.server.zone.state.EntityDataCodec;
import dev.ninegrid.server.zone.state.InactiveUnits;
import dev.ninegrid.server.zone.state.ReturnedMessages;
import dev.ninegrid.server.zone.state.ZoneSaver;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Unit;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A zone as the rules see it, and the parts of it that its actors share. */
public final class ZoneContext extends AttributeHolder implements Zone {
    public static final int MAX_NAME_LENGTH = 40;

    private static final int MAX_MESSAGE_LENGTH = 10_000;
    private static final int MAX_RANKS = 1_000;

    /** Every message crosses the gate's thread, which all zones share. The allowance grows back with each frame. */
    private static final int MESSAGES_AT_ONCE = 20_000;

    private static final int MESSAGES_PER_FRAME = 200;

    public final AoiGrid aoi = new AoiGrid();
    public final TimerQueue timers = new TimerQueue();
    public final EntityIndex entities = new EntityIndex(this);
    public final AreaTracker areaTracker = new AreaTracker(this);
    public final HandlerDispatcher dispatcher;
    public final AsyncJobs asyncJobs;
    public final ZoneSaver saver;
    public final ZoneClock calendar;
    public final DataMigration migration = new DataMigration(this);
    public final EntityDataCodec codec = new EntityDataCodec(this);
    public final InactiveUnits inactiveUnits = new InactiveUnits(this);
    public final MapUnitSpawner spawner = new MapUnitSpawner(this);
    public final ReturnedMessages returns = new ReturnedMessages(this);

    private final int instance;
    private final String key;

    private final DirectoryLink outside;
    private final RandomGenerator random;
    private final Supplier<List<Player>> players;
    private GameVersion gameVersion;
    private InitialValues editionsFirstValues;
    private ZoneMap zoneMap;
    private AreaIndex areaIndex;
    private @Nullable Thread thread;
    private long frame;
    private int messageAllowance = MESSAGES_AT_ONCE;

    public ZoneContext(
            ZoneSimulation.ZoneSpec site,
            ZoneSimulation.Dependencies parts,
            Executor inbox,
            Supplier<List<Player>> players) {
        this.players = players;
        instance = site.instance();
        key = site.key();
        saver = new ZoneSaver(this, parts.worldStore());
        calendar = new ZoneClock(parts.calendar(), () -> frame);
        gameVersion = site.gameVersion();
        editionsFirstValues = new InitialValues(gameVersion);
        zoneMap = site.zoneMap();
        outside = site.outside();
        random = site.random();
        areaIndex = new AreaIndex(this, zoneMap);
        dispatcher = new HandlerDispatcher(
                () -> gameVersion().rules(),
                () -> "Game '" + gameVersion().data().id() + "', map '" + map() + "'",
                parts.faultListener(),
                parts.clock(),
                ManagementFactory.getClassLoadingMXBean()::getTotalLoadedClassCount);
        asyncJobs = new AsyncJobs(parts.workers().async(), inbox, dispatcher);
    }

    static <T> T entryOf(Map<String, T> table, String title, String name) {
        T entry = table.get(ApiArguments.require(name, "A name from game.json"));
        if (entry == null) {
            throw new IllegalArgumentException("'%s' is not in \"%s\" in game.json. Add it, or correct it; %s."
                    .formatted(name, title, GameNames.choices(table.keySet())));
        }
        return entry;
    }

    /** Call on the zone's thread, before anything else. The frame is 0 unless the zone has run elsewhere. */
    public void resume(long lastFrame) {
        thread = Thread.currentThread();
        frame = lastFrame;
        calendar.synchronize();
    }

    /** Call at the start of each method of the API, before it changes anything. */
    void requireOwnThread() {
        if (Thread.currentThread() != thread) {
            throw new IllegalStateException(
                    "A zone and its units are only for that zone's handlers. In zone.async, use them in the second function.");
        }
        dispatcher.requireNotCancelled();
    }

    Attribute<?> declared(Attribute<?> attribute) {
        requireOwnThread();
        Attribute<?> declared = gameVersion
                .rules()
                .attribute(ApiArguments.require(attribute, "An attribute").name());
        if (declared == null || declared.type() != attribute.type()) {
            throw new IllegalArgumentException(
                    "The attribute '" + attribute + "' is not declared. Pass it to rules.declare.");
        }
        return declared;
    }

    public GameVersion gameVersion() {
        return gameVersion;
    }

    public ZoneMap zoneMap() {
        return zoneMap;
    }

    InitialValues initialValues() {
        return editionsFirstValues;
    }

    /** The zone's own, if the object is also one of the map's areas. */
    Area areaOf(dev.ninegrid.map.Area object) {
        return area(object.id())
                .filter(known ->
                        known.name().equals(object.name()) && known.type().equals(object.type()))
                .orElseGet(() -> new ZoneArea(this, object));
    }

    AreaIndex areaIndex() {
        return areaIndex;
    }

    public void beginFrame() {
        frame++;
        messageAllowance = Math.min(MESSAGES_AT_ONCE, messageAllowance + MESSAGES_PER_FRAME);
    }

    /** Tells the rules what the frame has brought about. */
    public void afterFrame() {
        entities.allMayHaveMoved();
        var arrivals = new ArrayList<Entity>();
        for (Entity entity : entities.all()) {
            Unit unit = entity.unit();
            if (!unit.position().equals(entity.noted)) {
                entity.noted = unit.position();
                if (entity.isSaved) {
                    saver.moved(entity);
                }
                entity.cellHistory.note(frame, unit.cell());
            }
            if (entity.movement().takeArrival(unit)) {
                arrivals.add(entity);
            }
        }
        areaTracker.afterFrame();
        for (Entity entity : arrivals) {
            if (entity instanceof PlayerEntity player
                    && player.unit().position().equals(player.noted)) {
                areaTracker.arrived(player);
            }
            dispatcher.post(new GameEvents.UnitArrived(entity));
        }
        spawner.respawnDue();
        dispatcher.deliverPosted();
        for (TimerQueue.ScheduledTimer due = timers.takeDue(frame); due != null; due = timers.takeDue(frame)) {
            due.holder().cancelTimer(due.name());
            dispatcher.fire(due.holder().eventOf(due.name()));
        }
        dispatcher.post(new GameEvents.Frame(this));
        dispatcher.deliverPosted();
    }

    /** Fire {@code Reloaded} next. */
    public void change(GameVersion next, ZoneMap ground) {
        var saved = new LinkedHashMap<AttributeHolder, Map<String, Object>>();
        Stream.concat(Stream.of(this), entities.all().stream())
                .forEach(holder -> saved.put(holder, migration.savedValuesOf(holder)));
        gameVersion = next;
        editionsFirstValues = new InitialValues(next);
        dispatcher.resetFaultReports();
        saved.forEach((holder, before) -> {
            migration.restore(holder, before);
            if (holder instanceof PlayerEntity playerEntity) {
                playerEntity.untold.add(PlayerEntity.PrivateChange.ITEMS);
            }
            if (holder == this || !before.equals(migration.savedValuesOf(holder))) {
                holder.markUnsaved();
            }
        });
        settleOn(ground, ground != zoneMap);
        populate(Map.of());
    }

    /**
     * Puts into play the saved units and the map's units that belong there, and takes out those of deleted objects.
     *
     * @param replaced the units whose places saved ones take, by the saved ones' ids
     */
    public void populate(Map<Integer, Entity> replaced) {
        List<UnitObject> added = spawner.match();
        inactiveUnits.restore(replaced);
        spawner.place(added);
    }

    /** Takes note of where a restored unit stands, with no events. */
    public void settle(Entity entity) {
        entity.noted = entity.unit().position();
        areaTracker.restored(entity);
    }

    /** On a new map everyone stays where they are, or moves to the nearest open ground if that is now a wall. */
    public void settleOn(ZoneMap ground, boolean newMap) {
        if (newMap) {
            zoneMap = ground;
            areaIndex = new AreaIndex(this, ground);
            aoi.changeMap(ground.grid(), ground::nearestWalkable);
        }
        for (Entity entity : entities.all()) {
            if (newMap) {
                entity.movement().mapChanged();
                entities.relocate(entity);
            }
            areaTracker.reloaded(entity);
            entity.applyKind();
        }
    }

    @Override
    ZoneContext context() {
        return this;
    }

    @Override
    boolean obeys() {
        requireOwnThread();
        return true;
    }

    @Override
    void changed(Attribute<?> declared, Object value) {}

    @Override
    public void markUnsaved() {
        saver.zoneChanged();
    }

    @Override
    Event.Timer eventOf(String timer) {
        return new GameEvents.Timer(this, timer, Optional.empty());
    }

    @Override
    public String map() {
        return zoneMap.name();
    }

    @Override
    public int instance() {
        return instance;
    }

    @Override
    public Optional<String> instanceKey() {
        return Optional.of(key).filter(given -> !given.isEmpty());
    }

    @Override
    public long frame() {
        // A loop that waits for the next frame never ends.
        if (Thread.currentThread() == thread) {
            dispatcher.requireNotCancelled();
        }
        return frame;
    }

    @Override
    public List<dev.ninegrid.api.Unit> units() {
        requireOwnThread();
        return entities.all().stream()
                .filter(entity -> !entity.isGone())
                .<dev.ninegrid.api.Unit>map(entity -> entity)
                .toList();
    }

    @Override
    public List<Player> players() {
        requireOwnThread();
        return players.get();
    }

    @Override
    public Optional<dev.ninegrid.api.Unit> unit(int id) {
        requireOwnThread();
        return Optional.<dev.ninegrid.api.Unit>ofNullable(entities.withId(id)).filter(dev.ninegrid.api.Unit::exists);
    }

    @Override
    public List<dev.ninegrid.api.Unit> near(Point point, double distance) {
        requireOwnThread();
        return Collections.unmodifiableList(
                entities.near(ApiArguments.require(point, "A point"), ApiArguments.requireDistance(distance)));
    }

    @Override
    public List<Area> areas(String type) {
        return Collections.unmodifiableList(areaIndex.ofType(ApiArguments.require(type, "An area's class")));
    }

    @Override
    public Optional<Area> area(int id) {
        return Optional.ofNullable(areaIndex.withId(id));
    }

    @Override
    public Optional<String> property(String name) {
        return zoneMap.property(ApiArguments.require(name, "A property's name"));
    }

    @Override
    public Point size() {
        return Entity.pointOf(zoneMap.size());
    }

    @Override
    public Entity spawn(String kind, Point point) {
        Entity entity = add(
                kind,
                point,
                gameVersion.data().kind(ApiArguments.require(kind, "A kind")).name());
        entity.hasOwnName = false;
        return entity;
    }

    @Override
    public Entity spawn(String kind, Point point, String name) {
        return add(kind, point, ApiArguments.requireLine(name, "A unit's name", MAX_NAME_LENGTH));
    }

    private Entity add(String kind, Point point, String name) {
        requireOwnThread();
        if (ApiArguments.require(kind, "A kind").equals(Unit.PLAYER)) {
            throw new IllegalArgumentException("Players come by logging in. Spawn another kind.");
        }
        entryOf(gameVersion.data().kinds(), "units", kind);
        Entity entity = entities.add(
                body -> new Entity(this, body, new MovementAgent(MovementState.FULL_STAMINA, 0)),
                kind,
                name,
                zoneMap.nearestWalkable(Entity.positionOf(point)),
                Facing.SOUTH);
        entity.markUnsaved();
        dispatcher.post(new GameEvents.UnitSpawned(entity));
        return entity;
    }

    @Override
    public RandomGenerator random() {
        requireOwnThread();
        return random;
    }

    @Override
    public <T> void async(Callable<T> work, Consumer<? super T> then) {
        requireOwnThread();
        asyncJobs.run(
                gameVersion.rules(),
                map(),
                ApiArguments.require(work, "The work"),
                ApiArguments.require(then, "A handler"));
    }

    @Override
    public void send(String player, String subject, String text) {
        requireOwnThread();
        ApiArguments.requireText(player, "A player's name", RuleSet.MAX_TEXT_LENGTH);
        ApiArguments.requireText(subject, "A message's subject", MAX_MESSAGE_LENGTH);
        ApiArguments.requireText(text, "A message's text", MAX_MESSAGE_LENGTH);
        if (subject.length() + text.length() > MAX_MESSAGE_LENGTH) {
            throw new IllegalArgumentException("A message may have " + MAX_MESSAGE_LENGTH + " characters. Send less.");
        }
        sendMail(player, new PlayerMail(PlayerMail.MailKind.MESSAGE, subject, text));
    }

    /** It leaves with the zone's next commit, at the end of this tick. */
    void sendMail(String player, PlayerMail mail) {
        if (messageAllowance == 0) {
            throw new IllegalStateException(
                    "A zone may send %d messages at once, and then %d in each frame. Send fewer."
                            .formatted(MESSAGES_AT_ONCE, MESSAGES_PER_FRAME));
        }
        transaction().onRollback(() -> messageAllowance++);
        messageAllowance--;
        transaction()
                .onCommit(() -> saver.send(new WorldStore.AddressedMail(
                        ThreadLocalRandom.current().nextLong(),
                        gameVersion.data().id(),
                        player,
                        mail)));
    }

    @Override
    public void ranking(Attribute<Integer> attribute, int count, Consumer<List<Rank>> then) {
        declared(attribute);
        if (count < 0 || count > MAX_RANKS) {
            throw new IllegalArgumentException(
                    "A ranking cannot have " + count + " rows. Give 0 to " + MAX_RANKS + ".");
        }
        asyncJobs.await(
                site -> outside.ranking(attribute.name())
                        .thenApply(all -> all.stream().limit(count).toList()),
                ApiArguments.require(then, "A handler"));
    }

    @Override
    public String toString() {
        return "a zone of " + map();
    }
}
