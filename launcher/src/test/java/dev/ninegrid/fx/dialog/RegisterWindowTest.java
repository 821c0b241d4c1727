package dev.ninegrid.fx.dialog;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.server.GameServer;
import dev.ninegrid.server.GameSource;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.world.Position;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

/** A guest registers while playing, and is where they were at the next login. */
class RegisterWindowTest extends WindowFixture {
    private static final String PASSWORD = "long enough";
    private static final Position GOAL = Position.ofTiles(12, 11);

    @Test
    void inTheWindow() throws Exception {
        try (GameServer server = GameServer.start(
                new ServerSetup(), GameSource.map(ColouredTileMap.plain(20).writeIn(folder)))) {
            var address = new ServerAddress("127.0.0.1", server.address().getPort());
            WindowDriver ada = harness.open(new InitialScreen.Join(address, Login.guest("Ada"), null))
                    .awaitWorld();
            ada.clickGround(GOAL);
            ada.awaitArrivalAt(GOAL);
            Position place = onFx(ada::view).self().position();

            ada.say("/register");
            ada.fill("#new-password", PASSWORD);
            ada.fill("#password-again", PASSWORD);
            ada.press(KeyCode.ENTER);
            ada.click("#password-done");
            ada.click("#leave");

            GameClient later = harness.connector()
                    .connect(address, Login.account("Ada", PASSWORD), ClientOptions.PLAIN, event -> {});
            await("the account to be in the world", () -> later.view().isPresent());
            assertEquals(place, later.view().orElseThrow().self().position());
        }
    }
}
