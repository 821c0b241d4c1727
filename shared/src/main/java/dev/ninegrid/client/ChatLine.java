package dev.ninegrid.client;

import dev.ninegrid.Internal;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.time.Instant;
import java.util.List;
import java.util.stream.Collectors;

/**
 * A line of chat. The player's own lines come back as one too. All of its text is printable.
 *
 * @param channel as in {@link ChatCommand.Say}, or {@code whisper} or {@code system}
 * @param from empty for a notice
 * @param to empty unless it is a whisper
 * @param earlier it was said before the player joined the channel, or while they were not connected
 */
public record ChatLine(
        String channel,
        String from,
        String to,
        @Internal List<Part> parts,
        Instant time,
        boolean own,
        boolean earlier,
        boolean mentionsMe) {
    @Internal
    public ChatLine {
        parts = List.copyOf(parts);
    }

    /** A piece of a line: plain text or a link. */
    @Internal
    public sealed interface Part {
        String text();
    }

    @Internal
    public record PlainText(UserMessage message) implements Part {
        public PlainText(String text) {
            this(UserMessage.plain(text));
        }

        @Override
        public String text() {
            return message.english();
        }
    }

    /** A link to an item. The game server has checked that the speaker owned it. */
    @Internal
    public record ItemLink(String text, String description) implements Part {}

    /** A link to a place. The title is what players call the map, and is its name if it has no other. */
    @Internal
    public record PlaceLink(String text, String map, String mapTitle, Position position) implements Part {}

    @Internal
    public record Invitation(String text, ChatCommand.ManageGroup accept) implements Part {}

    public String text() {
        return parts.stream().map(Part::text).collect(Collectors.joining());
    }

    public boolean isNotice() {
        return from.isEmpty();
    }
}
