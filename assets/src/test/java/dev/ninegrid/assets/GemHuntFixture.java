package dev.ninegrid.assets;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Refusal;
import dev.ninegrid.api.Unit;
import dev.ninegrid.api.Zone;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** A Gem Hunt world with one new player in town, and shortcuts for setting up a scene. */
abstract class GemHuntFixture {
    static final Path FOLDER = Path.of("src/main/resources/dev/ninegrid/assets");

    final TestWorld world = TestWorld.start(FOLDER, new GemHunt());
    final TestPlayer ada = world.join("Ada");

    static List<Unit> all(Zone zone, String kindOrName) {
        return zone.units().stream()
                .filter(unit -> unit.kind().equals(kindOrName) || unit.name().equals(kindOrName))
                .toList();
    }

    Unit first(String map, String kindOrName) {
        return all(world.zone(map), kindOrName).get(0);
    }

    /** Puts the player that many tiles east of the unit. */
    void bring(TestPlayer player, Unit to, double east) {
        player.player().moveTo(to.zone().map(), to.position().plus(east, 0));
        world.advanceUntil(() -> player.player().zone().equals(to.zone()) && player.hasInView(to));
    }

    /** Takes an action on a unit from beside it, and answers the dialogs that follow. */
    void visit(TestPlayer player, String action, Unit unit, String... options) {
        world.advance(Duration.ofSeconds(1));
        bring(player, unit, 0);
        player.act(action, unit);
        Stream.of(options).forEach(player::choose);
    }

    static void assertRefused(String reason, Runnable request) {
        String given = assertThrows(Refusal.class, request::run).getMessage();
        assertTrue(String.valueOf(given).contains(reason), given);
    }
}
