package dev.ninegrid.client.status;

import dev.ninegrid.Internal;
import java.util.List;

/**
 * How a client stands with the chat service.
 *
 * @param problem while it is unavailable, why
 * @param channels those in which the player may speak, as last heard
 */
public record ChatStatus(State state, String problem, List<ChannelEntry> channels) {
    @Internal
    public static final String UNAVAILABLE_NOTICE =
            "Chat is unavailable. The game goes on, and chat comes back by itself.";

    @Internal
    public static final String RETURN_NOTICE = "Chat is back.";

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
