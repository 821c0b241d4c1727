package dev.ninegrid.server.realm;

import static dev.ninegrid.server.testing.ChatPlayer.PASSWORD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.server.store.account.PasswordHasher;
import dev.ninegrid.server.testing.ChatPlayer;
import dev.ninegrid.server.testing.DeploymentFixture;
import dev.ninegrid.server.testing.TestDeployment;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("slow")
class ConfusableNameLoginTest extends DeploymentFixture {
    private static final String CYRILLIC_ADA = "\u0410da";

    @ParameterizedTest
    @EnumSource
    void nobodyNewMayLookLikeAnAccount(TestDeployment.Kind kind) throws Exception {
        start(kind);
        server.account("Ada").logOut();

        for (String twin : List.of(CYRILLIC_ADA, "\u0430DA", "Ada\u2065", "A\uD834\uDD59da")) {
            assertTrue(server.refusal(Login.guest(twin)).reason().contains("looks like the account 'Ada'"), twin);
            assertEquals(
                    Trouble.NAME_TAKEN,
                    server.refusal(Login.accountOrNew(twin, PASSWORD)).trouble(),
                    twin);
        }
        assertTrue(server.refusal(Login.guest("\uD834\uDD59")).reason().contains("empty"));
    }

    @ParameterizedTest
    @EnumSource
    void nobodyMayLookLikeAGuestUntilTheGuestHasLeft(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer ada = server.guest("Ada");

        assertEquals(
                Trouble.NAME_TAKEN, server.refusal(Login.guest(CYRILLIC_ADA)).trouble());
        assertEquals(
                Trouble.NAME_TAKEN,
                server.refusal(Login.newAccount(CYRILLIC_ADA, PASSWORD)).trouble());
        ada.logOut();
        server.guest(CYRILLIC_ADA);
    }

    @ParameterizedTest
    @EnumSource
    void accountsThatAlreadyLookAlikeEachStayThemselves(TestDeployment.Kind kind) throws Exception {
        start(kind);
        String hash = new PasswordHasher().hash(PASSWORD);
        for (String name : List.of("Ada", CYRILLIC_ADA)) {
            server.database
                    .accounts()
                    .changePassword(server.database.accounts().createLocal(name).orElseThrow(), hash, null);
        }
        ChatPlayer latin = server.account("Ada");
        ChatPlayer cyrillic = server.account(CYRILLIC_ADA);
        ChatPlayer host = server.owner();

        host.type("/w ada one");
        host.type("/w " + CYRILLIC_ADA + " two");
        server.await(host.player.client.command("wave", CYRILLIC_ADA));
        host.type("/ignore " + CYRILLIC_ADA);
        host.type("/mute " + CYRILLIC_ADA);
        host.news();
        latin.type("three");

        host.heard("world Ada: three");
        latin.heard("whisper Host: one", "world Ada: three");
        cyrillic.heard("whisper Host: two", "world Ada: three");
        cyrillic.isRefused("four", "muted");
        assertEquals(List.of(), latin.player.heard(ClientEvent.Notice.class));
        assertEquals(
                List.of(new ClientEvent.Notice("Host waves.", false)), cyrillic.player.heard(ClientEvent.Notice.class));

        server.await(host.player.client.ban(CYRILLIC_ADA));
        assertEquals(Trouble.BANNED, cyrillic.player.awaitEnd().trouble());
        assertTrue(latin.player.isConnected());
        server.account("Ada");
    }

    @ParameterizedTest
    @EnumSource
    void moderatorReachesANameThatTheyCannotType(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer host = server.owner();
        ChatPlayer account = server.account(CYRILLIC_ADA);
        ChatPlayer guest = server.guest("B\u043E");

        assertTrue(host.type("/mute Bo").startsWith("Muted"));
        guest.isRefused("hello", "muted");
        host.type("/unmute Bo");
        guest.type("hello");
        server.await(host.player.client.kick("Bo"));
        server.await(host.player.client.ban("Ada"));

        assertEquals(Trouble.KICKED, guest.player.awaitEnd().trouble());
        assertEquals(Trouble.BANNED, account.player.awaitEnd().trouble());
        assertEquals(
                Trouble.BANNED,
                server.refusal(Login.account(CYRILLIC_ADA, PASSWORD)).trouble());
    }

    @ParameterizedTest
    @EnumSource
    void guildsAndRoomsCannotBeImitated(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer ada = server.account("Ada");
        ChatPlayer bo = server.account("Bo");
        ada.type("/guild create Owls");
        ada.type("/room create trade");

        bo.isRefused("/guild create \u041Ewls", "already");
        bo.isRefused("/room create tr\u0430de", "room #trade already");
        ada.type("/guild leave");
        ada.type("/room leave trade");
        bo.type("/guild create \u041Ewls");
        bo.type("/room create tr\u0430de");
    }

    @ParameterizedTest
    @EnumSource
    void guestDoesNotShedAnIgnoreOrARoomsKickByALookAlike(TestDeployment.Kind kind) throws Exception {
        start(kind);
        ChatPlayer bo = server.guest("Bo");
        ChatPlayer ada = server.guest("Ada");
        bo.type("/room create den");
        ada.type("/room join den");
        bo.type("/room kick den Ada");
        bo.type("/ignore Ada");
        ada.logOut();

        ChatPlayer again = server.guest(CYRILLIC_ADA);
        again.type("hello");

        bo.heard();
        again.isRefused("/room join den", "kicked");
    }
}
