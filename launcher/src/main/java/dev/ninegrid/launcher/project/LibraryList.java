package dev.ninegrid.launcher.project;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns the output of Maven's {@code dependency:list} into a POM's dependencies, each with its exact version. */
final class LibraryList {
    /** The group, the artifact, a classifier if there is one, and the version. */
    private static final Pattern LIBRARY =
            Pattern.compile("([\\w.-]+):([\\w.-]+):jar(?::([\\w.-]+))?:([\\w.+-]+):(?:compile|runtime)");

    private static final String JAVAFX = "org.openjfx";

    private LibraryList() {}

    static String only(String list, String... prefixes) {
        return list.lines()
                .filter(line -> Stream.of(prefixes).anyMatch(line::contains))
                .collect(Collectors.joining("\n"));
    }

    /** @param exact whether to leave out what the libraries depend on and the list does not name */
    static String toDependencies(String list, boolean exact) {
        return LIBRARY.matcher(list)
                .results()
                // JavaFX's POMs choose the classifier of the system that they are on.
                .filter(library -> !library.group(1).equals(JAVAFX) || library.group(3) == null)
                .map(library -> dependency(library, exact && !library.group(1).equals(JAVAFX)))
                .collect(Collectors.joining());
    }

    private static String dependency(MatchResult library, boolean exact) {
        return "    <dependency>\n"
                + element("groupId", library.group(1))
                + element("artifactId", library.group(2))
                + element("version", library.group(4))
                + (library.group(3) == null ? "" : element("classifier", library.group(3)))
                + (exact
                        ? element("exclusions", "<exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>")
                        : "")
                + "    </dependency>\n";
    }

    private static String element(String name, String content) {
        return "      <" + name + ">" + content + "</" + name + ">\n";
    }
}
