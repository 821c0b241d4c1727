package dev.ninegrid.server.game;

import static java.time.Duration.ZERO;
import static java.time.Duration.ofSeconds;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Attribute;
import dev.ninegrid.api.Game;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TintAndLayersTest {
    private static final Attribute<String> HAT = Attribute.text("hat", "").visibleToAll();
    private static final Game RULES = rules -> {
        rules.declare(HAT);
        rules.onZoneTimer("eclipse", zone -> {
            zone.setTint("#000000", ZERO);
            throw new IllegalStateException("clouds");
        });
    };

    @TempDir
    Path folder;

    private TestWorld start() {
        TwoMapGame.write(
                folder.resolve("maps/cave.tmx"),
                "<map orientation='orthogonal' width='9' height='9' tilewidth='8' tileheight='8'/>");
        saveTint("#4050A0");
        return TestWorld.start(folder, RULES);
    }

    private void saveTint(String tint) {
        TwoMapGame.write(folder.resolve("game.json"), """
                {"maps": {"cave": {"tint": "%s"}}, "units": {"player": {"layers": ["hat"]}}}""".formatted(tint));
    }

    @Test
    void rulesOverrideTheMapsTintUntilTheyResetIt() {
        TestWorld world = start();
        assertEquals("#4050a0", world.zone("cave").tint());
        saveTint("#111111");
        world.reload(RULES);
        assertEquals("#111111", world.zone("cave").tint());

        world.zone("cave").setTint("#FF8000", ofSeconds(5));
        saveTint("#222222");
        world.reload(RULES);
        assertEquals("#ff8000", world.zone("cave").tint());

        world.zone("cave").resetTint(ZERO);
        assertEquals("#222222", world.zone("cave").tint());
    }

    @Test
    void handlerThatFailsLeavesTheTint() {
        TestWorld world = start();
        world.zone("cave").startTimer("eclipse", ZERO);

        assertThrows(AssertionError.class, () -> world.advance(ofSeconds(1)));

        assertEquals("#4050a0", world.zone("cave").tint());
    }

    @Test
    void badColoursAndTimesAreRefused() {
        Zone zone = start().zone("cave");

        assertThrows(IllegalArgumentException.class, () -> zone.setTint("blue", ZERO));
        assertThrows(IllegalArgumentException.class, () -> zone.setTint("#000000", ofSeconds(-1)));
        assertThrows(IllegalArgumentException.class, () -> zone.resetTint(Duration.ofDays(2)));
    }

    @Test
    void layerThatNamesNoSpriteIsReported() {
        TestWorld world = start();
        world.join("Ada");
        world.zone("cave").players().get(0).set(HAT, "helmte");

        String report = assertThrows(AssertionError.class, () -> world.advance(ofSeconds(1)))
                .getMessage();

        assertTrue(report.contains("the layer 'hat' is set to 'helmte'"), report);
    }
}
