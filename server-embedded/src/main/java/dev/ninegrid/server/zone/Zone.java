package dev.ninegrid.server.zone;

import dev.ninegrid.api.Player;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.rules.Complaints;
import dev.ninegrid.server.rules.Referee;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.store.ZoneSave;
import dev.ninegrid.why.Phase;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Frames;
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
public final class Zone {
    /** A zone that is to move waits so long for the game's slow work, whose results cannot follow it. */
    private static final int TICKS_TO_MOVE = 3 * Frames.PER_SECOND;

    /** A zone that is to stop waits so long for it. */
    private static final int TICKS_TO_STOP = 5 * Frames.PER_SECOND;

    /** Counted in ticks, so that a paused zone is saved too. */
    private static final int TICKS_BETWEEN_SAVES = 2 * Frames.PER_SECOND;

    private static final Logger LOG = LoggerFactory.getLogger(Zone.class);

    private final ZoneLoader loader;
    private final Queue<Consumer<Zone>> untilLoaded = new ArrayDeque<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final int id;
    private final Scene scene;
    private final Residents residents;
    private final Searches searches;
    private final Actions actions;
    private final Enquiries enquiries;
    private final Probe probe;
    private final Stopwatch stopwatch;
    private final LongSupplier clock;
    private final SearchTracer tracer;
    private volatile PublishedMap published;
    private @Nullable Consumer<Nodes.ZoneState> onMovedOut;
    private ZoneSave.@Nullable Then afterStop;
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
    public record Parts(
            ZoneWorkers workers,
            Keeper keeper,
            Duration grace,
            Complaints complaints,
            LongSupplier clock,
            InstantSource calendar,
            Recordings recordings) {}

    /**
     * What is one zone's own.
     *
     * @param instance which copy of its map it is, from 1
     * @param key empty unless it is a private instance
     */
    public record Site(
            int id,
            int instance,
            String key,
            Edition edition,
            Terrain terrain,
            RandomGenerator random,
            Outside outside) {}

    /** @param inbox runs a task on the zone's own thread, between frames */
    public Zone(Site site, Parts parts, Executor inbox) {
        id = site.id();
        published = site.terrain().map().inZone(id, site.instance());
        scene = new Scene(site, parts, inbox, this::players);
        residents = new Residents(scene, site, parts, inbox);
        probe = new Probe(scene, residents, parts);
        stopwatch = probe.stopwatch;
        clock = parts.clock();
        searches = new Searches(scene, parts, inbox, stopwatch);
        tracer = new SearchTracer(scene, parts.workers().traces(), inbox);
        loader = new ZoneLoader(scene, parts.keeper(), inbox, this::open);
        actions = new Actions(scene);
        enquiries = new Enquiries(scene, residents);
    }

    private List<Player> players() {
        return residents.all().stream().<Player>map(Resident::avatar).toList();
    }

    /** Call on the zone's thread, before anything else. */
    public void start() {
        scene.resume(0);
        loader.begin();
    }

    private void open() {
        loaded = true;
        while (!untilLoaded.isEmpty()) {
            untilLoaded.remove().accept(this);
        }
    }

    /** Runs a task now, or as soon as the zone has its saved state. */
    void whenLoaded(Consumer<Zone> task) {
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

    /** In place of {@link #start}, it carries on from where another has {@linkplain #moveOut moved out}. */
    public void moveIn(Nodes.ZoneState state, Map<String, ZoneMessage.Join> joins) {
        new ZoneStateCodec(scene, residents).unpack(state, joins);
        endFrame();
        open();
        residents.all().forEach(residents.mail::fetch);
    }

    /** Soon it plays a last frame, saves its players and hands its whole state over. Then it only waits to be retired. */
    public void moveOut(Consumer<Nodes.ZoneState> to) {
        onMovedOut = to;
        ticksForChores = TICKS_TO_MOVE;
    }

    void admit(ZoneMessage.Join join, Traveller traveller) {
        if (loader.isInUseElsewhere()) {
            join.seat()
                    .warn(
                            "That private copy of the map is open on another server of this world. Try again in a few minutes.");
            residents.turnBack(join, traveller);
        } else if (afterStop == null) {
            // One who comes to a zone that is stopping has been saved by the last.
            residents.admit(join, traveller);
        }
    }

    /** A message for a player who has just gone is dropped. Whoever routes them hears of that, and makes up for it. */
    void receive(ZoneMessage message) {
        stopwatch.start();
        Resident player = residents.at(message.seat());
        if (message instanceof ZoneMessage.Join join) {
            residents.handOver(join);
        } else if (player != null && afterStop == null) {
            pass(message, player);
        } else {
            message.turnDown(ZoneMessage.WHILE_LEAVING);
        }
        stopwatch.lap(message instanceof ZoneMessage.Act ? Phase.RULES : Phase.INPUTS);
        scene.referee.deliver();
        stopwatch.lap(Phase.RULES);
    }

    private void pass(ZoneMessage message, Resident player) {
        Walker walker = player.avatar().walker();
        if (message instanceof ZoneMessage.Inputs inputs) {
            inputs.inputs().forEach(input -> walker.accept(input, scene.frame() + 1));
            probe.recorder.note(player.avatar(), inputs.inputs());
            ClickTimer clicks = player.clicks();
            if (clicks != null) {
                clicks.read(inputs, walker, clock.getAsLong());
            }
            searches.beginIfDue(player.avatar());
        } else if (message instanceof ZoneMessage.Act act) {
            if (actions.carryOut(player.avatar(), act.act())) {
                probe.recorder.note(player.avatar(), act.act());
            }
        } else if (message instanceof ZoneMessage.Away) {
            residents.goAway(player);
        } else if (message instanceof ZoneMessage.Leave) {
            residents.leave(player, Code.LOGGED_OUT, "");
        } else if (message instanceof ZoneMessage.Skip skip) {
            walker.skipTo(skip.lastInput());
        } else if (message instanceof ZoneMessage.Knock knock) {
            walker.knock(knock.knockback());
        } else if (message instanceof ZoneMessage.Sync sync) {
            player.viewer().sync(sync.sync());
        } else if (message instanceof ZoneMessage.Refresh) {
            player.viewer().refreshSoon();
        } else if (message instanceof ZoneMessage.Debug debug) {
            player.debug(debug.wanted());
        } else if (message instanceof ZoneMessage.Order order) {
            probe.obey(order, player, published);
        }
    }

    /** Call for each task from the inbox, with the number that wait, itself among them. */
    void countMessage(int waiting) {
        stopwatch.countMessage(waiting);
    }

    /**
     * Runs a frame, unless a debugger holds the zone back. Call it 25 times a second.
     *
     * @param lateNanos how long ago the frame was due
     * @param observer sees the zone just as its viewers were told of it
     */
    void tick(long lateNanos, Consumer<Zone> observer) {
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
        if (onMovedOut != null && (scene.chores.pending() == 0 || --ticksForChores == 0)) {
            playFrame(lateNanos);
            observer.accept(this);
            residents.saveAll(ZoneSave.Then.RUNS_ON);
            onMovedOut.accept(new ZoneStateCodec(scene, residents).pack());
            end();
            return;
        }
        if (probe.tempo.isFrameDue()) {
            playFrame(lateNanos);
            observer.accept(this);
            endFrame();
        } else {
            // What a held zone does meanwhile is no frame's cost.
            stopwatch.reset();
            if (probe.tempo.isPaused()) {
                // Or requests would time out.
                residents.all().forEach(Resident::sendMail);
            }
        }
        if (++ticks % TICKS_BETWEEN_SAVES == 0) {
            residents.saveAll(ZoneSave.Then.RUNS_ON);
        } else if (scene.saver.hasMessages()) {
            residents.saveChanges();
        }
        probe.endTick(published);
    }

    /** Applies commands, steps, reassigns cells and sends each gate the result. */
    private void playFrame(long lateNanos) {
        long start = clock.getAsLong();
        stopwatch.start();
        scene.beginFrame();
        Population population = scene.population;
        residents.markWhoIsAway();
        Consumer<Command> issue = population::issue;
        for (Actor actor : scene.cast.all()) {
            actor.walker().act(scene.frame(), actor.unit(), scene.terrain().mesh(), issue);
        }
        stopwatch.lap(Phase.INPUTS);
        population.step(scene.terrain().grid());
        stopwatch.lap(Phase.STEP);
        population.regroup(scene.terrain().grid());
        var replication = new Replication(scene.frame(), published, population);
        for (Resident player : residents.all()) {
            if (!player.isAway()) {
                replication.include(player.seat(), player.viewer(), player.avatar());
            }
        }
        stopwatch.lap(Phase.AOI);
        replication.deliver(() -> lateNanos + clock.getAsLong() - start);
        stopwatch.lap(Phase.ENCODE);
        for (Resident player : residents.all()) {
            player.sendMail();
            tracer.traceLastClick(player.avatar());
            ClickTimer clicks = player.clicks();
            if (clicks != null) {
                clicks.report(player.seat(), player.avatar().walker(), scene.frame(), start, clock.getAsLong());
            }
        }
        probe.noteFrame(published);
        population.endFrame();
    }

    /** The rules have their turn. What they do shows in the next frame. */
    private void endFrame() {
        stopwatch.start();
        scene.afterFrame();
        residents.afterFrame();
        scene.referee.deliver();
        stopwatch.lap(Phase.RULES);
        scene.cast.all().forEach(searches::beginIfDue);
        stopwatch.lap(Phase.INPUTS);
        probe.noteTiming();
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
            afterStop = forGood && scene.instanceKey().isPresent() ? ZoneSave.Then.IS_DELETED : ZoneSave.Then.CLOSES;
            ticksForChores = TICKS_TO_STOP;
            if (scene.chores.pending() > 0) {
                residents.saveAll(ZoneSave.Then.RUNS_ON);
            }
            goOnStopping(afterStop, false);
        }
        return stopped;
    }

    /** The players' leaving may start more slow work, so it waits before and after. */
    private void goOnStopping(ZoneSave.Then then, boolean timeIsUp) {
        if ((timeIsUp || scene.chores.pending() == 0) && !residents.all().isEmpty()) {
            residents.closeDown();
        }
        if (timeIsUp || scene.chores.pending() == 0) {
            residents.saveAll(then);
            if (scene.chores.pending() > 0) {
                LOG.warn(
                        "The zone {} stops without the results of {} pieces of zone.async work.",
                        title(),
                        scene.chores.pending());
            }
            end();
        }
    }

    /** For when a task or a frame has thrown. It saves only a state that is whole. */
    void saveAfterFault() {
        if (loaded && !ended && !scene.saver.isBroken() && !scene.transaction().isBroken()) {
            residents.saveAll(ZoneSave.Then.CLOSES);
        }
    }

    private void end() {
        residents.forgetAll();
        probe.recorder.close();
        ended = true;
        stopped.complete(null);
    }

    /** Swaps the rules and the data, and the map if it is another. One that has been taken out runs on as it was. */
    void change(Edition edition, String map) {
        if (loader.isInUseElsewhere()) {
            return;
        }
        Terrain terrain = edition.terrain(map).orElse(scene.terrain());
        if (terrain != scene.terrain()) {
            published = terrain.map().inZone(id, scene.instance());
            residents.all().forEach(player -> player.viewer().refreshNow());
        }
        scene.change(edition, terrain);
        scene.referee.post(new Events.Reloaded(scene));
        scene.referee.deliver();
        residents.all().forEach(residents.mail::retry);
        scene.returns.retry();
    }

    Enquiries enquiries() {
        return enquiries;
    }

    /** Whether the player is here, and fading out to another map. */
    public boolean isLeaving(String player) {
        return residents.all().stream()
                .anyMatch(resident -> resident.identity().name().equals(player)
                        && resident.avatar().departure() != null);
    }

    /** The zone as the rules see it. */
    public dev.ninegrid.api.Zone scene() {
        return scene;
    }

    /** Any thread may call this and the next. */
    Referee referee() {
        return scene.referee;
    }

    String title() {
        return published.title();
    }

    /** Oldest first. */
    public List<Unit> units() {
        return scene.cast.all().stream().map(Actor::unit).toList();
    }

    public int id() {
        return id;
    }

    public long frame() {
        return scene.frame();
    }
}
