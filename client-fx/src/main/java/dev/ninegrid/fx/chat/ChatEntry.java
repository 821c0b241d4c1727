package dev.ninegrid.fx.chat;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.protocol.text.ChannelNames;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** A line as the panel keeps it. */
record ChatEntry(ChatLine line, boolean warning) {
    static ChatEntry notice(String text, boolean warning) {
        return new ChatEntry(
                new ChatLine(
                        ChannelNames.SYSTEM,
                        "",
                        "",
                        List.of(new ChatLine.PlainText(text)),
                        Instant.now(),
                        false,
                        false,
                        false),
                warning);
    }

    /** It is for this player or their friends, so it should not scroll by unnoticed among the rest. */
    boolean isPersonal() {
        return isUrgent()
                || !(line.isNotice()
                        || Set.of(ChannelNames.NEARBY, ChannelNames.MAP, ChannelNames.WORLD)
                                .contains(line.channel()));
    }

    boolean isUrgent() {
        return line.mentionsMe() || !line.to().isEmpty();
    }

    boolean repeats(ChatEntry other) {
        return line.time().equals(other.line.time())
                && line.from().equals(other.line.from())
                && line.to().equals(other.line.to())
                && line.parts().equals(other.line.parts());
    }

    /** Translates what the game and the server have put into a line. What a player wrote stays as it is. */
    static ChatEntry received(ChatLine line, GameTranslator words) {
        List<ChatLine.Part> parts = line.parts().stream()
                .map(part -> translated(part, line.isNotice(), words))
                .toList();
        return new ChatEntry(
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

    private static ChatLine.Part translated(ChatLine.Part part, boolean inNotice, GameTranslator words) {
        if (part instanceof ChatLine.ItemLink item && item.text().matches("\\[.+]")) {
            return new ChatLine.ItemLink(
                    "[" + words.name(item.text().substring(1, item.text().length() - 1)) + "]",
                    words.name(item.description()));
        }
        return inNotice && part instanceof ChatLine.PlainText
                ? new ChatLine.PlainText(words.notice(part.text()))
                : part;
    }
}
