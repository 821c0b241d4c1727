package dev.ninegrid.server.chat;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;

/** Numbers and dates lines, and hands them to their recipients. */
final class Press {
    private final Register register;
    private final Names names;
    private final InstantSource clock;
    private long lastNumber;

    Press(Register register, Names names, InstantSource clock) {
        this.register = register;
        this.names = names;
        this.clock = clock;
    }

    Wire.ChatLine.Builder draft(Member speaker, List<Wire.ChatPart> parts) {
        return Wire.ChatLine.newBuilder()
                .setFrom(names.write(speaker.declared().getName(), speaker.creator))
                .addAllParts(parts)
                .setTimeMs(clock.millis());
    }

    void say(Member speaker, Group group, List<Wire.ChatPart> parts) {
        Line line = print(
                draft(speaker, parts).setChannel(group.declared().getChannel()).setHistory(group.historyId()),
                speaker.aliases(),
                0);
        group.remember(line);
        String audience = group.declared().getAudience();
        deliver(
                line,
                audience.isEmpty()
                        ? group
                        : register.find(group.creator, audience).orElse(group));
    }

    void whisper(Member speaker, Wire.ChatLine line, Member reader, long letter) {
        reader.take(print(line.toBuilder(), speaker.aliases(), letter));
    }

    void post(String server, Inner.Post post) {
        Wire.ChatLine given = post.getLine();
        Wire.ChatLine.Builder line =
                given.toBuilder().clearHistory().setTimeMs(given.getTimeMs() == 0 ? clock.millis() : given.getTimeMs());
        deliver(
                print(
                        line,
                        given.hasFrom() ? Set.of(names.handleOf(given.getFrom(), server)) : Set.of(),
                        post.getLetter()),
                register.require(server, post.getRecipient()));
    }

    private Line print(Wire.ChatLine.Builder line, Set<Handle> speaker, long letter) {
        return new Line(line.setNumber(++lastNumber).build(), speaker, letter);
    }

    private void deliver(Line line, Recipient recipient) {
        register.reach(recipient, member -> member.take(line));
    }
}
