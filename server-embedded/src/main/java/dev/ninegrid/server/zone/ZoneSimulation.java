package dev.ninegrid.server.zone;

import dev.ninegrid.api.Zone;
import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.game.GameData;
import dev.ninegrid.move.Input;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.crowd.Body;
import dev.ninegrid.server.zone.crowd.Crowd;
import dev.ninegrid.server.zone.debug.FrameProfiler;
import dev.ninegrid.server.zone.debug.PathSearchTracer;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.server.zone.debug.ZoneDebugger;
import dev.ninegrid.server.zone.entity.AsyncJobs;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.FrameEvents;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.interaction.OpenInteractions;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.PathSearchScheduler;
import dev.ninegrid.server.zone.player.ActionQueue;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.player.MailDelivery;
import dev.ninegrid.server.zone.player.PartyReporter;
import dev.ninegrid.server.zone.player.PlayerLifecycle;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.quest.QuestEvaluator;
import dev.ninegrid.server.zone.replication.FrameBatchBuilder;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.ZoneLoader;
import dev.ninegrid.server.zone.state.ZonePersistence;
import dev.ninegrid.server.zone.state.ZoneSnapshotCodec;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.LinkableItem;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One running map. It keeps no time itself: its {@link ZoneRunner} calls {@link #tick} 25 times a second, and passes
 * messages in between.
 *
 * <p>A tick usually runs one frame, in two halves. {@link #playFrame} turns inputs into commands, steps the units and
 * sends the result to the gates. {@link #runRules} then raises the frame's events, and what their handlers order
 * becomes part of the next frame.
 */
public final class ZoneSimulation {
    private static final Logger LOG = LoggerFactory.getLogger(ZoneSimulation.class);

    /** How long a migrating zone waits for {@code zone.async} work, whose results cannot follow it to another node. */
    private static final int TICKS_TO_MIGRATE = 3 * FrameRate.PER_SECOND;

    /** How long a stopping zone waits for {@code zone.async} work. */
    private static final int TICKS_TO_STOP = 5 * FrameRate.PER_SECOND;

    /** Counted in ticks and not in frames, so that a paused zone is saved too. */
    private static final int TICKS_BETWEEN_SAVES = 2 * FrameRate.PER_SECOND;

    /** Settling obstacles looks at every unit. After this many times in a tick, further changes wait for the frame. */
    private static final int MAX_EARLY_SETTLES = 4;

    private final int id;
    private final LongSupplier nanoClock;
    private final ZoneContext context;
    private final FrameEvents frameEvents;
    private final MapUnitSpawner spawner;
    private final PathSearchScheduler pathSearches;
    private final Crowd crowd;
    private final ZonePersistence persistence;
    private final ZoneLoader loader;
    private final ZonePlayers players = new ZonePlayers();
    private final PlayerLifecycle lifecycle;
    private final MailDelivery mail;
    private final ActionQueue actions;
    private final QuestEvaluator quests;
    private final PartyReporter parties;
    private final FrameProfiler profiler;
    private final ZoneDebugger debugger;
    private final PathSearchTracer tracer;

    private final Queue<Consumer<ZoneSimulation>> untilLoaded = new ArrayDeque<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile PublishedMap published;
    private @Nullable Consumer<Nodes.ZoneState> migrationTarget;
    private ZoneSave.@Nullable AfterSave afterStop;
    private int ticksLeftForAsyncJobs;
    private int earlySettles;
    private long ticks;
    private boolean loaded;
    private boolean ended;

    /**
     * What all zones of a server share.
     *
     * @param grace how long a unit stays after its player's connection has dropped
     * @param clock in nanoseconds, only for measuring how long things take
     * @param calendar the wall clock, for saved timers and cooldowns
     */
    public record Dependencies(
            ZoneWorkers workers,
            WorldStore worldStore,
            Duration grace,
            HandlerFaultListener faultListener,
            LongSupplier clock,
            InstantSource calendar,
            RecordingConfig recordings) {}

    /**
     * What is particular to one zone.
     *
     * @param instance which copy of its map it is, from 1
     * @param key empty unless it is a private instance
     */
    public record ZoneSpec(
            int id,
            int instance,
            String key,
            GameVersion gameVersion,
            ZoneMap zoneMap,
            RandomGenerator random,
            DirectoryLink directory) {}

    /** The inbox must run each task on the zone's own thread, between frames. */
    public ZoneSimulation(ZoneSpec spec, Dependencies shared, Executor inbox) {
        id = spec.id();
        nanoClock = shared.clock();
        published = spec.zoneMap().published().inZone(id, spec.instance());
        var environment = new ZoneContext.Environment(
                inbox,
                shared.workers().async(),
                spec.directory()::ranking,
                shared.faultListener(),
                nanoClock,
                shared.calendar());
        context = new ZoneContext(
                spec.gameVersion(),
                spec.zoneMap(),
                spec.instance(),
                spec.key(),
                spec.random(),
                environment,
                zone -> new OpenInteractions(zone, spec.directory()::announceTradeRequest));
        frameEvents = new FrameEvents(context);
        crowd = new Crowd(context::map);
        spawner = new MapUnitSpawner(context);
        persistence = new ZonePersistence(context, spawner, shared.worldStore());
        loader = new ZoneLoader(persistence, shared.worldStore(), inbox, this::open);
        mail = new MailDelivery(context, players, persistence.returnedMessages(), shared.worldStore(), inbox);
        lifecycle =
                new PlayerLifecycle(context, players, persistence, mail, spec.directory(), inbox, id, shared.grace());
        quests = new QuestEvaluator(context, players);
        parties = new PartyReporter(context, players);
        profiler = new FrameProfiler(nanoClock);
        debugger = new ZoneDebugger(context, players, profiler, shared.recordings(), nanoClock, lifecycle::restartZone);
        actions = new ActionQueue(context, debugger::noteAction);
        tracer = new PathSearchTracer(context, shared.workers().traces(), inbox);
        pathSearches = new PathSearchScheduler(
                shared.workers().searches(),
                shared.workers().shortSearchTime(),
                inbox,
                context::map,
                context.navigation(),
                context.clock()::frame,
                nanoClock,
                nanos -> profiler.add(FramePhase.PATHS, nanos));
    }

    // Starting

    /** Begins to load the zone's saved state. Call on the zone's thread, before anything else. */
    public void start() {
        context.start(0);
        loader.begin();
    }

    /**
     * Continues a zone that has {@linkplain #migrateOut migrated out} of another node. Call it instead of
     * {@link #start}.
     *
     * @param joins the players' connections, by the keys of their identities
     */
    public void restore(Nodes.ZoneState state, Map<String, ZoneMessage.Join> joins) {
        new ZoneSnapshotCodec(persistence)
                .restore(
                        state,
                        (entity, player) ->
                                lifecycle.restore(entity, player, Objects.requireNonNull(joins.get(player.getKey()))));
        runRules();
        open();
        players.all().forEach(mail::fetch);
    }

    private void open() {
        loaded = true;
        while (!untilLoaded.isEmpty()) {
            untilLoaded.remove().accept(this);
        }
    }

    /** Runs a task now, or as soon as the zone has loaded. */
    void whenLoaded(Consumer<ZoneSimulation> task) {
        if (loaded) {
            task.accept(this);
        } else {
            untilLoaded.add(task);
        }
    }

    // Messages, between frames

    void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        if (loader.isInUseElsewhere()) {
            join.connection()
                    .warn(UserMessage.of("That private copy of the map is open on another server of this world."
                            + " Try again in a few minutes."));
            lifecycle.turnBack(join, transfer);
        } else if (afterStop == null) {
            // A stopping zone can ignore the player, since the zone that they came from has saved them.
            lifecycle.admit(join, transfer);
        }
    }

    /**
     * Handles a gate's message. One for a player who has just left is rejected; the directory learns that they have
     * left, and makes up for it.
     */
    void receive(ZoneMessage message) {
        if (!loaded) {
            untilLoaded.add(zone -> zone.receive(message));
            return;
        }
        profiler.start();
        ZonePlayer player = players.withConnection(message.connection());
        if (message instanceof ZoneMessage.Join join) {
            lifecycle.handOver(join);
        } else if (player != null && afterStop == null) {
            handle(message, player);
        } else {
            message.reject(ZoneMessage.WHILE_LEAVING);
        }
        profiler.lap(message instanceof ZoneMessage.Act ? FramePhase.RULES : FramePhase.INPUTS);
        context.dispatcher().deliverPosted();
        profiler.lap(FramePhase.RULES);
        if (message instanceof ZoneMessage.Act && earlySettles < MAX_EARLY_SETTLES && settleObstacles()) {
            earlySettles++;
        }
    }

    /** Starts the searches at once, so that a unit whose walk is cut usually has its new path by the next frame. */
    private boolean settleObstacles() {
        return context.obstacleTracker().settle(pathSearches::beginIfDue);
    }

    private void handle(ZoneMessage message, ZonePlayer player) {
        PlayerEntity entity = player.entity();
        MovementAgent movement = entity.movement();
        if (message instanceof ZoneMessage.Inputs inputs) {
            for (Input input : inputs.inputs()) {
                movement.accept(input, context.frame() + 1);
            }
            debugger.noteInputs(player, inputs);
            pathSearches.beginIfDue(entity);
        } else if (message instanceof ZoneMessage.Act act) {
            actions.submit(player, act.act());
        } else if (message instanceof ZoneMessage.Away) {
            lifecycle.goAway(player);
        } else if (message instanceof ZoneMessage.Leave) {
            lifecycle.logOut(player, Code.LOGGED_OUT, UserMessage.EMPTY);
        } else if (message instanceof ZoneMessage.Skip skip) {
            movement.skipTo(skip.lastInput());
        } else if (message instanceof ZoneMessage.Knock knock) {
            movement.knock(knock.knockback());
        } else if (message instanceof ZoneMessage.Sync sync) {
            player.view().setSync(sync.sync());
        } else if (message instanceof ZoneMessage.Refresh) {
            player.view().refreshSoon();
        } else if (message instanceof ZoneMessage.Debug debug) {
            player.setDebugOptions(debug.wanted());
        } else if (message instanceof ZoneMessage.Order order) {
            debugger.execute(order, player, published);
        }
    }

    /** Call for each task from the inbox, with the number of waiting tasks including that one. */
    void countMessage(int waiting) {
        profiler.countMessage(waiting);
    }

    Optional<Boolean> reportHidden(Identity identity) {
        return players.find(identity).map(lifecycle::reportHidden);
    }

    /** The player's items that chat can link to; empty unless the player is here. */
    Optional<List<LinkableItem>> itemsOf(Identity identity) {
        Map<String, GameData.ItemKind> kinds = context.game().data().items();
        return players.find(identity)
                .map(player -> player.entity().heldItems().keySet().stream()
                        .map(kinds::get)
                        .filter(Objects::nonNull)
                        .map(kind -> new LinkableItem(kind.name(), kind.description()))
                        .toList());
    }

    /**
     * Switches to reloaded rules and data, and to the map's new version. If the game no longer has the map, the zone
     * keeps the old one.
     */
    void reload(GameVersion game, String mapName) {
        if (loader.isInUseElsewhere()) {
            return;
        }
        ZoneMap map = game.map(mapName).orElse(context.map());
        if (map != context.map()) {
            published = map.published().inZone(id, context.instance());
            players.all().forEach(player -> player.view().refreshNow());
        }
        persistence.reload(game, map);
        context.dispatcher().post(new GameEvents.Reloaded(context.api()));
        context.dispatcher().deliverPosted();
        mail.retryAll();
    }

    // The frame loop

    /**
     * Runs a frame, unless the zone is loading, stopping, or paused or slowed by the workbench.
     *
     * @param lateNanos how long ago the frame was due
     * @param observer sees the zone exactly as its viewers were told of it
     */
    void tick(long lateNanos, Consumer<ZoneSimulation> observer) {
        earlySettles = 0;
        if (ended || loader.isInUseElsewhere()) {
            return;
        }
        if (!loaded) {
            loader.tick();
            return;
        }
        if (afterStop != null) {
            continueStopping(afterStop, --ticksLeftForAsyncJobs <= 0);
            return;
        }
        if (migrationTarget != null && (context.asyncJobs().pending() == 0 || --ticksLeftForAsyncJobs == 0)) {
            actions.flush();
            playFrame(lateNanos);
            observer.accept(this);
            finishMigration(migrationTarget);
            return;
        }
        if (debugger.isFrameDue()) {
            playFrame(lateNanos);
            observer.accept(this);
            runRules();
        } else {
            // Work done in a tick that has no frame is not charged to the next frame.
            profiler.reset();
            if (debugger.isPaused()) {
                // Answers cannot wait for a frame, or the requests would time out.
                actions.flush();
                context.interactions().closeInvalid();
                players.all().forEach(ZonePlayer::flushMessages);
            }
        }
        if (++ticks % TICKS_BETWEEN_SAVES == 0) {
            lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
        } else if (persistence.saver().hasMail()) {
            lifecycle.saveChanges();
        }
        debugger.endTick(published);
    }

    /** Issues commands, steps the units, reassigns cells, and sends each gate the result. */
    private void playFrame(long lateNanos) {
        long start = nanoClock.getAsLong();
        profiler.start();
        quests.update();
        parties.update();
        profiler.lap(FramePhase.RULES);

        settleObstacles();
        context.beginFrame();
        long frame = context.frame();
        AoiGrid aoi = context.aoi();
        ZoneMap map = context.map();

        lifecycle.reportHiddenPlayers();
        lifecycle.issueAwayCommands();
        Consumer<Command> issue = aoi::issue;
        for (Entity entity : context.entities().all()) {
            Body body = entity.body();
            if ((body != null || !entity.movement().isIdleIn(frame)) && !crowd.admit(entity, body)) {
                entity.movement().issueCommandsAlone(frame, entity, issue);
            }
        }
        crowd.issueCommands(frame, issue);
        context.projectiles().issueCommands();
        profiler.lap(FramePhase.INPUTS);

        aoi.step(map.grid());
        profiler.lap(FramePhase.STEP);

        aoi.reassignCells(map.grid());
        var batches =
                new FrameBatchBuilder(frame, published, aoi, context.tint().fade());
        for (ZonePlayer player : players.all()) {
            if (!player.isAway()) {
                batches.include(player.view(), player.entity());
            }
        }
        profiler.lap(FramePhase.AOI);

        batches.deliver(() -> lateNanos + nanoClock.getAsLong() - start);
        profiler.lap(FramePhase.ENCODE);

        context.interactions().closeInvalid();
        for (ZonePlayer player : players.all()) {
            player.flushMessages();
            tracer.traceLastClick(player.entity());
            debugger.reportClick(player, start);
        }
        debugger.noteFrame(published);
        aoi.endFrame();
    }

    /** Raises the frame's events, lets players leave, and starts the path searches for the next frame. */
    private void runRules() {
        profiler.start();
        frameEvents.raiseMovementEvents();
        spawner.respawnDue();
        frameEvents.raiseTimersAndFrame();
        actions.retry();
        lifecycle.afterFrame();
        mail.afterFrame();
        context.dispatcher().deliverPosted();
        profiler.lap(FramePhase.RULES);

        settleObstacles();
        for (Entity entity : context.entities().all()) {
            pathSearches.beginIfDue(entity);
        }
        profiler.lap(FramePhase.INPUTS);
        debugger.noteTiming();
    }

    // Ending

    /**
     * Makes the zone play one last frame soon, save its players and pass on a snapshot. After that it only waits to be
     * retired.
     */
    public void migrateOut(Consumer<Nodes.ZoneState> target) {
        migrationTarget = target;
        ticksLeftForAsyncJobs = TICKS_TO_MIGRATE;
    }

    private void finishMigration(Consumer<Nodes.ZoneState> target) {
        lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
        target.accept(new ZoneSnapshotCodec(persistence)
                .encode(players.all().stream().collect(Collectors.toMap(ZonePlayer::entity, ZonePlayer::snapshot))));
        end();
    }

    /**
     * Stops running frames, waits a few seconds for {@code zone.async} work, logs the players out, and commits
     * everything.
     *
     * @param forGood whether a private instance is deleted
     * @return completes on the zone's thread when the world store has the last commit
     */
    public CompletableFuture<Void> stop(boolean forGood) {
        if (ended || !loaded) {
            untilLoaded.clear();
            end();
        } else if (afterStop == null) {
            afterStop = forGood && context.isPrivate() ? ZoneSave.AfterSave.IS_DELETED : ZoneSave.AfterSave.CLOSES;
            ticksLeftForAsyncJobs = TICKS_TO_STOP;
            if (context.asyncJobs().pending() > 0) {
                lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
            }
            continueStopping(afterStop, false);
        }
        return stopped;
    }

    /** {@code PlayerLeft} handlers may start more async work, so the zone waits both before and after the logouts. */
    private void continueStopping(ZoneSave.AfterSave then, boolean timeIsUp) {
        AsyncJobs jobs = context.asyncJobs();
        if ((timeIsUp || jobs.pending() == 0) && !players.all().isEmpty()) {
            lifecycle.logOutAll();
        }
        if (timeIsUp || jobs.pending() == 0) {
            lifecycle.saveAll(then);
            if (jobs.pending() > 0) {
                LOG.warn(
                        "The zone {} stops without the results of {} pieces of zone.async work.",
                        title(),
                        jobs.pending());
            }
            end();
        }
    }

    /**
     * Call when a task or a frame has thrown. It saves nothing if the fault has left a transaction or a commit half
     * done.
     */
    void saveAfterFault() {
        if (loaded
                && !ended
                && !persistence.saver().isBroken()
                && !context.transaction().isBroken()) {
            lifecycle.saveAll(ZoneSave.AfterSave.CLOSES);
        }
    }

    private void end() {
        lifecycle.discardAll();
        debugger.close();
        ended = true;
        stopped.complete(null);
    }

    // Accessors

    ZonePlayers players() {
        return players;
    }

    MailDelivery mail() {
        return mail;
    }

    /** Whether the player is here, and fading out to another map. */
    public boolean isLeaving(String name) {
        return players.all().stream()
                .anyMatch(player ->
                        player.identity().name().equals(name) && player.entity().departure() != null);
    }

    /** The zone as the rules see it. */
    public Zone api() {
        return context.api();
    }

    /** Oldest first. */
    public List<Unit> units() {
        return context.entities().all().stream().map(Entity::unit).toList();
    }

    public int id() {
        return id;
    }

    public long frame() {
        return context.frame();
    }

    /** Whether the zone has waited unusually long for its saved state. Any thread may ask. */
    boolean isWaitingForDatabase() {
        return loader.isOverdue();
    }

    /** Any thread may call this. */
    HandlerDispatcher dispatcher() {
        return context.dispatcher();
    }

    /** The map's name and the instance's number. Any thread may call this. */
    String title() {
        return published.title();
    }
}
