package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.text.UserMessageCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import io.netty.util.concurrent.Ticker;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/**
 * Executes requests about parties, guilds and rooms, and decides who may make them. Each request yields a message for
 * the player, or fails with a {@link RequestRefusedException}.
 */
final class SocialGroupRules {
    private static final int MAX_ROOMS = 10;
    private static final int MAX_BARRED = 1_000;
    private static final int MAX_LISTED = 50;

    private final SocialPlayerIndex players;
    private final SocialGroupRegistry groups;
    private final DesiredChatState chatState;
    private final SocialStore store;
    private final GroupInvitations invitations;
    private final RandomGenerator random = new SplittableRandom();

    /** A guild request waits for the database between its check and its change, so they run one at a time. */
    private CompletableFuture<UserMessage> lastGuildRequest = done(UserMessage.EMPTY);

    SocialGroupRules(
            SocialPlayerIndex players,
            SocialGroupRegistry groups,
            DesiredChatState chatState,
            SocialStore store,
            Ticker ticker) {
        this.players = players;
        this.groups = groups;
        this.chatState = chatState;
        this.store = store;
        invitations = new GroupInvitations(chatState, ticker);
    }

    CompletableFuture<UserMessage> serve(SocialPlayer requester, Wire.Circle request) {
        if (request.getKind() != Wire.Circle.Kind.GUILD) {
            return execute(requester, request);
        }
        if (!requester.hasAccount()) {
            throw RequestRefusedException.forbidden(UserMessage.of(
                    "A guild is stored with its members' accounts, and you are a guest. Register first."));
        }
        CompletableFuture<UserMessage> result = lastGuildRequest
                .thenCompose(before -> store.read(database -> database.guilds().of(requester.account())))
                .thenCompose(guild -> {
                    groups.syncGuild(requester, guild);
                    return execute(requester, request);
                });
        lastGuildRequest = result.exceptionally(failure -> UserMessage.EMPTY);
        return result;
    }

    private CompletableFuture<UserMessage> execute(SocialPlayer requester, Wire.Circle request) {
        Wire.Circle.Kind kind = request.getKind();
        if (kind == Wire.Circle.Kind.UNRECOGNIZED || request.getVerb() == Wire.Circle.Verb.UNRECOGNIZED) {
            throw RequestRefusedException.invalid(UserMessage.of("The server knows no such request. Update it."));
        }
        String typed = UntrustedText.clean(request.getName());
        String name = kind == Wire.Circle.Kind.ROOM && typed.startsWith(ChannelNames.ROOM) ? typed.substring(1) : typed;
        return switch (request.getVerb()) {
            case CREATE -> create(requester, kind, name);
            case INVITE -> done(invite(requester, kind, name, request.getPlayer()));
            case JOIN -> join(requester, kind, name);
            case LEAVE -> leave(requester, groupOf(requester, kind, name));
            case KICK -> kick(requester, groupOf(requester, kind, name), request.getPlayer());
            default ->
                done(
                        kind == Wire.Circle.Kind.ROOM && name.isEmpty()
                                ? listRooms(requester)
                                : list(groupOf(requester, kind, name)));
        };
    }

    private CompletableFuture<UserMessage> create(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        requireMayJoinAnother(requester, kind);
        if (kind == Wire.Circle.Kind.PARTY) {
            openWithFounder(requester, kind, "");
            return done(UserMessage.of("You have made a party. Fill it with /party invite NAME."));
        }
        RequestRefusedException.refuseIf(ConfusableNames.newNameProblem(name));
        if (kind == Wire.Circle.Kind.GUILD) {
            return store.write(database -> database.guilds().create(name, requester.account()))
                    .thenApply(guild -> {
                        if (guild.isEmpty()) {
                            throw RequestRefusedException.invalid(
                                    UserMessage.of("There is a guild called '%s' already. Choose another name.", name));
                        }
                        groups.syncGuild(requester, guild);
                        return UserMessage.of("You have founded the guild %s. Fill it with /guild invite NAME.", name);
                    });
        }
        if (UntrustedText.nameKey(name).matches("#.*|.*[ \"\u201C].*")) {
            throw RequestRefusedException.invalid(
                    UserMessage.of("A room's name is one word, with no quotes. Try one such as trade."));
        }
        groups.room(name).ifPresent(room -> {
            throw RequestRefusedException.invalid(
                    UserMessage.of("There is a room #%s already. Join it with /room join %s.", room.name, room.name));
        });
        return done(UserMessage.of(
                "You have made %s. Anyone can join it with /room join %s.",
                openWithFounder(requester, kind, name).label(), name));
    }

    private SocialGroup openWithFounder(SocialPlayer founder, Wire.Circle.Kind kind, String name) {
        SocialGroup group = groups.open(new SocialGroup(kind, random.nextLong(), name));
        groups.addMember(group, founder.id, founder.name);
        return group;
    }

    private UserMessage invite(SocialPlayer requester, Wire.Circle.Kind kind, String name, String player) {
        SocialPlayer invitee = players.called(player)
                .filter(candidate -> chatState.has(candidate.id))
                .orElseThrow(() -> RequestRefusedException.invalid(UserMessage.of(
                        "Nobody called '%s' is on this game server. Check the spelling.",
                        UntrustedText.excerpt(player))));
        if (invitee.equals(requester)) {
            throw RequestRefusedException.invalid(UserMessage.of("That is your own name. Invite someone else."));
        }
        SocialGroup group =
                kind == Wire.Circle.Kind.PARTY && groups.of(requester.id, kind).isEmpty()
                        ? openWithFounder(requester, kind, "")
                        : groupOf(requester, kind, name);
        if (group.isGuild() || group.bars(invitee)) {
            requireLeader(requester, group);
        }
        if (group.isGuild() && !invitee.hasAccount()) {
            throw RequestRefusedException.invalid(UserMessage.of(
                    "%s is a guest, and only accounts can be in a guild. Ask them to register.", invitee.name));
        }
        if (group.members.containsKey(invitee.id)) {
            throw RequestRefusedException.invalid(UserMessage.of("%s is in %s already.", invitee.name, group.label()));
        }
        requireNotFull(group);
        invitations.send(invitee, group, requester);
        return UserMessage.of("You have invited %s to %s.", invitee.name, group.label());
    }

    private CompletableFuture<UserMessage> join(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        SocialGroup group =
                kind == Wire.Circle.Kind.ROOM ? joinableRoom(requester, name) : invitations.find(requester, kind, name);
        requireNotFull(group);
        if (kind == Wire.Circle.Kind.PARTY) {
            // Inviting someone creates a party, which must not stop its only member from accepting another invitation.
            groups.of(requester.id, kind).stream()
                    .filter(party -> party.members.size() == 1)
                    .forEach(party -> groups.leave(party, requester.id, UserMessage::plain, false));
        }
        requireMayJoinAnother(requester, kind);
        CompletableFuture<Boolean> stored = group.isGuild()
                ? store.write(database -> database.guilds()
                        .join(group.number, requester.account())
                        .isPresent())
                : CompletableFuture.completedFuture(true);
        return stored.thenApply(joined -> {
            if (!joined) {
                throw RequestRefusedException.invalid(UserMessage.of("That guild has ended."));
            }
            if (group.barred.remove(UntrustedText.nameKey(requester.name))) {
                chatState.declare(group.declaration());
            }
            groups.join(group, requester);
            return UserMessage.of("You have joined %s.", group.label());
        });
    }

    private SocialGroup joinableRoom(SocialPlayer requester, String name) {
        SocialGroup room = groups.room(name)
                .orElseThrow(() -> RequestRefusedException.invalid(UserMessage.of(
                        "There is no room #%1$s. Make it with /room create %1$s.", UntrustedText.excerpt(name))));
        if (room.members.containsKey(requester.id)) {
            throw RequestRefusedException.invalid(UserMessage.of("You are in %s already.", room.label()));
        }
        if (room.bars(requester) && !invitations.has(requester, room)) {
            throw RequestRefusedException.forbidden(
                    UserMessage.of("You have been kicked from %s. Only its leader can invite you back.", room.label()));
        }
        return room;
    }

    private CompletableFuture<UserMessage> leave(SocialPlayer requester, SocialGroup group) {
        return removeMember(group, requester.id, name -> UserMessage.of("%s has left.", name), false)
                .thenApply(gone -> UserMessage.of("You have left %s.", group.label()));
    }

    private CompletableFuture<UserMessage> kick(SocialPlayer requester, SocialGroup group, String player) {
        requireLeader(requester, group);
        String member = group.memberCalled(player)
                .orElseThrow(() -> RequestRefusedException.invalid(UserMessage.of(
                        "Nobody called '%s' is in %s. Check the spelling.",
                        UntrustedText.excerpt(player), group.label())));
        if (member.equals(requester.id)) {
            throw RequestRefusedException.invalid(
                    UserMessage.of("That is your own name. To go, use /%s leave.", SocialGroup.kindName(group.kind)));
        }
        if (group.isRoom() && group.barred.size() < MAX_BARRED) {
            group.barred.add(UntrustedText.nameKey(player));
            chatState.declare(group.declaration());
        }
        return removeMember(
                        group, member, name -> UserMessage.of("%s has been kicked by %s.", name, requester.name), true)
                .thenApply(gone -> {
                    chatState.postNotice(
                            member,
                            ChannelNames.SYSTEM,
                            UserMessageCodec.chatPart(
                                    UserMessage.of("%s has kicked you from %s.", requester.name, group.label())));
                    return UserMessage.EMPTY;
                });
    }

    private CompletableFuture<Void> removeMember(
            SocialGroup group, String member, Function<String, UserMessage> announcement, boolean kicked) {
        CompletableFuture<?> stored = group.isGuild()
                ? store.write(database -> database.guilds().leave(group.number, SocialPlayer.accountOf(member)))
                : done(UserMessage.EMPTY);
        return stored.thenRun(() -> groups.leave(group, member, announcement, kicked));
    }

    private UserMessage list(SocialGroup group) {
        String leader = group.leader();
        int count = group.members.size();
        String names = group.members.entrySet().stream()
                .sorted(Comparator.comparing(
                        member -> !member.getKey().equals(leader) && !chatState.has(member.getKey())))
                .limit(MAX_LISTED)
                .map(member -> member.getValue()
                        + (member.getKey().equals(leader) ? " (leader)" : "")
                        + (chatState.has(member.getKey()) ? "" : " (off)"))
                .collect(Collectors.joining(", "));
        return count > MAX_LISTED
                ? UserMessage.of("%d in %s: %s and %d more.", count, group.label(), names, count - MAX_LISTED)
                : UserMessage.of("%d in %s: %s.", count, group.label(), names);
    }

    private UserMessage listRooms(SocialPlayer requester) {
        List<SocialGroup> rooms = groups.of(requester.id, Wire.Circle.Kind.ROOM);
        return rooms.isEmpty()
                ? UserMessage.of("You are in no room. Make one with /room create ROOM.")
                : UserMessage.of(
                        "Your rooms: %s.",
                        rooms.stream().map(SocialGroup::channel).collect(Collectors.joining(", ")));
    }

    private SocialGroup groupOf(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        return groups.of(requester.id, kind).stream()
                .filter(group -> !group.isRoom() || group.isCalled(name))
                .findFirst()
                .orElseThrow(() -> RequestRefusedException.forbidden(
                        switch (kind) {
                            case PARTY -> UserMessage.of("You are in no party. Start one with /party invite NAME.");
                            case GUILD ->
                                UserMessage.of("You are in no guild. Found one with /guild create GUILD,"
                                        + " or ask for an invitation.");
                            default ->
                                UserMessage.of(
                                        "You are in no room #%s. /room lists yours.", UntrustedText.excerpt(name));
                        }));
    }

    private void requireMayJoinAnother(SocialPlayer requester, Wire.Circle.Kind kind) {
        int count = groups.of(requester.id, kind).size();
        if (kind == Wire.Circle.Kind.ROOM && count >= MAX_ROOMS) {
            throw RequestRefusedException.invalid(
                    UserMessage.of("You are in %s rooms already. Leave one first.", MAX_ROOMS));
        }
        if (kind != Wire.Circle.Kind.ROOM && count > 0) {
            throw RequestRefusedException.invalid(
                    kind == Wire.Circle.Kind.PARTY
                            ? UserMessage.of("You are in a party already. Leave it first, with /party leave.")
                            : UserMessage.of("You are in a guild already. Leave it first, with /guild leave."));
        }
    }

    private static void requireLeader(SocialPlayer requester, SocialGroup group) {
        if (!group.leader().equals(requester.id)) {
            throw RequestRefusedException.forbidden(UserMessage.of(
                    "Only the leader of %s may do that. Ask %s.", group.label(), group.members.get(group.leader())));
        }
    }

    private static void requireNotFull(SocialGroup group) {
        if (group.members.size() >= group.capacity()) {
            throw RequestRefusedException.invalid(UserMessage.of(
                    "There are %s in %s already. Someone must leave first.", group.capacity(), group.label()));
        }
    }

    private static CompletableFuture<UserMessage> done(UserMessage text) {
        return CompletableFuture.completedFuture(text);
    }
}
