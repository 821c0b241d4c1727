package dev.ninegrid.server.zone;

import dev.ninegrid.api.Rank;
import dev.ninegrid.api.Zone;
import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Tape;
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
import dev.ninegrid.server.zone.event.ZoneEvent;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.server.zone.external.ExternalInputs;
import dev.ninegrid.server.zone.external.ZoneRandom;
import dev.ninegrid.server.zone.history.ChangeHistory;
import dev.ninegrid.server.zone.interaction.OpenInteractions;
import dev.ninegrid.server.zone.movement.PathSearchScheduler;
import dev.ninegrid.server.zone.player.ActionQueue;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.player.MailDelivery;
import dev.ninegrid.server.zone.player.PartyReporter;
import dev.ninegrid.server.zone.player.PlayerLifecycle;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.quest.QuestEvaluator;
import dev.ninegrid.server.zone.recording.CheckpointCodec;
import dev.ninegrid.server.zone.recording.EventLog;
import dev.ninegrid.server.zone.recording.PrivateState;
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
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One running map. It keeps no time itself: its {@link ZoneRunner} calls {@link #tick} 25 times a second, and passes
 * other events in between. Once it has loaded, every change begins in {@link #accept}, and whatever it needs from
 * outside comes through its {@link ExternalInputs}. A recording of those two is enough to run it again.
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

    private final int id;
    private final LongSupplier nanoClock;

    @Checkpointed
    private final ZoneContext context;

    private final FrameEvents frameEvents;
    private final MapUnitSpawner spawner;
    private final PathSearchScheduler pathSearches;
    private final Crowd crowd;

    @Checkpointed
    private final ZonePersistence persistence;

    private final ZoneLoader loader;
    private final ZonePlayers players = new ZonePlayers();

    @Checkpointed
    private final PlayerLifecycle lifecycle;

    @Checkpointed
    private final MailDelivery mail;

    @Checkpointed
    private final ActionQueue actions;

    private final QuestEvaluator quests;
    private final PartyReporter parties;
    private final FrameProfiler profiler;
    private final ZoneDebugger debugger;
    private final PathSearchTracer tracer;

    @Checkpointed
    private final ZoneMessageHandler messages;

    @Checkpointed
    @SuppressWarnings("UnusedVariable") // A checkpoint reads it. The context knows only its interface.
    private final OpenInteractions interactions;

    private final PrivateState privateState;
    private final EventLog eventLog;
    private final Duration grace;

    private final Queue<Consumer<ZoneSimulation>> untilLoaded = new ArrayDeque<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private volatile PublishedMap published;
    private @Nullable Consumer<Nodes.ZoneState> migrationTarget;
    private ZoneSave.@Nullable AfterSave afterStop;
    private int ticksLeftForAsyncJobs;

    @Checkpointed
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
            long seed,
            DirectoryLink directory) {}

    /** The inbox must run each task on the zone's own thread, between frames. */
    public ZoneSimulation(ZoneSpec spec, Dependencies shared, Executor inbox) {
        this(spec, shared, inbox, null);
    }

    /** @param recorded answers the zone's questions if it is run again from a recording; null for a live zone */
    public ZoneSimulation(ZoneSpec spec, Dependencies shared, Executor inbox, @Nullable ExternalInputs recorded) {
        Consumer<ZoneEvent> post = event -> inbox.execute(() -> accept(event));
        eventLog = new EventLog(post, this::recordedZone);
        ExternalInputs external = recorded != null ? recorded : eventLog;
        grace = shared.grace();
        id = spec.id();
        nanoClock = shared.clock();
        published = spec.zoneMap().published().inZone(id, spec.instance());
        var environment = new ZoneContext.Environment(
                external,
                shared.workers().async(),
                spec.directory()::ranking,
                shared.faultListener(),
                nanoClock,
                () -> Instant.ofEpochMilli(
                        external.read(ExternalInputs.Source.CALENDAR, 0, shared.calendar()::millis)));
        context = new ZoneContext(
                spec.gameVersion(),
                spec.zoneMap(),
                spec.instance(),
                spec.key(),
                new ZoneRandom(spec.seed()),
                environment,
                zone -> new OpenInteractions(zone, spec.directory()::announceTradeRequest));
        interactions = (OpenInteractions) context.interactions();
        privateState = new PrivateState(context);
        frameEvents = new FrameEvents(context);
        crowd = new Crowd(context::map, external);
        spawner = new MapUnitSpawner(context);
        persistence = new ZonePersistence(context, spawner, shared.worldStore());
        loader = new ZoneLoader(persistence, shared.worldStore(), inbox, this::open);
        mail = new MailDelivery(context, players, persistence.returnedMessages(), shared.worldStore(), external);
        lifecycle = new PlayerLifecycle(context, players, persistence, mail, spec.directory(), inbox, post, id, grace);
        quests = new QuestEvaluator(context, players);
        parties = new PartyReporter(context, players);
        profiler = new FrameProfiler(nanoClock);
        debugger = new ZoneDebugger(
                context, players, profiler, shared.recordings(), eventLog, nanoClock, lifecycle::restartZone);
        actions = new ActionQueue(context, debugger::noteAction);
        tracer = new PathSearchTracer(context, shared.workers().traces(), inbox);
        pathSearches = new PathSearchScheduler(
                shared.workers().searches(),
                shared.workers().shortSearchTime(),
                external,
                context::map,
                context.navigation(),
                context.clock()::frame,
                nanoClock,
                nanos -> profiler.add(FramePhase.PATHS, nanos));
        messages = new ZoneMessageHandler(context, players, lifecycle, actions, pathSearches, debugger, profiler);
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
        new ZoneSnapshotCodec(persistence).restore(state, restoringPlayers(joins));
        runRules();
        open();
        players.all().forEach(mail::fetch);
    }

    /**
     * Continues from a recording's checkpoint. Call it instead of {@link #start}.
     *
     * @param joins the players' connections, by their names
     * @return whether the zone is exactly as it was, and not only as a migration would leave it
     */
    public boolean restore(Tape.Checkpoint checkpoint, Map<String, ZoneMessage.Join> joins) {
        boolean isExact =
                new CheckpointCodec(context, players, persistence, this).restore(checkpoint, restoringPlayers(joins));
        context.entities().all().forEach(pathSearches::resume);
        mail.resume();
        open();
        return isExact;
    }

    private BiConsumer<PlayerEntity, Nodes.ZoneState.Player> restoringPlayers(Map<String, ZoneMessage.Join> joins) {
        return (entity, player) ->
                lifecycle.restore(entity, player, Objects.requireNonNull(joins.get(player.getKey())));
    }

    /** The zone's whole state. Call between events. */
    public Tape.Checkpoint checkpoint() {
        return new CheckpointCodec(context, players, persistence, this)
                .encode()
                .setGraceMillis(grace.toMillis())
                .build();
    }

    private EventLog.RecordedZone recordedZone() {
        return new EventLog.RecordedZone(context, players, privateState, this::checkpoint);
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

    // Events

    /** Applies an event, and records it if the zone is being recorded. Call on the zone's thread, between events. */
    public void accept(ZoneEvent event) {
        if (!loaded) {
            untilLoaded.add(zone -> zone.accept(event));
            return;
        }
        boolean isRunning = !ended && afterStop == null && !loader.isInUseElsewhere();
        if (isRunning) {
            debugger.beforeEvent(event, published);
        }
        eventLog.begin(event, isRunning);
        try {
            apply(event);
        } finally {
            eventLog.end();
        }
    }

    void receive(ZoneMessage message) {
        accept(new ZoneEvent.GateMessage(message));
    }

    private void apply(ZoneEvent event) {
        if (event instanceof ZoneEvent.GateMessage sent) {
            messages.receive(sent.message(), afterStop != null, published);
        } else if (event instanceof ZoneEvent.RequestCompleted completed) {
            completed.delivery().run();
        } else if (event instanceof ZoneEvent.Tick tick) {
            runTick(tick);
        } else if (event instanceof ZoneEvent.PlayerAdmitted admitted) {
            admit(admitted.join(), admitted.transfer());
        } else if (event instanceof ZoneEvent.PartyChanged change) {
            players.find(change.player()).ifPresent(player -> player.joinParty(change.party()));
        } else if (event instanceof ZoneEvent.GuestMail sent) {
            players.find(sent.player()).ifPresent(guest -> mail.offer(guest, sent.body()));
        } else if (event instanceof ZoneEvent.MailAnnounced announced) {
            players.find(announced.player()).ifPresent(mail::fetch);
        } else if (event instanceof ZoneEvent.MailSettled settled) {
            persistence.returnedMessages().settle(settled.message(), settled.isReturned());
        } else if (event instanceof ZoneEvent.AccountSuperseded superseded) {
            lifecycle.evict(superseded.account());
        } else if (event instanceof ZoneEvent.GameReloaded reloaded) {
            reload(reloaded.game(), reloaded.map());
        } else {
            beginStopping(((ZoneEvent.StopOrdered) event).forGood());
        }
    }

    private void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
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

    /** Delivers mail to a guest, and tells whether their inbox had room. Empty unless they are here. */
    Optional<Boolean> offerMail(Identity guest, String body) {
        Optional<Boolean> hasRoom = players.find(guest).map(mail::hasRoom);
        accept(new ZoneEvent.GuestMail(guest, body));
        return hasRoom;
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
    private void reload(GameVersion game, String mapName) {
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
        if (ended || loader.isInUseElsewhere()) {
            return;
        }
        if (loaded) {
            accept(new ZoneEvent.Tick(nextPace(), lateNanos, () -> observer.accept(this)));
        } else {
            loader.tick();
        }
    }

    private ZoneEvent.Pace nextPace() {
        if (afterStop != null) {
            return ZoneEvent.Pace.WAIT;
        }
        if (migrationTarget != null && (context.asyncJobs().pending() == 0 || --ticksLeftForAsyncJobs == 0)) {
            return ZoneEvent.Pace.LAST_FRAME;
        }
        if (debugger.isFrameDue()) {
            return ZoneEvent.Pace.FRAME;
        }
        return debugger.isPaused() ? ZoneEvent.Pace.PAUSED : ZoneEvent.Pace.WAIT;
    }

    private void runTick(ZoneEvent.Tick tick) {
        messages.beginTick();
        if (afterStop != null) {
            continueStopping(afterStop, --ticksLeftForAsyncJobs <= 0);
            return;
        }
        if (tick.pace() == ZoneEvent.Pace.LAST_FRAME) {
            actions.flush();
            playFrame(tick);
            finishMigration();
            return;
        }
        if (tick.pace() == ZoneEvent.Pace.FRAME) {
            playFrame(tick);
            runRules();
        } else {
            // Work done in a tick that has no frame is not charged to the next frame.
            profiler.reset();
            if (tick.pace() == ZoneEvent.Pace.PAUSED) {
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
    private void playFrame(ZoneEvent.Tick tick) {
        long start = nanoClock.getAsLong();
        profiler.start();
        quests.update();
        parties.update();
        profiler.lap(FramePhase.RULES);

        messages.settleObstacles();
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

        batches.deliver(() -> tick.lateNanos() + nanoClock.getAsLong() - start);
        profiler.lap(FramePhase.ENCODE);

        context.interactions().closeInvalid();
        for (ZonePlayer player : players.all()) {
            player.flushMessages();
            tracer.traceLastClick(player.entity());
            debugger.reportClick(player, start);
        }
        debugger.noteFrame(published);
        aoi.endFrame();
        eventLog.noteFrame();
        tick.onFrameSent().run();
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

        messages.settleObstacles();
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

    /** A zone that is run again from a recording has no target. */
    private void finishMigration() {
        lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
        if (migrationTarget != null) {
            migrationTarget.accept(new ZoneSnapshotCodec(persistence)
                    .encode(players.all().stream()
                            .collect(Collectors.toMap(ZonePlayer::entity, ZonePlayer::snapshot))));
        }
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
        } else {
            accept(new ZoneEvent.StopOrdered(forGood));
        }
        return stopped;
    }

    private void beginStopping(boolean forGood) {
        if (afterStop == null) {
            afterStop = forGood && context.isPrivate() ? ZoneSave.AfterSave.IS_DELETED : ZoneSave.AfterSave.CLOSES;
            ticksLeftForAsyncJobs = TICKS_TO_STOP;
            if (context.asyncJobs().pending() > 0) {
                lifecycle.saveAll(ZoneSave.AfterSave.RUNS_ON);
            }
            continueStopping(afterStop, false);
        }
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
        // The recording then ends with the event that caused the fault.
        debugger.close();
        if (loaded
                && !ended
                && !persistence.saver().isBroken()
                && !context.transaction().isBroken()) {
            lifecycle.saveAll(ZoneSave.AfterSave.CLOSES);
        }
    }

    /** Completes the recording of a zone that will never run again, as after a simulated crash. */
    public void closeRecording() {
        debugger.close();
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

    /** One unsorted row for each player who has a whole-number value for the attribute. */
    public List<Rank> ranksBy(String attribute) {
        return players.ranksBy(attribute);
    }

    /** Only a zone that is not being recorded may have its changes taken by others. */
    public PrivateState privateState() {
        return privateState;
    }

    public ChangeHistory history() {
        return context.history();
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
    public HandlerDispatcher dispatcher() {
        return context.dispatcher();
    }

    /** The map's name and the instance's number. Any thread may call this. */
    String title() {
        return published.title();
    }
}
