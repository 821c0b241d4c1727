package dev.ninegrid.server.game;

import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Creates a game's rules again and again, so that nothing is left of what earlier copies kept in fields, static
 * ones included. Any thread may call it.
 */
@FunctionalInterface
public interface RulesFactory {
    List<Game> create() throws GameException;

    /** The rules in a folder's jars, which a server would load. The jars are read now. */
    static RulesFactory ofJars(Path folder) throws GameException {
        List<Path> jars = GameJars.require(folder);
        if (jars.isEmpty()) {
            return List::of;
        }
        var first = new GameClassLoader(jars);
        var loaders = new ClassLoaderCache<>(() -> new GameClassLoader(first), GameClassLoader::definedClasses);
        return () -> loaders.next().games();
    }

    /** Copies of classes on the class path. All that share the first one's jar or folder are copied with it. */
    static RulesFactory ofClasses(List<Class<? extends Game>> types) {
        var files = new IsolatingClassLoader.ClassFiles(types.get(0));
        var loaders =
                new ClassLoaderCache<>(() -> new IsolatingClassLoader(files), IsolatingClassLoader::definedClasses);
        return () -> {
            IsolatingClassLoader loader = loaders.next();
            var games = new ArrayList<Game>();
            for (Class<? extends Game> type : types) {
                games.add(loader.create(type));
            }
            return games;
        };
    }
}
