package dev.ninegrid.launcher.simulate;

import dev.ninegrid.launcher.cli.ProgressPrinter;
import java.time.Duration;
import java.util.function.Supplier;

/** Shows the command's progress once a second, however often it is told. */
final class StatusLine {
    private final ProgressPrinter printer;
    private final long start = System.nanoTime();
    private long shownSecond;

    StatusLine(ProgressPrinter printer) {
        this.printer = printer;
    }

    Duration elapsed() {
        return Duration.ofNanos(System.nanoTime() - start);
    }

    void update(Supplier<String> status) {
        long second = elapsed().toSeconds();
        if (second > shownSecond) {
            shownSecond = second;
            printer.show(second + " s: " + status.get());
        }
    }

    /** Call before printing anything else. */
    void erase() {
        printer.erase();
    }
}
