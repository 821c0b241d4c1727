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

/** Who may do what with a party, a guild or a room. Each method returns a sentence, or fails with a {@link RequestRefusedException}. */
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

    /** Guild requests wait for the database between check and change, so they take turns. */
    private CompletableFuture<String> guildTurn = done("");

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

    CompletableFuture<String> serve(SocialPlayer asker, Wire.Circle request) {
        if (request.getKind() != Wire.Circle.Kind.GUILD) {
            return carryOut(asker, request);
        }
        if (!asker.hasAccount()) {
            throw RequestRefusedException.forbidden(
                    "A guild is stored with its members' accounts, and you are a guest. Register first.");
        }
        CompletableFuture<String> result = guildTurn
                .thenCompose(before -> store.read(database -> database.guilds().of(asker.account())))
                .thenCompose(guild -> {
                    groups.syncGuild(asker, guild);
                    return carryOut(asker, request);
                });
        guildTurn = result.exceptionally(failure -> "");
        return result;
    }

    private CompletableFuture<String> carryOut(SocialPlayer asker, Wire.Circle request) {
        Wire.Circle.Kind kind = request.getKind();
        if (kind == Wire.Circle.Kind.UNRECOGNIZED || request.getVerb() == Wire.Circle.Verb.UNRECOGNIZED) {
            throw RequestRefusedException.invalid("The server knows no such request. Update it.");
        }
        String typed = PlayerText.clean(request.getName());
        String name = kind == Wire.Circle.Kind.ROOM && typed.startsWith(ChannelNames.ROOM) ? typed.substring(1) : typed;
        return switch (request.getVerb()) {
            case CREATE -> create(asker, kind, name);
            case INVITE -> done(invite(asker, kind, name, request.getPlayer()));
            case JOIN -> join(asker, kind, name);
            case LEAVE -> leave(asker, own(asker, kind, name));
            case KICK -> kick(asker, own(asker, kind, name), request.getPlayer());
            default ->
                done(kind == Wire.Circle.Kind.ROOM && name.isEmpty() ? listRooms(asker) : list(own(asker, kind, name)));
        };
    }

    private CompletableFuture<String> create(SocialPlayer asker, Wire.Circle.Kind kind, String name) {
        requireFree(asker, kind);
        if (kind == Wire.Circle.Kind.PARTY) {
            found(asker, kind, "");
            return done("You have made a party. Fill it with /party invite NAME.");
        }
        RequestRefusedException.refuseIf(ConfusableNames.newNameProblem(name));
        if (kind == Wire.Circle.Kind.GUILD) {
            return store.write(database -> database.guilds().create(name, asker.account()))
                    .thenApply(guild -> {
                        if (guild.isEmpty()) {
                            throw RequestRefusedException.invalid(
                                    "There is a guild called '" + name + "' already. Choose another name.");
                        }
                        groups.syncGuild(asker, guild);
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
        return done("You have made " + found(asker, kind, name) + ". Anyone can join it with /room join " + name + ".");
    }

    private SocialGroup found(SocialPlayer founder, Wire.Circle.Kind kind, String name) {
        SocialGroup circle = groups.open(new SocialGroup(kind, random.nextLong(), name));
        groups.addMember(circle, founder.id, founder.name);
        return circle;
    }

    private String invite(SocialPlayer asker, Wire.Circle.Kind kind, String name, String player) {
        SocialPlayer guest = players.called(player)
                .filter(person -> chatState.has(person.id))
                .orElseThrow(() -> RequestRefusedException.invalid("Nobody called '" + PlayerText.excerpt(player)
                        + "' is on this game server. Check the spelling."));
        if (guest.equals(asker)) {
            throw RequestRefusedException.invalid("That is your own name. Invite someone else.");
        }
        SocialGroup circle =
                kind == Wire.Circle.Kind.PARTY && groups.of(asker.id, kind).isEmpty()
                        ? found(asker, kind, "")
                        : own(asker, kind, name);
        if (circle.isGuild() || circle.bars(guest)) {
            requireLeader(asker, circle);
        }
        if (circle.isGuild() && !guest.hasAccount()) {
            throw RequestRefusedException.invalid(
                    guest.name + " is a guest, and only accounts can be in a guild. Ask them to register.");
        }
        if (circle.members.containsKey(guest.id)) {
            throw RequestRefusedException.invalid(guest.name + " is in " + circle + " already.");
        }
        requireRoomIn(circle);
        invitations.send(guest, circle, asker);
        return "You have invited " + guest.name + " to " + circle + ".";
    }

    private CompletableFuture<String> join(SocialPlayer asker, Wire.Circle.Kind kind, String name) {
        SocialGroup circle =
                kind == Wire.Circle.Kind.ROOM ? openRoom(asker, name) : invitations.find(asker, kind, name);
        requireRoomIn(circle);
        if (kind == Wire.Circle.Kind.PARTY) {
            // Inviting makes a party, which must not keep its one member from accepting.
            groups.of(asker.id, kind).stream()
                    .filter(party -> party.members.size() == 1)
                    .forEach(party -> groups.leave(party, asker.id, "", false));
        }
        requireFree(asker, kind);
        CompletableFuture<Boolean> stored = circle.isGuild()
                ? store.write(database ->
                        database.guilds().join(circle.number, asker.account()).isPresent())
                : CompletableFuture.completedFuture(true);
        return stored.thenApply(joined -> {
            if (!joined) {
                throw RequestRefusedException.invalid("That guild has ended.");
            }
            if (circle.barred.remove(PlayerText.nameKey(asker.name))) {
                chatState.declare(circle.declaration());
            }
            groups.join(circle, asker);
            return "You have joined " + circle + ".";
        });
    }

    private SocialGroup openRoom(SocialPlayer asker, String name) {
        SocialGroup room = groups.room(name)
                .orElseThrow(() -> RequestRefusedException.invalid(
                        "There is no room #%1$s. Make it with /room create %1$s.".formatted(PlayerText.excerpt(name))));
        if (room.members.containsKey(asker.id)) {
            throw RequestRefusedException.invalid("You are in " + room + " already.");
        }
        if (room.bars(asker) && !invitations.has(asker, room)) {
            throw RequestRefusedException.forbidden(
                    "You have been kicked from " + room + ". Only its leader can invite you back.");
        }
        return room;
    }

    private CompletableFuture<String> leave(SocialPlayer asker, SocialGroup circle) {
        return dismiss(circle, asker.id, " has left.", false).thenApply(gone -> "You have left " + circle + ".");
    }

    private CompletableFuture<String> kick(SocialPlayer asker, SocialGroup circle, String player) {
        requireLeader(asker, circle);
        String member = circle.memberCalled(player)
                .orElseThrow(() -> RequestRefusedException.invalid("Nobody called '" + PlayerText.excerpt(player)
                        + "' is in " + circle + ". Check the spelling."));
        if (member.equals(asker.id)) {
            throw RequestRefusedException.invalid(
                    "That is your own name. To go, use /" + SocialGroup.word(circle.kind) + " leave.");
        }
        if (circle.isRoom() && circle.barred.size() < MAX_BARRED) {
            circle.barred.add(PlayerText.nameKey(player));
            chatState.declare(circle.declaration());
        }
        return dismiss(circle, member, " has been kicked by " + asker.name + ".", true)
                .thenApply(gone -> {
                    chatState.postNotice(
                            member,
                            ChannelNames.SYSTEM,
                            ChatText.words(asker.name + " has kicked you from " + circle + "."));
                    return "";
                });
    }

    private CompletableFuture<Void> dismiss(SocialGroup circle, String member, String news, boolean kicked) {
        CompletableFuture<?> stored = circle.isGuild()
                ? store.write(database -> database.guilds().leave(circle.number, SocialPlayer.accountOf(member)))
                : done("");
        return stored.thenRun(() -> groups.leave(circle, member, news, kicked));
    }

    private String list(SocialGroup circle) {
        String leader = circle.leader();
        int count = circle.members.size();
        return circle.members.entrySet().stream()
                .sorted(Comparator.comparing(
                        member -> !member.getKey().equals(leader) && !chatState.has(member.getKey())))
                .limit(MAX_LISTED)
                .map(member -> member.getValue()
                        + (member.getKey().equals(leader) ? " (leader)" : "")
                        + (chatState.has(member.getKey()) ? "" : " (off)"))
                .collect(Collectors.joining(
                        ", ",
                        count + " in " + circle + ": ",
                        count > MAX_LISTED ? " and " + (count - MAX_LISTED) + " more." : "."));
    }

    private String listRooms(SocialPlayer asker) {
        List<SocialGroup> rooms = groups.of(asker.id, Wire.Circle.Kind.ROOM);
        return rooms.isEmpty()
                ? "You are in no room. Make one with /room create ROOM."
                : rooms.stream().map(SocialGroup::channel).collect(Collectors.joining(", ", "Your rooms: ", "."));
    }

    private SocialGroup own(SocialPlayer asker, Wire.Circle.Kind kind, String name) {
        return groups.of(asker.id, kind).stream()
                .filter(circle -> !circle.isRoom() || circle.isCalled(name))
                .findFirst()
                .orElseThrow(() -> RequestRefusedException.forbidden(
                        switch (kind) {
                            case PARTY -> "You are in no party. Start one with /party invite NAME.";
                            case GUILD ->
                                "You are in no guild. Found one with /guild create GUILD, or ask for an invitation.";
                            default -> "You are in no room #" + PlayerText.excerpt(name) + ". /room lists yours.";
                        }));
    }

    private void requireFree(SocialPlayer asker, Wire.Circle.Kind kind) {
        int count = groups.of(asker.id, kind).size();
        if (kind == Wire.Circle.Kind.ROOM && count >= MAX_ROOMS) {
            throw RequestRefusedException.invalid("You are in " + MAX_ROOMS + " rooms already. Leave one first.");
        }
        if (kind != Wire.Circle.Kind.ROOM && count > 0) {
            throw RequestRefusedException.invalid(
                    "You are in a %1$s already. Leave it first, with /%1$s leave.".formatted(SocialGroup.word(kind)));
        }
    }

    private static void requireLeader(SocialPlayer asker, SocialGroup circle) {
        if (!circle.leader().equals(asker.id)) {
            throw RequestRefusedException.forbidden(
                    "Only the leader of " + circle + " may do that. Ask " + circle.members.get(circle.leader()) + ".");
        }
    }

    private static void requireRoomIn(SocialGroup circle) {
        if (circle.members.size() >= circle.capacity()) {
            throw RequestRefusedException.invalid(
                    "There are " + circle.capacity() + " in " + circle + " already. Someone must leave first.");
        }
    }

    private static CompletableFuture<String> done(String sentence) {
        return CompletableFuture.completedFuture(sentence);
    }
}
