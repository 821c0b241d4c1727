package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;

/** Gives lines their number and timestamp, and delivers them to their recipients. */
final class LinePublisher {
    private final RecipientRegistry registry;
    private final QualifiedNames names;
    private final InstantSource clock;
    private long lastNumber;

    LinePublisher(RecipientRegistry registry, QualifiedNames names, InstantSource clock) {
        this.registry = registry;
        this.names = names;
        this.clock = clock;
    }

    Wire.ChatLine.Builder draft(ChatMember speaker, List<Wire.ChatPart> parts) {
        return Wire.ChatLine.newBuilder()
                .setFrom(names.qualify(speaker.declared().getName(), speaker.creator))
                .addAllParts(parts)
                .setTimeMs(clock.millis());
    }

    void say(ChatMember speaker, ChatGroup group, List<Wire.ChatPart> parts) {
        PublishedLine line = number(
                draft(speaker, parts).setChannel(group.declared().getChannel()).setHistory(group.historyId()),
                speaker.aliases(),
                0);
        group.remember(line);
        String audience = group.declared().getAudience();
        deliver(
                line,
                audience.isEmpty()
                        ? group
                        : registry.find(group.creator, audience).orElse(group));
    }

    void whisper(ChatMember speaker, Wire.ChatLine line, ChatMember recipient, long whisperId) {
        recipient.deliver(number(line.toBuilder(), speaker.aliases(), whisperId));
    }

    void post(String server, Inner.Post post) {
        Wire.ChatLine given = post.getLine();
        Wire.ChatLine.Builder line =
                given.toBuilder().clearHistory().setTimeMs(given.getTimeMs() == 0 ? clock.millis() : given.getTimeMs());
        deliver(
                number(
                        line,
                        given.hasFrom() ? Set.of(names.keyOf(given.getFrom(), server)) : Set.of(),
                        post.getLetter()),
                registry.require(server, post.getRecipient()));
    }

    private PublishedLine number(Wire.ChatLine.Builder line, Set<PlayerKey> speaker, long whisperId) {
        return new PublishedLine(line.setNumber(++lastNumber).build(), speaker, whisperId);
    }

    private void deliver(PublishedLine line, ChatRecipient recipient) {
        registry.forEachMember(recipient, member -> member.deliver(line));
    }
}
