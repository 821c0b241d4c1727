package dev.ninegrid.fx;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.doOnFx;

import dev.ninegrid.client.View;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** The bundled game, which has no client code of its own. */
class BundledGameWindowTest extends WindowFixture {
    @Test
    void newPlayerIsToldWhatToDoAndTalksPicksUpTravelsAndFights() {
        WindowDriver ada = harness.play(null, "Ada");
        ada.awaitText("#dialog", "Click to walk");
        ada.awaitText("#readings", "Health 100 / 100");
        ada.press(KeyCode.ESCAPE);
        await("the dialog to close", () -> !ada.shows("#dialog"));
        ada.awaitText("#quests", "Gather gems and gold");

        ada.press(KeyCode.DIGIT2);
        ada.awaitText("#hint", "You are not hurt.");
        ada.press(KeyCode.T);
        await("a villager's answer", () -> ada.shows(".bubble") || ada.shows("#dialog"));

        doOnFx(() -> ada.client().walkTo(nearest(ada, "emerald").position()));
        ada.click("#bag");
        ada.awaitText("#inventory", "Emerald");
        ada.click("#link-emerald");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#chat-log", "[Emerald]");
        ada.press(KeyCode.I);

        ada.say("/goto 66.6 75.3");
        await(
                "the forest",
                () -> ada.map().map().filter(map -> map.name().equals("forest")).isPresent());
        ada.say("/goto 34 66");
        await(
                "a slime nearby",
                () -> nearest(ada, "slime")
                                .position()
                                .distanceTo(ada.view().self().position())
                        < 5_000);
        ada.press(KeyCode.DIGIT1);
        await("the gold of a kill", () -> (int) ada.view().ownAttributes().getOrDefault("gold", 0) > 0);
    }

    private static Unit nearest(WindowDriver player, String kind) {
        View view = player.view();
        return view.units().stream()
                .filter(unit -> unit.kind().equals(kind))
                .min(Comparator.comparingInt(
                        unit -> unit.position().distanceTo(view.self().position())))
                .orElseThrow();
    }
}
