package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.testkit.TestPlayer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class TownTest extends GemHuntFixture {
    @Test
    void newcomerIsToldWhatToDoAndDataAndRulesAgree() {
        assertTrue(ada.dialog().orElseThrow().text().contains("Click to walk"));
        assertEquals(List.of("A sword of your own: Gather gems and gold (0/30)"), ada.quests());
        assertEquals(List.of(), world.warnings());

        ada.choose("body_3");
        ada.leave();
        TestPlayer back = world.join("Ada");
        assertEquals(Optional.empty(), back.dialog());
        assertEquals("body_3", back.player().get(Characters.BODY));
    }

    @Test
    void twoWhoReachOneGemInOneFrameGetOneBetweenThemAndItGrowsBack() {
        TestPlayer bo = world.join("Bo");
        Unit gem = first("town", "emerald");
        for (TestPlayer player : List.of(ada, bo)) {
            bring(player, gem, 2);
            player.click(gem.position());
        }

        world.advanceUntil(() -> !gem.exists());
        assertEquals(ada.player().position(), bo.player().position());
        world.advance(Duration.ofSeconds(5));
        assertEquals(1, ada.player().count("emerald") + bo.player().count("emerald"));
        world.advance(Duration.ofSeconds(15));
        assertEquals(2, ada.player().count("emerald") + bo.player().count("emerald"));
    }

    @Test
    void goalMovesOnOnlyWhenThePlayerCanAffordTheSword() {
        ada.player().give("emerald", 3);
        visit(ada, "talk", first("town", "Jeweller"), "shop");
        ada.sell("emerald", 2);
        assertTrue(ada.quests().get(0).contains("Sell your gems"));
        assertRefused("10 more gold", () -> visit(ada, "talk", first("town", "Jeweller"), "sharpen", "pay"));

        visit(ada, "talk", first("town", "Jeweller"), "shop");
        ada.sell("emerald", 1);
        assertTrue(ada.quests().get(0).contains("Buy from the Smith"));

        visit(ada, "talk", first("town", "Jeweller"), "sharpen", "pay");
        assertEquals(13, ada.player().get(Equipment.ATTACK));
        assertTrue(ada.quests().get(0).contains("(0/30)"));
    }

    @Test
    void swordThatIsTradedAwayChangesHandsAndPictures() {
        TestPlayer bo = world.join("Bo");
        ada.player().set(Score.GOLD, 280);
        visit(ada, "talk", first("town", "Smith"), "shop");
        ada.buy("sword_iron", 1);
        assertEquals(19, ada.player().get(Equipment.ATTACK));
        ada.use("sword_iron");
        assertEquals(10, ada.player().get(Equipment.ATTACK));
        ada.use("sword_iron");

        bring(bo, ada.player(), 1);
        ada.tradeWith(bo);
        bo.tradeWith(ada);
        ada.offer("sword_iron", 1);
        ada.confirmTrade();
        bo.confirmTrade();

        assertEquals(
                List.of("", "sword_iron"),
                List.of(ada.player().get(Equipment.WEAPON), bo.player().get(Equipment.WEAPON)));
        assertEquals(
                List.of(10, 19),
                List.of(ada.player().get(Equipment.ATTACK), bo.player().get(Equipment.ATTACK)));
    }

    @Test
    void errandPaysOnce() {
        ada.player().set(Story.CHAPTER, Chapter.BOARS.name());
        Unit fisher = first("town", "Fisher");
        visit(ada, "talk", fisher, "errand", "accept");
        assertTrue(ada.quests().contains("Shiny lures: Find sapphires (0/2)"));
        ada.player().give("sapphire", 4);

        visit(ada, "talk", fisher, "errand", "deliver");
        visit(ada, "talk", fisher);

        assertEquals(Optional.empty(), ada.dialog());
        assertEquals(Map.of("sapphire", 2, "hat_cap", 1), ada.player().items());
        assertEquals(100, ada.player().get(Score.GOLD));
    }

    @Test
    void leaderboardListsPlayersWhoHaveLeft() {
        ada.player().set(Score.SCORE, 12);
        ada.leave();
        TestPlayer bo = world.join("Bo");

        bo.command("top", "");

        assertTrue(
                bo.messages().stream().anyMatch(card -> card.contains("1. Ada\t12")),
                bo.messages().toString());
    }

    @Test
    void nightFallsInTownAndEnds() {
        Zone town = world.zone("town");
        var tints = new ArrayList<String>();
        while (tints.size() < 4 && town.hasTimer("phase")) {
            town.startTimer("phase", Duration.ZERO);
            world.advance(Duration.ofMillis(80));
            tints.add(town.tint());
        }

        assertEquals(List.of("#d8a890", "#5a68a8", "#c8b8d0", "#ffffff"), tints);
    }
}
