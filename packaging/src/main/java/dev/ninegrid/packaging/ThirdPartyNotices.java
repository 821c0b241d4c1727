package dev.ninegrid.packaging;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Builds the third-party notices from the repository's table and the licences' texts, and checks the table against the
 * libraries that Maven resolves.
 */
final class ThirdPartyNotices {
    static final String FILE_NAME = "THIRD-PARTY-NOTICES.txt";

    private static final String TABLE = "THIRD-PARTY-NOTICES.md";
    private static final Pattern NAMED = Pattern.compile("`([a-z][\\w.-]*(?::[\\w.-]+)?)` *[,|]");
    private static final Pattern LINKED_TEXT = Pattern.compile("\\((packaging/licenses/[^)]+)\\)");
    private static final Pattern LEGAL_FILE =
            Pattern.compile("(?i)(META-INF/(.*/)?)?[^/]*(licen[cs]e|notice|copying)[^/]*(?<!\\.class)");

    private final Checkout checkout;
    private final String table;
    private final List<ThirdPartyLibrary> libraries;

    ThirdPartyNotices(Checkout checkout) throws IOException {
        this(checkout, ThirdPartyLibrary.shipped(checkout));
    }

    ThirdPartyNotices(Checkout checkout, List<ThirdPartyLibrary> libraries) throws IOException {
        this.checkout = checkout;
        this.libraries = libraries;
        table = Files.readString(checkout.root().resolve(TABLE));
    }

    /** A message for each shipped library that the table lacks, and for each row that matches no shipped library. */
    List<String> faults() {
        List<String> named =
                NAMED.matcher(table).results().map(name -> name.group(1)).toList();
        return Stream.concat(
                        libraries.stream()
                                .filter(library -> named.stream().noneMatch(name -> covers(name, library)))
                                .map(library -> library.id() + " is shipped. Add it to " + TABLE + "."),
                        named.stream()
                                .filter(name -> libraries.stream().noneMatch(library -> covers(name, library)))
                                .map(name -> name + " is not shipped. Remove it from " + TABLE + "."))
                .distinct()
                .toList();
    }

    private static boolean covers(String name, ThirdPartyLibrary library) {
        return name.equals(library.group()) || name.equals(library.id());
    }

    String fullText() throws IOException {
        if (!faults().isEmpty()) {
            throw new IOException(String.join("\n", faults()));
        }
        var text = new StringBuilder(table);
        text.append(section(
                "Versions",
                libraries.stream()
                        .map(library -> library.id() + ":" + library.version())
                        .distinct()
                        .collect(Collectors.joining("\n"))));
        for (String file : LINKED_TEXT
                .matcher(table)
                .results()
                .map(link -> link.group(1))
                .distinct()
                .toList()) {
            text.append(section(file, Files.readString(checkout.root().resolve(file))));
        }
        var owners = new LinkedHashMap<String, Set<String>>();
        for (ThirdPartyLibrary library : libraries) {
            try (FileSystem jar = FileSystems.newFileSystem(library.jar())) {
                for (String name : JarEditor.names(library.jar())) {
                    if (LEGAL_FILE.matcher(name).matches()) {
                        owners.computeIfAbsent(
                                        new String(Files.readAllBytes(jar.getPath(name)), UTF_8),
                                        first -> new LinkedHashSet<>())
                                .add(name + " in " + library.id());
                    }
                }
            }
        }
        owners.forEach((body, names) -> text.append(section(String.join("\n", names), body)));
        return text.toString();
    }

    private static String section(String title, String body) {
        String rule = "=".repeat(79);
        return String.join("\n", "", rule, title, rule, "", body.stripTrailing(), "");
    }
}
