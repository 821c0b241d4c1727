package dev.ninegrid.fx.chat;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.client.ChatLine;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;

class ChatTabsTest {
    private final ChatTabs tabs = new ChatTabs();

    private void hear(String channel, boolean own, boolean earlier) {
        tabs.add(new ChatEntry(
                new ChatLine(
                        channel, "Bo", "", List.of(new ChatLine.PlainText("hi")), Instant.EPOCH, own, earlier, false),
                false));
    }

    @Test
    void publicLinesCountOnlyWhileOutOfSightAndPersonalOnesUntilAnswered() {
        hear("world", false, false);
        hear("party", false, false);
        assertEquals(List.of(0, 1), List.of(tabs.of("world").unread, tabs.of("party").unread));

        tabs.select("map");
        hear("world", false, false);
        hear("party", true, false);
        assertEquals(List.of(1, 0), List.of(tabs.of("world").unread, tabs.of("party").unread));
    }

    @Test
    void historyThatHasBeenShownIsNotShownAgain() {
        hear("world", false, false);
        hear("world", false, true);

        assertEquals(1, tabs.of(ChatTabs.ALL).lines.newestFirst().count());
    }

    @Test
    void roomThatIsJoinedAgainHasItsEarlierLines() {
        hear("#trade", false, false);
        hear("world", false, false);
        tabs.join(List.of());

        assertEquals(1, tabs.of("#trade").lines.newestFirst().count());
    }
}
