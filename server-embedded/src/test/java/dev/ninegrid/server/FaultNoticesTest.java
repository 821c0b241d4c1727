package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.ninegrid.api.Game;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.node.NodeRole;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.Role;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is told the text of a game's errors. */
class FaultNoticesTest {
    private static final Game FAILING = rules -> {
        Stream.of("poke", "bite").forEach(action -> rules.action(action, use -> {}));
        rules.command("fail", "Fails.", (player, none) -> {
            throw new IllegalStateException("SECRET of a handler");
        });
    };

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void onlyTheOwnerAndTheDebugRoleHearOfFaultsAndBrokenReloads(boolean inCluster) throws Exception {
        Database database = Scenario.newDatabase();
        LoadedGame game = Arena.load(Arena.writeIn(folder), null, FAILING);
        Scenario world = inCluster
                ? new Fleet(game, database).start(NodeRole.values()).server
                : Scenario.playing(game, database);
        TestPlayer guest = world.tryJoining(Login.guest("Guest"), ClientOptions.PLAIN);
        TestPlayer plain = world.tryJoining(Login.newAccount("Plain", "password1"), ClientOptions.PLAIN);
        TestPlayer debugger = world.tryJoining(Login.newAccount("Debugger", "password1"), ClientOptions.PLAIN);
        TestPlayer owner = world.tryJoining(Login.owner("Owner", world.services.ownerKey), ClientOptions.PLAIN);
        database.accounts().grant(database.accounts().find("Debugger").orElseThrow(), Role.DEBUG);
        var reloader = new Reloader(GameSource.folder(folder, null));
        Arena.write(folder.resolve("game.json"), "{\"SECRET of a file\": 1}");

        var unused = guest.client.command("fail", "");
        world.runFor(Duration.ofSeconds(1));
        for (int poll = 0; poll < 2; poll++) {
            reloader.poll(new ScenarioHost(world, same -> same));
        }
        world.runFor(Duration.ofSeconds(1));

        for (TestPlayer told : List.of(owner, debugger)) {
            assertLinesMatch(
                    List.of(
                            "Game 'game', map 'east': the handler of /fail from .* failed. .*SECRET of a handler.*",
                            "The saved game did not load, so the old one stays. .*SECRET of a file.*"),
                    noticesOf(told));
        }
        assertEquals(List.of(), noticesOf(guest));
        assertEquals(List.of(), noticesOf(plain));
    }

    private static List<String> noticesOf(TestPlayer player) {
        return player.heard(ClientEvent.Notice.class).stream()
                .map(ClientEvent.Notice::text)
                .toList();
    }
}
