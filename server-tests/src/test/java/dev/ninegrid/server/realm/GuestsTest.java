package dev.ninegrid.server.realm;

import static dev.ninegrid.server.testing.ChatPlayer.PASSWORD;
import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DeploymentFixture;
import dev.ninegrid.server.testing.KeyTradingRules;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TestDeployment;
import dev.ninegrid.server.testing.database.TestSaves;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class GuestsTest extends DeploymentFixture {
    @ParameterizedTest
    @EnumSource
    void onlyTheGuestsOwnSessionGetsTheirUnitBack(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer ada = server.guest("Ada");
        int unit = ada.player.id();
        ada.dropLinks();
        world.runFor(Duration.ofSeconds(1));

        assertTrue(server.refusal(Login.guest("Ada")).reason().contains("try again in a minute"));
        assertEquals(
                Trouble.NAME_TAKEN,
                server.refusal(Login.newAccount("Ada", PASSWORD)).trouble());
        ada.player.offline = false;
        server.awaitReconnect(ada.player);
        assertEquals(unit, ada.player.id());

        ada.dropLinks();
        world.runFor(Duration.ofSeconds(31));
        server.guest("Ada");
    }

    @ParameterizedTest
    @EnumSource
    void strangerCannotRegisterAPlayingGuestsName(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer ada = server.guest("Ada");

        assertTrue(server.refusal(Login.newAccount("ada", PASSWORD)).reason().contains("/register"));

        assertEquals(Optional.empty(), server.database.accounts().find("Ada"));
        ada.type("still here");
    }

    @ParameterizedTest
    @EnumSource
    void guestWhoRegistersKeepsEverythingAndIsSaved(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer ada = server.guest("Ada");
        ChatPlayer bo = server.guest("Bo");
        server.await(bo.player.client.act("poke"));
        world.walk(ada.player, at(4, 8));
        ada.type("/party invite Bo");
        bo.type("/party join");
        ada.type("/ignore Pest");
        int unit = ada.player.id();
        assertThrows(CompletionException.class, () -> server.await(ada.player.client.register("short")));
        assertThrows(CompletionException.class, () -> server.await(ada.player.client.command("members", "")));

        server.await(ada.player.client.register(PASSWORD));

        server.await(ada.player.client.command("members", ""));
        assertTrue(ada.player.client.hasAccount());
        assertEquals(unit, ada.player.id());
        assertTrue(bo.player.heard(ClientEvent.Left.class).stream()
                .noneMatch(left -> left.unit().id() == unit));
        assertEquals("2 in the party: Ada (leader), Bo.", ada.type("/party"));
        ada.type("/p made it");
        bo.heard("party Ada: made it");
        ada.player.client.cut();
        server.awaitReconnect(ada.player);
        int seconds = (int) ada.player.view().ownAttributes().get("seconds");
        ada.logOut();

        ChatPlayer later = server.account("Ada");
        assertEquals(at(4, 8), later.player.self().position());
        assertEquals(
                Map.of("key", KeyTradingRules.KEYS + 1L), later.player.view().items());
        assertTrue(seconds > 0 && (int) later.player.view().ownAttributes().get("seconds") >= seconds);
        assertEquals("You ignore Pest.", later.type("/ignore"));
    }

    @ParameterizedTest
    @EnumSource
    void guestWhoRegistersAtAnyMomentOfAPortalIsSaved(TestDeployment.Kind kind) throws Exception {
        start(kind);
        for (int wait = 0; wait < 12; wait++) {
            ChatPlayer guest = server.guest("Guest " + wait);
            guest.player.client.walkTo(KeyTradingRules.PORTAL);
            world.runUntil(() -> guest.player.view().isLeaving());
            world.runFor(Duration.ofMillis(150 + 8 * wait));

            server.await(guest.player.client.register(PASSWORD));
            guest.logOut();

            long id = server.database
                    .accounts()
                    .find("Guest " + wait)
                    .orElseThrow()
                    .id();
            assertEquals(
                    "west",
                    TestSaves.claim(server.database, id).orElseThrow().saved().map());
        }
    }

    @ParameterizedTest
    @EnumSource
    void guestCanRegisterInTheLobbyAndWithoutReconnecting(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ScenarioPlayer ada = world.tryJoining(
                Login.guest("Ada"), ClientOptions.PLAIN.withLobby(true).withReconnect(Reconnect.NEVER));

        server.await(ada.client.register(PASSWORD));
        ada.client.enter();

        world.runUntil(() -> ada.client.view().isPresent());
        assertTrue(ada.client.hasAccount());
        assertThrows(CompletionException.class, () -> server.await(ada.client.register(PASSWORD)));
    }
}
