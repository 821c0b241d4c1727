package dev.ninegrid.simulation.world;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.game.rules.ApiPoints;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.ZoneSave;
import dev.ninegrid.server.zone.InvariantChecker;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.simulation.audit.CrashAudit;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.world.FrameRate;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A server with no sockets, threads or database, which can be reloaded, restarted and crashed. Each call during which a
 * check fails throws a {@link FailureError}; the frame is complete by then, so the world can run on.
 */
public final class SimulatedWorld {
    private static final Duration MAX_WAIT = Duration.ofMinutes(10);

    private final GameLoading loading;
    private final WorldOptions options;
    private final MemoryWorldStore database = new MemoryWorldStore();
    private final DelayedWorldStore store = new DelayedWorldStore(database, this::frame, this::committed);
    private final SimulatedParties parties = new SimulatedParties();
    private final Map<String, SimulatedPlayer> players = new LinkedHashMap<>();
    private final List<ZoneSimulation> played = new ArrayList<>();
    private final RunDigest digest = new RunDigest();
    private final FailureLog failures;
    private final CrashAudit audit;
    private final AtomicLong frame = new AtomicLong();
    private LoadedGame game;
    private SimulatedProcess process;

    /** Loads the game, at each start and each reload. */
    @FunctionalInterface
    public interface GameLoading {
        /** Returns a new load. {@code previous} is the running game at a reload, and otherwise null. */
        LoadedGame load(@Nullable LoadedGame previous) throws GameException;
    }

    /**
     * Creates a world whose zones start with the first call of {@link #settle}.
     *
     * @throws IllegalArgumentException if a server would refuse to load the game
     */
    public SimulatedWorld(GameLoading loading, WorldOptions options) {
        this.loading = loading;
        this.options = options;
        failures = new FailureLog(this::frame, this::runningZone, options.coverage());
        audit = new CrashAudit((signature, message) -> failures.add(Failure.Kind.CRASH, signature, message, 0, null));
        game = load(loading, null);
        process = new SimulatedProcess(game.gameVersion(), options, store, parties, failures, this::frame);
    }

    private static LoadedGame load(GameLoading loading, @Nullable LoadedGame previous) {
        try {
            return loading.load(previous);
        } catch (GameException broken) {
            throw new IllegalArgumentException(broken.getMessage(), broken);
        }
    }

    // Faults

    /** Switches the running zones to a new load of the game. */
    public void reload() {
        switchTo(load(loading, game));
        process.directory.play(game.gameVersion());
        settle();
    }

    private void switchTo(LoadedGame next) {
        if (!next.gameVersion().maps().equals(game.gameVersion().maps())
                || !next.gameVersion().data().equals(data())) {
            audit.filesChanged();
        }
        game = next;
    }

    /** Stops the server cleanly, and starts it again after the downtime. */
    public void restartAfter(Duration downtime) {
        stop();
        audit.stopped();
        frame.addAndGet(downtime.dividedBy(FrameRate.PERIOD));
        startAgain();
    }

    /** Stops every zone cleanly, which also completes their recordings. */
    public void stop() {
        process.zones.stopAll();
        settle();
        advanceUntil(() -> zones().isEmpty());
        store.landAll();
    }

    /** Makes each commit from now on reach the database that much later. */
    public void delayCommits(Duration delay) {
        if (delay.isNegative()) {
            throw new IllegalArgumentException("Commits cannot be delayed by " + delay + ". Give zero or more.");
        }
        store.setDelay(delay.dividedBy(FrameRate.PERIOD));
    }

    /** Ends the server at once, and starts it again. Of the commits in flight, only so many of the oldest land. */
    public void crash(int commitsThatLand) {
        if (commitsThatLand < 0) {
            throw new IllegalArgumentException(commitsThatLand + " commits cannot land. Give zero or more.");
        }
        zones().forEach(ZoneSimulation::closeRecording);
        store.crash(commitsThatLand);
        audit.crashed(database.savedItems(data()));
        startAgain();
    }

    private void startAgain() {
        players.values().forEach(SimulatedPlayer::serverGone);
        parties.clear();
        switchTo(load(loading, null));
        process = new SimulatedProcess(game.gameVersion(), options, store, parties, failures, this::frame);
        settle();
    }

    private Runnable committed(WorldStore.ChangeSet changes) {
        ZoneSave save = changes.zone();
        return process.zones
                .running()
                .filter(zone -> save != null)
                .map(zone -> audit.committed(zone.api(), Objects.requireNonNull(save)))
                .orElse(() -> {});
    }

    private int runningZone() {
        return process.zones.running().map(ZoneSimulation::id).orElse(0);
    }

    // Players

    /** Logs a player in, and runs one frame. */
    public SimulatedPlayer join(String name) {
        SimulatedPlayer player = logIn(name);
        runFrame();
        return player;
    }

    /** Logs a player in at a point on a map. No time passes. */
    public SimulatedPlayer join(String name, String map, Point point) {
        store.landAll();
        database.move(database.accountOf(name), data().id(), zone(map).map(), ApiPoints.toPosition(point));
        SimulatedPlayer player = logIn(name);
        settle();
        return player;
    }

    private SimulatedPlayer logIn(String name) {
        if (entityOf(name).isPresent()) {
            throw new IllegalArgumentException(name + " is in the game already. Choose another name.");
        }
        var identity = new Identity(name, database.accountOf(name), "", InetAddress.getLoopbackAddress(), false);
        var player = new SimulatedPlayer(this, identity, options.transcripts() ? new PlayerTranscript() : null);
        players.put(name, player);
        return player;
    }

    /** Makes a player who has logged in again the one of their name, even if another has joined under it since. */
    void adopt(SimulatedPlayer player) {
        players.put(player.name(), player);
    }

    /** Opens a connection, and sends its join. */
    SimulatedConnection connect(Identity identity, int lastInput, @Nullable PlayerTranscript transcript) {
        if (entityOf(identity.name()).isEmpty()) {
            // Their grace period may have run out.
            parties.leave(identity.name());
        }
        var connection = new SimulatedConnection(identity.name(), process.gate, failures, digest, transcript);
        send(new ZoneMessage.Join(connection.ref(), identity, Wire.Sync.getDefaultInstance(), lastInput));
        return connection;
    }

    /** Puts players into a new party, and takes them out of any other. No time passes. */
    public void party(List<String> names) {
        parties.form(names);
        names.forEach(process.directory::partyChanged);
        settle();
    }

    void leaveParty(String name) {
        parties.leave(name);
    }

    /** Passes a message to the directory, as a gate would. */
    public void send(ZoneMessage message) {
        process.directory.send(message);
    }

    /** Sends a request and runs one frame. The audit sees what the request itself has changed, and nothing else. */
    void request(PlayerEntity player, ZoneMessage.Act request) {
        beginFrame();
        Runnable handled = audit.requested(player, request.act(), game.gameVersion());
        long callsBefore = failures.handlerCalls();
        send(request);
        process.zones.runTasks();
        if (failures.handlerCalls() != callsBefore) {
            handled.run();
        }
        finishFrame();
    }

    // Time

    public void advance(long frames) {
        for (long done = 0; done < frames; done++) {
            runFrame();
        }
    }

    /** Runs frames until the condition holds, and fails after ten minutes of game time. */
    public void advanceUntil(BooleanSupplier condition) {
        if (!advanceUntil(condition, MAX_WAIT)) {
            throw new AssertionError(
                    "The condition did not come true in " + MAX_WAIT.toMinutes() + " minutes of play.");
        }
    }

    /** Returns whether the condition has come true in time. It is checked once before each frame. */
    boolean advanceUntil(BooleanSupplier condition, Duration limit) {
        for (long left = FrameRate.framesIn(limit); !condition.getAsBoolean(); left--) {
            if (left == 0) {
                return false;
            }
            runFrame();
        }
        return true;
    }

    public void runFrame() {
        beginFrame();
        finishFrame();
    }

    private void beginFrame() {
        frame.incrementAndGet();
        store.landDue();
        process.runDueAlarms();
        process.zones.runTasks();
    }

    private void finishFrame() {
        played.clear();
        process.zones.runFrame(this::observe);
        process.zones.runTasks();
        if (!game.gameVersion().rules().invariants().isEmpty()) {
            played.forEach(zone -> process.zones.runAs(zone, () -> checkInvariants(zone)));
        }
        failures.throwNext();
    }

    private void observe(ZoneSimulation zone) {
        played.add(zone);
        if (frame() % FrameRate.PER_SECOND == 0) {
            if (options.digests()) {
                digest.add(zone);
            }
            // After a restart, the zone and frame numbers of an old connection's replica come round again.
            players.values().stream()
                    .filter(player -> player.isOnline() && player.isConnected())
                    .forEach(player -> player.connection().compareWith(zone));
        }
    }

    private void checkInvariants(ZoneSimulation zone) {
        InvariantChecker.firstBroken(zone, game.gameVersion().rules())
                .ifPresent(broken -> failures.add(
                        Failure.Kind.INVARIANT,
                        broken.id().description(),
                        UntrustedText.clean("Game '%s', map '%s': the %s from %s does not hold."
                                .formatted(
                                        data().id(),
                                        zone.api().map(),
                                        broken.id().description(),
                                        broken.id().site())),
                        zone.id(),
                        null));
    }

    /** Runs what waits for the zones and the directory. No time passes. */
    public void settle() {
        process.zones.runTasks();
        failures.throwNext();
    }

    // Looking at the world

    /** The frames since the world's first start, downtime included. Any thread may ask. */
    public long frame() {
        return frame.get();
    }

    /** A hash of the run so far: of the zones' state, and of what players were told. */
    public String digest() {
        var now = new RunDigest();
        zones().forEach(now::add);
        return HexFormat.of().toHexDigits(digest.value() + now.value());
    }

    /** The game that runs now. A reload, a restart and a crash each replace it. */
    public LoadedGame game() {
        return game;
    }

    public GameData data() {
        return game.gameVersion().data();
    }

    /** Oldest first. */
    public List<ZoneSimulation> zones() {
        return process.zones.zones();
    }

    /**
     * A map's first public zone.
     *
     * @throws IllegalArgumentException if the game has no such map
     */
    public Zone zone(String map) {
        List<Zone> running = zones().stream().map(ZoneSimulation::api).toList();
        return running.stream()
                .filter(zone -> zone.map().equals(map) && zone.instanceKey().isEmpty())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The game has no map '" + map + "'; "
                        + GameNames.choices(
                                running.stream().map(Zone::map).distinct().toList()) + "."));
    }

    /** The player who last joined under that name. They may have left since. */
    public Optional<SimulatedPlayer> player(String name) {
        return Optional.ofNullable(players.get(name));
    }

    Optional<PlayerEntity> entityOf(String name) {
        return zones().stream()
                .flatMap(zone -> zone.api().players().stream())
                .filter(player -> player.name().equals(name))
                .findFirst()
                .map(PlayerEntity.class::cast);
    }
}
