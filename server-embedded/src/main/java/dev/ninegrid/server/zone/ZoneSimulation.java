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
import dev.ninegrid.server.zone.crowd.Crowd;
import dev.ninegrid.server.zone.debug.FrameProfiler;
import dev.ninegrid.server.zone.debug.PathSearchTracer;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.server.zone.debug.ZoneDebugger;
import dev.ninegrid.server.zone.entity.Entity;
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
import dev.ninegrid.server.zone.player.PlayerLifecycle;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.player.ZonePlayers;
import dev.ninegrid.server.zone.recording.CheckpointCodec;
import dev.ninegrid.server.zone.recording.EventLog;
import dev.ninegrid.server.zone.recording.PrivateStateTracker;
import dev.ninegrid.server.zone.spawn.MapUnitSpawner;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.ZoneLoader;
import dev.ninegrid.server.zone.state.ZonePersistence;
import dev.ninegrid.server.zone.state.ZoneSnapshotCodec;
import dev.ninegrid.text.UserMessage;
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
import org.jspecify.annotations.Nullable;

/**
 * One running map. It keeps no time itself: its {@link ZoneRunner} calls {@link #tick} 25 times a second, and passes
 * other events in between. Once it has loaded, every change begins in {@link #accept}, and whatever it needs from
 * outside comes through its {@link ExternalInputs}. A recording of those two is enough to run it again.
 *
 * <p>A tick usually runs one frame through the {@link FramePipeline}. {@link ZoneShutdown} ends the zone.
 */
public final class ZoneSimulation {
    /** Counted in ticks and not in frames, so that a paused zone is saved too. */
    private static final int TICKS_BETWEEN_SAVES = 2 * FrameRate.PER_SECOND;

    private final int id;

    @Checkpointed
    private final ZoneContext context;

    private final PathSearchScheduler pathSearches;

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

    private final FrameProfiler profiler;
    private final ZoneDebugger debugger;
    private final FramePipeline frames;
    private final ZoneShutdown shutdown;

    @Checkpointed
    private final ZoneMessageHandler messages;

    @Checkpointed
    @SuppressWarnings("UnusedVariable") // A checkpoint reads it. The context knows only its interface.
    private final OpenInteractions interactions;

    private final PrivateStateTracker privateState;
    private final EventLog eventLog;
    private final Duration grace;

    private final Queue<Consumer<ZoneSimulation>> untilLoaded = new ArrayDeque<>();
    private volatile PublishedMap published;

    @Checkpointed
    private long ticks;

    private boolean loaded;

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
        LongSupplier nanoClock = shared.clock();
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
        privateState = new PrivateStateTracker(context);
        var crowd = new Crowd(context::map, external);
        var spawner = new MapUnitSpawner(context);
        persistence = new ZonePersistence(context, spawner, shared.worldStore());
        loader = new ZoneLoader(persistence, shared.worldStore(), inbox, this::open);
        mail = new MailDelivery(context, players, persistence.returnedMessages(), shared.worldStore(), external);
        lifecycle = new PlayerLifecycle(context, players, persistence, mail, spec.directory(), inbox, post, id, grace);
        profiler = new FrameProfiler(nanoClock);
        debugger = new ZoneDebugger(
                context, players, profiler, shared.recordings(), eventLog, nanoClock, lifecycle::restartZone);
        actions = new ActionQueue(context, debugger::noteAction);
        var tracer = new PathSearchTracer(context, shared.workers().traces(), inbox);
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
        frames = new FramePipeline(
                context,
                players,
                lifecycle,
                mail,
                actions,
                spawner,
                crowd,
                pathSearches,
                messages,
                debugger,
                tracer,
                profiler,
                eventLog,
                nanoClock);
        shutdown = new ZoneShutdown(context, players, lifecycle, persistence, debugger, this::title);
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
        frames.runRules();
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
        boolean isRunning = !shutdown.hasEnded() && !shutdown.isStopping() && !loader.isInUseElsewhere();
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
            messages.receive(sent.message(), shutdown.isStopping(), published);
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
            shutdown.beginStopping(((ZoneEvent.StopOrdered) event).forGood());
        }
    }

    private void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        if (loader.isInUseElsewhere()) {
            join.connection()
                    .warn(UserMessage.of("That private copy of the map is open on another server of this world."
                            + " Try again in a few minutes."));
            lifecycle.turnBack(join, transfer);
        } else if (!shutdown.isStopping()) {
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
        if (shutdown.hasEnded() || loader.isInUseElsewhere()) {
            return;
        }
        if (loaded) {
            accept(new ZoneEvent.Tick(nextPace(), lateNanos, () -> observer.accept(this)));
        } else {
            loader.tick();
        }
    }

    private ZoneEvent.Pace nextPace() {
        if (shutdown.isStopping()) {
            return ZoneEvent.Pace.WAIT;
        }
        if (shutdown.isLastFrameDue()) {
            return ZoneEvent.Pace.LAST_FRAME;
        }
        if (debugger.isFrameDue()) {
            return ZoneEvent.Pace.FRAME;
        }
        return debugger.isPaused() ? ZoneEvent.Pace.PAUSED : ZoneEvent.Pace.WAIT;
    }

    private void runTick(ZoneEvent.Tick tick) {
        messages.beginTick();
        if (shutdown.isStopping()) {
            shutdown.tickWhileStopping();
            return;
        }
        if (tick.pace() == ZoneEvent.Pace.LAST_FRAME) {
            actions.flush();
            frames.playFrame(tick, published);
            shutdown.finishMigration();
            return;
        }
        if (tick.pace() == ZoneEvent.Pace.FRAME) {
            frames.playFrame(tick, published);
            frames.runRules();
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

    // Ending

    /**
     * Makes the zone play one last frame soon, save its players and pass on a snapshot. After that it only waits to be
     * retired.
     */
    public void migrateOut(Consumer<Nodes.ZoneState> target) {
        shutdown.beginMigration(target);
    }

    /**
     * Stops running frames, waits a few seconds for {@code zone.async} work, logs the players out, and commits
     * everything.
     *
     * @param forGood whether a private instance is deleted
     * @return completes on the zone's thread when the world store has the last commit
     */
    public CompletableFuture<Void> stop(boolean forGood) {
        if (shutdown.hasEnded() || !loaded) {
            untilLoaded.clear();
            shutdown.end();
        } else {
            accept(new ZoneEvent.StopOrdered(forGood));
        }
        return shutdown.stopped();
    }

    /**
     * Call when a task or a frame has thrown. It saves nothing if the fault has left a transaction or a commit half
     * done.
     */
    void saveAfterFault() {
        // The recording then ends with the event that caused the fault.
        debugger.close();
        if (loaded
                && !shutdown.hasEnded()
                && !persistence.saver().isBroken()
                && !context.transaction().isBroken()) {
            lifecycle.saveAll(ZoneSave.AfterSave.CLOSES);
        }
    }

    /** Completes the recording of a zone that will never run again, as after a simulated crash. */
    public void closeRecording() {
        debugger.close();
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
    public PrivateStateTracker privateState() {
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
