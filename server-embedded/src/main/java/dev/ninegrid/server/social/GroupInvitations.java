package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ChatText;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Hands out invitations to parties, guilds and rooms, and lets them lapse. */
final class GroupInvitations {
    private static final int MAX_HELD = 20;
    private static final Duration LIFETIME = Duration.ofMinutes(5);

    private final DesiredChatState chatState;
    private final Ticker ticker;

    GroupInvitations(DesiredChatState chatState, Ticker ticker) {
        this.chatState = chatState;
        this.ticker = ticker;
    }

    /** Whoever is ignored is not told so, and asking again does not ring again. */
    void send(SocialPlayer guest, SocialGroup circle, SocialPlayer by) {
        if (guest.ignores(by) || has(guest, circle)) {
            return;
        }
        guest.invitations.put(
                circle, new SocialPlayer.PendingInvitation(by.name, ticker.nanoTime() + LIFETIME.toNanos()));
        if (guest.invitations.size() > MAX_HELD) {
            guest.invitations.remove(guest.invitations.keySet().iterator().next());
        }
        String name = circle.name.isEmpty() ? by.name : circle.name;
        chatState.postNotice(
                guest.id,
                ChannelNames.SYSTEM,
                ChatText.words(by.name + " invites you to " + (circle.name.isEmpty() ? "a party" : circle) + ": "),
                Wire.ChatPart.newBuilder()
                        .setText("/" + SocialGroup.word(circle.kind) + " join " + name)
                        .setInvitation(Wire.Circle.newBuilder()
                                .setKind(circle.kind)
                                .setVerb(Wire.Circle.Verb.JOIN)
                                .setName(name))
                        .build());
    }

    boolean has(SocialPlayer person, SocialGroup circle) {
        return heldBy(person).containsKey(circle);
    }

    private Map<SocialGroup, SocialPlayer.PendingInvitation> heldBy(SocialPlayer person) {
        person.invitations
                .entrySet()
                .removeIf(entry ->
                        entry.getKey().members.isEmpty() || entry.getValue().expiresNanos() - ticker.nanoTime() <= 0);
        return person.invitations;
    }

    /** The name is a guild's or an inviter's, and may be empty if there is only one. It throws a {@link RequestRefusedException} if none fits. */
    SocialGroup find(SocialPlayer asker, Wire.Circle.Kind kind, String name) {
        List<SocialGroup> inviting = heldBy(asker).entrySet().stream()
                .filter(entry -> entry.getKey().kind == kind)
                .filter(entry -> name.isEmpty()
                        || (entry.getKey().isGuild()
                                ? entry.getKey().isCalled(name)
                                : PlayerText.nameKey(entry.getValue().by()).equals(PlayerText.nameKey(name))))
                .map(Map.Entry::getKey)
                .toList();
        if (inviting.isEmpty()) {
            throw RequestRefusedException.forbidden("You have no such invitation, or it is older than "
                    + LIFETIME.toMinutes() + " minutes. Ask for one.");
        }
        if (inviting.size() > 1 && name.isEmpty()) {
            throw RequestRefusedException.invalid(
                    "You have several invitations. Say which, with /" + SocialGroup.word(kind) + " join NAME.");
        }
        return inviting.get(inviting.size() - 1);
    }
}
