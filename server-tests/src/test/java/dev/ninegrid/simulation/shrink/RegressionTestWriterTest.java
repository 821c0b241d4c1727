package dev.ninegrid.simulation.shrink;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Point;
import dev.ninegrid.simulation.step.Step;
import dev.ninegrid.simulation.step.Target;
import dev.ninegrid.simulation.world.Failure;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.spi.ToolProvider;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RegressionTestWriterTest {
    private static final String AWKWARD = "\"); */ \\u000a C:\\users\r\n宝石 \uD83D\uDC8E %s {@code";
    private static final Point POINT = new Point(1.5, -0.001);

    private static final List<Step> EVERY_STEP = List.of(
            new Step.Join("Ada"),
            new Step.Join("Class"),
            new Step.Join("小明"),
            new Step.Click("Ada", POINT),
            new Step.WalkTo("Class", POINT),
            new Step.Travel("小明", "west"),
            new Step.Act("Ada", "poke", new Target.None()),
            new Step.Act("Ada", "poke", new Target.At(POINT)),
            new Step.Repeat("Ada", "bite", new Target.Nearest("rat", POINT), 3),
            new Step.Use("Ada", "key", new Target.None()),
            new Step.Use("Ada", "key", new Target.Named("Class")),
            new Step.Command("Ada", "say", AWKWARD),
            new Step.Choose("Ada", "yes", AWKWARD),
            new Step.Dismiss("Ada"),
            new Step.Buy("Ada", "key", 1),
            new Step.Sell("Ada", "key", Integer.MAX_VALUE),
            new Step.Deposit("Ada", "key", -1),
            new Step.Withdraw("Ada", "key", 1),
            new Step.WithdrawAll("Ada"),
            new Step.Trade("Ada", "Class"),
            new Step.Offer("Ada", "key", 1),
            new Step.ConfirmTrade("Ada"),
            new Step.Party(List.of("Ada", "Class")),
            new Step.DropLink("Ada"),
            new Step.Reconnect("Ada"),
            new Step.SecondLogin("Ada"),
            new Step.Leave("Ada"),
            new Step.Wait(3),
            new Step.Reload(),
            new Step.Restart(60),
            new Step.DelayCommits(25),
            new Step.Crash(1),
            new Step.Join("Ada"));

    @TempDir
    Path folder;

    @Test
    void everyStepAndAnyTextCompiles() throws IOException {
        assertEquals(
                recordsOf(Step.class).collect(Collectors.toSet()),
                Set.copyOf(EVERY_STEP.stream().map(Step::getClass).toList()));
        List<Step> tooManyForOneMethod = new ArrayList<>(EVERY_STEP);
        tooManyForOneMethod.addAll(Collections.nCopies(6_000, new Step.Wait(1)));
        Path file = folder.resolve("src/test/java/my/game/LongTest.java");

        RegressionTestWriter.writeTo(reproductionOf(tooManyForOneMethod), file, "C:\\games\\uno");

        var errors = new StringWriter();
        var out = new PrintWriter(errors);
        String[] arguments = {
            "-proc:none", "-encoding", "UTF-8", "-cp", System.getProperty("java.class.path"), file.toString()
        };
        assertEquals(0, ToolProvider.findFirst("javac").orElseThrow().run(out, out, arguments), errors::toString);
        assertTrue(Files.readString(file).startsWith("package my.game;"));
    }

    @Test
    void literalKeepsItsText() {
        assertEquals("\"a\\\"\\\\u0041\\0121\\u5b9d\"", StepSource.literal("a\"\\u0041\n1宝"));
    }

    @Test
    void editedTestIsNeverReplaced() throws IOException {
        Reproduction reproduction = reproductionOf(EVERY_STEP);
        Path first = RegressionTestWriter.write(reproduction, folder, ".");
        assertEquals(first, RegressionTestWriter.write(reproduction, folder, "."));
        Files.writeString(first, "Edited");

        Path second = RegressionTestWriter.write(reproduction, folder, ".");

        assertEquals(folder.resolve("SeedMinus3Run2Test.java"), second);
        assertThrows(IOException.class, () -> RegressionTestWriter.writeTo(reproduction, first, "."));
        assertEquals("Edited", Files.readString(first));
    }

    private static Stream<Class<?>> recordsOf(Class<?> type) {
        return type.isSealed()
                ? Stream.of(type.getPermittedSubclasses()).flatMap(RegressionTestWriterTest::recordsOf)
                : Stream.of(type);
    }

    private static Reproduction reproductionOf(List<Step> steps) {
        return new Reproduction(-3, steps, new Failure(Failure.Kind.HANDLER, "signature", AWKWARD, 1, 1, null));
    }
}
