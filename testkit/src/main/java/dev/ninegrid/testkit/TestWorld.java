package dev.ninegrid.testkit;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.GameLoader;
import dev.ninegrid.server.game.RulesFactory;
import dev.ninegrid.simulation.world.SimulatedGame;
import dev.ninegrid.simulation.world.SimulatedWorld;
import dev.ninegrid.simulation.world.WorldOptions;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.FrameRate;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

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
 * {@code zone.async} work finish before the next frame. If a handler throws or an
 * {@linkplain dev.ninegrid.api.Rules#invariant invariant} breaks, the call that ran it throws an {@link AssertionError},
 * which fails the test.
 *
 * <p>Use a world only from the thread that started it. It does not need to be closed.
 */
public final class TestWorld {
    private final Path folder;
    private final SimulatedWorld world;

    /** Loads the game at the next reload or start. */
    private SimulatedWorld.GameLoading loading;

    private final boolean isIsolated;

    private TestWorld(Path folder, SimulatedWorld.GameLoading first, long seed) {
        this.folder = folder;
        loading = first;
        isIsolated = first instanceof SimulatedGame;
        world = new SimulatedWorld(previous -> loading.load(previous), WorldOptions.forTest(seed, isIsolated));
        world.settle();
    }

    /**
     * Loads a game, and starts a zone for each of its maps.
     *
     * @param folder holds the game's {@code game.json}, maps and art
     * @param games the rules. If none are given, it uses those that the project names in {@code META-INF/services}
     * @throws IllegalArgumentException if a server would refuse to load the game
     */
    public static TestWorld start(Path folder, Game... games) {
        return new TestWorld(folder, loadingOf(folder, games), 0);
    }

    /**
     * Starts the world that {@code ninegrid simulate} plays in, which is closer to a server than that of {@link #start}.
     * The rules are loaded in a class loader of their own, and again at each reload, restart and crash, so whatever they
     * keep in fields is lost, static ones too. {@code zone.async} work runs on another thread and takes 12 frames. The
     * folder is read only once.
     *
     * @param seed of the zones' random numbers, unless {@code game.json} has its own
     * @param games the rules. If none are given, it uses those that the project names in {@code META-INF/services}, or
     *     else those in the folder's jars
     * @throws IllegalArgumentException if a server would refuse to load the game
     */
    @SafeVarargs
    public static TestWorld startIsolated(Path folder, long seed, Class<? extends Game>... games) {
        var types = new ArrayList<Class<? extends Game>>();
        for (Class<? extends Game> game : games) {
            types.add(game);
        }
        if (types.isEmpty()) {
            types.addAll(SimulatedGame.rulesOnClassPath(
                    Thread.currentThread().getContextClassLoader(), TestWorld::isProjects));
        }
        try {
            return new TestWorld(
                    folder,
                    types.isEmpty()
                            ? SimulatedGame.open(folder)
                            : SimulatedGame.of(folder, RulesFactory.ofClasses(types)),
                    seed);
        } catch (GameException broken) {
            throw new IllegalArgumentException(broken.getMessage(), broken);
        }
    }

    /**
     * As {@link #startIsolated(Path, long, Class[])}, for a game whose {@code game.json} lies on the class path beside
     * its rules, as the bundled game's does.
     */
    public static TestWorld startIsolated(Class<? extends Game> game, long seed) {
        try {
            return new TestWorld(Path.of(""), SimulatedGame.bundled(game), seed);
        } catch (GameException broken) {
            throw new IllegalArgumentException(broken.getMessage(), broken);
        }
    }

    /**
     * Reads the folder again and replaces the rules, as a running server does on a reload. Pass new {@link Game}
     * objects to check that the rules keep no state in fields.
     *
     * @param games as for {@link #start}. Given none, an {@linkplain #startIsolated isolated} world loads its own anew
     */
    public void reload(Game... games) {
        if (games.length > 0 || !isIsolated) {
            loading = loadingOf(folder, games);
        }
        world.reload();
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
        world.restartAfter(downtime);
    }

    /**
     * Makes each commit from now on take that long to reach the database, so that a {@linkplain #crash crash} can lose
     * it. As on a server, a login, a new zone and a ranking wait for earlier commits, and mail waits for its own.
     */
    public void delayCommits(Duration delay) {
        world.delayCommits(delay);
    }

    /** Crashes the server, and loses all the commits in flight. See {@link #crash(int)}. */
    public void crash() {
        crash(0);
    }

    /**
     * Ends the server at once, with no handler and no last save, and starts it again as {@link #restart} does. Each zone
     * is back at its last commit, and zones commit every two seconds.
     *
     * @param commitsThatLand how many of the {@linkplain #delayCommits commits in flight} still reach the database,
     *     oldest first
     * @throws AssertionError if the crash has destroyed items that a player had left somewhere unsaved
     */
    public void crash(int commitsThatLand) {
        world.crash(commitsThatLand);
    }

    /**
     * Puts players into a new party, and takes them out of any other. No time passes. A player who logs out leaves the
     * party.
     */
    public void party(TestPlayer... members) {
        world.party(Stream.of(members).map(member -> member.player().name()).toList());
    }

    static SimulatedWorld.GameLoading loadingOf(Path folder, Game... games) {
        List<Game> rules = games.length > 0
                ? List.of(games)
                : ServiceLoader.load(Game.class).stream()
                        .filter(provider -> isProjects(provider.type()))
                        .map(ServiceLoader.Provider::get)
                        .toList();
        return previous -> new GameLoader(previous, file -> {}).folder(folder, rules);
    }

    /** The bundled game is on the class path too, in Ninegrid's own jar. */
    private static boolean isProjects(Class<?> rules) {
        return !rules.getPackageName().equals("dev.ninegrid.assets");
    }

    /** The warnings that a server would give when loading the game, such as for an action that has no handler. */
    public List<String> warnings() {
        return UserMessage.englishOf(world.game().warnings());
    }

    /**
     * Logs a player in, and runs one frame. Every test player has an account, so one who has left comes back as they
     * were saved.
     *
     * @throws IllegalArgumentException if a player of that name is already in the game
     */
    public TestPlayer join(String name) {
        return new TestPlayer(world, world.join(name));
    }

    /** Logs a player in at a point on a map. No time passes. */
    public TestPlayer join(String name, String map, Point point) {
        return new TestPlayer(world, world.join(name, map, point));
    }

    /**
     * A map's first public zone. The test can inspect and change it as the rules could.
     *
     * @throws IllegalArgumentException if the game has no such map
     */
    public Zone zone(String map) {
        return world.zone(map);
    }

    /** Runs that much game time, as fast as possible. */
    public void advance(Duration time) {
        world.advance(FrameRate.framesIn(time));
    }

    /**
     * Runs frames until the condition holds. It is checked before each frame.
     *
     * @throws AssertionError if it does not hold within ten minutes of game time
     */
    public void advanceUntil(BooleanSupplier condition) {
        world.advanceUntil(condition);
    }

    SimulatedWorld simulation() {
        return world;
    }
}
