package dev.ninegrid.launcher.window;

import static org.junit.jupiter.api.Assertions.fail;

import dev.ninegrid.assets.BundledGame;
import dev.ninegrid.client.Connector;
import dev.ninegrid.fx.GameWindow;
import dev.ninegrid.fx.Opening;
import dev.ninegrid.fx.Setup;
import dev.ninegrid.fx.Windows;
import dev.ninegrid.fx.language.Language;
import dev.ninegrid.launcher.EmbeddedWorld;
import dev.ninegrid.launcher.PlayOptions;
import dev.ninegrid.map.WallNames;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import javafx.application.Platform;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.testfx.api.FxToolkit;
import org.testfx.util.WaitForAsyncUtils;

/** The game as the launcher wires it: real windows on a headless screen, and the real embedded server. */
final class Desk implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Connector connector = new Connector(1);
    private final EmbeddedWorld world;
    private final Windows windows;

    Desk(Path folder, int bots) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Platform.setImplicitExit(false);
        world = new EmbeddedWorld(
                connector, null, WallNames.NONE, bots, folder.resolve("data"), InetAddress.getLoopbackAddress());
        var setup = new Setup(
                () -> connector,
                world,
                BundledGame.characters(),
                BundledGame.icon(),
                folder.resolve("settings.json"),
                PlayOptions.DEFAULTS.client(),
                folder.resolve("recordings"),
                null,
                folder.resolve("ninegrid.log"));
        windows = onFx(() -> new Windows(setup));
    }

    EmbeddedWorld world() {
        return world;
    }

    Connector connector() {
        return connector;
    }

    Player open(Opening opening) {
        return new Player(onFx(() -> windows.open(new Stage(), opening)));
    }

    /** Returns once the world is on screen. A null map means the town. */
    Player play(Path map, String name) {
        return open(new Opening.Play(map, name)).awaitWorld();
    }

    Player secondWindowOf(Player first) {
        first.click("#second-window");
        await("a second window", () -> windows.all().size() == 2);
        GameWindow second = onFx(() -> windows.all().get(1));
        return new Player(second).awaitWorld();
    }

    static <T> T onFx(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), work);
    }

    static void doOnFx(Runnable work) {
        WaitForAsyncUtils.waitForAsyncFx(PATIENCE.toMillis(), work);
    }

    /** The condition is tried on JavaFX's thread. */
    static void await(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS, () -> onFx(condition));
        } catch (TimeoutException e) {
            fail("Waited in vain for " + what);
        }
    }

    /** Also fails the test for anything that was thrown on JavaFX's thread. */
    @Override
    public void close() {
        doOnFx(() -> List.copyOf(Window.getWindows()).forEach(Window::hide));
        Language.SYSTEM.use();
        world.close();
        connector.close();
        try {
            WaitForAsyncUtils.checkException();
        } catch (Throwable thrown) {
            fail("An exception escaped in the window", thrown);
        }
    }
}
