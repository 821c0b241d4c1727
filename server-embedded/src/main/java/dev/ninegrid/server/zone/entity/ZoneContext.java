package dev.ninegrid.server.zone.entity;

import dev.ninegrid.api.Rank;
import dev.ninegrid.game.GameData;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.InitialValues;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.CauseTracker;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.game.rules.Transaction;
import dev.ninegrid.server.pool.JobExecutor;
import dev.ninegrid.server.saving.PlayerMail;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.area.AreaContext;
import dev.ninegrid.server.zone.area.AreaIndex;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.external.ZoneRandom;
import dev.ninegrid.server.zone.history.ChangeHistory;
import dev.ninegrid.server.zone.mail.MailOutbox;
import dev.ninegrid.server.zone.movement.ZoneNavigation;
import dev.ninegrid.server.zone.movement.ZoneObstacles;
import dev.ninegrid.world.Position;
import java.lang.management.ManagementFactory;
import java.time.InstantSource;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The simulated state of one zone: its game version, map, clock and entities, and the services that the entities share.
 */
public final class ZoneContext implements AreaContext {
    private final AoiGrid aoi = new AoiGrid();
    private final TimerQueue timers = new TimerQueue();
    private final ChangeTracker changes = new ChangeTracker();
    private final EntityIndex entities = new EntityIndex(this);
    private final AreaTracker areaTracker = new AreaTracker(this);
    private final ZoneTint tint = new ZoneTint(this);

    @Checkpointed
    private final ZoneSight sight = new ZoneSight(this);

    private final Projectiles projectiles = new Projectiles(this);

    @Checkpointed
    private final MailOutbox outbox = new MailOutbox();

    @Checkpointed
    private final ZoneObstacles obstacles = new ZoneObstacles(this::frame);

    private final ObstacleTracker obstacleTracker = new ObstacleTracker(this);
    private final ZoneNavigation navigation;

    @Checkpointed
    private final ZoneClock clock;

    private final HandlerDispatcher dispatcher;
    private final ChangeHistory history;
    private final AsyncJobs asyncJobs;
    private final ZoneApi api;
    private final InteractionService interactions;
    private final int instance;
    private final String instanceKey;
    private final ZoneRandom random;

    private GameVersion game;
    private InitialValues initialValues;
    private ZoneMap map;
    private AreaIndex areas;
    private @Nullable Thread thread;

    /**
     * What the entities need from outside their zone.
     *
     * @param external passes on the results of {@code zone.async} work and of rankings
     * @param asyncWorkers runs the game's {@code zone.async} work
     * @param rankings ranks the players of the whole world by an attribute, highest first
     * @param nanoClock only for measuring how long handlers take
     */
    public record Environment(
            ExternalInputs external,
            JobExecutor asyncWorkers,
            Function<String, CompletableFuture<List<Rank>>> rankings,
            HandlerFaultListener faultListener,
            LongSupplier nanoClock,
            InstantSource wallClock) {}

    public ZoneContext(
            GameVersion game,
            ZoneMap map,
            int instance,
            String instanceKey,
            ZoneRandom random,
            Environment environment,
            Function<ZoneContext, InteractionService> newInteractions) {
        this.game = game;
        this.map = map;
        this.instance = instance;
        this.instanceKey = instanceKey;
        this.random = random;
        initialValues = new InitialValues(game);
        navigation = new ZoneNavigation(map.navigation(), obstacles);
        areas = new AreaIndex(this, map);
        clock = new ZoneClock(environment.wallClock());
        dispatcher = new HandlerDispatcher(
                () -> game().rules(),
                () -> "Game '" + game().data().id() + "', map '" + map().name() + "'",
                environment.faultListener(),
                environment.nanoClock(),
                ManagementFactory.getClassLoadingMXBean()::getTotalLoadedClassCount);
        history = new ChangeHistory(dispatcher.transaction(), dispatcher.causes(), clock::frame);
        asyncJobs = new AsyncJobs(environment.asyncWorkers(), environment.external(), dispatcher);
        api = new ZoneApi(this, environment.rankings());
        interactions = newInteractions.apply(this);
        tint.followMap();
    }

    /**
     * Binds the zone to the calling thread. Call before anything else.
     *
     * @param lastFrame 0, unless the zone continues from a snapshot
     */
    public void start(long lastFrame) {
        thread = Thread.currentThread();
        clock.resumeAt(lastFrame);
        sight.resumeAt(lastFrame);
    }

    public void beginFrame() {
        clock.advance();
        outbox.refill();
    }

    /** Switches to reloaded rules and data. {@link #refitEntities} must follow. */
    public void setGame(GameVersion next) {
        game = next;
        initialValues = new InitialValues(next);
        dispatcher.resetFaultReports();
    }

    /**
     * Brings every entity into line with the current game version.
     *
     * @param mapHasChanged if so, each unit keeps its position on {@code next}, or moves to the nearest open ground if
     *     that is now a wall
     */
    public void refitEntities(ZoneMap next, boolean mapHasChanged) {
        if (mapHasChanged) {
            map = next;
            navigation.setMap(next.navigation());
            areas = new AreaIndex(this, next);
            aoi.changeMap(
                    next.grid(),
                    unit -> next.navigation()
                            .placement(game.data().kind(game.currentKindName(unit.kind())), unit.position()));
        }
        tint.followMap();
        boolean hasObstacles = game.data().hasObstacles();
        for (Entity entity : entities.all()) {
            if (mapHasChanged) {
                entity.movement().mapChanged();
                entities.relocate(entity);
            }
            if (mapHasChanged && hasObstacles) {
                obstacleTracker.noteReshaped(entity);
            }
            entity.presence().carryOverTo(areas);
            entity.applyKind();
        }
    }

    /**
     * Throws on another thread, and in a handler that has been cancelled. Call at the start of each API method, before
     * it changes anything.
     */
    void requireOwnThread() {
        if (!isOwnThread()) {
            throw new IllegalStateException(
                    "A zone and its units are only for that zone's handlers. In zone.async, use them in the second function.");
        }
        dispatcher.requireNotCancelled();
    }

    boolean isOwnThread() {
        return Thread.currentThread() == thread;
    }

    public GameVersion game() {
        return game;
    }

    public ZoneMap map() {
        return map;
    }

    @Override
    public ZoneRandom random() {
        requireOwnThread();
        return random;
    }

    public int instance() {
        return instance;
    }

    /** Empty unless the zone is a private instance. */
    public String instanceKey() {
        return instanceKey;
    }

    public boolean isPrivate() {
        return !instanceKey.isEmpty();
    }

    public long frame() {
        return clock.frame();
    }

    public ZoneClock clock() {
        return clock;
    }

    /** The zone as the rules see it. */
    public ZoneApi api() {
        return api;
    }

    public EntityIndex entities() {
        return entities;
    }

    public ZoneObstacles obstacles() {
        return obstacles;
    }

    public ObstacleTracker obstacleTracker() {
        return obstacleTracker;
    }

    public ZoneNavigation navigation() {
        return navigation;
    }

    /** Where a new unit of a kind is put: at the wanted position, or on the nearest ground that it fits on. */
    public Position placement(String kind, Position wanted) {
        return navigation.placement(game.data().kind(kind), wanted);
    }

    @Override
    public Position nearestWalkable(Position position) {
        return navigation.placement(GameData.UnitKind.PLAIN, position);
    }

    @Override
    public NavMesh mesh() {
        return navigation.mesh(0);
    }

    public AoiGrid aoi() {
        return aoi;
    }

    public AreaTracker areaTracker() {
        return areaTracker;
    }

    public ZoneTint tint() {
        return tint;
    }

    public ZoneSight sight() {
        return sight;
    }

    public Projectiles projectiles() {
        return projectiles;
    }

    public TimerQueue timers() {
        return timers;
    }

    public HandlerDispatcher dispatcher() {
        return dispatcher;
    }

    public Transaction transaction() {
        return dispatcher.transaction();
    }

    public CauseTracker causes() {
        return dispatcher.causes();
    }

    public ChangeHistory history() {
        return history;
    }

    public AsyncJobs asyncJobs() {
        return asyncJobs;
    }

    public ChangeTracker changes() {
        return changes;
    }

    public InteractionService interactions() {
        return interactions;
    }

    public MailOutbox outbox() {
        return outbox;
    }

    void sendMail(String player, PlayerMail mail) {
        outbox.send(transaction(), game().data().id(), player, mail);
    }

    public AreaIndex areas() {
        return areas;
    }

    InitialValues initialValues() {
        return initialValues;
    }
}
