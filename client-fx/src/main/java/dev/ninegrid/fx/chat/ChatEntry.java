package dev.ninegrid.fx.chat;

import dev.ninegrid.client.ChatLine;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.protocol.text.ChannelNames;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line in the chat log, whether it is shown as a warning, the window's own link on it, and when it arrived. */
record ChatEntry(ChatLine line, boolean warning, @Nullable LocalLink link, long receivedNanos) {
    private static final double SECONDS_SHOWN = 15;
    private static final double SECONDS_SHOWN_IF_URGENT = 60;
    private static final double FADE_SECONDS = 1;

    ChatEntry(ChatLine line, boolean warning) {
        this(line, warning, null, System.nanoTime());
    }

    ChatEntry withLink(LocalLink added) {
        return new ChatEntry(line, warning, added, receivedNanos);
    }

    /** How visible the line is in an idle chat. Lines that ask for an answer stay longer. */
    double opacityAt(long nowNanos) {
        boolean awaitsAnswer =
                (isUrgent() && !line.own()) || line.parts().stream().anyMatch(ChatLine.Invitation.class::isInstance);
        double left = (awaitsAnswer ? SECONDS_SHOWN_IF_URGENT : SECONDS_SHOWN) - (nowNanos - receivedNanos) / 1e9;
        return Math.max(0, Math.min(1, left / FADE_SECONDS));
    }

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
        if (part instanceof ChatLine.PlaceLink place) {
            return new ChatLine.PlaceLink(
                    place.text(), place.map(), translator.name(place.mapTitle()), place.position());
        }
        return inNotice && part instanceof ChatLine.PlainText plain
                ? new ChatLine.PlainText(translator.notice(plain.message()))
                : part;
    }
}
