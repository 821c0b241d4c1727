package dev.ninegrid.server.directory;

import static dev.ninegrid.server.testing.SavedChestGame.BANK;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.ninegrid.api.Point;
import dev.ninegrid.api.Zone;
import dev.ninegrid.server.testing.SavedChestGame;
import dev.ninegrid.testkit.TestPlayer;
import dev.ninegrid.testkit.TestWorld;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrivateInstanceTest {
    private TestWorld world;

    @TempDir
    Path folder;

    @BeforeEach
    void start() {
        world = SavedChestGame.start(
                folder,
                rules -> rules.command(
                        "enter",
                        "Enters.",
                        (player, none) ->
                                player.moveToInstance("west", player.party().orElse(player.name()))));
    }

    private Zone enter(TestPlayer player) {
        player.command("enter", "");
        world.advance(Duration.ofSeconds(1));
        return player.player().zone();
    }

    @Test
    void partySharesACopyThatNobodyElseIsPlacedIn() {
        world.zone("west").set(BANK, 9);
        TestPlayer ada = world.join("Ada");
        TestPlayer bo = world.join("Bo");
        TestPlayer cy = world.join("Cy");
        TestPlayer di = world.join("Di");
        world.party(ada, bo, di);

        Zone theirs = enter(ada);
        assertSame(theirs, enter(bo));
        assertNotEquals(theirs, enter(cy));
        di.walkTo(new Point(10, 5));

        assertEquals(ada.player().party(), theirs.instanceKey());
        assertEquals(0, theirs.get(BANK));
        assertSame(world.zone("west"), di.player().zone());
    }

    @Test
    void copyOutlivesARestartWhileItIsOpenAndIsFreshOnceItHasClosed() {
        TestPlayer first = world.join("Ada");
        first.walkTo(new Point(5, 8));
        enter(first).set(BANK, 3);

        world.restart();
        TestPlayer second = world.join("Ada");
        assertEquals(
                List.of(Optional.of("Ada"), 3),
                List.of(
                        second.player().zone().instanceKey(),
                        second.player().zone().get(BANK)));

        second.leave();
        world.advance(Duration.ofSeconds(61));
        TestPlayer third = world.join("Ada");
        assertEquals(
                List.of("east", new Point(5, 8)),
                List.of(third.player().zone().map(), third.player().position()));
        assertEquals(0, enter(third).get(BANK));
    }
}
