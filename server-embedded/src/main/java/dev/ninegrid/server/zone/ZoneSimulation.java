package dev.ninegrid.server.zone;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Zone;
import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.game.rules.HandlerDispatcher;
import dev.ninegrid.server.game.rules.HandlerFaultListener;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.aoi.AoiGrid;
import dev.ninegrid.server.zone.debug.FrameProfiler;
import dev.ninegrid.server.zone.debug.PathSearchTracer;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.server.zone.debug.ZoneDebugger;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.GameEvents;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.movement.MovementAgent;
import dev.ninegrid.server.zone.movement.PathSearchScheduler;
import dev.ninegrid.server.zone.player.ActionHandler;
import dev.ninegrid.server.zone.player.ClickTimer;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.player.PlayerQueries;
import dev.ninegrid.server.zone.player.PlayerRegistry;
import dev.ninegrid.server.zone.player.ZonePlayer;
import dev.ninegrid.server.zone.replication.FrameBatchBuilder;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.server.zone.state.ZoneLoader;
import dev.ninegrid.server.zone.state.ZoneSnapshotCodec;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One running map. It keeps no time: its owner runs its ticks, and passes messages in between. */
public final class ZoneSimulation {
    /** A zone that is to move waits so long for the game's slow work, whose results cannot follow it. */
    private static final int TICKS_TO_MOVE = 3 * FrameRate.PER_SECOND;

    /** A zone that is to stop waits so long for it. */
    private static final int TICKS_TO_STOP = 5 * FrameRate.PER_SECOND;

    /** Counted in ticks, so that a paused zone is saved too. */
    private static final int TICKS_BETWEEN_SAVES = 2 * FrameRate.PER_SECOND;

    private static final Logger LOG = LoggerFactory.getLogger(ZoneSimulation.class);

    private final ZoneLoader loader;
    private final Queue<Consumer<ZoneSimulation>> untilLoaded = new ArrayDeque<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final int id;
    private final ZoneContext api;
    private final PlayerRegistry players;
    private final PathSearchScheduler pathSearches;
    private final ActionHandler actions;
    private final PlayerQueries enquiries;
    private final ZoneDebugger debugger;
    private final FrameProfiler profiler;
    private final LongSupplier clock;
    private final PathSearchTracer tracer;
    private volatile PublishedMap published;
    private @Nullable Consumer<Nodes.ZoneState> onMovedOut;
    private ZoneSave.@Nullable AfterSave afterStop;
    private int ticksForChores;
    private long ticks;
    private boolean loaded;
    private boolean ended;

    /**
     * What all zones of a server work with.
     *
     * @param grace how long a unit stands after its player's link has dropped
     * @param clock in nanoseconds, only to measure how long things take
     * @param calendar for timers and cooldowns that are saved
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
     * What is one zone's own.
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
            DirectoryLink outside) {}

    /** @param inbox runs a task on the zone's own thread, between frames */
    public ZoneSimulation(ZoneSpec site, Dependencies parts, Executor inbox) {
        id = site.id();
        published = site.zoneMap().published().inZone(id, site.instance());
        api = new ZoneContext(site, parts, inbox, this::players);
        players = new PlayerRegistry(api, site, parts, inbox);
        debugger = new ZoneDebugger(api, players, parts);
        profiler = debugger.profiler;
        clock = parts.clock();
        pathSearches = new PathSearchScheduler(api, parts, inbox, profiler);
        tracer = new PathSearchTracer(api, parts.workers().traces(), inbox);
        loader = new ZoneLoader(api, parts.worldStore(), inbox, this::open);
        actions = new ActionHandler(api);
        enquiries = new PlayerQueries(api, players);
    }

    private List<Player> players() {
        return players.all().stream().<Player>map(ZonePlayer::playerEntity).toList();
    }

    /** Call on the zone's thread, before anything else. */
    public void start() {
        api.resume(0);
        loader.begin();
    }

    private void open() {
        loaded = true;
        while (!untilLoaded.isEmpty()) {
            untilLoaded.remove().accept(this);
        }
    }

    /** Runs a task now, or as soon as the zone has its saved state. */
    void whenLoaded(Consumer<ZoneSimulation> task) {
        if (loaded) {
            task.accept(this);
        } else {
            untilLoaded.add(task);
        }
    }

    /** Whether it has waited long for its saved state. Any thread may ask. */
    boolean isWaitingForDatabase() {
        return loader.isOverdue();
    }

    /** In place of {@link #start}, it carries on from where another has {@linkplain #migrateOut moved out}. */
    public void restore(Nodes.ZoneState state, Map<String, ZoneMessage.Join> joins) {
        new ZoneSnapshotCodec(api, players).unpack(state, joins);
        endFrame();
        open();
        players.all().forEach(players.mail::fetch);
    }

    /** Soon it plays a last frame, saves its players and hands its whole state over. Then it only waits to be retired. */
    public void migrateOut(Consumer<Nodes.ZoneState> to) {
        onMovedOut = to;
        ticksForChores = TICKS_TO_MOVE;
    }

    void admit(ZoneMessage.Join join, PlayerTransfer transfer) {
        if (loader.isInUseElsewhere()) {
            join.connection()
                    .warn(
                            "That private copy of the map is open on another server of this world. Try again in a few minutes.");
            players.turnBack(join, transfer);
        } else if (afterStop == null) {
            // One who comes to a zone that is stopping has been saved by the last.
            players.admit(join, transfer);
        }
    }

    /** A message for a player who has just gone is dropped. Whoever routes them hears of that, and makes up for it. */
    void receive(ZoneMessage message) {
        profiler.start();
        ZonePlayer player = players.at(message.connection());
        if (message instanceof ZoneMessage.Join join) {
            players.handOver(join);
        } else if (player != null && afterStop == null) {
            pass(message, player);
        } else {
            message.reject(ZoneMessage.WHILE_LEAVING);
        }
        profiler.lap(message instanceof ZoneMessage.Act ? FramePhase.RULES : FramePhase.INPUTS);
        api.dispatcher.deliverPosted();
        profiler.lap(FramePhase.RULES);
    }

    private void pass(ZoneMessage message, ZonePlayer player) {
        MovementAgent movement = player.playerEntity().movement();
        if (message instanceof ZoneMessage.Inputs inputs) {
            inputs.inputs().forEach(input -> movement.accept(input, api.frame() + 1));
            debugger.recorder.note(player.playerEntity(), inputs.inputs());
            ClickTimer clicks = player.clicks();
            if (clicks != null) {
                clicks.read(inputs, movement, clock.getAsLong());
            }
            pathSearches.beginIfDue(player.playerEntity());
        } else if (message instanceof ZoneMessage.Act act) {
            if (actions.carryOut(player.playerEntity(), act.act())) {
                debugger.recorder.note(player.playerEntity(), act.act());
            }
        } else if (message instanceof ZoneMessage.Away) {
            players.goAway(player);
        } else if (message instanceof ZoneMessage.Leave) {
            players.leave(player, Code.LOGGED_OUT, "");
        } else if (message instanceof ZoneMessage.Skip skip) {
            movement.skipTo(skip.lastInput());
        } else if (message instanceof ZoneMessage.Knock knock) {
            movement.knock(knock.knockback());
        } else if (message instanceof ZoneMessage.Sync sync) {
            player.view().sync(sync.sync());
        } else if (message instanceof ZoneMessage.Refresh) {
            player.view().refreshSoon();
        } else if (message instanceof ZoneMessage.Debug debug) {
            player.debug(debug.wanted());
        } else if (message instanceof ZoneMessage.Order order) {
            debugger.obey(order, player, published);
        }
    }

    /** Call for each task from the inbox, with the number that wait, itself among them. */
    void countMessage(int waiting) {
        profiler.countMessage(waiting);
    }

    /**
     * Runs a frame, unless a debugger holds the zone back. Call it 25 times a second.
     *
     * @param lateNanos how long ago the frame was due
     * @param observer sees the zone just as its viewers were told of it
     */
    void tick(long lateNanos, Consumer<ZoneSimulation> observer) {
        if (ended || loader.isInUseElsewhere()) {
            return;
        }
        if (!loaded) {
            loader.tick();
            return;
        }
        if (afterStop != null) {
            goOnStopping(afterStop, --ticksForChores <= 0);
            return;
        }
        if (onMovedOut != null && (api.asyncJobs.pending() == 0 || --ticksForChores == 0)) {
            playFrame(lateNanos);
            observer.accept(this);
            players.saveAll(ZoneSave.AfterSave.RUNS_ON);
            onMovedOut.accept(new ZoneSnapshotCodec(api, players).pack());
            end();
            return;
        }
        if (debugger.tempo.isFrameDue()) {
            playFrame(lateNanos);
            observer.accept(this);
            endFrame();
        } else {
            // What a held zone does meanwhile is no frame's cost.
            profiler.reset();
            if (debugger.tempo.isPaused()) {
                // Or requests would time out.
                players.all().forEach(ZonePlayer::sendMail);
            }
        }
        if (++ticks % TICKS_BETWEEN_SAVES == 0) {
            players.saveAll(ZoneSave.AfterSave.RUNS_ON);
        } else if (api.saver.hasMessages()) {
            players.saveChanges();
        }
        debugger.endTick(published);
    }

    /** Applies commands, steps, reassigns cells and sends each gate the result. */
    private void playFrame(long lateNanos) {
        long start = clock.getAsLong();
        profiler.start();
        api.beginFrame();
        AoiGrid aoi = api.aoi;
        players.markWhoIsAway();
        Consumer<Command> issue = aoi::issue;
        for (Entity entity : api.entities.all()) {
            entity.movement().act(api.frame(), entity.unit(), api.zoneMap().mesh(), issue);
        }
        profiler.lap(FramePhase.INPUTS);
        aoi.step(api.zoneMap().grid());
        profiler.lap(FramePhase.STEP);
        aoi.reassignCells(api.zoneMap().grid());
        var replication = new FrameBatchBuilder(api.frame(), published, aoi);
        for (ZonePlayer player : players.all()) {
            if (!player.isAway()) {
                replication.include(player.connection(), player.view(), player.playerEntity());
            }
        }
        profiler.lap(FramePhase.AOI);
        replication.deliver(() -> lateNanos + clock.getAsLong() - start);
        profiler.lap(FramePhase.ENCODE);
        for (ZonePlayer player : players.all()) {
            player.sendMail();
            tracer.traceLastClick(player.playerEntity());
            ClickTimer clicks = player.clicks();
            if (clicks != null) {
                clicks.report(
                        player.connection(), player.playerEntity().movement(), api.frame(), start, clock.getAsLong());
            }
        }
        debugger.noteFrame(published);
        aoi.endFrame();
    }

    /** The rules have their turn. What they do shows in the next frame. */
    private void endFrame() {
        profiler.start();
        api.afterFrame();
        players.afterFrame();
        api.dispatcher.deliverPosted();
        profiler.lap(FramePhase.RULES);
        api.entities.all().forEach(pathSearches::beginIfDue);
        profiler.lap(FramePhase.INPUTS);
        debugger.noteTiming();
    }

    /**
     * Runs no more frames, waits a few seconds for the game's slow work, logs the players out, and leaves all with the keeper.
     *
     * @param forGood whether a private instance is deleted
     * @return completes on the zone's thread when that is done
     */
    public CompletableFuture<Void> stop(boolean forGood) {
        if (ended || !loaded) {
            untilLoaded.clear();
            end();
        } else if (afterStop == null) {
            afterStop = forGood && api.instanceKey().isPresent()
                    ? ZoneSave.AfterSave.IS_DELETED
                    : ZoneSave.AfterSave.CLOSES;
            ticksForChores = TICKS_TO_STOP;
            if (api.asyncJobs.pending() > 0) {
                players.saveAll(ZoneSave.AfterSave.RUNS_ON);
            }
            goOnStopping(afterStop, false);
        }
        return stopped;
    }

    /** The players' leaving may start more slow work, so it waits before and after. */
    private void goOnStopping(ZoneSave.AfterSave then, boolean timeIsUp) {
        if ((timeIsUp || api.asyncJobs.pending() == 0) && !players.all().isEmpty()) {
            players.closeDown();
        }
        if (timeIsUp || api.asyncJobs.pending() == 0) {
            players.saveAll(then);
            if (api.asyncJobs.pending() > 0) {
                LOG.warn(
                        "The zone {} stops without the results of {} pieces of zone.async work.",
                        title(),
                        api.asyncJobs.pending());
            }
            end();
        }
    }

    /** For when a task or a frame has thrown. It saves only a state that is whole. */
    void saveAfterFault() {
        if (loaded && !ended && !api.saver.isBroken() && !api.transaction().isBroken()) {
            players.saveAll(ZoneSave.AfterSave.CLOSES);
        }
    }

    private void end() {
        players.forgetAll();
        debugger.recorder.close();
        ended = true;
        stopped.complete(null);
    }

    /** Swaps the rules and the data, and the map if it is another. One that has been taken out runs on as it was. */
    void reload(GameVersion gameVersion, String map) {
        if (loader.isInUseElsewhere()) {
            return;
        }
        ZoneMap zoneMap = gameVersion.map(map).orElse(api.zoneMap());
        if (zoneMap != api.zoneMap()) {
            published = zoneMap.published().inZone(id, api.instance());
            players.all().forEach(player -> player.view().refreshNow());
        }
        api.change(gameVersion, zoneMap);
        api.dispatcher.post(new GameEvents.Reloaded(api));
        api.dispatcher.deliverPosted();
        players.all().forEach(players.mail::retry);
        api.returns.retry();
    }

    PlayerQueries enquiries() {
        return enquiries;
    }

    /** Whether the player is here, and fading out to another map. */
    public boolean isLeaving(String player) {
        return players.all().stream()
                .anyMatch(resident -> resident.identity().name().equals(player)
                        && resident.playerEntity().departure() != null);
    }

    /** The zone as the rules see it. */
    public Zone api() {
        return api;
    }

    /** Any thread may call this and the next. */
    HandlerDispatcher dispatcher() {
        return api.dispatcher;
    }

    String title() {
        return published.title();
    }

    /** Oldest first. */
    public List<Unit> units() {
        return api.entities.all().stream().map(Entity::unit).toList();
    }

    public int id() {
        return id;
    }

    public long frame() {
        return api.frame();
    }
}
