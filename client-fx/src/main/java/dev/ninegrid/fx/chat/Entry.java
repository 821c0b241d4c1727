package dev.ninegrid.fx.chat;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.language.GameWords;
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

    /** Translates what the game and the server have put into a line. What a player wrote stays as it is. */
    static Entry heard(ChatLine line, GameWords words) {
        List<ChatLine.Part> parts = line.parts().stream()
                .map(part -> translated(part, line.isNotice(), words))
                .toList();
        return new Entry(
                new ChatLine(
                        line.channel(),
                        line.from(),
                        line.to(),
                        parts,
                        line.time(),
                        line.own(),
                        line.earlier(),
                        line.mentionsMe()),
                false);
    }

    private static ChatLine.Part translated(ChatLine.Part part, boolean inNotice, GameWords words) {
        if (part instanceof ChatLine.Item item && item.text().matches("\\[.+]")) {
            return new ChatLine.Item(
                    "[" + words.name(item.text().substring(1, item.text().length() - 1)) + "]",
                    words.name(item.description()));
        }
        return inNotice && part instanceof ChatLine.Words ? new ChatLine.Words(words.notice(part.text())) : part;
    }
}
