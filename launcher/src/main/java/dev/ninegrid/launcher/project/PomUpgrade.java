package dev.ninegrid.launcher.project;

import java.io.IOException;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Points a project's POM at a build of the engine. It edits the text, so that all else stays byte for byte. */
final class PomUpgrade {
    private static final Pattern COMMENT = Pattern.compile("(?s)<!--.*?-->");
    private static final String PARENT = "ninegrid-game-parent";

    private PomUpgrade() {}

    static String apply(String pom, String version) throws IOException {
        Optional<MatchResult> parent = find(pom, "parent", "");
        if (parent.isEmpty()) {
            return convert(pom, version);
        }
        MatchResult found = parent.get();
        if (!found.group().contains(PARENT)) {
            throw new IOException("pom.xml has a parent of its own, and a project needs Ninegrid's. Remove the"
                    + " <parent>, upgrade again, and then copy what you need from your parent into pom.xml.");
        }
        MatchResult old = find(pom.substring(found.start(), found.end()), "version", "")
                .orElseThrow(() -> new IOException("The <parent> in pom.xml has no <version>. Add one."));
        return pom.substring(0, found.start() + old.start())
                + "<version>" + version + "</version>"
                + pom.substring(found.start() + old.end());
    }

    /** Replaces the system dependency with which 0.1.0 made its projects. */
    private static String convert(String pom, String version) throws IOException {
        String newline = pom.contains("\r\n") ? "\r\n" : "\n";
        MatchResult engine = find(pom, "dependency", "<artifactId>\\s*ninegrid\\s*</artifactId>")
                .orElseThrow(PomUpgrade::unknown);
        String dependencies = """
                <dependency>
                      <groupId>dev.ninegrid</groupId>
                      <artifactId>ninegrid-api</artifactId>
                      <scope>provided</scope>
                    </dependency>
                    <dependency>
                      <groupId>dev.ninegrid</groupId>
                      <artifactId>ninegrid-testkit</artifactId>
                      <scope>test</scope>
                    </dependency>""";
        String edited =
                pom.substring(0, engine.start()) + dependencies.replace("\n", newline) + pom.substring(engine.end());
        if (!edited.contains("${ninegrid.jar}")) {
            edited = edited.replaceFirst("[ \\t]*<ninegrid[.]jar>[^<]*</ninegrid[.]jar>[ \\t]*\\R?", "");
        }
        int end = find(edited, "modelVersion", "")
                .orElseThrow(PomUpgrade::unknown)
                .end();
        String parent = """


                  <parent>
                    <groupId>dev.ninegrid</groupId>
                    <artifactId>%s</artifactId>
                    <version>%s</version>
                    <relativePath>.ninegrid/pom.xml</relativePath>
                  </parent>\
                """.formatted(PARENT, version);
        return edited.substring(0, end) + parent.replace("\n", newline) + edited.substring(end);
    }

    /** The first element of that name, outside comments, whose content has a match of the pattern. */
    private static Optional<MatchResult> find(String xml, String name, String content) {
        String blanked = COMMENT.matcher(xml)
                .replaceAll(comment -> " ".repeat(comment.group().length()));
        Pattern wanted = Pattern.compile(content);
        return Pattern.compile("(?s)<" + name + "\\s*>.*?</" + name + "\\s*>")
                .matcher(blanked)
                .results()
                .filter(element -> wanted.matcher(element.group()).find())
                .findFirst();
    }

    private static IOException unknown() {
        return new IOException("pom.xml has neither Ninegrid's parent nor the dependency dev.ninegrid:ninegrid, so it"
                + " cannot be upgraded. Compare it with the pom.xml that 'ninegrid new' writes.");
    }
}
