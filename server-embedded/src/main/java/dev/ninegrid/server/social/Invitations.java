package dev.ninegrid.server.social;

import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.Denial;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Hands out invitations to parties, guilds and rooms, and lets them lapse. */
final class Invitations {
    private static final int MAX_HELD = 20;
    private static final Duration LIFETIME = Duration.ofMinutes(5);

    private final Directory directory;
    private final Ticker ticker;

    Invitations(Directory directory, Ticker ticker) {
        this.directory = directory;
        this.ticker = ticker;
    }

    /** Whoever is ignored is not told so, and asking again does not ring again. */
    void hand(Person guest, Circle circle, Person by) {
        if (guest.ignores(by) || has(guest, circle)) {
            return;
        }
        guest.invitations.put(circle, new Person.Invitation(by.name, ticker.nanoTime() + LIFETIME.toNanos()));
        if (guest.invitations.size() > MAX_HELD) {
            guest.invitations.remove(guest.invitations.keySet().iterator().next());
        }
        String name = circle.name.isEmpty() ? by.name : circle.name;
        directory.tell(
                guest.id,
                Channels.SYSTEM,
                ChatText.words(by.name + " invites you to " + (circle.name.isEmpty() ? "a party" : circle) + ": "),
                Wire.ChatPart.newBuilder()
                        .setText("/" + Circle.word(circle.kind) + " join " + name)
                        .setInvitation(Wire.Circle.newBuilder()
                                .setKind(circle.kind)
                                .setVerb(Wire.Circle.Verb.JOIN)
                                .setName(name))
                        .build());
    }

    boolean has(Person person, Circle circle) {
        return heldBy(person).containsKey(circle);
    }

    private Map<Circle, Person.Invitation> heldBy(Person person) {
        person.invitations
                .entrySet()
                .removeIf(entry ->
                        entry.getKey().members.isEmpty() || entry.getValue().expiresNanos() - ticker.nanoTime() <= 0);
        return person.invitations;
    }

    /** The name is a guild's or an inviter's, and may be empty if there is only one. It throws a {@link Denial} if none fits. */
    Circle find(Person asker, Wire.Circle.Kind kind, String name) {
        List<Circle> inviting = heldBy(asker).entrySet().stream()
                .filter(entry -> entry.getKey().kind == kind)
                .filter(entry -> name.isEmpty()
                        || (entry.getKey().isGuild()
                                ? entry.getKey().isCalled(name)
                                : PlayerText.nameKey(entry.getValue().by()).equals(PlayerText.nameKey(name))))
                .map(Map.Entry::getKey)
                .toList();
        if (inviting.isEmpty()) {
            throw Denial.forbidden("You have no such invitation, or it is older than " + LIFETIME.toMinutes()
                    + " minutes. Ask for one.");
        }
        if (inviting.size() > 1 && name.isEmpty()) {
            throw Denial.invalid("You have several invitations. Say which, with /" + Circle.word(kind) + " join NAME.");
        }
        return inviting.get(inviting.size() - 1);
    }
}
