package dev.ninegrid.server.watchdog;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The jar that the server runs from. */
public final class ProgramJar {
    private static final Logger LOG = LoggerFactory.getLogger(ProgramJar.class);

    /**
     * The classes that a stop needs and that may not be loaded yet. The Pekko transport is left out, since it would
     * load Pekko.
     */
    private static final Pattern NEEDED_TO_STOP = Pattern.compile(
            "(dev/ninegrid/(api/|server/(?!cluster/pekko/)|protocol/wire/Wire\\$Closed)|ch/qos/logback/classic/spi/).*\\.class");

    private ProgramJar() {}

    /** Empty where the classes are not in a jar. */
    static Optional<Path> path() {
        try {
            return Optional.of(Path.of(ProgramJar.class
                            .getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI()))
                    .filter(Files::isRegularFile);
        } catch (URISyntaxException unreadable) {
            return Optional.empty();
        }
    }

    /**
     * Preloads classes, so that a server whose jar is overwritten while it runs can still save its players and stop.
     */
    public static void loadClassesNeededToStop() {
        path().ifPresent(path -> {
            try (var jar = new JarFile(path.toFile())) {
                for (String file : jar.stream()
                        .map(JarEntry::getName)
                        .filter(NEEDED_TO_STOP.asMatchPredicate())
                        .toList()) {
                    Class.forName(
                            file.substring(0, file.lastIndexOf('.')).replace('/', '.'),
                            false,
                            ProgramJar.class.getClassLoader());
                }
            } catch (IOException | ClassNotFoundException | LinkageError unreadable) {
                LOG.warn("Ninegrid's jar cannot be read whole. Install it again.", unreadable);
            }
        });
    }
}
