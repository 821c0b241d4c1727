package dev.ninegrid.fx.workbench.network;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.Screenshot;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.view.MapView;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicBoolean;
import javafx.scene.Node;
import javafx.scene.control.ToggleButton;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class NetworkPanelsWindowTest extends WindowFixture {
    private WindowDriver ada;

    @BeforeEach
    void enter() throws IOException {
        ada = harness.play(ColouredTileMap.plain(60).writeIn(folder), "Ada");
    }

    @Test
    void simulatorSetsTheLinkAndTheModeAndTheOverlayShowsThem() {
        // Tall enough for all of the simulator's controls, without scrolling.
        doOnFx(() -> ada.stage().setHeight(900));
        ada.press(KeyCode.F6);
        ada.press(KeyCode.F5);

        ada.click("#overseas");
        ada.awaitText("#simulator", "200 ms");
        await("slow pings", () -> ada.client().network().roundTrip().toMillis() > 130);
        ada.click("#sync-state");
        ada.awaitText("#network", "State sync \u00b7 UDP works");
        ada.click("#block-udp");
        ada.awaitText("#network", "UDP blocked");
        ada.awaitText("#chat-log", "UDP is blocked");
        ada.click("#knock");
        ada.awaitText("#corrections", "knockback");
        ada.click("#predict");
        ada.awaitText("#corrections", "Not predicting");
    }

    @Test
    void simulatorLightsWhatIsChosen() {
        ada.press(KeyCode.F6);
        await("frame sync to be lit", () -> isLit("#sync-frames") && !isLit("#overseas"));

        ada.click("#overseas");
        ada.click("#sync-state");

        await("the new choices to be lit", () -> isLit("#overseas") && isLit("#sync-state") && !isLit("#sync-frames"));
    }

    @Test
    void frameQueueShowsTheTransportAndRecoveredFrames() {
        ada.press(KeyCode.F6);
        ada.press(KeyCode.F3);
        ada.awaitText("#transport", "By UDP");

        ada.client().configure(ada.client().options().withNetwork(new NetworkConditions(60, 0, 20, 0, false)));
        await("a recovered frame to be underlined", () -> hasUnderline(ada.node("#frame-slots")));
        ada.click("#block-udp");
        ada.awaitText("#transport", "By TCP");
    }

    private static boolean hasUnderline(Node panel) {
        return new Screenshot(panel.snapshot(null, null)).count(0xFFC33CFF) > 0;
    }

    private boolean isLit(String selector) {
        return ((ToggleButton) ada.node(selector)).isSelected();
    }

    @Test
    void cutLinkComesBackByItselfWithTheSameOptions() {
        ada.press(KeyCode.F6);
        ada.click("#sync-state");
        await("state sync", () -> ada.view().sync() == SyncMode.STATE);
        var bannerShown = new AtomicBoolean();
        doOnFx(() -> ada.node("#banner").visibleProperty().addListener(changed -> bannerShown.set(true)));
        ada.click("#cut");

        await("the banner to come and go", () -> bannerShown.get() && !ada.shows("#banner"));
        ada.awaitFrames(3);
        assertEquals(SyncMode.STATE, onFx(ada::view).sync());
    }

    @Test
    void compareSplitsTheMapAndPutsFiguresUnderEachHalf() {
        ada.press(KeyCode.F12);
        ada.awaitText("#workbench", "Ask");
        ada.awaitDrawing();
        double whole = onFx(() -> ada.map().getWidth());

        ada.press(KeyCode.F7);
        ada.awaitText("#compare-frames", "bytes/s");
        ada.awaitText("#compare-state", "position error");
        assertEquals(whole / 2, onFx(() -> ada.map().getWidth()), 3);
        await(
                "the second half to be drawn",
                () -> ((MapView) ada.node("#map-twin")).viewport().isPresent());

        ada.press(KeyCode.F7);
        await(
                "one view and one mode",
                () -> ada.map().getWidth() == whole && ada.client().comparison().isEmpty());
    }
}
