package dev.ninegrid.fx.chat;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.protocol.text.ChannelNames;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** A line in the chat log, and whether it is shown as a warning. */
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

    /**
     * Whether the line is addressed to this player or one of their groups, and so counts as unread even on the All tab.
     */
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

    /**
     * Translates the parts of a line that came from the game or the server. A player's own words are never translated.
     */
    static ChatEntry received(ChatLine line, GameTranslator translator) {
        List<ChatLine.Part> parts = line.parts().stream()
                .map(part -> translated(part, line.isNotice(), translator))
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

    private static ChatLine.Part translated(ChatLine.Part part, boolean inNotice, GameTranslator translator) {
        if (part instanceof ChatLine.ItemLink item && item.text().matches("\\[.+]")) {
            return new ChatLine.ItemLink(
                    "[" + translator.name(item.text().substring(1, item.text().length() - 1)) + "]",
                    translator.name(item.description()));
        }
        return inNotice && part instanceof ChatLine.PlainText plain
                ? new ChatLine.PlainText(translator.notice(plain.message()))
                : part;
    }
}
