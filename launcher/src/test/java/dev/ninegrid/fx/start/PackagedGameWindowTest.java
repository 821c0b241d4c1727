package dev.ninegrid.fx.start;

import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.launcher.cli.GameSelection;
import dev.ninegrid.launcher.play.WindowBranding;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.testing.PackagedGame;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.ServerSetup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class PackagedGameWindowTest {
    private static final Set<String> ITEMS = Set.of("coin", "gem", "sword");

    @TempDir
    Path folder;

    @Test
    void playAndHostOpenTheGameItselfWithoutTheDevelopersTools() throws Exception {
        try (var unused = PackagedGame.whole(folder.resolve("product"));
                WindowHarness harness = harness()) {
            WindowDriver ada = harness.open(new InitialScreen.Start());
            ada.awaitText("#game-title", "Moon Farm");
            assertEquals(List.of("#host"), shownOf(ada, "#host", "#open-map", "#open-recording"));
            ada.fill("#name", "Ada");
            ada.click("#play");
            ada.awaitWorld();
            ada.press(KeyCode.F12);
            ada.press(KeyCode.F1);
            ada.awaitText("#key-help", "Full screen");

            assertEquals("Ada – Moon Farm", onFx(() -> ada.stage().getTitle()));
            assertFalse(ada.textOf("#key-help").contains("Workbench"));
            assertEquals(
                    List.of("#leave"),
                    shownOf(ada, "#leave", "#workbench", "#open-workbench", "#start-tour", "#second-window"));
            assertEquals(ITEMS, ada.client().game().data().items().keySet());

            WindowHarness.doOnFx(() -> ((Button) ada.node("#leave")).fire());
            ada.click("#host");
            ada.fill("#host-port", "0");
            ada.click("#start-hosting");
            ada.awaitText("#invitation", "You are hosting");
            assertEquals(ITEMS, ada.client().game().data().items().keySet());
        }
    }

    @Test
    void clientOnlyPackageOffersItsServerInChineseAndRefusesAnotherGame() throws Exception {
        Path game = PackagedGame.writeGame(folder.resolve("src"));
        Path other = PackagedGame.writeGame(folder.resolve("other"), "{\"start\": \"east\"}");
        Files.writeString(folder.resolve("settings.json"), "{\"version\": 1, \"language\": \"zh-Hans\"}");
        try (GameServer own = GameServer.start(new ServerSetup().name("The Barn"), GameSelection.sourceOf(game, null));
                GameServer foreign = GameServer.start(new ServerSetup(), GameSelection.sourceOf(other, null));
                var unused = PackagedGame.clientOnly(folder.resolve("product"), game, addressOf(own), null);
                WindowHarness harness = harness()) {
            WindowDriver ada = harness.open(new InitialScreen.Start());
            ada.awaitText("#game-title", "月亮农场");
            assertEquals("月亮农场", onFx(() -> ada.stage().getTitle()));
            assertEquals(List.of("#join"), shownOf(ada, "#join", "#play", "#host"));
            ada.click("#play-online");
            ada.awaitText("#login", "The Barn");

            harness.open(new InitialScreen.Join(addressOf(foreign), Login.guest("Bo"), null))
                    .awaitText("#reason", "别的游戏，而不是 月亮农场");
        }
    }

    private WindowHarness harness() throws Exception {
        return new WindowHarness(folder, null, 0, WindowBranding.of(Product.current(), null));
    }

    private static List<String> shownOf(WindowDriver window, String... selectors) {
        return List.of(selectors).stream()
                .filter(selector -> onFx(() -> window.shows(selector)))
                .toList();
    }

    private static ServerAddress addressOf(GameServer server) {
        return new ServerAddress("127.0.0.1", server.address().getPort());
    }
}
