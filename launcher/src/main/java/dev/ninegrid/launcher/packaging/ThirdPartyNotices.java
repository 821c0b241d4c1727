package dev.ninegrid.launcher.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Builds the third-party notices from the table of libraries, the licences' texts and the engine's jar. */
final class ThirdPartyNotices {
    static final String FILE_NAME = "THIRD-PARTY-NOTICES.txt";
    static final String TABLE = "legal/THIRD-PARTY-NOTICES.md";

    private static final Pattern LINKED_TEXT = Pattern.compile("\\((licenses/[^)]+)\\)");
    private static final Pattern LEGAL_FILE = Pattern.compile(
            "(?i)(META-INF/(.*/)?)?[^/]*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)|META-INF/license/.+");

    /** {@code group:artifact:jar[:classifier]:version:scope}, as Maven lists a dependency. */
    private static final Pattern LIBRARY =
            Pattern.compile("(?m)^ +([^:]+:[^:]+):jar:(?:[^:]+:)?([^:]+):(?:compile|runtime)");

    private ThirdPartyNotices() {}

    /** The engine's libraries as {@code group:artifact:version}. Only a build by Maven records them. */
    static List<String> libraries() throws IOException {
        if (ThirdPartyNotices.class.getResource("libraries.txt") == null) {
            return List.of();
        }
        return LIBRARY.matcher(Templates.read("libraries.txt"))
                .results()
                .map(line -> line.group(1) + ":" + line.group(2))
                .distinct()
                .sorted()
                .toList();
    }

    static String fullText(Path engineJar) throws IOException {
        String table = Templates.read(TABLE);
        var text = new StringBuilder(table).append(section("Versions", String.join("\n", libraries())));
        for (String file : LINKED_TEXT
                .matcher(table)
                .results()
                .map(link -> link.group(1))
                .distinct()
                .toList()) {
            text.append(section(file, Templates.read("legal/" + file)));
        }
        try (var jar = new ZipFile(engineJar.toFile())) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (!entry.isDirectory() && LEGAL_FILE.matcher(entry.getName()).matches()) {
                    try (InputStream in = jar.getInputStream(entry)) {
                        text.append(
                                section(entry.getName() + " in the libraries", new String(in.readAllBytes(), UTF_8)));
                    }
                }
            }
        }
        return text.toString();
    }

    private static String section(String title, String body) {
        String rule = "=".repeat(79);
        return String.join("\n", "", rule, title, rule, "", body.stripTrailing(), "");
    }
}
