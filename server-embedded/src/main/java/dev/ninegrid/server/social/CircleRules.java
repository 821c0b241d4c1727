package dev.ninegrid.server.social;

import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.ChatText;
import dev.ninegrid.protocol.LookAlikes;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.Denial;
import io.netty.util.concurrent.Ticker;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;

/** Who may do what with a party, a guild or a room. Each method returns a sentence, or fails with a {@link Denial}. */
final class CircleRules {
    private static final int MAX_ROOMS = 10;
    private static final int MAX_BARRED = 1_000;
    private static final int MAX_LISTED = 50;

    private final People people;
    private final Circles circles;
    private final Directory directory;
    private final Records records;
    private final Invitations invitations;
    private final RandomGenerator random = new SplittableRandom();

    /** Guild requests wait for the database between check and change, so they take turns. */
    private CompletableFuture<String> guildTurn = done("");

    CircleRules(People people, Circles circles, Directory directory, Records records, Ticker ticker) {
        this.people = people;
        this.circles = circles;
        this.directory = directory;
        this.records = records;
        invitations = new Invitations(directory, ticker);
    }

    CompletableFuture<String> serve(Person asker, Wire.Circle request) {
        if (request.getKind() != Wire.Circle.Kind.GUILD) {
            return carryOut(asker, request);
        }
        if (!asker.hasAccount()) {
            throw Denial.forbidden(
                    "A guild is stored with its members' accounts, and you are a guest. Register first.");
        }
        CompletableFuture<String> result = guildTurn
                .thenCompose(
                        before -> records.read(database -> database.guilds().of(asker.account())))
                .thenCompose(guild -> {
                    circles.learn(asker, guild);
                    return carryOut(asker, request);
                });
        guildTurn = result.exceptionally(failure -> "");
        return result;
    }

    private CompletableFuture<String> carryOut(Person asker, Wire.Circle request) {
        Wire.Circle.Kind kind = request.getKind();
        if (kind == Wire.Circle.Kind.UNRECOGNIZED || request.getVerb() == Wire.Circle.Verb.UNRECOGNIZED) {
            throw Denial.invalid("The server knows no such request. Update it.");
        }
        String typed = PlayerText.clean(request.getName());
        String name = kind == Wire.Circle.Kind.ROOM && typed.startsWith(Channels.ROOM) ? typed.substring(1) : typed;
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

    private CompletableFuture<String> create(Person asker, Wire.Circle.Kind kind, String name) {
        requireFree(asker, kind);
        if (kind == Wire.Circle.Kind.PARTY) {
            found(asker, kind, "");
            return done("You have made a party. Fill it with /party invite NAME.");
        }
        Denial.refuseIf(LookAlikes.newNameProblem(name));
        if (kind == Wire.Circle.Kind.GUILD) {
            return records.write(database -> database.guilds().create(name, asker.account()))
                    .thenApply(guild -> {
                        if (guild.isEmpty()) {
                            throw Denial.invalid(
                                    "There is a guild called '" + name + "' already. Choose another name.");
                        }
                        circles.learn(asker, guild);
                        return "You have founded the guild " + name + ". Fill it with /guild invite NAME.";
                    });
        }
        if (PlayerText.nameKey(name).matches("#.*|.*[ \"\u201C].*")) {
            throw Denial.invalid("A room's name is one word, with no quotes. Try one such as trade.");
        }
        circles.room(name).ifPresent(room -> {
            throw Denial.invalid(
                    "There is a room #" + room.name + " already. Join it with /room join " + room.name + ".");
        });
        return done("You have made " + found(asker, kind, name) + ". Anyone can join it with /room join " + name + ".");
    }

    private Circle found(Person founder, Wire.Circle.Kind kind, String name) {
        Circle circle = circles.open(new Circle(kind, random.nextLong(), name));
        circles.seat(circle, founder.id, founder.name);
        return circle;
    }

    private String invite(Person asker, Wire.Circle.Kind kind, String name, String player) {
        Person guest = people.called(player)
                .filter(person -> directory.has(person.id))
                .orElseThrow(() -> Denial.invalid("Nobody called '" + PlayerText.excerpt(player)
                        + "' is on this game server. Check the spelling."));
        if (guest.equals(asker)) {
            throw Denial.invalid("That is your own name. Invite someone else.");
        }
        Circle circle =
                kind == Wire.Circle.Kind.PARTY && circles.of(asker.id, kind).isEmpty()
                        ? found(asker, kind, "")
                        : own(asker, kind, name);
        if (circle.isGuild() || circle.bars(guest)) {
            requireLeader(asker, circle);
        }
        if (circle.isGuild() && !guest.hasAccount()) {
            throw Denial.invalid(
                    guest.name + " is a guest, and only accounts can be in a guild. Ask them to register.");
        }
        if (circle.members.containsKey(guest.id)) {
            throw Denial.invalid(guest.name + " is in " + circle + " already.");
        }
        requireRoomIn(circle);
        invitations.hand(guest, circle, asker);
        return "You have invited " + guest.name + " to " + circle + ".";
    }

    private CompletableFuture<String> join(Person asker, Wire.Circle.Kind kind, String name) {
        Circle circle = kind == Wire.Circle.Kind.ROOM ? openRoom(asker, name) : invitations.find(asker, kind, name);
        requireRoomIn(circle);
        if (kind == Wire.Circle.Kind.PARTY) {
            // Inviting makes a party, which must not keep its one member from accepting.
            circles.of(asker.id, kind).stream()
                    .filter(party -> party.members.size() == 1)
                    .forEach(party -> circles.dismiss(party, asker.id, "", false));
        }
        requireFree(asker, kind);
        CompletableFuture<Boolean> stored = circle.isGuild()
                ? records.write(database ->
                        database.guilds().join(circle.number, asker.account()).isPresent())
                : CompletableFuture.completedFuture(true);
        return stored.thenApply(joined -> {
            if (!joined) {
                throw Denial.invalid("That guild has ended.");
            }
            if (circle.barred.remove(PlayerText.nameKey(asker.name))) {
                directory.declare(circle.group());
            }
            circles.admit(circle, asker);
            return "You have joined " + circle + ".";
        });
    }

    private Circle openRoom(Person asker, String name) {
        Circle room = circles.room(name)
                .orElseThrow(() -> Denial.invalid(
                        "There is no room #%1$s. Make it with /room create %1$s.".formatted(PlayerText.excerpt(name))));
        if (room.members.containsKey(asker.id)) {
            throw Denial.invalid("You are in " + room + " already.");
        }
        if (room.bars(asker) && !invitations.has(asker, room)) {
            throw Denial.forbidden("You have been kicked from " + room + ". Only its leader can invite you back.");
        }
        return room;
    }

    private CompletableFuture<String> leave(Person asker, Circle circle) {
        return dismiss(circle, asker.id, " has left.", false).thenApply(gone -> "You have left " + circle + ".");
    }

    private CompletableFuture<String> kick(Person asker, Circle circle, String player) {
        requireLeader(asker, circle);
        String member = circle.memberCalled(player)
                .orElseThrow(() -> Denial.invalid("Nobody called '" + PlayerText.excerpt(player) + "' is in " + circle
                        + ". Check the spelling."));
        if (member.equals(asker.id)) {
            throw Denial.invalid("That is your own name. To go, use /" + Circle.word(circle.kind) + " leave.");
        }
        if (circle.isRoom() && circle.barred.size() < MAX_BARRED) {
            circle.barred.add(PlayerText.nameKey(player));
            directory.declare(circle.group());
        }
        return dismiss(circle, member, " has been kicked by " + asker.name + ".", true)
                .thenApply(gone -> {
                    directory.tell(
                            member,
                            Channels.SYSTEM,
                            ChatText.words(asker.name + " has kicked you from " + circle + "."));
                    return "";
                });
    }

    private CompletableFuture<Void> dismiss(Circle circle, String member, String news, boolean kicked) {
        CompletableFuture<?> stored = circle.isGuild()
                ? records.write(database -> database.guilds().leave(circle.number, Person.accountOf(member)))
                : done("");
        return stored.thenRun(() -> circles.dismiss(circle, member, news, kicked));
    }

    private String list(Circle circle) {
        String leader = circle.leader();
        int count = circle.members.size();
        return circle.members.entrySet().stream()
                .sorted(Comparator.comparing(
                        member -> !member.getKey().equals(leader) && !directory.has(member.getKey())))
                .limit(MAX_LISTED)
                .map(member -> member.getValue()
                        + (member.getKey().equals(leader) ? " (leader)" : "")
                        + (directory.has(member.getKey()) ? "" : " (off)"))
                .collect(Collectors.joining(
                        ", ",
                        count + " in " + circle + ": ",
                        count > MAX_LISTED ? " and " + (count - MAX_LISTED) + " more." : "."));
    }

    private String listRooms(Person asker) {
        List<Circle> rooms = circles.of(asker.id, Wire.Circle.Kind.ROOM);
        return rooms.isEmpty()
                ? "You are in no room. Make one with /room create ROOM."
                : rooms.stream().map(Circle::channel).collect(Collectors.joining(", ", "Your rooms: ", "."));
    }

    private Circle own(Person asker, Wire.Circle.Kind kind, String name) {
        return circles.of(asker.id, kind).stream()
                .filter(circle -> !circle.isRoom() || circle.isCalled(name))
                .findFirst()
                .orElseThrow(() -> Denial.forbidden(
                        switch (kind) {
                            case PARTY -> "You are in no party. Start one with /party invite NAME.";
                            case GUILD ->
                                "You are in no guild. Found one with /guild create GUILD, or ask for an invitation.";
                            default -> "You are in no room #" + PlayerText.excerpt(name) + ". /room lists yours.";
                        }));
    }

    private void requireFree(Person asker, Wire.Circle.Kind kind) {
        int count = circles.of(asker.id, kind).size();
        if (kind == Wire.Circle.Kind.ROOM && count >= MAX_ROOMS) {
            throw Denial.invalid("You are in " + MAX_ROOMS + " rooms already. Leave one first.");
        }
        if (kind != Wire.Circle.Kind.ROOM && count > 0) {
            throw Denial.invalid(
                    "You are in a %1$s already. Leave it first, with /%1$s leave.".formatted(Circle.word(kind)));
        }
    }

    private static void requireLeader(Person asker, Circle circle) {
        if (!circle.leader().equals(asker.id)) {
            throw Denial.forbidden(
                    "Only the leader of " + circle + " may do that. Ask " + circle.members.get(circle.leader()) + ".");
        }
    }

    private static void requireRoomIn(Circle circle) {
        if (circle.members.size() >= circle.capacity()) {
            throw Denial.invalid(
                    "There are " + circle.capacity() + " in " + circle + " already. Someone must leave first.");
        }
    }

    private static CompletableFuture<String> done(String sentence) {
        return CompletableFuture.completedFuture(sentence);
    }
}
