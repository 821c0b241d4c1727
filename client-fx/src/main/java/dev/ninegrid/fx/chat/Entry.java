package dev.ninegrid.fx.chat;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.protocol.Channels;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** A line as the panel keeps it. */
record Entry(ChatLine line, boolean warning) {
    static Entry remark(String text, boolean warning) {
        return new Entry(
                new ChatLine(
                        Channels.SYSTEM, "", "", List.of(new ChatLine.Words(text)), Instant.now(), false, false, false),
                warning);
    }

    /** It is for this player or their friends, so it should not scroll by unnoticed among the rest. */
    boolean isPersonal() {
        return isUrgent()
                || !(line.isNotice()
                        || Set.of(Channels.NEARBY, Channels.MAP, Channels.WORLD).contains(line.channel()));
    }

    boolean isUrgent() {
        return line.mentionsMe() || !line.to().isEmpty();
    }

    boolean repeats(Entry other) {
        return line.time().equals(other.line.time())
                && line.from().equals(other.line.from())
                && line.to().equals(other.line.to())
                && line.parts().equals(other.line.parts());
    }
}
