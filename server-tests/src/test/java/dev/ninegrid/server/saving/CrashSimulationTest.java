package dev.ninegrid.server.saving;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxy;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import dev.ninegrid.api.Refusal;
import dev.ninegrid.server.testing.crash.CrashSimulation;
import dev.ninegrid.server.testing.crash.CrashSimulation.Topology;
import dev.ninegrid.server.testing.crash.EconomyRules;
import dev.ninegrid.server.testing.crash.ItemAudit;
import dev.ninegrid.server.testing.database.FaultyDatabase.Defect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.LoggerFactory;

/** Runs the {@link CrashSimulation}: {@code ninegrid.crashSeeds} seeds for each topology, from {@code ninegrid.firstCrashSeed} on. */
@Tag("slow")
class CrashSimulationTest {
    private static final int SEEDS = Integer.getInteger("ninegrid.crashSeeds", 3);
    private static final int FIRST_SEED = Integer.getInteger("ninegrid.firstCrashSeed", 1);
    private static final int CRASHES_PER_SEED = 40;
    private static final int LINES_SHOWN = 40;

    private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    private final Appender<ILoggingEvent> console = root.getAppender("stderr");
    private final List<String> trace = new ArrayList<>();
    private final List<Throwable> unexpected = new ArrayList<>();

    /** The servers catch and log their own bugs, which must fail the test too. */
    private final AppenderBase<ILoggingEvent> log = new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
            trace.add("    " + event.getFormattedMessage());
            if (event.getThrowableProxy() instanceof ThrowableProxy logged
                    && !(logged.getThrowable() instanceof EconomyRules.Bug
                            || logged.getThrowable() instanceof Refusal)) {
                unexpected.add(logged.getThrowable());
            }
        }
    };

    @TempDir
    Path folder;

    @BeforeEach
    void captureLog() {
        log.start();
        root.addAppender(log);
        root.detachAppender(console);
    }

    @AfterEach
    void restoreLog() {
        root.detachAppender(log);
        root.addAppender(console);
    }

    @ParameterizedTest
    @EnumSource
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void everyItemIsConserved(Topology topology) {
        var totals = new TreeMap<String, Integer>();
        assertAll(IntStream.range(FIRST_SEED, FIRST_SEED + SEEDS)
                .mapToObj(seed -> () -> run(topology, seed, Defect.NONE, CRASHES_PER_SEED)
                        .forEach((event, count) -> totals.merge(event, count, Integer::sum))));

        System.out.println(topology + ", " + SEEDS + " seeds: " + totals);
        for (String event : List.of(
                "trade",
                "exchange: SHOP",
                "exchange: TRADE",
                "loot",
                "bank",
                "pick_up",
                "give_absent",
                "travel",
                "message received",
                "handler threw",
                "answer to commit lost",
                "crash inside a database call")) {
            assertTrue(totals.containsKey(event), "The simulation never got to: " + event);
        }
    }

    @ParameterizedTest
    @CsvSource({"NOT_ATOMIC, SINGLE", "REPOSTS_MESSAGES, SINGLE", "NO_FENCING, SHARED_DATABASE"})
    void brokenSaveIsFound(Defect defect, Topology topology) {
        AssertionError failure = assertThrows(AssertionError.class, () -> {
            for (int seed = 1; seed <= 20; seed++) {
                run(topology, seed, defect, CRASHES_PER_SEED);
            }
        });

        assertTrue(failure.getCause().getMessage().startsWith(ItemAudit.NOT_CONSERVED), failure::toString);
    }

    @Test
    void sameSeedGivesSameRun() {
        // All choices come from one random sequence, so the first difference changes every count after it.
        int crashes = 10;
        assertEquals(run(Topology.CLUSTER, 1, Defect.NONE, crashes), run(Topology.CLUSTER, 1, Defect.NONE, crashes));
    }

    private Map<String, Integer> run(Topology topology, int seed, Defect defect, int crashes) {
        trace.clear();
        unexpected.clear();
        try (var simulation =
                new CrashSimulation(topology, seed, defect, Files.createTempDirectory(folder, "run"), trace::add)) {
            simulation.run(crashes);
            if (!unexpected.isEmpty()) {
                throw new AssertionError("A server has logged " + unexpected.get(0), unexpected.get(0));
            }
            return simulation.counts;
        } catch (Exception | AssertionError failure) {
            throw new AssertionError(
                    "%s fails with the seed %d. Repeat it with -Dninegrid.firstCrashSeed=%d -Dninegrid.crashSeeds=1. %s%nThe last steps:%n%s"
                            .formatted(
                                    topology,
                                    seed,
                                    seed,
                                    failure,
                                    String.join(
                                            "\n",
                                            trace.subList(Math.max(0, trace.size() - LINES_SHOWN), trace.size()))),
                    failure);
        }
    }
}
