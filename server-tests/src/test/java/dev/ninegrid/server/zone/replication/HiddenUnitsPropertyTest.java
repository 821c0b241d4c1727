package dev.ninegrid.server.zone.replication;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.api.Event;
import dev.ninegrid.api.Player;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.StealthGame;
import dev.ninegrid.server.testing.TwoMapGame;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Unit;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Random hiding, moving and party changes, in both sync modes. */
@Tag("slow")
class HiddenUnitsPropertyTest {
    private static final int PLAYERS = 6;
    private static final int FRAMES = 600;

    @TempDir
    Path folder;

    /** By frame, then by player: their party, or else their name. */
    private final Map<Long, Map<Integer, String>> audiences = new HashMap<>();

    private Scenario world;
    private int granted;
    private int withheld;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void everyClientHoldsExactlyWhatItMaySeeInEveryFrame(long seed) {
        var random = new SplittableRandom(seed);
        LoadedGame game = TwoMapGame.load(StealthGame.writeIn(folder), null, rules -> {
            new StealthGame().define(rules);
            rules.on(
                    Event.Frame.class,
                    frame -> audiences
                            .computeIfAbsent(frame.zone().frame(), first -> new HashMap<>())
                            .putAll(frame.zone().players().stream()
                                    .collect(Collectors.toMap(
                                            Player::id, player -> player.party().orElse(player.name())))));
        });
        world = Scenario.playing(game, Scenario.newDatabase());
        var players = new ArrayList<ChatPlayer>();
        for (int index = 0; index < PLAYERS; index++) {
            ChatPlayer joined = ChatPlayer.guest(world, "P" + index);
            // So that state sync's poses stay in order with its events.
            joined.player.cable.udp.onUp = datagram -> {};
            joined.player.cable.delayNanos = () -> random.nextInt(60) * 1_000_000L;
            SyncMode mode = index % 3 == 2 ? SyncMode.STATE : SyncMode.FRAMES;
            joined.player.configure(options -> options.withSync(mode));
            joined.player.client.debug(index == 0, false);
            joined.player.onFrame = this::check;
            players.add(joined);
        }

        for (int frame = 0; frame < FRAMES; frame++) {
            players.forEach(player -> actAtRandom(player, random));
            world.runFor(FrameRate.PERIOD);
        }

        for (ChatPlayer player : players) {
            assertTrue(player.player.isConnected());
            assertEquals(0, player.player.client.stats().desyncs());
        }
        assertTrue(players.get(0).player.client.stats().checksumsVerified() > FRAMES);
        assertTrue(granted > 50 && withheld > 50, granted + " granted, " + withheld + " withheld");
    }

    private static void actAtRandom(ChatPlayer player, SplittableRandom random) {
        var unused = switch (random.nextInt(60)) {
            case 0, 1, 2 -> {
                player.player.client.walkTo(at(random.nextDouble(1, 19), random.nextDouble(12, 32)));
                yield null;
            }
            case 3, 4, 5, 6 ->
                player.player.client.command(
                        "play",
                        Stream.generate(() -> randomStep(random))
                                .limit(random.nextInt(1, 4))
                                .collect(Collectors.joining(", ")));
            case 7, 8 -> player.send("/party invite P" + random.nextInt(PLAYERS));
            case 9, 10 -> player.send("/party join");
            case 11 -> player.send("/party leave");
            default -> null;
        };
    }

    private static String randomStep(SplittableRandom random) {
        List<String> steps = List.of(
                "hide",
                "hide",
                "show",
                "say hi",
                "push",
                "title T" + random.nextInt(9),
                "blink " + random.nextInt(1, 30) + " " + random.nextInt(12, 32),
                random.nextInt(4) == 0 ? "spring" : "trap Snare");
        return steps.get(random.nextInt(steps.size()));
    }

    private void check(View view) {
        Map<Integer, String> audience = audiences.get(view.frame());
        var expected = new HashMap<Integer, Unit>();
        for (Unit unit : world.unitsAt(view.frame())) {
            boolean allowed = audience.get(view.self().id()).equals(audience.get(unit.id()));
            if (view.centre().sees(unit.cell())) {
                boolean hiddenPlayer = unit.hidden()
                        && unit.isPlayer()
                        && unit.id() != view.self().id();
                granted += hiddenPlayer && allowed ? 1 : 0;
                withheld += hiddenPlayer && !allowed ? 1 : 0;
                if (allowed || !unit.hidden()) {
                    expected.put(unit.id(), unit);
                }
            }
        }
        Map<Integer, Unit> held = view.units().stream().collect(Collectors.toMap(Unit::id, unit -> unit));
        assertEquals(expected.keySet(), held.keySet(), "frame " + view.frame());
        if (view.sync() == SyncMode.FRAMES) {
            assertEquals(expected, held, "frame " + view.frame());
        } else {
            held.forEach((id, unit) -> assertEquals(expected.get(id).hidden(), unit.hidden()));
        }
    }
}
