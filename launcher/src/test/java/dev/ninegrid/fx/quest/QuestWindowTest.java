package dev.ninegrid.fx.quest;

import static dev.ninegrid.fx.testing.WindowHarness.await;
import static dev.ninegrid.fx.testing.WindowHarness.onFx;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.client.status.ChatStatus;
import dev.ninegrid.fx.testing.Screenshot;
import dev.ninegrid.fx.testing.WindowDriver;
import dev.ninegrid.fx.testing.WindowHarness;
import dev.ninegrid.launcher.testing.QuestRules;
import dev.ninegrid.world.Position;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.control.Label;
import javafx.scene.control.ProgressBar;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class QuestWindowTest {
    private static final int GOLD = 0xffffd166;

    private WindowDriver ada;

    @Test
    void arrowFollowsTheChosenQuestAndThePartyPanelFollowsItsMembers(@TempDir Path folder) throws Exception {
        try (var harness = new WindowHarness(folder, QuestRules.writeIn(folder.resolve("game")), 0)) {
            ada = harness.play(null, "Ada");
            awaitArrow(false, true);
            ada.tabTo("#quest-1");
            ada.press(KeyCode.ENTER);
            awaitArrow(true, false);
            ada.click("#quest-1");
            awaitArrow(false, false);

            ada.client().command("hurt", "").join();
            await("the new step", () -> textsIn("#quests").contains("Go to bed") && ada.shows(".quest:changed"));
            assertFalse(onFx(() -> ada.shows("#party")));

            GameClient bo = harness.connector()
                    .connect(harness.world().open(null).address(), Login.guest("Bo"), ClientOptions.PLAIN, event -> {});
            await(
                    "Bo's chat",
                    () -> bo.chatStatus().state() == ChatStatus.State.AVAILABLE
                            && bo.view().isPresent());
            ada.client().chat(typed("/party invite Bo")).join();
            bo.chat(typed("/party join")).join();
            bo.command("hurt", "").join();
            await(
                    "Bo's bar",
                    () -> ada.shows("#party .meter")
                            && ((ProgressBar) ada.node("#party .meter")).getProgress() == 0.75);
            bo.command("west", "").join();
            await("Bo's map", () -> textsIn("#party").equals(List.of("Bo", "Westfold")));
        }
    }

    private static ChatCommand typed(String line) {
        return ((TypedLine.Chat) TypedLine.parse(line)).command();
    }

    private List<String> textsIn(String panel) {
        return ada.node(panel).lookupAll(".label").stream()
                .map(label -> ((Label) label).getText())
                .sorted()
                .toList();
    }

    private void awaitArrow(boolean west, boolean east) {
        await("the arrow", () -> {
            Screenshot picture = ada.picture();
            return hasArrowAt(picture, -76) == west && hasArrowAt(picture, 76) == east;
        });
    }

    private boolean hasArrowAt(Screenshot picture, int offset) {
        Position player = ada.view().self().position();
        return picture.at(ada.viewport().x(player) + offset, ada.viewport().y(player) - 22) == GOLD;
    }
}
