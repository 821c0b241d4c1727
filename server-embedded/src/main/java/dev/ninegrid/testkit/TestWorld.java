package dev.ninegrid.testkit;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameData;
import dev.ninegrid.game.GameException;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.server.directory.DirectoryDependencies;
import dev.ninegrid.server.directory.PartyLookup;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.directory.ZoneOpener;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.zone.ManualZoneScheduler;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.server.zone.debug.RecordingConfig;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.ServiceLoader;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs a game's zones as a server does, but with no sockets, threads or database.
 *
 * <pre>{@code
 * TestWorld world = TestWorld.start(Path.of("."), new MyGame());
 * TestPlayer ada = world.join("Ada");
 * ada.act("wave");
 * world.advance(Duration.ofMinutes(5));
 * }</pre>
 *
 * <p>Time passes only when the test says so, and random numbers are the same on every run. Path searches and
 * {@code zone.async} work finish before the next frame. If a handler throws, the call that ran it throws an
 * {@link AssertionError}, which fails the test.
 *
 * <p>Use a world only from the thread that started it. It does not need to be closed.
 */
public final class TestWorld {
    private static final Duration MAX_WAIT = Duration.ofMinutes(10);

    private static final Instant FIRST_START = Instant.parse("2030-01-01T00:00:00Z");

    private final ManualZoneScheduler zones = new ManualZoneScheduler();
    private final Map<String, PartyLookup.PartyInfo> parties = new HashMap<>();
    private final MemoryWorldStore store = new MemoryWorldStore();
    private final Queue<DelayedTask> alarms = new PriorityQueue<>(Comparator.comparingLong(DelayedTask::frame));
    private final Queue<AssertionError> faults = new ArrayDeque<>();
    private final Path folder;
    private PlayerDirectory directory;
    private LoadedGame game;
    private List<Game> rules;
    private int lastParty;
    private long frame;

    private record DelayedTask(long frame, Runnable task) {}

    private TestWorld(Path folder, List<Game> rules) {
        this.folder = folder;
        this.rules = rules;
        game = load(null);
        directory = open();
    }

    private PlayerDirectory open() {
        // Searches and slow work end before the next frame, and no handler takes any time.
        var parts = new ZoneSimulation.Dependencies(
                ZoneWorkers.allOn(zones),
                store,
                Duration.ZERO,
                (message, cause) -> faults.add(new AssertionError(message, cause)),
                () -> 0,
                () -> FIRST_START.plus(FrameRate.PERIOD.multipliedBy(frame)),
                RecordingConfig.NONE);
        var opened = new PlayerDirectory(
                new DirectoryDependencies(
                        zones,
                        this::setAlarm,
                        ZoneOpener.inThisProcess(zones, parts),
                        store,
                        0,
                        player -> Optional.ofNullable(parties.get(player.name())),
                        ChatLink.NONE),
                game.gameVersion());
        opened.play(game.gameVersion());
        return opened;
    }

    /**
     * Loads a game, and starts a zone for each of its maps.
     *
     * @param folder holds the game's {@code game.json}, maps and art
     * @param games the rules. If none are given, it uses those that the project names in {@code META-INF/services}
     * @throws IllegalArgumentException if a server would refuse to load the game
     */
    public static TestWorld start(Path folder, Game... games) {
        var world = new TestWorld(folder, rulesOf(games));
        world.settle();
        return world;
    }

    /**
     * Reads the folder again and replaces the rules, as a running server does on a reload. Pass new {@link Game}
     * objects to check that the rules keep no state in fields.
     *
     * @param games as for {@link #start}
     */
    public void reload(Game... games) {
        rules = rulesOf(games);
        game = load(game);
        directory.play(game.gameVersion());
        settle();
    }

    /**
     * Stops the server cleanly and starts it again, with the same rules, the folder's current files and the saved
     * state.
     *
     * <p>All players are logged out and must {@linkplain #join(String) join} again, and parties are dissolved. Each
     * zone is a new object, so get it again with {@link #zone}.
     */
    public void restart() {
        restartAfter(Duration.ZERO);
    }

    /**
     * Restarts as {@link #restart} does, with the server down for that long. Saved timers and cooldowns count the
     * downtime.
     */
    public void restartAfter(Duration downtime) {
        zones.stopAll();
        settle();
        advanceUntil(() -> zones.zones().isEmpty());
        alarms.clear();
        parties.clear();
        frame += downtime.dividedBy(FrameRate.PERIOD);
        game = load(null);
        directory = open();
        settle();
    }

    /**
     * Puts players into a new party, and takes them out of any other. No time passes. A player who logs out leaves the
     * party.
     */
    public void party(TestPlayer... members) {
        List<String> names =
                Stream.of(members).map(member -> member.player().name()).toList();
        names.forEach(this::leaveParty);
        var party = new PartyLookup.PartyInfo("party:" + ++lastParty, names);
        names.forEach(name -> parties.put(name, party));
        names.forEach(directory::partyChanged);
        settle();
    }

    void leaveParty(String name) {
        parties.remove(name);
        parties.replaceAll((member, party) -> new PartyLookup.PartyInfo(
                party.id(),
                party.members().stream().filter(other -> !other.equals(name)).toList()));
    }

    private static List<Game> rulesOf(Game... games) {
        return games.length > 0 ? List.of(games) : projectsGames();
    }

    private LoadedGame load(@Nullable LoadedGame previous) {
        try {
            return new GameLoader(previous, file -> {}).folder(folder, rules);
        } catch (GameException broken) {
            throw new IllegalArgumentException(broken.getMessage(), broken);
        }
    }

    /** The bundled game is on the class path too, in Ninegrid's own jar. */
    private static List<Game> projectsGames() {
        return ServiceLoader.load(Game.class).stream()
                .filter(provider -> !provider.type().getPackageName().equals("dev.ninegrid.assets"))
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** The warnings that a server would give when loading the game, such as for an action that has no handler. */
    public List<String> warnings() {
        return UserMessage.englishOf(game.warnings());
    }

    /**
     * Logs a player in, and runs one frame. Every test player has an account, so one who has left comes back as they
     * were saved.
     *
     * @throws IllegalArgumentException if a player of that name is already in the game
     */
    public TestPlayer join(String name) {
        TestPlayer player = logIn(name);
        runFrame();
        return player;
    }

    /** Logs a player in at a point on a map. No time passes. */
    public TestPlayer join(String name, String map, Point point) {
        store.move(
                store.accountOf(name),
                game.gameVersion().data().id(),
                zone(map).map(),
                Position.ofTiles(point.x(), point.y()));
        TestPlayer player = logIn(name);
        settle();
        return player;
    }

    private TestPlayer logIn(String name) {
        if (playerCalled(name).isPresent()) {
            throw new IllegalArgumentException(name + " is in the game already. Choose another name.");
        }
        return new TestPlayer(
                this, new Identity(name, store.accountOf(name), "", InetAddress.getLoopbackAddress(), false));
    }

    /**
     * A map's first public zone. The test can inspect and change it as the rules could.
     *
     * @throws IllegalArgumentException if the game has no such map
     */
    public Zone zone(String map) {
        return runningZones()
                .filter(zone -> zone.map().equals(map) && zone.instanceKey().isEmpty())
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("The game has no map '" + map + "'; "
                        + GameNames.choices(
                                runningZones().map(Zone::map).distinct().toList()) + "."));
    }

    /** Runs that much game time, as fast as possible. */
    public void advance(Duration time) {
        long end = frame + FrameRate.framesIn(time);
        while (frame < end) {
            runFrame();
        }
    }

    /**
     * Runs frames until the condition holds. It is checked before each frame.
     *
     * @throws AssertionError if it does not hold within ten minutes of game time
     */
    public void advanceUntil(BooleanSupplier condition) {
        long end = frame + FrameRate.framesIn(MAX_WAIT);
        while (!condition.getAsBoolean()) {
            if (frame == end) {
                throw new AssertionError(
                        "The condition did not come true in " + MAX_WAIT.toMinutes() + " minutes of play.");
            }
            runFrame();
        }
    }

    void runFrame() {
        frame++;
        while (!alarms.isEmpty() && alarms.element().frame() <= frame) {
            alarms.remove().task().run();
        }
        zones.runFrame(zone -> {});
        settle();
    }

    private void settle() {
        zones.runTasks();
        if (!faults.isEmpty()) {
            throw faults.remove();
        }
    }

    private void setAlarm(Duration delay, Runnable task) {
        alarms.add(new DelayedTask(frame + FrameRate.framesIn(delay), task));
    }

    GameData data() {
        return game.gameVersion().data();
    }

    void send(ZoneMessage message) {
        directory.send(message);
    }

    boolean isLeaving(String name) {
        return zones.zones().stream().anyMatch(zone -> zone.isLeaving(name));
    }

    Optional<Player> playerCalled(String name) {
        return runningZones()
                .flatMap(zone -> zone.players().stream())
                .filter(player -> player.name().equals(name))
                .findFirst();
    }

    private Stream<Zone> runningZones() {
        return zones.zones().stream().map(zone -> zone.api());
    }
}
