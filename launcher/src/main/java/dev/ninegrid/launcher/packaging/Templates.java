package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Writes the scripts, menu entries and service files of a package from the resources beside this class. */
final class Templates {
    private static final Pattern PLACEHOLDER = Pattern.compile("@([A-Z_]+)@");

    private final Map<String, String> values = new HashMap<>();

    /** Each file format has its own placeholder for the title, escaped so that it stays text. */
    Templates(PackageIdentity identity) {
        String title = identity.title();
        with("COMMAND", identity.command());
        with("USER", identity.serviceUser());
        with("PACKAGE", identity.debianName());
        with("TITLE", title);
        with("SHELL_TITLE", shellWord(title));
        with("SHELL_APP", shellWord(identity.appName()));
        with("DESKTOP_TITLE", title.replace("\\", "\\\\"));
        with("UNIT_TITLE", title.replace("%", "%%"));
    }

    private static String shellWord(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }

    Templates with(String placeholder, String value) {
        values.put(placeholder, value);
        return this;
    }

    Path write(String template, Path target) throws IOException {
        String text = PLACEHOLDER
                .matcher(read(template))
                .replaceAll(found ->
                        Matcher.quoteReplacement(Objects.requireNonNull(values.get(found.group(1)), found.group())));
        Files.createDirectories(target.toAbsolutePath().getParent());
        return Files.writeString(target, text);
    }

    static String read(String name) throws IOException {
        try (InputStream in = Objects.requireNonNull(Templates.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
