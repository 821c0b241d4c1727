package dev.ninegrid.diagnostics;

import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserIOException;
import dev.ninegrid.text.UserMessage;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The file of an exported test, whose name and place give the test's class and package. */
final class ExportedTestFile {
    /** Appears near the start of each export, and marks a file that may be overwritten. */
    static final String SIGNATURE = "Exported from a recording.";

    private static final String TEST_SOURCES = "src/test/java/";
    private static final Pattern IN_PACKAGE = Pattern.compile(TEST_SOURCES + "((?:[A-Za-z_]\\w*/)+)[^/]+");

    private final Path file;
    private final String className;

    ExportedTestFile(Path file) throws UserIOException {
        this.file = file;
        className = String.valueOf(file.getFileName()).replaceFirst("\\.java$", "");
        if (!className.matches("[A-Z][A-Za-z0-9_]*")) {
            throw new UserIOException(UserMessage.of(
                    "'%s' cannot name a class. Give a file such as GolemTest.java.", UntrustedText.excerpt(className)));
        }
    }

    /** Where the part of the recording that the test needs is written. */
    Path excerpt() {
        return file.resolveSibling(className + ".excerpt.ngrec");
    }

    /** The excerpt's path from the game's folder, in which tests run. */
    String excerptInProject() {
        return inProject(excerpt());
    }

    /** A file that is written outside a game's folder is expected to be moved to its test sources. */
    private static String inProject(Path written) {
        Path absolute = written.toAbsolutePath().normalize();
        for (Path folder = absolute.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isRegularFile(folder.resolve("game.json"))) {
                return folder.relativize(absolute).toString().replace(File.separatorChar, '/');
            }
        }
        return TEST_SOURCES + written.getFileName();
    }

    private Optional<String> packageName() {
        Matcher path = IN_PACKAGE.matcher(inProject(file));
        return path.matches() ? Optional.of(String.join(".", path.group(1).split("/"))) : Optional.empty();
    }

    /** The source of a class with one test. */
    String source(String imports, String comment, long firstFrame, long lastFrame, List<String> lines) {
        return """
                %s%s
                /** %s %s */
                class %s {
                    @Test
                    void frames%sTo%s() {
                %s    }
                }
                """.formatted(
                        packageName().map(name -> "package " + name + ";\n\n").orElse(""),
                        imports,
                        SIGNATURE,
                        comment,
                        className,
                        firstFrame,
                        lastFrame,
                        lines.stream()
                                .map(line -> (line.isEmpty() ? "" : "        " + line) + "\n")
                                .collect(Collectors.joining()));
    }
}
