package dev.ninegrid.server.zone;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Rank;
import dev.ninegrid.game.Names;
import dev.ninegrid.map.Area;
import dev.ninegrid.map.UnitObject;
import dev.ninegrid.move.Drive;
import dev.ninegrid.server.rules.Arguments;
import dev.ninegrid.server.rules.Referee;
import dev.ninegrid.server.rules.Rulebook;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.Mail;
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
final class Scene extends Bearer implements dev.ninegrid.api.Zone {
    static final int MAX_NAME_LENGTH = 40;

    private static final int MAX_MESSAGE_LENGTH = 10_000;
    private static final int MAX_RANKS = 1_000;

    /** Every message crosses the gate's thread, which all zones share. The allowance grows back with each frame. */
    private static final int MESSAGES_AT_ONCE = 20_000;

    private static final int MESSAGES_PER_FRAME = 200;

    final Population population = new Population();
    final Timers timers = new Timers();
    final Cast cast = new Cast(this);
    final AreaTracker areaTracker = new AreaTracker(this);
    final Referee referee;
    final Chores chores;
    final ZoneSaver saver;
    final ZoneCalendar calendar;
    final DataMigration migration = new DataMigration(this);
    final SavedDataCodec codec = new SavedDataCodec(this);
    final StoredUnits storedUnits = new StoredUnits(this);
    final MapUnits mapUnits = new MapUnits(this);
    final ReturnedMessages returns = new ReturnedMessages(this);

    private final int instance;
    private final String key;

    private final Outside outside;
    private final RandomGenerator random;
    private final Supplier<List<Player>> players;
    private Edition edition;
    private FirstValues editionsFirstValues;
    private Terrain terrain;
    private ZoneAreas zoneAreas;
    private @Nullable Thread thread;
    private long frame;
    private int messageAllowance = MESSAGES_AT_ONCE;

    Scene(Zone.Site site, Zone.Parts parts, Executor inbox, Supplier<List<Player>> players) {
        this.players = players;
        instance = site.instance();
        key = site.key();
        saver = new ZoneSaver(this, parts.keeper());
        calendar = new ZoneCalendar(parts.calendar(), () -> frame);
        edition = site.edition();
        editionsFirstValues = new FirstValues(edition);
        terrain = site.terrain();
        outside = site.outside();
        random = site.random();
        zoneAreas = new ZoneAreas(this, terrain);
        referee = new Referee(
                () -> edition().rules(),
                () -> "Game '" + edition().data().id() + "', map '" + map() + "'",
                parts.complaints(),
                parts.clock(),
                ManagementFactory.getClassLoadingMXBean()::getTotalLoadedClassCount);
        chores = new Chores(parts.workers().async(), inbox, referee);
    }

    static <T> T entryOf(Map<String, T> table, String title, String name) {
        T entry = table.get(Arguments.require(name, "A name from game.json"));
        if (entry == null) {
            throw new IllegalArgumentException("'%s' is not in \"%s\" in game.json. Add it, or correct it; %s."
                    .formatted(name, title, Names.choices(table.keySet())));
        }
        return entry;
    }

    /** Call on the zone's thread, before anything else. The frame is 0 unless the zone has run elsewhere. */
    void resume(long lastFrame) {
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
        referee.requireNotCancelled();
    }

    Attribute<?> declared(Attribute<?> attribute) {
        requireOwnThread();
        Attribute<?> declared = edition.rules()
                .attribute(Arguments.require(attribute, "An attribute").name());
        if (declared == null || declared.type() != attribute.type()) {
            throw new IllegalArgumentException(
                    "The attribute '" + attribute + "' is not declared. Pass it to rules.declare.");
        }
        return declared;
    }

    Edition edition() {
        return edition;
    }

    Terrain terrain() {
        return terrain;
    }

    FirstValues firstValues() {
        return editionsFirstValues;
    }

    /** The zone's own, if the object is also one of the map's areas. */
    dev.ninegrid.api.Area areaOf(Area object) {
        return area(object.id())
                .filter(known ->
                        known.name().equals(object.name()) && known.type().equals(object.type()))
                .orElseGet(() -> new ZoneArea(this, object));
    }

    ZoneAreas zoneAreas() {
        return zoneAreas;
    }

    void beginFrame() {
        frame++;
        messageAllowance = Math.min(MESSAGES_AT_ONCE, messageAllowance + MESSAGES_PER_FRAME);
    }

    /** Tells the rules what the frame has brought about. */
    void afterFrame() {
        cast.allMayHaveMoved();
        var arrivals = new ArrayList<Actor>();
        for (Actor actor : cast.all()) {
            Unit unit = actor.unit();
            if (!unit.position().equals(actor.noted)) {
                actor.noted = unit.position();
                if (actor.isSaved) {
                    saver.moved(actor);
                }
                actor.crossings.note(frame, unit.cell());
            }
            if (actor.walker().takeArrival(unit)) {
                arrivals.add(actor);
            }
        }
        areaTracker.afterFrame();
        for (Actor actor : arrivals) {
            if (actor instanceof Avatar player && player.unit().position().equals(player.noted)) {
                areaTracker.arrived(player);
            }
            referee.post(new Events.UnitArrived(actor));
        }
        mapUnits.respawnDue();
        referee.deliver();
        for (Timers.Timer due = timers.takeDue(frame); due != null; due = timers.takeDue(frame)) {
            due.bearer().cancelTimer(due.name());
            referee.fire(due.bearer().eventOf(due.name()));
        }
        referee.post(new Events.Frame(this));
        referee.deliver();
    }

    /** Fire {@code Reloaded} next. */
    void change(Edition next, Terrain ground) {
        var saved = new LinkedHashMap<Bearer, Map<String, Object>>();
        Stream.concat(Stream.of(this), cast.all().stream())
                .forEach(holder -> saved.put(holder, migration.savedValuesOf(holder)));
        edition = next;
        editionsFirstValues = new FirstValues(next);
        referee.forgive();
        saved.forEach((holder, before) -> {
            migration.restore(holder, before);
            if (holder instanceof Avatar avatar) {
                avatar.untold.add(Avatar.Secret.ITEMS);
            }
            if (holder == this || !before.equals(migration.savedValuesOf(holder))) {
                holder.markUnsaved();
            }
        });
        settleOn(ground, ground != terrain);
        populate(Map.of());
    }

    /**
     * Puts into play the saved units and the map's units that belong there, and takes out those of deleted objects.
     *
     * @param replaced the units whose places saved ones take, by the saved ones' ids
     */
    void populate(Map<Integer, Actor> replaced) {
        List<UnitObject> added = mapUnits.match();
        storedUnits.restore(replaced);
        mapUnits.place(added);
    }

    /** Takes note of where a restored unit stands, with no events. */
    void settle(Actor actor) {
        actor.noted = actor.unit().position();
        areaTracker.restored(actor);
    }

    /** On a new map everyone stays where they are, or moves to the nearest open ground if that is now a wall. */
    void settleOn(Terrain ground, boolean newMap) {
        if (newMap) {
            terrain = ground;
            zoneAreas = new ZoneAreas(this, ground);
            population.resettle(ground.grid(), ground::nearestWalkable);
        }
        for (Actor actor : cast.all()) {
            if (newMap) {
                actor.walker().mapChanged();
                cast.relocate(actor);
            }
            areaTracker.reloaded(actor);
            actor.applyKind();
        }
    }

    @Override
    Scene scene() {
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
    void markUnsaved() {
        saver.zoneChanged();
    }

    @Override
    Event.Timer eventOf(String timer) {
        return new Events.Timer(this, timer, Optional.empty());
    }

    @Override
    public String map() {
        return terrain.name();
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
            referee.requireNotCancelled();
        }
        return frame;
    }

    @Override
    public List<dev.ninegrid.api.Unit> units() {
        requireOwnThread();
        return cast.all().stream()
                .filter(actor -> !actor.isGone())
                .<dev.ninegrid.api.Unit>map(actor -> actor)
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
        return Optional.<dev.ninegrid.api.Unit>ofNullable(cast.withId(id)).filter(dev.ninegrid.api.Unit::exists);
    }

    @Override
    public List<dev.ninegrid.api.Unit> near(Point point, double distance) {
        requireOwnThread();
        return Collections.unmodifiableList(
                cast.near(Arguments.require(point, "A point"), Arguments.requireDistance(distance)));
    }

    @Override
    public List<dev.ninegrid.api.Area> areas(String type) {
        return Collections.unmodifiableList(zoneAreas.ofType(Arguments.require(type, "An area's class")));
    }

    @Override
    public Optional<dev.ninegrid.api.Area> area(int id) {
        return Optional.ofNullable(zoneAreas.withId(id));
    }

    @Override
    public Optional<String> property(String name) {
        return terrain.property(Arguments.require(name, "A property's name"));
    }

    @Override
    public Point size() {
        return Actor.pointOf(terrain.size());
    }

    @Override
    public Actor spawn(String kind, Point point) {
        Actor actor = add(
                kind,
                point,
                edition.data().kind(Arguments.require(kind, "A kind")).name());
        actor.hasOwnName = false;
        return actor;
    }

    @Override
    public Actor spawn(String kind, Point point, String name) {
        return add(kind, point, Arguments.requireLine(name, "A unit's name", MAX_NAME_LENGTH));
    }

    private Actor add(String kind, Point point, String name) {
        requireOwnThread();
        if (Arguments.require(kind, "A kind").equals(Unit.PLAYER)) {
            throw new IllegalArgumentException("Players come by logging in. Spawn another kind.");
        }
        entryOf(edition.data().kinds(), "units", kind);
        Actor actor = cast.add(
                body -> new Actor(this, body, new Walker(Drive.FULL_STAMINA, 0)),
                kind,
                name,
                terrain.nearestWalkable(Actor.positionOf(point)),
                Facing.SOUTH);
        actor.markUnsaved();
        referee.post(new Events.UnitSpawned(actor));
        return actor;
    }

    @Override
    public RandomGenerator random() {
        requireOwnThread();
        return random;
    }

    @Override
    public <T> void async(Callable<T> work, Consumer<? super T> then) {
        requireOwnThread();
        chores.run(edition.rules(), map(), Arguments.require(work, "The work"), Arguments.require(then, "A handler"));
    }

    @Override
    public void send(String player, String subject, String text) {
        requireOwnThread();
        Arguments.requireText(player, "A player's name", Rulebook.MAX_TEXT_LENGTH);
        Arguments.requireText(subject, "A message's subject", MAX_MESSAGE_LENGTH);
        Arguments.requireText(text, "A message's text", MAX_MESSAGE_LENGTH);
        if (subject.length() + text.length() > MAX_MESSAGE_LENGTH) {
            throw new IllegalArgumentException("A message may have " + MAX_MESSAGE_LENGTH + " characters. Send less.");
        }
        sendMail(player, new Mail(Mail.Kind.MESSAGE, subject, text));
    }

    /** It leaves with the zone's next commit, at the end of this tick. */
    void sendMail(String player, Mail mail) {
        if (messageAllowance == 0) {
            throw new IllegalStateException(
                    "A zone may send %d messages at once, and then %d in each frame. Send fewer."
                            .formatted(MESSAGES_AT_ONCE, MESSAGES_PER_FRAME));
        }
        transaction().onRollback(() -> messageAllowance++);
        messageAllowance--;
        transaction()
                .onCommit(() -> saver.send(new Keeper.Envelope(
                        ThreadLocalRandom.current().nextLong(), edition.data().id(), player, mail)));
    }

    @Override
    public void ranking(Attribute<Integer> attribute, int count, Consumer<List<Rank>> then) {
        declared(attribute);
        if (count < 0 || count > MAX_RANKS) {
            throw new IllegalArgumentException(
                    "A ranking cannot have " + count + " rows. Give 0 to " + MAX_RANKS + ".");
        }
        chores.await(
                site -> outside.ranking(attribute.name())
                        .thenApply(all -> all.stream().limit(count).toList()),
                Arguments.require(then, "A handler"));
    }

    @Override
    public String toString() {
        return "a zone of " + map();
    }
}
