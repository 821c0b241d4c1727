package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PlayersByName;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.net.Dismissal;
import dev.ninegrid.server.net.Origin;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Who is in the world, connected or away. It keeps each name to one unit, and each unit to one connection. */
final class Roster {
    private final ZoneLink zones;
    private final ChatLink chat;
    private final Gate.Setup setup;
    private final Strain strain;
    private final Runnable onChange;
    private final PlayersByName<Presence> byName = new PlayersByName<>(Presence::identity);
    private final Map<Integer, Presence> bySeat = new HashMap<>();
    private final Map<Integer, PlayerConnection> connected = new LinkedHashMap<>();
    private final Map<Origin, Integer> countByOrigin = new HashMap<>();
    private volatile int size;
    private volatile int away;

    private record Presence(Identity identity, ZoneMessage.Seat seat) {}

    Roster(ZoneLink zones, ChatLink chat, Gate.Setup setup, Strain strain, Runnable onChange) {
        this.strain = strain;
        this.chat = chat;
        this.zones = zones;
        this.setup = setup;
        this.onChange = onChange;
    }

    void checkRoomFor(Identity comer) throws Dismissal {
        Presence holder = byName.holderOf(comer.name()).orElse(null);
        if (holder == null) {
            if (byName.all().size() >= setup.maxPlayers() && !comer.owner()) {
                throw new Dismissal(
                        Code.FULL, "The server is full, with " + setup.maxPlayers() + " players. Try again later.");
            }
            if (!strain.admits() && !comer.owner()) {
                throw new Dismissal(
                        Code.FULL,
                        "The server is full: it has all the players that it can keep up with. Try again later.");
            }
            // Units that are away hold no connection, so the limit on those would not stop one address filling the
            // world.
            Origin origin = Origin.of(comer.address());
            if (!origin.isThisMachine() && countByOrigin.getOrDefault(origin, 0) >= setup.maxPerAddress()) {
                throw new Dismissal(
                        Code.FULL,
                        "Your address has " + setup.maxPerAddress()
                                + " players here already. Wait for one to leave, or ask the host to raise max_connections_per_address.");
            }
        } else {
            Optional<String> taken = comer.nameProblemWith(
                    holder.identity(), !connected.containsKey(holder.seat().number()));
            if (taken.isPresent()) {
                throw new Dismissal(Code.NAME_TAKEN, taken.get());
            }
        }
    }

    private static boolean isSame(Presence holder, Identity comer) {
        return holder.identity().key().equals(comer.key());
    }

    void enter(PlayerConnection player, ZoneMessage.Join join) throws Dismissal {
        Identity comer = join.identity();
        checkRoomFor(comer);
        Presence holder = byName.holderOf(comer.name()).orElse(null);
        if (holder != null && isSame(holder, comer)) {
            // Zone and chat are told nothing but the join, so that nobody sees a leave.
            unseat(holder, Code.TAKEN_OVER, comer.takeoverNews());
        } else if (holder != null) {
            remove(holder, Code.NAME_TAKEN, comer.displacementNews());
        }
        var presence = new Presence(comer, join.seat());
        byName.put(presence);
        countByOrigin.merge(Origin.of(comer.address()), 1, Integer::sum);
        bySeat.put(join.seat().number(), presence);
        connected.put(join.seat().number(), player);
        changed();
        zones.send(join);
        chat.entered(
                comer,
                pass -> player.peer()
                        .outbox()
                        .send(Wire.ServerMessage.newBuilder().setChatPass(pass)));
    }

    /** The end of a connection that has been replaced changes nothing. */
    void ended(int seat, boolean linkLost) {
        Presence presence = bySeat.get(seat);
        if (presence == null) {
            return;
        }
        if (linkLost) {
            connected.remove(seat);
            changed();
            zones.send(new ZoneMessage.Away(presence.seat()));
        } else {
            forget(presence);
            chat.left(presence.identity());
            zones.send(new ZoneMessage.Leave(presence.seat()));
        }
    }

    /** Frees a seat whose unit needs no removing. */
    void release(int seat, Code code, String reason) {
        Presence presence = bySeat.get(seat);
        if (presence != null) {
            unseat(presence, code, reason);
            chat.left(presence.identity());
        }
    }

    private void unseat(Presence presence, Code code, String reason) {
        PlayerConnection player = forget(presence);
        if (player != null) {
            player.peer().close(code, reason);
        }
    }

    List<String> expel(Predicate<Identity> unwanted, Code code, String reason) {
        List<Presence> found = byName.all().stream()
                .filter(presence -> unwanted.test(presence.identity()))
                .toList();
        found.forEach(presence -> remove(presence, code, reason));
        return found.stream().map(presence -> presence.identity().name()).toList();
    }

    private void remove(Presence presence, Code code, String reason) {
        release(presence.seat().number(), code, reason);
        zones.send(new ZoneMessage.Leave(presence.seat()));
    }

    private @Nullable PlayerConnection forget(Presence presence) {
        byName.remove(presence);
        bySeat.remove(presence.seat().number());
        countByOrigin.computeIfPresent(
                Origin.of(presence.identity().address()), (origin, count) -> count == 1 ? null : count - 1);
        PlayerConnection player = connected.remove(presence.seat().number());
        changed();
        return player;
    }

    private void changed() {
        size = byName.all().size();
        away = byName.all().size() - connected.size();
        onChange.run();
    }

    /** A copy, since a write that fails ends its player. */
    List<PlayerConnection> connected() {
        return List.copyOf(connected.values());
    }

    Optional<Identity> holderOf(String name) {
        return byName.holderOf(name).map(Presence::identity);
    }

    Optional<PlayerConnection> at(int seat) {
        return Optional.ofNullable(connected.get(seat));
    }

    Stream<Wire.Welcome.Member> members() {
        return byName.all().stream()
                .map(presence -> Wire.Welcome.Member.newBuilder()
                        .setName(presence.identity().name())
                        .setAway(!connected.containsKey(presence.seat().number()))
                        .build());
    }

    /** Any thread may call this and the next. */
    int size() {
        return size;
    }

    int away() {
        return away;
    }
}
