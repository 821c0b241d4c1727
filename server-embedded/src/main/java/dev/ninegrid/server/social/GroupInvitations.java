package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** Sends invitations to parties, guilds and rooms, and expires them. */
final class GroupInvitations {
    private static final int MAX_HELD = 20;
    private static final Duration LIFETIME = Duration.ofMinutes(5);

    private final DesiredChatState chatState;
    private final Ticker ticker;

    GroupInvitations(DesiredChatState chatState, Ticker ticker) {
        this.chatState = chatState;
        this.ticker = ticker;
    }

    /** Does nothing if the invitee ignores the inviter, who is not told so, or already has this invitation. */
    void send(SocialPlayer invitee, SocialGroup group, SocialPlayer by) {
        if (invitee.ignores(by) || has(invitee, group)) {
            return;
        }
        invitee.invitations.put(
                group, new SocialPlayer.PendingInvitation(by.name, ticker.nanoTime() + LIFETIME.toNanos()));
        if (invitee.invitations.size() > MAX_HELD) {
            invitee.invitations.remove(invitee.invitations.keySet().iterator().next());
        }
        String name = group.name.isEmpty() ? by.name : group.name;
        chatState.postNotice(
                invitee.id,
                ChannelNames.SYSTEM,
                UserMessageCodec.chatPart(UserMessage.of(
                        "%s invites you to %s: ",
                        by.name, group.name.isEmpty() ? UserMessage.of("a party") : group.label())),
                Wire.ChatPart.newBuilder()
                        .setText("/" + SocialGroup.kindName(group.kind) + " join " + name)
                        .setInvitation(Wire.Circle.newBuilder()
                                .setKind(group.kind)
                                .setVerb(Wire.Circle.Verb.JOIN)
                                .setName(name))
                        .build());
    }

    boolean has(SocialPlayer player, SocialGroup group) {
        return heldBy(player).containsKey(group);
    }

    private Map<SocialGroup, SocialPlayer.PendingInvitation> heldBy(SocialPlayer player) {
        player.invitations
                .entrySet()
                .removeIf(entry ->
                        entry.getKey().members.isEmpty() || entry.getValue().expiresNanos() - ticker.nanoTime() <= 0);
        return player.invitations;
    }

    /**
     * Finds the group to which an invitation leads, or throws a {@link RequestRefusedException}.
     *
     * @param name the guild's or the inviter's name; it may be empty if there is only one invitation
     */
    SocialGroup find(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        List<SocialGroup> inviting = heldBy(requester).entrySet().stream()
                .filter(entry -> entry.getKey().kind == kind)
                .filter(entry -> name.isEmpty()
                        || (entry.getKey().isGuild()
                                ? entry.getKey().isCalled(name)
                                : UntrustedText.nameKey(entry.getValue().by()).equals(UntrustedText.nameKey(name))))
                .map(Map.Entry::getKey)
                .toList();
        if (inviting.isEmpty()) {
            throw RequestRefusedException.forbidden(UserMessage.of(
                    "You have no such invitation, or it is older than %s minutes. Ask for one.", LIFETIME.toMinutes()));
        }
        if (inviting.size() > 1 && name.isEmpty()) {
            throw RequestRefusedException.invalid(UserMessage.of(
                    "You have several invitations. Say which, with /%s join NAME.", SocialGroup.kindName(kind)));
        }
        return inviting.get(inviting.size() - 1);
    }
}
