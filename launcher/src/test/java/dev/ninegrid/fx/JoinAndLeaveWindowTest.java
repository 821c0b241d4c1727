package dev.ninegrid.fx;

import static dev.ninegrid.fx.testing.ColouredTileMap.GREEN;
import static dev.ninegrid.fx.testing.ColouredTileMap.RED;
import static dev.ninegrid.fx.testing.ColouredTileMap.ROSES;
import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.testing.ColouredTileMap;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.testing.WindowHarness;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class JoinAndLeaveWindowTest extends WindowFixture {
    @Test
    void playOpensTheTownAndTheNameIsRemembered() throws Exception {
        WindowDriver player = harness.open(new InitialScreen.Start());
        player.click("#name");
        player.press(KeyCode.SHORTCUT, KeyCode.A);
        player.write("Ada");

        player.click("#play");

        player.awaitWorld().awaitText("#status", "Town");
        assertEquals("Ada", onFx(player::view).self().name());
        try (var nextRun = new WindowHarness(folder, 0)) {
            nextRun.open(new InitialScreen.Start()).awaitText("#name", "Ada");
        }
    }

    @Test
    void damagedDatabaseIsToldAndLeftAsItIs() throws IOException {
        Path database = Files.createDirectory(folder.resolve("data")).resolve("ninegrid.db");
        Files.writeString(database, "This is no database.");

        WindowDriver ada =
                harness.open(new InitialScreen.Play(ColouredTileMap.plain(20).writeIn(folder), "Ada"));

        ada.awaitText("#reason", database.toString());
        ada.click("#play-on");
        ada.awaitWorld();
        assertEquals("This is no database.", Files.readString(database));
    }

    @Test
    void copyThatHasLostItsCharacterToAnotherSaysSo() throws Exception {
        Path map = ColouredTileMap.plain(20).writeIn(folder);
        WindowDriver ada = harness.play(map, "Ada");
        try (var second = new WindowHarness(folder, 0)) {
            second.play(map, "Ada");

            ada.awaitText("#reason", "has logged in on another server");
        }
    }

    @Test
    void hostingOnABusyPortNamesIt() throws IOException {
        try (var busy = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            WindowDriver ada = harness.open(new InitialScreen.Start());
            ada.click("#host");
            ada.fill("#host-port", Integer.toString(busy.getLocalPort()));
            ada.press(KeyCode.ENTER);

            ada.awaitText("#reason", "Port " + busy.getLocalPort() + " is in use");
        }
    }

    @Test
    void joinChecksTheAddressAndRemembersIt() throws IOException {
        String address = harness.world()
                .open(ColouredTileMap.plain(20).writeIn(folder))
                .address()
                .toString();
        WindowDriver player = harness.open(new InitialScreen.Start());
        player.click("#address");
        player.write("not an address");
        player.click("#join");
        player.awaitText("#problem", "is not an address");

        player.press(KeyCode.SHORTCUT, KeyCode.A);
        player.write(address);
        player.press(KeyCode.ENTER);
        player.click("#as-guest");
        player.click("#enter");
        player.awaitWorld().awaitText("#status", "meadow");
        player.click("#leave");
        player.awaitText("#address", address);
        player.awaitText("#recent", address);
        player.awaitText("#recent", " playing");
    }

    @Test
    void refusedConnectionSaysWhy() throws IOException {
        ServerAddress stopped =
                harness.world().open(ColouredTileMap.plain(20).writeIn(folder)).address();
        harness.world().close();

        WindowDriver ada = harness.open(new InitialScreen.Join(stopped, Login.guest("Ada"), null));

        ada.awaitText("#reason", stopped + " refused the connection");
        ada.click("#back");
        await("the start screen", () -> ada.shows("#start"));
    }

    @Test
    void lostConnectionSaysWhyAndRetryKeepsTheChat() throws IOException {
        WindowDriver ada = harness.play(ColouredTileMap.plain(20).writeIn(folder), "Ada");
        ada.say("Before");
        ada.awaitText("#chat-log", "Ada: Before");

        harness.world().close();
        ada.awaitText("#reason", "The server has stopped");
        ada.click("#retry");

        ada.awaitWorld().say("After");
        ada.awaitText("#chat-log", "Ada: After");
        ada.awaitText("#chat-log", "Ada: Before");
    }

    @Test
    void brokenMapSaysWhyAndOpensOnceMended() throws IOException {
        WindowDriver ada =
                harness.open(new InitialScreen.Play(Files.writeString(folder.resolve("meadow.tmx"), "<map"), "Ada"));
        ada.awaitText("#reason", "meadow.tmx, line 1");

        ColouredTileMap.plain(20).writeIn(folder);
        ada.click("#retry");

        ada.awaitWorld().awaitText("#status", "meadow");
    }

    @Test
    void brokenSaveKeepsTheOldMapAndGoodSaveReplacesIt() throws IOException {
        Path map = ColouredTileMap.plain(40).writeIn(folder);
        WindowDriver ada = harness.play(map, "Ada");

        Files.writeString(map, "<map");
        ada.awaitText("#chat-log", "meadow.tmx, line 1");
        assertTrue(onFx(ada::picture).share(GREEN) > 0.98);

        ColouredTileMap.plain(40).layer("Beds", (x, y) -> ROSES).writeIn(folder);
        await("the new map", () -> ada.picture().share(RED) > 0.98);
    }
}
