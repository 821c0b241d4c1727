package dev.ninegrid.server.atlas;

import dev.ninegrid.api.Player;
import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.rules.Handler;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.Traveller;
import dev.ninegrid.server.zone.Zone;
import dev.ninegrid.server.zone.ZoneRunner;
import dev.ninegrid.world.Item;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes each player from the store into a zone, and from zone to zone, so that there is always one copy. Call it on its
 * loop, which is the gate's.
 */
public final class Atlas implements ZoneLink {
    private final Parts parts;
    private final Instances instances;
    private final Rankings rankings;
    private final Bots bots;
    private final Map<String, Visit> byKey = new HashMap<>();
    private final Map<String, Visit> byName = new HashMap<>();
    private final Map<Seat, Visit> bySeat = new HashMap<>();

    /**
     * What an atlas works with.
     *
     * @param timer runs a task on the loop after a delay
     * @param seed for a game that names none
     * @param parties gives the names in a player's party
     */
    public record Parts(
            Executor loop,
            BiConsumer<Duration, Runnable> timer,
            ZoneRunner.Starter starter,
            Zone.Parts zones,
            long seed,
            Function<Identity, Collection<String>> parties) {}

    public Atlas(Parts parts, Edition edition) {
        this.parts = parts;
        instances = new Instances(parts, new Border(), edition);
        bots = new Bots(this, parts);
        rankings = new Rankings(instances, parts.zones().keeper(), parts.loop());
    }

    /** Starts a zone for each map that has none. The others take it up between two of their frames. */
    public void play(Edition edition) {
        instances.change(edition);
    }

    @Override
    public void send(ZoneMessage message) {
        Visit visit = message instanceof ZoneMessage.Join join ? seat(join) : bySeat.get(message.seat());
        if (visit == null) {
            return;
        }
        if (message instanceof ZoneMessage.Order order) {
            obey(order, visit.instance);
            return;
        }
        visit.note(message);
        if (message instanceof ZoneMessage.Leave) {
            bySeat.remove(message.seat());
        }
        if (visit.instance != null && !visit.leaving) {
            visit.leaving = message instanceof ZoneMessage.Leave;
            visit.instance.runner.send(message);
        } else if (byKey.putIfAbsent(visit.identity.key(), visit) == null) {
            load(visit);
        }
    }

    /** Takes the orders that reach beyond one zone, and passes the rest on. */
    private void obey(ZoneMessage.Order message, @Nullable Instance here) {
        Wire.DebugOrder order = message.order();
        Optional<String> elsewhere = Stream.of(
                        order.getSight().getViewer(), order.getSight().getSeen())
                .flatMap(name -> called(name).stream())
                .flatMap(other -> Stream.ofNullable(other.instance)
                        .filter(there -> !there.equals(here))
                        .map(there -> "%s is in another zone, %s, and no view reaches from one zone into another."
                                .formatted(other.identity.name(), there.title())))
                .findFirst();
        if (here == null) {
            message.refuseWhileLeaving();
        } else if (order.hasBots()) {
            bots.obey(message, here);
        } else {
            elsewhere.ifPresentOrElse(message::grant, () -> here.runner.send(message));
        }
    }

    /** Puts a guest into a zone, full or not. Nobody can find them by name. */
    void place(ZoneMessage.Join join, Instance instance, Position position) {
        var visit = new Visit(join.identity());
        visit.note(join);
        byKey.put(join.identity().key(), visit);
        bySeat.put(join.seat(), visit);
        visit.instance = instances.enter(instance.terrain, Optional.of(instance));
        Traveller traveller = Traveller.loggingIn(instances.edition(), null).divertedTo(instance.map(), position);
        instance.runner.execute(zone -> zone.admit(join, traveller));
    }

    private Visit seat(ZoneMessage.Join join) {
        Visit visit = Objects.requireNonNullElseGet(byKey.get(join.identity().key()), () -> new Visit(join.identity()));
        if (visit.join != null) {
            bySeat.remove(visit.join.seat());
        }
        bySeat.put(join.seat(), visit);
        byName.put(PlayerText.nameKey(join.identity().name()), visit);
        return visit;
    }

    private void load(Visit visit) {
        if (visit.join == null || visit.away) {
            end(visit, Code.SILENT, "");
        } else if (visit.identity.hasAccount()) {
            var unused = parts.zones()
                    .keeper()
                    .claim(visit.identity.account())
                    .whenCompleteAsync(
                            (claim, failure) ->
                                    claimed(visit, failure == null ? claim.orElse(null) : null, failure != null),
                            parts.loop());
        } else {
            arrive(visit, Traveller.loggingIn(instances.edition(), null));
        }
    }

    private void claimed(Visit visit, @Nullable Claim claim, boolean failed) {
        ZoneMessage.Join join = visit.join;
        if (join == null || visit.away) {
            end(visit, Code.SILENT, "");
        } else if (claim == null && !join.identity().owner()) {
            end(
                    visit,
                    failed ? Code.UNAVAILABLE : Code.KICKED,
                    failed
                            ? "The server cannot load your character just now. Try again in a while."
                            : "Your account has been deleted. Ask the server's host why.");
        } else {
            if (claim == null) {
                join.seat()
                        .gate()
                        .warn(
                                join.seat().number(),
                                "Your character could not be loaded, so this visit will not be saved. The log says why.");
            }
            arrive(visit, Traveller.loggingIn(instances.edition(), claim));
        }
    }

    private void arrive(Visit visit, Traveller planned) {
        Edition edition = instances.edition();
        Traveller traveller =
                edition.terrain(planned.map()).isPresent() ? planned : planned.divertedTo(edition.start(), null);
        Terrain terrain = edition.terrain(traveller.map()).orElseThrow();
        ZoneMessage.Join join = Objects.requireNonNull(visit.join);
        Instance instance = instances.enter(terrain, partyOn(terrain.name(), visit));
        visit.instance = instance;
        bots.moved(join.seat(), terrain);
        instance.runner.execute(zone -> zone.admit(join, traveller));
        Optional.ofNullable(visit.debug).ifPresent(instance.runner::send);
        if (visit.away) {
            instance.runner.send(new ZoneMessage.Away(join.seat()));
        }
    }

    private Optional<Instance> partyOn(String map, Visit visit) {
        return parts.parties().apply(visit.identity).stream()
                .flatMap(name -> called(name).stream())
                .flatMap(mate -> Stream.ofNullable(mate.instance))
                .filter(instance -> instance.map().equals(map))
                .findFirst();
    }

    private Optional<Visit> called(String name) {
        return Optional.ofNullable(byName.get(PlayerText.nameKey(name)));
    }

    private void end(Visit visit, Code code, String reason) {
        byKey.remove(visit.identity.key());
        byName.remove(PlayerText.nameKey(visit.identity.name()), visit);
        if (visit.join != null) {
            Seat seat = visit.join.seat();
            bySeat.remove(seat);
            seat.gate().release(seat.number(), code, reason);
        }
    }

    /** Returns whether it had been told to go. */
    private boolean takeOut(Visit visit) {
        instances.leave(Objects.requireNonNull(visit.instance));
        visit.instance = null;
        boolean told = visit.leaving;
        visit.leaving = false;
        return told;
    }

    public CompletableFuture<List<Item>> itemsOf(String player) {
        return askZoneOf(player, Zone::itemsOf, List.of());
    }

    /** A zone that the player has just left gives no answer, but by the time that it says so, the next one has them. */
    private <T> CompletableFuture<T> askZoneOf(
            String player, BiFunction<Zone, Identity, Optional<T>> question, T ifNotOn) {
        Visit visit = called(player).orElse(null);
        if (visit == null || visit.instance == null) {
            return CompletableFuture.completedFuture(ifNotOn);
        }
        var answer = new CompletableFuture<Optional<T>>();
        visit.instance.runner.execute(zone -> answer.complete(question.apply(zone, visit.identity)));
        return answer.thenComposeAsync(
                given -> given.map(CompletableFuture::completedFuture)
                        .orElseGet(() -> askZoneOf(player, question, ifNotOn)),
                parts.loop());
    }

    @Override
    public List<Wire.Welcome.Place> places() {
        return instances.edition().terrains().keySet().stream()
                .map(map -> Wire.Welcome.Place.newBuilder()
                        .setName(map)
                        .setPlayers(instances.of(map).stream()
                                .mapToInt(instance -> instance.players)
                                .sum())
                        .build())
                .toList();
    }

    /** Takes the zones' calls over to the loop. */
    private final class Border implements Outside {
        @Override
        public void gone(Identity player, Seat seat, Code code, String reason) {
            onLoop(player, visit -> {
                takeOut(visit);
                if (visit.join != null && visit.join.seat().equals(seat)) {
                    end(visit, code, reason);
                } else {
                    load(visit);
                }
            });
        }

        @Override
        public void travel(Identity player, Traveller traveller) {
            onLoop(player, visit -> {
                if (takeOut(visit)) {
                    load(visit);
                } else {
                    arrive(visit, traveller);
                }
            });
        }

        @Override
        public void reach(String player, Handler<Player> handler) {
            parts.loop().execute(() -> {
                var unused = askZoneOf(
                        player,
                        (zone, identity) -> zone.runFor(identity, handler) ? Optional.of(true) : Optional.empty(),
                        false);
            });
        }

        private void onLoop(Identity player, Consumer<Visit> task) {
            parts.loop().execute(() -> task.accept(Objects.requireNonNull(byKey.get(player.key()))));
        }

        @Override
        public CompletableFuture<List<Rank>> ranking(String attribute) {
            return CompletableFuture.completedFuture(attribute).thenComposeAsync(rankings::by, parts.loop());
        }
    }
}
