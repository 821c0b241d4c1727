package dev.ninegrid.server.game;

import com.google.protobuf.ByteString;
import dev.ninegrid.Internal;
import dev.ninegrid.api.Game;
import dev.ninegrid.game.GameException;
import dev.ninegrid.protocol.ContentHash;
import dev.ninegrid.server.game.rules.RuleSet;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLStreamHandler;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.apache.commons.lang3.function.Failable;
import org.jspecify.annotations.Nullable;

/**
 * Loads a game's classes from in-memory copies of its jars, so that a build can overwrite the files, even on Windows.
 *
 * <p>Besides its own classes, a game sees only the JDK and what {@code ninegrid-api} puts on its compile class path, so
 * its libraries never clash with the server's.
 */
final class GameClassLoader extends ClassLoader {
    private static final int MAX_BYTES = 256 * 1024 * 1024;
    private static final List<String> API_PACKAGES =
            List.of("dev.ninegrid.api.", "org.slf4j.", "org.jspecify.annotations.");

    /** Several jars may contain a file of the same name, such as a service declaration. */
    private final Map<String, List<byte[]>> files = new HashMap<>();

    private final Queue<Class<?>> defined = new ConcurrentLinkedQueue<>();
    private int bytesLeft = MAX_BYTES;

    GameClassLoader(List<Path> jars) throws GameException {
        super("game", ClassLoader.getPlatformClassLoader());
        for (Path jar : jars) {
            try {
                read(jar);
            } catch (IOException unreadable) {
                throw new GameException(jar + " is not a whole jar. Build it again.", unreadable);
            }
        }
    }

    /** A loader of the same files, whose classes have static fields of their own. */
    GameClassLoader(GameClassLoader original) {
        super("game", ClassLoader.getPlatformClassLoader());
        files.putAll(original.files);
    }

    private void read(Path path) throws IOException, GameException {
        try (var jar = new JarFile(path.toFile(), false, JarFile.OPEN_READ, Runtime.version())) {
            for (JarEntry entry : jar.versionedStream().toList()) {
                try (InputStream in = jar.getInputStream(entry)) {
                    byte[] content = in.readNBytes(bytesLeft + 1);
                    bytesLeft -= content.length;
                    if (bytesLeft < 0) {
                        throw new GameException("The game's jars unpack to more than " + (MAX_BYTES >> 20)
                                + " MB. Use fewer libraries.");
                    }
                    files.computeIfAbsent(entry.getName(), none -> new ArrayList<>())
                            .add(content);
                }
            }
        }
    }

    /** The SHA-256 of each class file, by its name. Unlike a jar's bytes, these do not depend on when it was built. */
    Map<String, ByteString> classHashes() {
        var hashes = new HashMap<String, ByteString>();
        files.forEach((name, contents) -> {
            if (name.endsWith(".class")) {
                hashes.put(name, ContentHash.of(ByteString.copyFrom(contents.get(0))));
            }
        });
        return hashes;
    }

    List<Game> games() throws GameException {
        return gamesOf(this);
    }

    static List<Game> gamesOf(ClassLoader loader) throws GameException {
        List<Game> games;
        try {
            games = ServiceLoader.load(Game.class, loader).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (UnsupportedClassVersionError tooNew) {
            throw new GameException(
                    "The rules were built for a newer Java than this one, which is "
                            + Runtime.version().feature() + ". Set maven.compiler.release to 17.",
                    tooNew);
        } catch (ServiceConfigurationError | LinkageError broken) {
            throw new GameException(
                    "The rules could not be made. "
                            + (broken.getCause() == null ? broken.getMessage() : RuleSet.describe(broken))
                            + ". META-INF/services/" + Game.class.getName()
                            + " must name a public class that can be made with no arguments.",
                    broken);
        }
        if (games.isEmpty()) {
            throw new GameException(
                    "The game's jar names no rules. Put the full name of your Game class in src/main/resources/META-INF/services/"
                            + Game.class.getName() + ", and build again.");
        }
        return games;
    }

    List<Class<?>> definedClasses() {
        return List.copyOf(defined);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (name.equals(Internal.class.getName()) || API_PACKAGES.stream().anyMatch(name::startsWith)) {
            return Class.forName(name, false, Game.class.getClassLoader());
        }
        List<byte[]> found = files.get(name.replace('.', '/') + ".class");
        if (found == null) {
            throw new ClassNotFoundException(name);
        }
        Class<?> type = defineClass(name, found.get(0), 0, found.get(0).length);
        defined.add(type);
        return type;
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return urlsOf(name).stream().findFirst().orElse(null);
    }

    @Override
    protected Enumeration<URL> findResources(String name) {
        return Collections.enumeration(urlsOf(name));
    }

    private List<URL> urlsOf(String name) {
        return Failable.stream(files.getOrDefault(name, List.of()))
                .map(content -> new URL("game", "", -1, "/" + name, new InMemory(content)))
                .stream()
                .toList();
    }

    private static final class InMemory extends URLStreamHandler {
        private final byte[] content;

        InMemory(byte[] content) {
            this.content = content;
        }

        @Override
        protected URLConnection openConnection(URL url) {
            return new URLConnection(url) {
                @Override
                public void connect() {}

                @Override
                public InputStream getInputStream() {
                    return new ByteArrayInputStream(content);
                }
            };
        }
    }
}
