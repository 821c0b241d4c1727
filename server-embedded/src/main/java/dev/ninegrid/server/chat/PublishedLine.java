package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One line, shared by all who get it, and encoded once for them. */
final class PublishedLine {
    private final Wire.ChatLine content;
    private final Set<PlayerKey> speaker;
    private final long letter;
    private byte @Nullable [] bytes;
    private @Nullable PublishedLine earlier;

    /**
     * @param speaker the speaker's aliases; empty for a notice
     * @param letter the id under which a game server keeps it, or 0
     */
    PublishedLine(Wire.ChatLine content, Set<PlayerKey> speaker, long letter) {
        this.content = content;
        this.speaker = speaker;
        this.letter = letter;
    }

    long number() {
        return content.getNumber();
    }

    long letter() {
        return letter;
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

    /** The same, marked as no news. */
    PublishedLine asEarlier() {
        if (earlier == null) {
            earlier = content.getEarlier()
                    ? this
                    : new PublishedLine(content.toBuilder().setEarlier(true).build(), speaker, letter);
        }
        return earlier;
    }
}
