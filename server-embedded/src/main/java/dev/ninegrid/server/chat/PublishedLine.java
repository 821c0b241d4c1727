package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A chat line, shared by all its recipients and encoded only once. */
final class PublishedLine {
    private final Wire.ChatLine content;
    private final Set<PlayerKey> speaker;
    private final long whisperId;
    private byte @Nullable [] bytes;
    private @Nullable PublishedLine earlier;

    /**
     * @param speaker the speaker's aliases; empty for a notice
     * @param whisperId the id under which a game server stores it as an offline whisper, or 0
     */
    PublishedLine(Wire.ChatLine content, Set<PlayerKey> speaker, long whisperId) {
        this.content = content;
        this.speaker = speaker;
        this.whisperId = whisperId;
    }

    long number() {
        return content.getNumber();
    }

    long whisperId() {
        return whisperId;
    }

    boolean isFromAnyOf(Set<PlayerKey> speakers) {
        return !speakers.isEmpty() && !Collections.disjoint(speakers, speaker);
    }

    byte[] bytes() {
        if (bytes == null) {
            bytes = MessageEncoder.delimited(
                    Wire.ServerMessage.newBuilder().setChat(content).build());
        }
        return bytes;
    }

    /** A copy marked as said earlier, for history and redelivery. */
    PublishedLine asEarlier() {
        if (earlier == null) {
            earlier = content.getEarlier()
                    ? this
                    : new PublishedLine(content.toBuilder().setEarlier(true).build(), speaker, whisperId);
        }
        return earlier;
    }
}
