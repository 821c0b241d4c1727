package dev.ninegrid.fx.chat;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ChatLine;
import java.time.Duration;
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
    void linesCountOnlyWhileOutOfSight() {
        hear("world", false, false);
        hear("party", false, false);
        assertFalse(tabs.hasUnread());

        tabs.select("map");
        hear("world", false, false);
        hear("party", true, false);
        assertEquals(List.of(1, 0), List.of(tabs.of("world").unread, tabs.of("party").unread));

        hear("party", false, false);
        tabs.select(ChatTabs.ALL);
        assertFalse(tabs.hasUnread());
    }

    @Test
    void whisperFadesLaterThanAnOrdinaryLine() {
        var whisper = new ChatLine("whisper", "Bo", "Ada", List.of(), Instant.EPOCH, false, false, false);
        var ordinary = new ChatLine("world", "Bo", "", List.of(), Instant.EPOCH, false, false, false);
        long later = Duration.ofSeconds(30).toNanos();

        assertEquals(1, new ChatEntry(ordinary, false, null, 0).opacityAt(0));
        assertEquals(0, new ChatEntry(ordinary, false, null, 0).opacityAt(later));
        assertEquals(1, new ChatEntry(whisper, false, null, 0).opacityAt(later));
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
