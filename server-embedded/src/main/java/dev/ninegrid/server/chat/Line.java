package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import java.util.Collections;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One line, shared by all who get it, and encoded once for them. */
final class Line {
    private final Wire.ChatLine content;
    private final Set<Handle> speaker;
    private final long letter;
    private byte @Nullable [] bytes;
    private @Nullable Line earlier;

    /**
     * @param speaker the speaker's aliases; empty for a notice
     * @param letter the id under which a game server keeps it, or 0
     */
    Line(Wire.ChatLine content, Set<Handle> speaker, long letter) {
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

    boolean isFromAnyOf(Set<Handle> speakers) {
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
    Line asEarlier() {
        if (earlier == null) {
            earlier = content.getEarlier()
                    ? this
                    : new Line(content.toBuilder().setEarlier(true).build(), speaker, letter);
        }
        return earlier;
    }
}
