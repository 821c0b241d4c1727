package dev.ninegrid.server;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertLinesMatch;

import dev.ninegrid.api.Game;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.account.Role;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.SimulatedCluster;
import dev.ninegrid.server.testing.TwoMapGame;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Who is told the text of a game's errors. */
@Tag("slow")
class GameErrorNoticesTest {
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
        LoadedGame game = TwoMapGame.load(TwoMapGame.writeIn(folder), null, FAILING);
        Scenario world = inCluster
                ? new SimulatedCluster(game, database).start(NodeRole.values()).server
                : Scenario.playing(game, database);
        ScenarioPlayer guest = world.tryJoining(Login.guest("Guest"), ClientOptions.PLAIN);
        ScenarioPlayer plain = world.tryJoining(Login.newAccount("Plain", "password1"), ClientOptions.PLAIN);
        ScenarioPlayer debugger = world.tryJoining(Login.newAccount("Debugger", "password1"), ClientOptions.PLAIN);
        ScenarioPlayer owner = world.tryJoining(Login.owner("Owner", world.components.ownerKey), ClientOptions.PLAIN);
        database.accounts().grant(database.accounts().find("Debugger").orElseThrow(), Role.DEBUG);
        var reloader = new GameReloader(GameSource.folder(folder, null));
        TwoMapGame.write(folder.resolve("game.json"), "{\"SECRET of a file\": 1}");

        var unused = guest.client.command("fail", "");
        world.runFor(Duration.ofSeconds(1));
        for (int poll = 0; poll < 2; poll++) {
            reloader.poll(new ScenarioReloadTarget(world, same -> same));
        }
        world.runFor(Duration.ofSeconds(1));

        for (ScenarioPlayer told : List.of(owner, debugger)) {
            assertLinesMatch(
                    List.of(
                            "Game 'game', map 'east': the handler of /fail from .* failed. .*SECRET of a handler.*",
                            "The saved game did not load, so the old one stays. .*SECRET of a file.*"),
                    noticesOf(told));
        }
        assertEquals(List.of(), noticesOf(guest));
        assertEquals(List.of(), noticesOf(plain));
    }

    private static List<String> noticesOf(ScenarioPlayer player) {
        return player.heard(ClientEvent.Notice.class).stream()
                .map(ClientEvent.Notice::text)
                .toList();
    }
}
