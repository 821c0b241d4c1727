package dev.ninegrid.bench.window;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.launcher.Main;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.application.Platform;
import javafx.event.Event;
import javafx.scene.Scene;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.stage.Window;
import org.HdrHistogram.Histogram;

/**
 * Runs the real game and counts its window's frames. Each line of input names keys to press, and is answered with the
 * frame rate after that. JavaFX starts no pulse until the pulse before the last is on screen, so pulses can be counted
 * as frames.
 */
public final class TimedWindow {
    private static final Pattern IN_VIEW = Pattern.compile("([0-9]+) in view");
    private static final Duration OPENING = Duration.ofSeconds(20);
    private static final Duration WARM_UP = Duration.ofSeconds(60);
    private static final Duration LENGTH = Duration.ofSeconds(15);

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

    private String measureAfter(String keys) {
        Runnable listener = this::notePulse;
        var row = new CompletableFuture<String>();

        after(OPENING).execute(() -> {
            Stream.of(keys.split(" ")).map(KeyCode::valueOf).forEach(TimedWindow::press);
            resize();
        });
        after(WARM_UP).execute(() -> {
            Scene scene = scene();
            lastPulse = System.nanoTime();
            scene.addPostLayoutPulseListener(listener);
            after(LENGTH).execute(() -> {
                scene.removePostLayoutPulseListener(listener);
                row.complete(String.format(
                        Locale.ROOT,
                        "%s | %.0f x %.0f | %.1f | %.0f",
                        unitsInView(scene),
                        scene.getWidth(),
                        scene.getHeight(),
                        1e6 / gapMicros.getMean(),
                        gapMicros.getValueAtPercentile(99) / 1e3));
            });
        });
        return row.join();
    }

    private static Executor after(Duration delay) {
        return CompletableFuture.delayedExecutor(delay.toMillis(), TimeUnit.MILLISECONDS, Platform::runLater);
    }

    /** The number that the window shows. */
    private static String unitsInView(Scene scene) {
        return scene.getRoot().lookupAll("#status .label").stream()
                .flatMap(label -> IN_VIEW.matcher(((Label) label).getText()).results())
                .map(found -> found.group(1))
                .findFirst()
                .orElse("none: it is not in the world");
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
