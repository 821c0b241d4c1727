package dev.ninegrid.server.game;

import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameException;
import dev.ninegrid.server.game.rules.RuleSet;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.lang3.StringUtils;

/**
 * Loads a second copy of a game's classes that are on the class path, with static fields of its own. Everything else,
 * such as Ninegrid and the game's libraries, is shared with the original.
 */
final class IsolatingClassLoader extends ClassLoader {
    private final ClassFiles files;
    private final Queue<Class<?>> defined = new ConcurrentLinkedQueue<>();

    /** The class files of the jar or folder that a game came from. They are read once, for all copies. */
    static final class ClassFiles {
        private final Class<?> game;
        private final Map<String, Optional<byte[]>> byName = new ConcurrentHashMap<>();

        ClassFiles(Class<?> game) {
            this.game = game;
        }

        private Optional<byte[]> read(String name) {
            String path = pathOf(name);
            if (!mayBeOwn(name) || !rootOf(name).equals(rootOf(game.getName()))) {
                return Optional.empty();
            }
            try (InputStream in = game.getClassLoader().getResourceAsStream(path)) {
                return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
            } catch (IOException unreadable) {
                throw new UncheckedIOException(path + " cannot be read. Build the game again.", unreadable);
            }
        }

        /** The bundled game shares its jar with the engine and all its libraries. */
        private boolean mayBeOwn(String name) {
            return game.getName().startsWith("dev.ninegrid.")
                    ? name.startsWith(game.getPackageName() + ".")
                    : !name.startsWith("dev.ninegrid.") && !name.startsWith("org.slf4j.");
        }

        /** The jar or folder that holds a class; empty if there is no such class. */
        private String rootOf(String name) {
            String url = Objects.toString(game.getClassLoader().getResource(pathOf(name)), "");
            // Counted in slashes, since the URL escapes the letters of the name.
            int end = url.length();
            for (int parts = StringUtils.countMatches(name, '.'); parts >= 0 && end > 0; parts--) {
                end = Math.max(0, url.lastIndexOf('/', end - 1));
            }
            return url.substring(0, end);
        }

        private static String pathOf(String name) {
            return name.replace('.', '/') + ".class";
        }
    }

    IsolatingClassLoader(ClassFiles files) {
        super("game", files.game.getClassLoader());
        this.files = files;
    }

    /** Creates the rules from this loader's copy of their class. */
    Game create(Class<? extends Game> type) throws GameException {
        try {
            Constructor<? extends Game> constructor =
                    loadClass(type.getName()).asSubclass(Game.class).getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (ReflectiveOperationException | LinkageError broken) {
            throw new GameException(
                    "The rules could not be made. %s. %s must be a class that can be made with no arguments."
                            .formatted(RuleSet.describe(broken), type.getName()),
                    broken);
        }
    }

    List<Class<?>> definedClasses() {
        return List.copyOf(defined);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null) {
                return loaded;
            }
            byte[] bytes = files.byName.computeIfAbsent(name, files::read).orElse(null);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            Class<?> type = defineClass(name, bytes, 0, bytes.length);
            defined.add(type);
            return type;
        }
    }
}
