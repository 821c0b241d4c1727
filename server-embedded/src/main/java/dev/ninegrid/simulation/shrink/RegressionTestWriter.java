package dev.ninegrid.simulation.shrink;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ninegrid.simulation.step.Step;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes a reproduction as a JUnit test on the public test kit. The test fails until the bug is fixed. */
public final class RegressionTestWriter {
    /** A Java method is limited to 64 KB of bytecode, so a longer test is split into parts. */
    private static final int STEPS_PER_METHOD = 1_000;

    private static final Pattern PACKAGE_FOLDER = Pattern.compile(".*/src/test/java/([A-Za-z_]\\w*(/[A-Za-z_]\\w*)*)");
    private static final int MAX_COMMENT_LINES = 6;
    private static final int COMMENT_WIDTH = 112;

    private RegressionTestWriter() {}

    /**
     * Writes the test into a folder, and returns its file. It never replaces a file: if an earlier test of
     * that seed is different, as after an edit, the new one gets another name.
     *
     * @param gameFolder the game's folder, as a path from where the test will run; null for the bundled game
     */
    public static Path write(Reproduction reproduction, Path folder, @Nullable String gameFolder) throws IOException {
        Files.createDirectories(folder);
        String stem = "Seed" + Long.toString(reproduction.seed()).replace("-", "Minus");
        for (int run = 1; ; run++) {
            Path file = folder.resolve(stem + (run == 1 ? "" : "Run" + run) + "Test.java");
            byte[] source = sourceOf(reproduction, file, gameFolder);
            if (!Files.exists(file)) {
                return Files.write(file, source, StandardOpenOption.CREATE_NEW);
            }
            if (Files.isRegularFile(file)
                    && Files.size(file) == source.length
                    && Arrays.equals(Files.readAllBytes(file), source)) {
                return file;
            }
        }
    }

    /** Writes the test to a new file, after which its class is named. Otherwise it is like {@link #write}. */
    public static void writeTo(Reproduction reproduction, Path file, @Nullable String gameFolder) throws IOException {
        requireWritable(file);
        Files.createDirectories(file.toAbsolutePath().getParent());
        Files.write(file, sourceOf(reproduction, file, gameFolder), StandardOpenOption.CREATE_NEW);
    }

    /** Fails if {@link #writeTo} would refuse the file, so that a long search need not run first. */
    public static void requireWritable(Path file) throws IOException {
        if (!String.valueOf(file.getFileName()).matches("[A-Z][A-Za-z0-9_]*\\.java")) {
            throw new IOException(file + " cannot name a class. Give a file such as RewardTest.java.");
        }
        if (Files.exists(file)) {
            throw new IOException(
                    file + " is there already, and may have been edited. Delete it, or give another name.");
        }
    }

    /** A file below {@code src/test/java} is in the package of its folder, and any other in the default package. */
    private static String packageClauseOf(Path file) {
        Matcher folder = PACKAGE_FOLDER.matcher(
                String.valueOf(file.toAbsolutePath().normalize().getParent()).replace(File.separatorChar, '/'));
        return folder.matches() ? "package " + folder.group(1).replace('/', '.') + ";\n\n" : "";
    }

    private static byte[] sourceOf(Reproduction reproduction, Path file, @Nullable String gameFolder) {
        String className = String.valueOf(file.getFileName()).replace(".java", "");
        return (packageClauseOf(file) + classOf(reproduction, className, gameFolder)).getBytes(US_ASCII);
    }

    private static String classOf(Reproduction reproduction, String className, @Nullable String gameFolder) {
        var source = new StepSource();
        List<String> statements = new ArrayList<>();
        for (Step step : reproduction.steps()) {
            statements.add(source.statementOf(step));
        }
        String fields = source.variables().stream()
                .map(variable -> "    private TestPlayer " + variable + ";\n")
                .collect(Collectors.joining());
        String start = (gameFolder == null ? "GemHunt.class, " : "Path.of(" + StepSource.literal(gameFolder) + "), ")
                + reproduction.seed() + "L";
        String body = "    private final TestWorld world = TestWorld.startIsolated(" + start + ");\n" + fields
                + methodsOf(statements);
        if (body.contains("attempt(")) {
            body += """

                        /** The rules may refuse a request, above all once they are fixed. That is not a failure. */
                        private static void attempt(Runnable request) {
                            try {
                                request.run();
                            } catch (Refusal refused) {
                                System.out.println("Refused: " + refused.getMessage());
                            }
                        }
                    """;
        }
        return importsOf(body) + """

                /**
                 * Written by {@code ninegrid simulate}. These steps ended in this failure:
                 *
                %s *
                 * <p>The world fails the test when a handler throws or a check breaks, so it needs no assertion.
                 */
                class %s {
                %s}
                """.formatted(commentOf(reproduction.failure().message()), className, body);
    }

    private static String methodsOf(List<String> statements) {
        String test = "\n    @Test\n    void playsWithoutAFailure() {\n";
        if (statements.size() <= STEPS_PER_METHOD) {
            return test + blockOf(statements);
        }
        List<String> calls = new ArrayList<>();
        var parts = new StringBuilder();
        for (int first = 0; first < statements.size(); first += STEPS_PER_METHOD) {
            String part = "playPart" + (calls.size() + 1) + "()";
            calls.add(part + ";");
            parts.append("\n    private void " + part + " {\n")
                    .append(blockOf(statements.subList(first, Math.min(first + STEPS_PER_METHOD, statements.size()))));
        }
        return test + blockOf(calls) + parts;
    }

    private static String blockOf(List<String> statements) {
        return statements.stream().map(line -> "        " + line + "\n").collect(Collectors.joining("", "", "    }\n"));
    }

    private static String importsOf(String body) {
        return Stream.of(
                        "dev.ninegrid.api.Point",
                        "dev.ninegrid.api.Refusal",
                        "dev.ninegrid.assets.GemHunt",
                        "dev.ninegrid.testkit.TestPlayer",
                        "dev.ninegrid.testkit.TestWorld",
                        "java.nio.file.Path",
                        "java.time.Duration",
                        "org.junit.jupiter.api.Test")
                .filter(type -> isUsed(type, body))
                .map(type -> "import " + type + ";\n")
                .collect(Collectors.joining());
    }

    private static boolean isUsed(String type, String body) {
        return Pattern.compile("[ (@]" + type.substring(type.lastIndexOf('.') + 1) + "\\b")
                .matcher(body)
                .find();
    }

    /** The message may hold any text, which must neither end the comment nor form a Unicode escape or a tag. */
    private static String commentOf(String message) {
        List<String> lines = new ArrayList<>();
        var line = new StringBuilder();
        for (String word : message.strip().split("\\s+", -1)) {
            if (!line.isEmpty() && line.length() + word.length() >= COMMENT_WIDTH) {
                lines.add(line.toString());
                line.setLength(0);
            }
            line.append(' ').append(javadocOf(word));
        }
        lines.add(line.toString());
        return lines.stream()
                .limit(MAX_COMMENT_LINES)
                .collect(Collectors.joining("\n *", " * <pre>\n *", "\n * </pre>\n"));
    }

    private static String javadocOf(String word) {
        return word.codePoints()
                .limit(COMMENT_WIDTH)
                .mapToObj(letter -> letter < ' ' || letter > '~' || "\\*<&@".indexOf(letter) >= 0
                        ? "&#" + letter + ";"
                        : Character.toString(letter))
                .collect(Collectors.joining());
    }
}
