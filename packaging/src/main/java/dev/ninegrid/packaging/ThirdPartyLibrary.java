package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** A third-party jar that is shipped inside Ninegrid's. */
public record ThirdPartyLibrary(String group, String artifact, String version, Path jar) {
    /** {@code group:artifact:jar[:classifier]:version:scope:path}, and perhaps the name of its module. */
    private static final Pattern LINE =
            Pattern.compile("(?m)^ +([^:]+):([^:]+):jar:(?:[^:]+:)?([^:]+):(?:compile|runtime):(.+\\.jar)");

    /** The shipped libraries, as Maven resolved them for this build. */
    static List<ThirdPartyLibrary> shipped(Checkout checkout) throws IOException {
        return LINE.matcher(Files.readString(checkout.built("libraries.txt")))
                .results()
                .map(line -> new ThirdPartyLibrary(line.group(1), line.group(2), line.group(3), Path.of(line.group(4))))
                .sorted(Comparator.comparing(ThirdPartyLibrary::id))
                .toList();
    }

    public static List<Path> jarsOf(Checkout checkout, String... groups) throws IOException {
        return shipped(checkout).stream()
                .filter(library -> List.of(groups).contains(library.group()))
                .map(ThirdPartyLibrary::jar)
                .toList();
    }

    String id() {
        return group + ":" + artifact;
    }
}
