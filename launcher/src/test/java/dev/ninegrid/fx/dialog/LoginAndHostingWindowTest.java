package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.Trouble;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.world.Position;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LoginAndHostingWindowTest extends WindowFixture {
    private static final String PASSWORD = "long enough";

    private GameServer server;

    @AfterEach
    void stopServer() {
        if (server != null) {
            server.close();
        }
    }

    @Test
    void playerRegistersSeesTheLobbyChangesThePasswordAndEnters() throws Exception {
        ServerAddress address = start(new ServerSetup().name("The Green").password("gate"));
        harness.connector()
                .connect(address, Login.guest("Bo").withServerPassword("gate"), ClientOptions.PLAIN, event -> {});
        WindowDriver ada = harness.open(new InitialScreen.Join(address, null, null));
        ada.awaitText("#login", "The Green");
        ada.click("#register");
        ada.fill("#login-name", "Ada");
        ada.fill("#password", PASSWORD);
        ada.fill("#password-again", PASSWORD);
        ada.click("#create-account");
        ada.awaitText("#problem", "This server has a password");
        ada.fill("#server-password", "gate");
        ada.press(KeyCode.ENTER);

        ada.awaitText("#members", "Bo");
        ada.awaitText("#lobby", "meadow");
        ada.click("#change-password");
        ada.fill("#current-password", PASSWORD);
        ada.fill("#new-password", PASSWORD + "2");
        ada.fill("#password-again", PASSWORD + "2");
        ada.press(KeyCode.ENTER);
        ada.click("#password-done");
        ada.click("#enter");
        ada.awaitWorld();

        harness.connector()
                .connect(
                        address,
                        Login.account("ada", PASSWORD + "2").withServerPassword("gate"),
                        ClientOptions.PLAIN,
                        event -> {});
        ada.awaitText("#reason", "logged in somewhere else");
    }

    @Test
    void bannerShowsWhileTheServerIsGoneAndPlayGoesOnWhenItIsBack() throws Exception {
        WindowDriver ada = harness.open(new InitialScreen.Join(start(new ServerSetup()), Login.guest("Ada"), null))
                .awaitWorld();
        server.close();
        ada.awaitText("#banner", "The server has stopped");
        start(new ServerSetup().address(server.address()));

        await("the banner to go", () -> !ada.shows("#banner"));
        ada.clickGround(Position.ofTiles(12, 11));
        ada.awaitArrivalAt(Position.ofTiles(12, 11));
    }

    @Test
    void changedCertificateIsRefusedUntilThePlayerForgetsTheOldOne() throws Exception {
        ServerAddress address = start(new ServerSetup().tlsOnLoopback(true));
        harness.connector().probe(address).get();
        server.close();
        start(new ServerSetup().tlsOnLoopback(true).address(server.address()));
        WindowDriver ada = harness.open(new InitialScreen.Join(address, null, null));

        ada.awaitText("#reason", "has changed");
        ada.click("#forget");
        ada.awaitText("#login", server.fingerprint().orElseThrow());
    }

    @Test
    void hostSeesWhatToShareAndFriendsAreToldWhenHostingStops() throws Exception {
        WindowDriver ada = harness.open(new InitialScreen.Start());
        ada.click("#host");
        ada.fill("#host-port", "0");
        ada.fill("#host-password", "gate");
        ada.press(KeyCode.ENTER);
        ada.awaitText("#invitation", "both TCP and UDP");
        Matcher port = Pattern.compile("Open port ([0-9]+)").matcher(onFx(() -> ada.textOf("#invitation")));
        assertTrue(port.find());
        ada.click("#close-invitation");

        var end = new CompletableFuture<ClientEvent.Closed>();
        GameClient bo = harness.connector()
                .connect(
                        ServerAddress.parse("127.0.0.1:" + port.group(1)),
                        Login.guest("Bo").withServerPassword("gate"),
                        ClientOptions.PLAIN,
                        event -> {
                            if (event instanceof ClientEvent.Closed closed) {
                                end.complete(closed);
                            }
                        });
        await("Bo to be in the world", () -> bo.view().isPresent());
        ada.click("#leave");
        assertEquals(Trouble.SERVER_STOPPED, end.get().trouble());
    }

    private ServerAddress start(ServerSetup setup) throws Exception {
        server =
                GameServer.start(setup, GameSource.map(ColouredTileMap.plain(20).writeIn(folder)));
        return new ServerAddress("127.0.0.1", server.address().getPort());
    }
}
