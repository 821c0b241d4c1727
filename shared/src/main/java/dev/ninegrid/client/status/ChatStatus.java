package dev.ninegrid.client.status;

import dev.ninegrid.text.UserMessage;
import java.util.List;

/**
 * The state of a client's connection to the chat service.
 *
 * @param problem the reason, while the service is unavailable
 * @param channels the channels in which the player may speak, as last reported
 */
public record ChatStatus(State state, UserMessage problem, List<ChannelEntry> channels) {
    public static final UserMessage UNAVAILABLE_NOTICE = UserMessage.of("Chat is unavailable. Trying to reconnect.");

    public static final UserMessage RETURN_NOTICE = UserMessage.of("Chat is back.");

    public ChatStatus {
        channels = List.copyOf(channels);
    }

    public enum State {
        CONNECTING,
        AVAILABLE,
        UNAVAILABLE
    }

    /** The title is a map's or a guild's name, or empty. */
    public record ChannelEntry(String name, String title) {}
}
