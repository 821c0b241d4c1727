package dev.ninegrid.client.sync;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Assertions.fail;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.NetworkConditions;
import dev.ninegrid.client.NetworkPreset;
import dev.ninegrid.client.View;
import dev.ninegrid.client.status.FrameQueueStatus.Delivery;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.DatagramFaults;
import dev.ninegrid.server.testing.DatagramFaults.Fault;
import dev.ninegrid.server.testing.RandomInputs;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Every player is on a bad link with faults of its own. Each must play every frame, once and in order, with every unit
 * exactly as the server had it. docs/netcode.md has the command for a long run.
 */
@Tag("slow")
class FaultyLinkSoakTest {
    private static final long UNIT_FRAMES = Long.getLong("ninegrid.unitFrames", 1);
    private static final int PLAYERS = 10;
    private static final int SHEEP = Integer.getInteger("ninegrid.soakUnits", 30);
    private static final long FIRST_SEED = Long.getLong("ninegrid.seed", 1);
    private static final List<NetworkPreset> PRESETS = List.of(NetworkPreset.values());
    private static final int SECONDS = 40;

    private final Map<Fault, Integer> faultCounts = new EnumMap<>(Fault.class);
    private final Map<Delivery, Integer> deliveriesSeen = new EnumMap<>(Delivery.class);

    @TempDir
    private Path folder;

    private long unitFrames;
    private long frames;

    @Test
    @Timeout(value = 2, unit = TimeUnit.HOURS) // A long run outlasts the usual limit.
    void everyFrameIsPlayedInOrderAndExactly() {
        for (long seed = FIRST_SEED; unitFrames < UNIT_FRAMES; seed++) {
            try (Database database = Scenario.newDatabase()) {
                play(seed, database);
            }
            System.out.printf(
                    "Up to seed %d: %,d unit-frames in %,d frames, through %s%n",
                    seed, unitFrames, frames, faultCounts);
        }

        assertEquals(EnumSet.allOf(Fault.class), faultCounts.keySet());
        assertEquals(EnumSet.allOf(Delivery.class), deliveriesSeen.keySet());
    }

    private void play(long seed, Database database) {
        var random = new SplittableRandom(seed);
        var world = Scenario.playing(new HerdGame(SHEEP, random.split()).loadIn(folder), database);
        var players = new ArrayList<CheckedPlayer>();
        for (int index = 0; index < PLAYERS; index++) {
            players.add(new CheckedPlayer(world, "S" + seed + "P" + index, random.split()));
        }
        for (int beat = 0; beat < 10 * SECONDS; beat++) {
            world.runFor(Duration.ofMillis(100));
            players.forEach(CheckedPlayer::act);
        }
        players.forEach(CheckedPlayer::heal);
        world.runFor(Duration.ofSeconds(8));
        players.forEach(CheckedPlayer::checkRecovered);
    }

    private final class CheckedPlayer {
        private final Scenario world;
        private final String name;
        private final SplittableRandom random;
        private final ScenarioPlayer player;
        private final DatagramFaults faults;
        private long lastFrame = -1;
        private int lastInput;

        CheckedPlayer(Scenario world, String name, SplittableRandom random) {
            this.world = world;
            this.name = name;
            this.random = random;
            NetworkConditions link =
                    PRESETS.get(random.nextInt(PRESETS.size())).conditions().withBursts(random.nextBoolean() ? 0 : 120);
            player = world.beginJoining(
                    Login.guest(name),
                    ClientOptions.PLAIN.withChat(false).withNetwork(link).withSeed(random.nextLong()));
            player.onFrame = this::check;
            faults = new DatagramFaults(player, random.split());
        }

        void act() {
            if (lastFrame >= 0 && player.isConnected() && random.nextInt(30) == 0) {
                RandomInputs.act(player.client, random);
                player.client
                        .frameQueue()
                        .played()
                        .forEach(frame -> deliveriesSeen.merge(frame.delivery(), 1, Integer::sum));
            }
        }

        private void check(View view) {
            if (lastFrame >= 0 && view.frame() != lastFrame + 1) {
                fail(name + " played frame " + view.frame() + " after " + lastFrame);
            }
            lastFrame = view.frame();
            int visible = 0;
            for (Unit unit : world.unitsAt(lastFrame)) {
                if (view.centre().sees(unit.cell())) {
                    visible++;
                    if (!unit.equals(view.unit(unit.id()).orElse(null))) {
                        fail(name + " has " + view.unit(unit.id()) + " in frame " + lastFrame + ", not " + unit);
                    }
                }
            }
            assertEquals(visible, view.units().size(), name);
            unitFrames += visible;
            frames++;
        }

        void heal() {
            assertTrue(player.isConnected(), () -> name + " was disconnected: " + player.awaitEnd());
            faults.stop();
            faults.counts().forEach((fault, count) -> faultCounts.merge(fault, count, Integer::sum));
            player.configure(options -> options.withNetwork(NetworkConditions.PERFECT));
            lastInput = player.client.stop();
        }

        void checkRecovered() {
            assertEquals(0, player.client.stats().desyncs(), name);
            assertEquals(lastInput, player.view().lastInput(), name + "'s last input");
            assertTrue(world.zone.frame() - lastFrame <= 6, name + " is still behind");
            assertTrue(player.client.frameQueue().isByUdp(), name + " did not return to UDP");
        }
    }
}
