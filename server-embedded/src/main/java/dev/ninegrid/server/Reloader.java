package dev.ninegrid.server;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.AssetFolder;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.server.game.LoadedGame;
import java.io.File;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Loads a server's game, and loads it again when any of its files is saved. A broken save is reported, and what was
 * running stays.
 *
 * <p>It polls, since the JDK's watch service takes ten seconds on macOS and misses changes on network drives.
 */
final class Reloader {
    static final Duration POLL_PERIOD = Duration.ofMillis(150);
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);
    private static final Stamp UNREAD = new Stamp(-1, -1, List.of());

    private final GameSource source;
    private LoadedGame game;
    private Map<Path, Stamp> loaded;
    private Map<Path, Stamp> lastSeen;
    private String lastProblem = "";

    /**
     * Time and size are 0 for a file that is not there.
     *
     * @param projects the Tiled projects in a folder where one was looked for. The folder's own time would not do, as
     *     any other file changes it
     */
    private record Stamp(long modified, long size, List<String> projects) {}

    /** The running server. */
    interface Host {
        void play(LoadedGame game);

        void tellPlayers(String text);

        /** For what quotes the game's files or exceptions, which guests must not see. */
        void tellDevelopers(String problem);
    }

    Reloader(GameSource source) throws GameException {
        this.source = source;
        loaded = new HashMap<>();
        game = source.load(null, file -> loaded.computeIfAbsent(file, Reloader::stamp));
        logWarnings();
        lastSeen = loaded;
    }

    private void logWarnings() {
        game.warnings().forEach(warning -> LOG.warn("{}", PlayerText.clean(warning)));
    }

    synchronized LoadedGame game() {
        return game;
    }

    /** Reloads once the files have changed and then stood still for one poll, so that it reads no half-written file. */
    synchronized void poll(Host host) {
        var now = new HashMap<Path, Stamp>();
        loaded.keySet().forEach(file -> now.put(file, stamp(file)));
        boolean settled = now.equals(lastSeen);
        lastSeen = now;
        if (settled && !now.equals(loaded)) {
            // These stamps are from before the reading, so that a save during it is noticed next time.
            loaded = new HashMap<>(now);
            reload(host);
        }
    }

    private void reload(Host host) {
        var sought = new HashSet<Path>();
        try {
            LoadedGame next = source.load(game, sought::add);
            loaded.keySet().retainAll(sought);
            // A build touches the folder long before it writes the jar.
            if (!next.edition().equals(game.edition())
                    || !next.published().equals(game.published())
                    || !lastProblem.isEmpty()) {
                swapIn(next, host);
            }
        } catch (GameException broken) {
            if (loaded.keySet().containsAll(sought)) {
                keepTheOld(broken.getMessage(), host);
            }
        } catch (RuntimeException | Error fault) {
            LOG.error("Reloading failed", fault);
            keepTheOld("The server's log says why.", host);
        }
        // A file that is new to the game was read with no stamp taken, so it is read once more.
        sought.forEach(file -> loaded.putIfAbsent(file, UNREAD));
    }

    private void swapIn(LoadedGame next, Host host) {
        game = next;
        lastProblem = "";
        host.play(next);
        LOG.info("Reloaded the {}", source.noun());
        host.tellPlayers("The " + source.noun() + " has been reloaded.");
        logWarnings();
        next.warningsForChat().forEach(warning -> host.tellDevelopers(source.withoutFolders(warning)));
    }

    private void keepTheOld(String problem, Host host) {
        if (!problem.equals(lastProblem)) {
            lastProblem = problem;
            complain("The saved " + source.noun() + " did not load, so the old one stays. " + problem, host);
        }
    }

    private void complain(String problem, Host host) {
        LOG.warn("{}", PlayerText.clean(problem));
        host.tellDevelopers(source.withoutFolders(problem));
    }

    private static Stamp stamp(Path path) {
        File file = path.toFile();
        List<String> projects =
                AssetFolder.isAnyProject(path) ? AssetFolder.projectsIn(path.resolveSibling(".")) : List.of();
        return new Stamp(file.lastModified(), file.length(), projects);
    }
}
