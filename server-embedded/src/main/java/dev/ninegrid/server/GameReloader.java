package dev.ninegrid.server;

import dev.ninegrid.game.GameException;
import dev.ninegrid.map.files.ServedFileRoot;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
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
final class GameReloader {
    static final Duration POLL_PERIOD = Duration.ofMillis(150);
    private static final Logger LOG = LoggerFactory.getLogger(GameReloader.class);
    private static final FileStamp UNREAD = new FileStamp(-1, -1, List.of());

    private final GameSource source;
    private LoadedGame game;
    private Map<Path, FileStamp> loaded;
    private Map<Path, FileStamp> lastSeen;
    private UserMessage lastProblem = UserMessage.EMPTY;

    /**
     * What is compared to detect a change of a file. Time and size are 0 for a missing file.
     *
     * @param projects the Tiled projects in a folder that was searched for one. The folder's modification time cannot
     *     be used, because any other file changes it
     */
    private record FileStamp(long modified, long size, List<String> projects) {}

    /** The running server, which receives each reloaded game. */
    interface ReloadTarget {
        void play(LoadedGame game);

        void tellPlayers(UserMessage text);

        /** Reports a problem that quotes the game's files or exceptions, which ordinary players must not see. */
        void tellDevelopers(UserMessage problem);
    }

    GameReloader(GameSource source) throws GameException {
        this.source = source;
        loaded = new HashMap<>();
        game = source.load(null, file -> loaded.computeIfAbsent(file, GameReloader::stamp));
        logWarnings();
        lastSeen = loaded;
    }

    private void logWarnings() {
        game.warnings().forEach(warning -> LOG.warn("{}", UntrustedText.clean(warning.english())));
    }

    synchronized LoadedGame game() {
        return game;
    }

    /** Reloads once the files have changed and then stayed the same for one poll, so no half-written file is read. */
    synchronized void poll(ReloadTarget target) {
        var now = new HashMap<Path, FileStamp>();
        loaded.keySet().forEach(file -> now.put(file, stamp(file)));
        boolean settled = now.equals(lastSeen);
        lastSeen = now;
        if (settled && !now.equals(loaded)) {
            // These stamps are from before the reading, so that a save during it is noticed next time.
            loaded = new HashMap<>(now);
            reload(target);
        }
    }

    private void reload(ReloadTarget target) {
        var sought = new HashSet<Path>();
        try {
            LoadedGame next = source.load(game, sought::add);
            loaded.keySet().retainAll(sought);
            // A build touches the folder long before it writes the jar.
            if (!next.gameVersion().equals(game.gameVersion())
                    || !next.published().equals(game.published())
                    || !lastProblem.isEmpty()) {
                swapIn(next, target);
            }
        } catch (GameException broken) {
            if (loaded.keySet().containsAll(sought)) {
                keepCurrentGame(UserMessage.from(broken), target);
            }
        } catch (RuntimeException | Error fault) {
            LOG.error("Reloading failed", fault);
            keepCurrentGame(UserMessage.of("The server's log says why."), target);
        }
        // A file that is new to the game was read with no stamp taken, so it is read once more.
        sought.forEach(file -> loaded.putIfAbsent(file, UNREAD));
    }

    private void swapIn(LoadedGame next, ReloadTarget target) {
        game = next;
        lastProblem = UserMessage.EMPTY;
        target.play(next);
        LOG.info("Reloaded the {}", source.noun());
        target.tellPlayers(UserMessage.of("The %s has been reloaded.", source.noun()));
        logWarnings();
        next.warningsForChat().forEach(warning -> target.tellDevelopers(warning.map(source::withoutFolders)));
    }

    private void keepCurrentGame(UserMessage problem, ReloadTarget target) {
        if (!problem.equals(lastProblem)) {
            lastProblem = problem;
            reportProblem(
                    UserMessage.of("The saved %s did not load, so the old one stays. %s", source.noun(), problem),
                    target);
        }
    }

    private void reportProblem(UserMessage problem, ReloadTarget target) {
        LOG.warn("{}", UntrustedText.clean(problem.english()));
        target.tellDevelopers(problem.map(source::withoutFolders));
    }

    private static FileStamp stamp(Path path) {
        File file = path.toFile();
        List<String> projects =
                ServedFileRoot.isAnyProject(path) ? ServedFileRoot.projectsIn(path.resolveSibling(".")) : List.of();
        return new FileStamp(file.lastModified(), file.length(), projects);
    }
}
