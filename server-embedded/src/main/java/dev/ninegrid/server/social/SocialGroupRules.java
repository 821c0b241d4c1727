package dev.ninegrid.server.social;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.text.ChatText;
import dev.ninegrid.protocol.text.ConfusableNames;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.RequestRefusedException;
import io.netty.util.concurrent.Ticker;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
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
    private CompletableFuture<String> lastGuildRequest = done("");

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

    CompletableFuture<String> serve(SocialPlayer requester, Wire.Circle request) {
        if (request.getKind() != Wire.Circle.Kind.GUILD) {
            return execute(requester, request);
        }
        if (!requester.hasAccount()) {
            throw RequestRefusedException.forbidden(
                    "A guild is stored with its members' accounts, and you are a guest. Register first.");
        }
        CompletableFuture<String> result = lastGuildRequest
                .thenCompose(before -> store.read(database -> database.guilds().of(requester.account())))
                .thenCompose(guild -> {
                    groups.syncGuild(requester, guild);
                    return execute(requester, request);
                });
        lastGuildRequest = result.exceptionally(failure -> "");
        return result;
    }

    private CompletableFuture<String> execute(SocialPlayer requester, Wire.Circle request) {
        Wire.Circle.Kind kind = request.getKind();
        if (kind == Wire.Circle.Kind.UNRECOGNIZED || request.getVerb() == Wire.Circle.Verb.UNRECOGNIZED) {
            throw RequestRefusedException.invalid("The server knows no such request. Update it.");
        }
        String typed = PlayerText.clean(request.getName());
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

    private CompletableFuture<String> create(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        requireMayJoinAnother(requester, kind);
        if (kind == Wire.Circle.Kind.PARTY) {
            openWithFounder(requester, kind, "");
            return done("You have made a party. Fill it with /party invite NAME.");
        }
        RequestRefusedException.refuseIf(ConfusableNames.newNameProblem(name));
        if (kind == Wire.Circle.Kind.GUILD) {
            return store.write(database -> database.guilds().create(name, requester.account()))
                    .thenApply(guild -> {
                        if (guild.isEmpty()) {
                            throw RequestRefusedException.invalid(
                                    "There is a guild called '" + name + "' already. Choose another name.");
                        }
                        groups.syncGuild(requester, guild);
                        return "You have founded the guild " + name + ". Fill it with /guild invite NAME.";
                    });
        }
        if (PlayerText.nameKey(name).matches("#.*|.*[ \"\u201C].*")) {
            throw RequestRefusedException.invalid("A room's name is one word, with no quotes. Try one such as trade.");
        }
        groups.room(name).ifPresent(room -> {
            throw RequestRefusedException.invalid(
                    "There is a room #" + room.name + " already. Join it with /room join " + room.name + ".");
        });
        return done("You have made " + openWithFounder(requester, kind, name) + ". Anyone can join it with /room join "
                + name + ".");
    }

    private SocialGroup openWithFounder(SocialPlayer founder, Wire.Circle.Kind kind, String name) {
        SocialGroup group = groups.open(new SocialGroup(kind, random.nextLong(), name));
        groups.addMember(group, founder.id, founder.name);
        return group;
    }

    private String invite(SocialPlayer requester, Wire.Circle.Kind kind, String name, String player) {
        SocialPlayer invitee = players.called(player)
                .filter(candidate -> chatState.has(candidate.id))
                .orElseThrow(() -> RequestRefusedException.invalid("Nobody called '" + PlayerText.excerpt(player)
                        + "' is on this game server. Check the spelling."));
        if (invitee.equals(requester)) {
            throw RequestRefusedException.invalid("That is your own name. Invite someone else.");
        }
        SocialGroup group =
                kind == Wire.Circle.Kind.PARTY && groups.of(requester.id, kind).isEmpty()
                        ? openWithFounder(requester, kind, "")
                        : groupOf(requester, kind, name);
        if (group.isGuild() || group.bars(invitee)) {
            requireLeader(requester, group);
        }
        if (group.isGuild() && !invitee.hasAccount()) {
            throw RequestRefusedException.invalid(
                    invitee.name + " is a guest, and only accounts can be in a guild. Ask them to register.");
        }
        if (group.members.containsKey(invitee.id)) {
            throw RequestRefusedException.invalid(invitee.name + " is in " + group + " already.");
        }
        requireNotFull(group);
        invitations.send(invitee, group, requester);
        return "You have invited " + invitee.name + " to " + group + ".";
    }

    private CompletableFuture<String> join(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        SocialGroup group =
                kind == Wire.Circle.Kind.ROOM ? joinableRoom(requester, name) : invitations.find(requester, kind, name);
        requireNotFull(group);
        if (kind == Wire.Circle.Kind.PARTY) {
            // Inviting someone creates a party, which must not stop its only member from accepting another invitation.
            groups.of(requester.id, kind).stream()
                    .filter(party -> party.members.size() == 1)
                    .forEach(party -> groups.leave(party, requester.id, "", false));
        }
        requireMayJoinAnother(requester, kind);
        CompletableFuture<Boolean> stored = group.isGuild()
                ? store.write(database -> database.guilds()
                        .join(group.number, requester.account())
                        .isPresent())
                : CompletableFuture.completedFuture(true);
        return stored.thenApply(joined -> {
            if (!joined) {
                throw RequestRefusedException.invalid("That guild has ended.");
            }
            if (group.barred.remove(PlayerText.nameKey(requester.name))) {
                chatState.declare(group.declaration());
            }
            groups.join(group, requester);
            return "You have joined " + group + ".";
        });
    }

    private SocialGroup joinableRoom(SocialPlayer requester, String name) {
        SocialGroup room = groups.room(name)
                .orElseThrow(() -> RequestRefusedException.invalid(
                        "There is no room #%1$s. Make it with /room create %1$s.".formatted(PlayerText.excerpt(name))));
        if (room.members.containsKey(requester.id)) {
            throw RequestRefusedException.invalid("You are in " + room + " already.");
        }
        if (room.bars(requester) && !invitations.has(requester, room)) {
            throw RequestRefusedException.forbidden(
                    "You have been kicked from " + room + ". Only its leader can invite you back.");
        }
        return room;
    }

    private CompletableFuture<String> leave(SocialPlayer requester, SocialGroup group) {
        return removeMember(group, requester.id, " has left.", false).thenApply(gone -> "You have left " + group + ".");
    }

    private CompletableFuture<String> kick(SocialPlayer requester, SocialGroup group, String player) {
        requireLeader(requester, group);
        String member = group.memberCalled(player)
                .orElseThrow(() -> RequestRefusedException.invalid(
                        "Nobody called '" + PlayerText.excerpt(player) + "' is in " + group + ". Check the spelling."));
        if (member.equals(requester.id)) {
            throw RequestRefusedException.invalid(
                    "That is your own name. To go, use /" + SocialGroup.kindName(group.kind) + " leave.");
        }
        if (group.isRoom() && group.barred.size() < MAX_BARRED) {
            group.barred.add(PlayerText.nameKey(player));
            chatState.declare(group.declaration());
        }
        return removeMember(group, member, " has been kicked by " + requester.name + ".", true)
                .thenApply(gone -> {
                    chatState.postNotice(
                            member,
                            ChannelNames.SYSTEM,
                            ChatText.words(requester.name + " has kicked you from " + group + "."));
                    return "";
                });
    }

    private CompletableFuture<Void> removeMember(
            SocialGroup group, String member, String announcement, boolean kicked) {
        CompletableFuture<?> stored = group.isGuild()
                ? store.write(database -> database.guilds().leave(group.number, SocialPlayer.accountOf(member)))
                : done("");
        return stored.thenRun(() -> groups.leave(group, member, announcement, kicked));
    }

    private String list(SocialGroup group) {
        String leader = group.leader();
        int count = group.members.size();
        return group.members.entrySet().stream()
                .sorted(Comparator.comparing(
                        member -> !member.getKey().equals(leader) && !chatState.has(member.getKey())))
                .limit(MAX_LISTED)
                .map(member -> member.getValue()
                        + (member.getKey().equals(leader) ? " (leader)" : "")
                        + (chatState.has(member.getKey()) ? "" : " (off)"))
                .collect(Collectors.joining(
                        ", ",
                        count + " in " + group + ": ",
                        count > MAX_LISTED ? " and " + (count - MAX_LISTED) + " more." : "."));
    }

    private String listRooms(SocialPlayer requester) {
        List<SocialGroup> rooms = groups.of(requester.id, Wire.Circle.Kind.ROOM);
        return rooms.isEmpty()
                ? "You are in no room. Make one with /room create ROOM."
                : rooms.stream().map(SocialGroup::channel).collect(Collectors.joining(", ", "Your rooms: ", "."));
    }

    private SocialGroup groupOf(SocialPlayer requester, Wire.Circle.Kind kind, String name) {
        return groups.of(requester.id, kind).stream()
                .filter(group -> !group.isRoom() || group.isCalled(name))
                .findFirst()
                .orElseThrow(() -> RequestRefusedException.forbidden(
                        switch (kind) {
                            case PARTY -> "You are in no party. Start one with /party invite NAME.";
                            case GUILD ->
                                "You are in no guild. Found one with /guild create GUILD, or ask for an invitation.";
                            default -> "You are in no room #" + PlayerText.excerpt(name) + ". /room lists yours.";
                        }));
    }

    private void requireMayJoinAnother(SocialPlayer requester, Wire.Circle.Kind kind) {
        int count = groups.of(requester.id, kind).size();
        if (kind == Wire.Circle.Kind.ROOM && count >= MAX_ROOMS) {
            throw RequestRefusedException.invalid("You are in " + MAX_ROOMS + " rooms already. Leave one first.");
        }
        if (kind != Wire.Circle.Kind.ROOM && count > 0) {
            throw RequestRefusedException.invalid("You are in a %1$s already. Leave it first, with /%1$s leave."
                    .formatted(SocialGroup.kindName(kind)));
        }
    }

    private static void requireLeader(SocialPlayer requester, SocialGroup group) {
        if (!group.leader().equals(requester.id)) {
            throw RequestRefusedException.forbidden(
                    "Only the leader of " + group + " may do that. Ask " + group.members.get(group.leader()) + ".");
        }
    }

    private static void requireNotFull(SocialGroup group) {
        if (group.members.size() >= group.capacity()) {
            throw RequestRefusedException.invalid(
                    "There are " + group.capacity() + " in " + group + " already. Someone must leave first.");
        }
    }

    private static CompletableFuture<String> done(String text) {
        return CompletableFuture.completedFuture(text);
    }
}
