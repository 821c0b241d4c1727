package dev.ninegrid.fx.language;

import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.fx.InitialScreen;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowFixture;
import dev.ninegrid.fx.testing.WindowHarness;
import java.io.IOException;
import java.nio.file.Files;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Test;

class LanguageWindowTest extends WindowFixture {
    @Test
    void chineseIsChosenPlayedInAndLeftWithoutARestart() throws IOException {
        WindowDriver player = harness.open(new InitialScreen.Start());
        player.fill("#name", "Mayor");
        player.click("#open-settings");
        player.click("#language-zh-Hans");
        player.awaitText("#close-settings", "完成");
        player.click("#close-settings");
        player.awaitText("#play", "开始游戏");
        assertTrue(Files.readString(folder.resolve("settings.json")).contains("\"language\": \"zh-Hans\""));

        player.click("#play");
        player.awaitWorld();
        player.awaitText("#dialog", "点击地面走动");
        player.press(KeyCode.ESCAPE);
        WindowHarness.await("the dialog to close", () -> !player.shows("#dialog"));
        player.awaitText("#quests", "收集宝石和金币（0/30）");
        player.press(KeyCode.DIGIT2);
        player.awaitText("#hint", "你没有受伤。");
        player.say("/party create");
        player.awaitText("#chat-log", "你创建了队伍。");
        // A player's name and words are their own, though the game has a translation for both.
        player.say("You are not hurt.");
        player.awaitText("#chat-log", "世界 Mayor: You are not hurt.");

        player.click("#open-settings");
        player.click("#language-en");
        player.click("#close-settings");
        player.awaitText("#leave", "Leave");
        player.awaitText("#tab-party", "Party");
        player.awaitText("#readings", "Health");
    }
}
