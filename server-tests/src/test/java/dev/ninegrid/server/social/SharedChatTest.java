package dev.ninegrid.server.social;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.FakeChatHost;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Two game servers on one chat service, and the death of each. */
@Tag("slow")
class SharedChatTest {
    private final FakeChatHost station = new FakeChatHost();
    private final Database eastData = Scenario.newDatabase();
    private final Database westData = Scenario.newDatabase();
    private final Scenario east = Scenario.sharing(station, FakeChatHost.setupOf("east"), eastData);
    private final Scenario west = Scenario.sharing(station, FakeChatHost.setupOf("west"), westData);
    private final ChatPlayer ada = ChatPlayer.account(east, "Ada");
    private final ChatPlayer bo = ChatPlayer.guest(east, "Bo");
    private final ChatPlayer cy = ChatPlayer.guest(west, "Cy");

    @AfterEach
    void closeDatabases() {
        eastData.close();
        westData.close();
    }

    private void formCircles() {
        ada.type("/party invite Bo");
        bo.type("/party join");
        ada.type("/room create den");
        bo.type("/room join den");
        ada.type("/guild create Owls");
    }

    private void assertCirclesWork() {
        Stream.of(ada, bo, cy).forEach(ChatPlayer::news);
        for (String line : List.of("/p a", "/#den b", "/g c", "/s d", "/m e", "f")) {
            ada.type(line);
        }
        bo.heard("party Ada: a", "#den Ada: b", "nearby Ada: d", "map Ada: e", "world Ada: f");
        cy.heard("world Ada@east: f");
    }

    @Test
    void worldAndWhispersSpanServersAndNamesakesStayApart() {
        ChatPlayer twin = ChatPlayer.guest(west, "Ada");
        ada.type("hello");
        ada.type("/m east only");
        cy.type("/w ada@EAST far");
        cy.type("/w Ada near");
        ada.type("/r back");

        cy.heard("world Ada@east: hello", "whisper Cy: far", "whisper Cy: near", "whisper Ada@east: back");
        twin.heard("world Ada@east: hello", "whisper Cy: near");
    }

    @Test
    void nameCannotPassForAPlayerOfAnotherServer() {
        ChatPlayer.guest(west, "Ada@east").type("it is me");

        cy.heard("world Ada@east@west: it is me");
        bo.heard("world Ada@east@west: it is me");
    }

    @Test
    void whisperWaitsOnTheReadersOwnServer() {
        ada.logOut();
        cy.type("/w Ada@east later");

        ChatPlayer.account(east, "Ada").heard("~whisper Cy@west: later");
    }

    @Test
    void playersChatOnThroughTheirServersDeathAndItTakesAllBack() {
        formCircles();
        east.crash();
        west.runFor(Duration.ofSeconds(5));
        assertCirclesWork();
        ada.isRefused("/party leave", "the game server, which is down");

        Scenario next = east.crashAndRestart(FakeChatHost.setupOf("east"), eastData);
        next.runUntil(() -> next.units().size() == 2);
        next.runFor(Duration.ofSeconds(70));

        bo.heard();
        assertCirclesWork();
        assertEquals("2 in the party: Ada (leader), Bo.", bo.type("/party"));
        ada.type("/room kick den Bo");
        assertFalse(bo.channels().contains("#den"));
    }

    @Test
    void whatADeadServerCreatedIsCleanedAwayInTime() {
        east.crash();
        west.runFor(FakeChatHost.KEEP.minusSeconds(1));
        cy.type("/w Bo@east still there");
        west.runFor(Duration.ofSeconds(2));

        cy.isRefused("/w Bo@east gone", "which is down");
        bo.awaitChat(ChatStatus.State.UNAVAILABLE);
        cy.type("the world goes on");
        bo.heard("whisper Cy@west: still there");
    }

    @Test
    void playerWhoNeverComesBackToARestartedServerIsDropped() {
        formCircles();
        bo.dropLinks();
        Scenario next = east.crashAndRestart(FakeChatHost.setupOf("east"), eastData);
        next.runFor(Duration.ofSeconds(65));

        assertEquals("1 in the party: Ada (leader).", ada.type("/party"));
    }

    @Test
    void gameGoesOnWithoutTheServiceAndGroupsAreRebuiltOnItsReturn() {
        formCircles();
        station.crash();
        ada.awaitChat(ChatStatus.State.UNAVAILABLE);
        assertEquals(Trouble.CHAT_UNAVAILABLE, ada.refusal("anyone?").trouble());
        east.walk(ada.player, Scenario.at(5, 5));
        ScenarioPlayer late = east.tryJoining(Login.guest("Late"), ClientOptions.PLAIN);
        assertEquals(ChatStatus.State.UNAVAILABLE, late.client.chatStatus().state());

        station.start();
        Stream.of(ada, bo, cy).forEach(talker -> talker.awaitChat(ChatStatus.State.AVAILABLE));
        east.runUntil(() -> late.client.chatStatus().state() == ChatStatus.State.AVAILABLE);

        assertCirclesWork();
        assertEquals(List.of(), ada.player.heard(ClientEvent.Reconnecting.class));
    }

    @Test
    void whatChangesWhileTheServersLinkIsDownIsCaughtUp() {
        formCircles();
        station.gamesAreCutOff = true;
        station.hangUpOn(east);
        bo.logOut();
        ada.type("/p alone");
        station.gamesAreCutOff = false;
        east.runFor(Duration.ofSeconds(6));

        cy.isRefused("/w Bo@east hello", "Nobody called 'Bo'");
        assertEquals("1 in the party: Ada (leader).", ada.type("/party"));
    }

    @Test
    void kickFromARoomOutlastsTheGameServer() {
        formCircles();
        ada.type("/room kick den Bo@east");
        Scenario next = east.crashAndRestart(FakeChatHost.setupOf("east"), eastData);
        next.runUntil(() -> next.units().size() == 2);
        next.runFor(Duration.ofSeconds(6));

        bo.isRefused("/room join den", "have been kicked");
    }

    @Test
    void ignoreByFullNameStopsInvitationsToo() {
        ada.type("/ignore Bo@east");
        bo.type("/party invite Ada@east");

        assertEquals(List.of(), ada.news());
    }

    @Test
    void muteSaysWhenItReachesNobody() {
        assertTrue(ChatPlayer.owner(east, "Mo").type("/mute Cy@west").startsWith("Nobody called 'Cy@west' is on"));
    }
}
