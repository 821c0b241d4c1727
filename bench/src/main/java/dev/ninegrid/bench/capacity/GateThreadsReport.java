package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.MarkdownTable;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Runs the same town with one gate thread and with two, and compares what they cost. */
final class GateThreadsReport {
    /** The second core is also the load generator's. CPU time leaves out the waiting which that causes. */
    private static final String CORES = "0,1";

    private GateThreadsReport() {}

    /** The CPU time so far. The network threads are the gates, of which the first is also the control thread. */
    private record CpuTimes(Duration process, Duration network, Duration firstGate, Duration secondGate) {
        static CpuTimes of(ChildProcess server) throws IOException {
            return new CpuTimes(
                    server.cpu(),
                    server.cpuOfThreads("gate-.*"),
                    server.cpuOfThreads("gate-1-[0-9]+-1"),
                    server.cpuOfThreads("gate-2-[0-9]+-1"));
        }
    }

    static void run(int players, Duration warmUp, Duration length, ServerUnderTest.BenchFolders folders)
            throws IOException, InterruptedException {
        var table = new MarkdownTable(
                "Gate threads",
                List.of(
                        "Players",
                        "Share of the gates' CPU",
                        "Gate threads, % of a core",
                        "Whole process, % of a core",
                        "Frames in a send",
                        "Click at 99%, ms"));
        for (int gates = 1; gates <= 2; gates++) {
            String row = Integer.toString(gates);
            var launch = new ServerUnderTest.LaunchOptions(CORES, List.of("--gate-threads", row));
            try (var trial = new Trial(ServerUnderTest.ServerKind.TLS, Workload.town(players), folders, launch)) {
                trial.fill(warmUp);
                CpuTimes before = CpuTimes.of(trial.server.process);
                long start = System.nanoTime();
                TrialResult result = trial.measure(length);
                System.out.println(result.row());
                CpuTimes after = CpuTimes.of(trial.server.process);
                double onePercent = (System.nanoTime() - start) / 100.0;
                double first = nanos(before.firstGate(), after.firstGate());
                double second = nanos(before.secondGate(), after.secondGate());
                double share = gates == 1 ? 100 : 100 * first / (first + second);
                table.add(row, "%,d", result.players());
                table.add(row, "%.0f%% and %.0f%%", share, 100 - share);
                table.add(row, "%.1f", nanos(before.network(), after.network()) / onePercent);
                table.add(row, "%.1f", nanos(before.process(), after.process()) / onePercent);
                table.add(row, "%.2f", result.framesPerWrite());
                table.add(row, "%.0f", result.commandMsP99());
            }
        }
        System.out.print("\n" + table);
    }

    private static double nanos(Duration before, Duration after) {
        return (double) after.minus(before).toNanos();
    }
}
