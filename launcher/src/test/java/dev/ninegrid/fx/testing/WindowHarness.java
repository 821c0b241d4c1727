package dev.ninegrid.fx.testing;

import static org.junit.jupiter.api.Assertions.fail;

import dev.ninegrid.client.Connector;
import dev.ninegrid.fx.GameWindow;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.WindowEnvironment;
import dev.ninegrid.fx.WindowManager;
import dev.ninegrid.fx.language.Language;
import dev.ninegrid.fx.start.Branding;
import dev.ninegrid.launcher.embedded.EmbeddedServerManager;
import dev.ninegrid.launcher.play.PlayOptions;
import dev.ninegrid.launcher.play.WindowBranding;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.map.geometry.WallNames;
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
public final class WindowHarness implements AutoCloseable {
    /** Only a failing test waits this long. On a busy machine, the first window alone can take over 20 s. */
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final Connector connector = new Connector(1);
    private final EmbeddedServerManager world;
    private final WindowManager windows;

    public WindowHarness(Path folder, int bots) throws TimeoutException {
        this(folder, null, bots);
    }

    /** A null game means the bundled one. */
    public WindowHarness(Path folder, Path game, int bots) throws TimeoutException {
        this(folder, game, bots, Branding.NINEGRID);
    }

    /** The windows offer what {@link Product#current} has. */
    public WindowHarness(Path folder, Path game, int bots, Branding branding) throws TimeoutException {
        FxToolkit.registerPrimaryStage();
        Platform.setImplicitExit(false);
        world = new EmbeddedServerManager(
                connector, game, WallNames.NONE, bots, folder.resolve("data"), InetAddress.getLoopbackAddress());
        var environment = new WindowEnvironment(
                () -> connector,
                world,
                branding,
                WindowBranding.featuresOf(Product.current(), game),
                folder.resolve("settings.json"),
                PlayOptions.DEFAULTS.client(),
                folder.resolve("recordings"),
                null,
                folder.resolve("ninegrid.log"));
        windows = onFx(() -> new WindowManager(environment));
    }

    public EmbeddedServerManager world() {
        return world;
    }

    public Connector connector() {
        return connector;
    }

    public WindowDriver open(InitialScreen initialScreen) {
        return new WindowDriver(onFx(() -> windows.open(new Stage(), initialScreen)));
    }

    /** Returns once the world is on screen. A null map means the town. */
    public WindowDriver play(Path map, String name) {
        return open(new InitialScreen.Play(map, name)).awaitWorld();
    }

    public WindowDriver secondWindowOf(WindowDriver first) {
        first.click("#second-window");
        return awaitSecondWindow();
    }

    public WindowDriver awaitSecondWindow() {
        await("a second window", () -> windows.all().size() == 2);
        GameWindow second = onFx(() -> windows.all().get(1));
        return new WindowDriver(second).awaitWorld();
    }

    public static <T> T onFx(Callable<T> work) {
        return WaitForAsyncUtils.waitForAsyncFx(TIMEOUT.toMillis(), work);
    }

    public static void doOnFx(Runnable work) {
        WaitForAsyncUtils.waitForAsyncFx(TIMEOUT.toMillis(), work);
    }

    /** The condition is tried on JavaFX's thread. */
    public static void await(String what, Callable<Boolean> condition) {
        try {
            WaitForAsyncUtils.waitFor(TIMEOUT.toMillis(), TimeUnit.MILLISECONDS, () -> onFx(condition));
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
