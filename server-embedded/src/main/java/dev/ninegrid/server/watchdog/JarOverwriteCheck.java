package dev.ninegrid.server.watchdog;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * Notices that the program's jar has been overwritten in place, after which no more classes can be loaded from it. A
 * new file that is moved over it does no harm, since the JVM keeps the old one open.
 */
final class JarOverwriteCheck implements HealthCheck {
    private final Optional<Path> jar = ProgramJar.path();
    private final Optional<BasicFileAttributes> atStart = attributes();

    /** Created in advance, since its classes could no longer be loaded when it is needed. */
    private final List<HealthProblem> overwritten = List.of(
            HealthProblem.failing(
                    this,
                    "Ninegrid's jar has been overwritten while it runs. Restart the server. Next time, stop it first, or move the new jar into place."));

    private Optional<BasicFileAttributes> attributes() {
        try {
            return jar.isEmpty()
                    ? Optional.empty()
                    : Optional.of(Files.readAttributes(jar.get(), BasicFileAttributes.class));
        } catch (IOException deleted) {
            return Optional.empty();
        }
    }

    @Override
    public List<HealthProblem> check() {
        return atStart.flatMap(before -> attributes()
                                .filter(now ->
                                        Objects.equals(now.fileKey(), before.fileKey()) && now.size() != before.size()))
                        .isPresent()
                ? overwritten
                : List.of();
    }
}
