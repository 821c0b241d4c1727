package dev.ninegrid.server.realm;

import static dev.ninegrid.server.testing.ChatPlayer.PASSWORD;
import static dev.ninegrid.server.testing.TestDeployment.PATIENT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Reconnect;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DeploymentFixture;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.server.testing.TestDeployment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class LoginSessionsTest extends DeploymentFixture {
    @ParameterizedTest
    @EnumSource
    void loginThatStaysInTheLobbyLeavesThePlayersSessionAlone(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ScenarioPlayer playing = server.account("Ada").player;
        for (int login = 0; login < 10; login++) {
            world.tryJoining(Login.account("Ada", PASSWORD), PATIENT.withLobby(true));
        }

        playing.client.cut();

        server.awaitReconnect(playing);
    }

    @ParameterizedTest
    @EnumSource
    void enteringEndsTheSessionOfAClientThatMissedIt(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer first = server.account("Ada");
        ScenarioPlayer second = world.tryJoining(Login.account("Ada", PASSWORD), PATIENT.withLobby(true));
        first.dropLinks();
        second.client.enter();
        world.runUntil(() -> second.client.view().isPresent());

        first.player.offline = false;

        assertEquals(Trouble.TAKEN_OVER, first.player.awaitEnd().trouble());
        second.client.cut();
        server.awaitReconnect(second);
    }

    @ParameterizedTest
    @EnumSource
    void sessionLastsWhileItsClientIsConnectedAndExpiresOtherwise(TestDeployment.Kind kind) throws Exception {
        start(kind);
        var forEver = PATIENT.withReconnect(new Reconnect(Duration.ofDays(10), true));
        ScenarioPlayer playing = world.tryJoining(Login.newAccount("Ada", PASSWORD), forEver);
        ScenarioPlayer inLobby = world.tryJoining(Login.newAccount("Bo", PASSWORD), forEver.withLobby(true));
        ScenarioPlayer absent = world.tryJoining(Login.newAccount("Cy", PASSWORD), forEver);
        absent.offline = true;
        absent.client.cut();

        for (int hours = 0; hours < 72; hours += 6) {
            world.clock.advance(6, TimeUnit.HOURS);
            world.runFor(Duration.ofSeconds(3));
        }
        assertEquals(List.of(), playing.heard(ClientEvent.Reconnecting.class));
        playing.client.cut();
        inLobby.client.cut();
        absent.offline = false;

        server.awaitReconnect(playing);
        assertTrue(absent.awaitEnd().reason().contains("expired"));
        inLobby.client.enter();
        world.runUntil(() -> inLobby.client.view().isPresent());
    }
}
