package dev.ninegrid.launcher.bots;

import io.netty.util.concurrent.EventExecutor;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;

/**
 * Measures how much the load generator itself delays what it times. A timer on each of its network threads records how
 * late it runs, which is how long a frame that had arrived would have waited to be read.
 */
public final class GeneratorMonitor {
    private static final long PERIOD_NANOS = Duration.ofMillis(5).toNanos();

    /** Half a frame. */
    private static final double MAX_LAG_MS = 20;

    private static final double BUSY_SHARE = 0.9;

    private final List<Histogram> lagMicros;
    private long startNanos;
    private Duration startCpu = Duration.ZERO;

    /**
     * What the generator's load has been.
     *
     * @param lagMsP99 on the worst of its threads
     * @param cpuShare of all the cores that the process may use, from 0 to 1
     */
    public record GeneratorLoad(double lagMsP99, double cpuShare) {
        /** With its cores full, the generator also queues work that its timers do not see, so half the lag is enough. */
        public boolean isLimiting() {
            return lagMsP99 > (cpuShare > BUSY_SHARE ? MAX_LAG_MS / 2 : MAX_LAG_MS);
        }
    }

    /** The timers run until their threads end. */
    public GeneratorMonitor(List<? extends EventExecutor> loops) {
        lagMicros = loops.stream().map(loop -> new Histogram(2)).toList();
        reset();
        for (int index = 0; index < loops.size(); index++) {
            schedule(loops.get(index), lagMicros.get(index));
        }
    }

    private void schedule(EventExecutor loop, Histogram micros) {
        long due = loop.ticker().nanoTime() + PERIOD_NANOS;
        var unused = loop.schedule(
                () -> {
                    record(micros, loop.ticker().nanoTime() - due);
                    schedule(loop, micros);
                },
                PERIOD_NANOS,
                TimeUnit.NANOSECONDS);
    }

    /** A long stall also counts for the timers that would have been due during it. */
    private synchronized void record(Histogram micros, long lateNanos) {
        micros.recordValueWithExpectedInterval(Math.max(0, lateNanos) / 1_000, PERIOD_NANOS / 1_000);
    }

    public synchronized void reset() {
        lagMicros.forEach(Histogram::reset);
        startNanos = System.nanoTime();
        startCpu = processCpu();
    }

    /** The load since the last {@link #reset}. */
    public synchronized GeneratorLoad load() {
        double coreNanos = (double) Math.max(1, System.nanoTime() - startNanos)
                * Runtime.getRuntime().availableProcessors();
        long worst = lagMicros.stream()
                .mapToLong(micros -> micros.getValueAtPercentile(99))
                .max()
                .orElse(0);
        return new GeneratorLoad(
                worst / 1e3, Math.min(1, processCpu().minus(startCpu).toNanos() / coreNanos));
    }

    private static Duration processCpu() {
        return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO);
    }
}
