package dev.ninegrid.bench.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.fx.view.MapView;
import dev.ninegrid.launcher.Main;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.scene.Scene;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;
import org.HdrHistogram.Histogram;

/**
 * Runs the real game and counts its window's frames. Each line of input gives the seconds of warm-up and of timing, and keys
 * to press first. It is answered with the frame rate. JavaFX starts no pulse until the pulse before the last is on screen, so pulses can be counted
 * as frames.
 */
public final class TimedWindow {
    private static final String FX_THREAD = "JavaFX Application Thread";
    private static final String RENDER_THREAD = "QuantumRenderer";
    private static final Duration POLL = Duration.ofMillis(250);

    private final Histogram gapMicros = new Histogram(3);
    private long lastPulse = System.nanoTime();

    private TimedWindow() {}

    public static void main(String[] arguments) {
        new Thread(() -> new BufferedReader(new InputStreamReader(System.in, UTF_8))
                        .lines()
                        .forEach(keys -> System.out.println(new TimedWindow().measureAfter(keys))))
                .start();
        Main.main(arguments);
    }

    private String measureAfter(String line) {
        List<String> words = List.of(line.split(" "));
        Duration warmUp = Duration.ofSeconds(Long.parseLong(words.get(0)));
        Duration length = Duration.ofSeconds(Long.parseLong(words.get(1)));
        var row = new CompletableFuture<String>();
        // JavaFX takes no task before it has started.
        while (Window.getWindows().isEmpty()
                || CompletableFuture.supplyAsync(TimedWindow::unitsDrawn, after(POLL))
                                .join()
                        == 0) {
            LockSupport.parkNanos(POLL.toNanos());
        }
        after(POLL).execute(() -> {
            words.stream().skip(2).map(KeyCode::valueOf).forEach(TimedWindow::press);
            resize();
        });
        after(warmUp).execute(() -> time(length, row));
        return row.join();
    }

    private void time(Duration length, CompletableFuture<String> row) {
        Runnable listener = this::notePulse;
        Scene scene = scene();
        long fxBefore = cpuNanosOf(FX_THREAD);
        long renderBefore = cpuNanosOf(RENDER_THREAD);
        lastPulse = System.nanoTime();
        scene.addPostLayoutPulseListener(listener);
        after(length).execute(() -> {
            scene.removePostLayoutPulseListener(listener);
            row.complete(String.format(
                    Locale.ROOT,
                    "%s | %.0f x %.0f | %.1f | %.0f | %.1f | %.1f",
                    unitsDrawn(),
                    scene.getWidth(),
                    scene.getHeight(),
                    1e6 / gapMicros.getMean(),
                    gapMicros.getValueAtPercentile(99) / 1e3,
                    (cpuNanosOf(FX_THREAD) - fxBefore) / 1e6 / gapMicros.getTotalCount(),
                    (cpuNanosOf(RENDER_THREAD) - renderBefore) / 1e6 / gapMicros.getTotalCount()));
        });
    }

    private static long cpuNanosOf(String threadName) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith(threadName))
                .mapToLong(thread -> ManagementFactory.getThreadMXBean().getThreadCpuTime(thread.getId()))
                .sum();
    }

    private static Executor after(Duration delay) {
        return CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Platform::runLater);
    }

    private static int unitsDrawn() {
        return scene().lookup("#map") instanceof MapView map ? map.unitsDrawn() : 0;
    }

    private static Scene scene() {
        return Window.getWindows().get(0).getScene();
    }

    private static void resize() {
        Window window = scene().getWindow();
        window.setWidth(window.getWidth() + 1280 - scene().getWidth());
        window.setHeight(window.getHeight() + 720 - scene().getHeight());
    }

    private static void press(KeyCode key) {
        Event.fireEvent(
                scene().lookup("#map"), new KeyEvent(KeyEvent.KEY_PRESSED, "", "", key, false, false, false, false));
    }

    private void notePulse() {
        long now = System.nanoTime();
        gapMicros.recordValue((now - lastPulse) / 1_000);
        lastPulse = now;
    }
}
