package dev.ninegrid.fx.workbench;

import static dev.ninegrid.fx.testing.WindowHarness.await;

import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The tools that explain a game's rules, on the bundled game. */
class ValuesWindowTest extends WindowFixture {
    @Test
    void earlierChangesNameTheirHandlersAndARestartShowsInTheHistory() {
        WindowDriver ada = harness.play(null, "Ada");
        ada.awaitText("#dialog", "Click to walk");
        ada.press(KeyCode.ESCAPE);
        ada.press(KeyCode.F12);
        ada.click("#tool-ask");
        ada.click("#tool-values");
        ada.awaitText("#value-changes", "logging in");
        ada.click("#value-attribute-chapter");
        await("one value's changes", () -> !ada.textOf("#value-changes").contains("logging in"));
        ada.awaitText("#value-changes", "event PlayerJoined for Ada");
        ada.awaitText("#value-changes", "Story.java:");
        ada.click("#values-of-zone");
        ada.click("#tool-values");

        ada.click("#tool-control");
        ada.click("#restart-zone");
        ada.awaitText("#outcome", "Restarted the zone.");
        ada.fill("#teleport-to", "64 70");
        ada.press(KeyCode.ENTER);
        ada.click("#tool-control");
        ada.click("#tool-ask");
        ada.click("#ask-jump");
        ada.awaitText("#answer", "was caused by Ada using the workbench");
        ada.click("#tool-ask");
        ada.click("#tool-values");
        await("the units that went", () -> ada.shows("#values-gone"));
        ada.click("#tool-values");

        ada.click("#tool-server");
        ada.awaitText("#handlers", ".java:");
    }
}
