package dev.ninegrid.server.atlas;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.Wishes;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.saving.Keeper;
import dev.ninegrid.server.saving.Location;
import dev.ninegrid.server.store.Claim;
import dev.ninegrid.server.store.DamagedRowException;
import dev.ninegrid.server.store.Servers;
import dev.ninegrid.server.zone.Edition;
import dev.ninegrid.server.zone.Outside;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.server.zone.Traveller;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.Item;
import dev.ninegrid.world.Position;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each player from the store into a zone, and from zone to zone, so that there is always one copy. Call it on its
 * loop, which is the gate's thread.
 */
public final class Atlas implements ZoneLink {
    /** How long a question waits for a zone, before it does without that zone's answer. */
    static final Duration ZONE_PATIENCE = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(Atlas.class);
    private static final String NODE_LOST = "This map's server was lost, and the map starts again on another.";
    private static final String ZONE_FAILED = "This map has stopped working, and starts again.";
    private static final String TRANSFER_LOST = "The server lost track of you, and has brought you back.";
    private static final String CANNOT_LOAD = "The server cannot load your character just now. Try again in a while.";

    private final Parts parts;
    private final Border border = new Border();
    private final Instances instances;
    private final Rankings rankings;
    private final Bots bots;
    private final Visits visits = new Visits();
    private final Messenger messenger;
    private final ZoneMonitor monitor;
    private boolean polling;

    /**
     * What an atlas works with.
     *
     * @param timer runs a task on the loop after a delay
     * @param seed for a game that names none
     *
     */
    public record Parts(
            Executor loop,
            BiConsumer<Duration, Runnable> timer,
            Opener opener,
            Keeper keeper,
            long seed,
            Parties parties) {

        /** The answer, or the fallback if the zone fails or takes too long. */
        <T> CompletableFuture<T> awaitZone(CompletableFuture<T> answer, T fallback) {
            CompletableFuture<T> inTime = answer.exceptionally(lost -> fallback);
            timer.accept(ZONE_PATIENCE, () -> inTime.complete(fallback));
            return inTime;
        }
    }

    public Atlas(Parts parts, Edition edition) {
        this.parts = parts;
        instances = new Instances(parts, border, edition, zone -> lose(List.of(zone), ZONE_FAILED));
        monitor = new ZoneMonitor(
                instances,
                visits,
                parts.loop(),
                visit -> end(visit, Code.UNAVAILABLE, CANNOT_LOAD),
                visit -> reload(visit, TRANSFER_LOST));
        bots = new Bots(this, parts);
        messenger = new Messenger(visits, parts);
        rankings = new Rankings(instances, parts);
    }

    /** Call once a second, to find players who are stuck, and to hear what other servers on the database want. */
    public void tick() {
        monitor.tick();
        if (!polling) {
            polling = true;
            var unused = parts.keeper()
                    .poll(instances.edition().data().id())
                    .whenCompleteAsync(
                            (requests, failure) -> {
                                polling = false;
                                if (failure == null && !requests.equals(Servers.Requests.NONE)) {
                                    visits.all().forEach(visit -> serve(requests, visit));
                                }
                            },
                            parts.loop());
        }
    }

    private void serve(Servers.Requests requests, Visit visit) {
        long account = visit.identity.account();
        if (visit.instance == null || visit.leaving) {
            return;
        }
        if (requests.wanted().contains(account)) {
            Seat seat = visit.wishes.seat();
            send(new ZoneMessage.Leave(seat));
            seat.release(Code.TAKEN_OVER, ZoneMessage.PLAYS_ELSEWHERE);
        } else if (requests.withMail().contains(account)) {
            visit.instance.zone.announceMail(visit.identity);
        }
    }

    /** The player of that name has joined or left a party. */
    public void partyChanged(String player) {
        visits.called(player).ifPresent(visit -> {
            if (visit.instance != null) {
                visit.instance.zone.setParty(visit.identity, partyIdOf(visit));
            }
        });
    }

    private String partyIdOf(Visit visit) {
        return parts.parties().of(visit.identity).map(Parties.Party::id).orElse("");
    }

    /** Running zones take it up between two of their frames. */
    public void play(Edition edition) {
        instances.change(edition);
    }

    /** What its zones call. */
    public Outside outside() {
        return border;
    }

    /** The gate of the bots that debuggers add. */
    public GateLink botsGate() {
        return bots;
    }

    @Override
    public void send(ZoneMessage message) {
        Visit visit = message instanceof ZoneMessage.Join join ? visits.seat(join) : visits.at(message.seat());
        if (visit == null) {
            return;
        }
        if (message instanceof ZoneMessage.Order order) {
            obey(order, visit.instance);
            return;
        }
        visit.wishes.note(message);
        if (message instanceof ZoneMessage.Leave) {
            visits.unseat(message.seat());
        }
        if (visit.instance != null && !visit.leaving) {
            visit.leaving = message instanceof ZoneMessage.Leave;
            visit.instance.zone.send(message);
        } else if (visits.begin(visit)) {
            load(visit);
        }
    }

    /** Takes the orders that reach beyond one zone, and passes the rest on. */
    private void obey(ZoneMessage.Order message, @Nullable Instance here) {
        Wire.DebugOrder order = message.order();
        Optional<String> elsewhere = Stream.of(
                        order.getSight().getViewer(), order.getSight().getSeen())
                .flatMap(name -> visits.called(name).stream())
                .flatMap(other -> Stream.ofNullable(other.instance)
                        .filter(there -> !there.equals(here))
                        .map(there -> "%s is in another zone, %s, and no view reaches from one zone into another."
                                .formatted(other.identity.name(), there.title())))
                .findFirst();
        if (here == null) {
            message.turnDown(ZoneMessage.WHILE_LEAVING);
        } else if (order.hasBots()) {
            instances
                    .edition()
                    .terrain(here.map)
                    .ifPresentOrElse(
                            terrain -> bots.obey(message, here, terrain),
                            () -> message.refuse("This map has been taken out of the game. Add bots on another."));
        } else {
            elsewhere.ifPresentOrElse(message::grant, () -> here.zone.send(message));
        }
    }

    /** Puts a guest into a zone, full or not. Nobody can find them by name. */
    void place(ZoneMessage.Join join, Instance instance, Position position) {
        enter(new Visit(new Wishes(join)), instance);
        instance.zone.admit(
                join,
                Traveller.loggingIn(instances.edition(), null)
                        .divertedTo(new Location(instance.map, position, Facing.SOUTH, instance.key, 0)));
    }

    private void enter(Visit visit, Instance instance) {
        visit.instance = instance.enter();
        visit.leaving = visit.wishes.hasLeft();
        visits.add(visit);
    }

    /** Takes over a zone that an earlier atlas has opened, with the players in it. */
    public void adopt(ZoneHandle zone, String map, int number, String key, List<Wishes> residents) {
        var instance = new Instance(number, map, key, zone);
        for (Wishes resident : residents) {
            var visit = new Visit(resident);
            enter(visit, instance);
            visits.listByName(visit);
        }
        instances.adopt(instance);
    }

    /** As a join, for one who may have been playing in a zone that no longer is. The map is empty if they were not. */
    public void recover(ZoneMessage.Join join, String map) {
        if (!map.isEmpty() && visits.of(join.identity()) == null) {
            Visit visit = visits.seat(join);
            visits.add(visit);
            visit.recovery = new Visit.Recovery(Location.on(map, null, Facing.SOUTH), NODE_LOST);
            load(visit);
        } else {
            send(join);
        }
    }

    /** The zones have gone with their node. Their players are loaded again, into others. */
    public void lose(List<? extends ZoneHandle> zones) {
        lose(zones, NODE_LOST);
    }

    private void lose(List<? extends ZoneHandle> zones, String news) {
        zones.forEach(instances::forget);
        zones.stream().flatMap(zone -> visits.in(zone).stream()).toList().forEach(visit -> reload(visit, news));
    }

    private void reload(Visit visit, String news) {
        Instance lost = Objects.requireNonNull(visit.instance);
        visit.recovery = new Visit.Recovery(new Location(lost.map, null, Facing.SOUTH, lost.key, 0), news);
        takeOut(visit);
        load(visit);
    }

    private void load(Visit visit) {
        if (!visit.isWanted()) {
            end(visit, Code.SILENT, "");
        } else if (visit.identity.hasAccount()) {
            var unused = parts.keeper()
                    .claim(visit.identity.account())
                    .whenCompleteAsync(
                            (claim, failure) -> claimed(visit, failure == null ? claim.orElse(null) : null, failure),
                            parts.loop());
        } else {
            Traveller guest = Traveller.loggingIn(instances.edition(), null);
            arrive(visit, visit.recovery == null ? guest : guest.divertedTo(visit.recovery.place()));
        }
    }

    private void claimed(Visit visit, @Nullable Claim claim, @Nullable Throwable failure) {
        boolean failed = failure != null;
        if (failure instanceof DamagedRowException) {
            LOG.error("{}", failure.getMessage());
        }
        if (!visit.equals(visits.of(visit.identity))) {
            // It has been turned away meanwhile.
            return;
        }
        if (!visit.isWanted()) {
            end(visit, Code.SILENT, "");
        } else if (failure instanceof DamagedRowException) {
            end(
                    visit,
                    Code.KICKED,
                    "Your character's saved data is damaged. Ask the server's host to repair it; its log says how.");
        } else if (claim == null && !visit.wishes.identity().owner()) {
            end(
                    visit,
                    failed ? Code.UNAVAILABLE : Code.KICKED,
                    failed ? CANNOT_LOAD : "Your account has been deleted. Ask the server's host why.");
        } else {
            if (claim == null) {
                visit.wishes
                        .seat()
                        .warn("Your character could not be loaded, so this visit will not be saved. The log says why.");
            }
            arrive(visit, Traveller.loggingIn(instances.edition(), claim));
        }
    }

    private void arrive(Visit visit, Traveller planned) {
        Edition edition = instances.edition();
        Traveller traveller = (edition.terrain(planned.to().map()).isPresent() ? planned : planned.turnedBack(edition))
                .inParty(partyIdOf(visit));
        Location to = traveller.to();
        Terrain terrain = edition.terrain(to.map()).orElseThrow();
        Wishes wishes = visit.wishes;
        Instance instance = (to.isPrivate()
                        ? instances.enterPrivate(terrain, to.key())
                        : instances.enter(terrain, partyOn(terrain.name(), visit)))
                .orElse(null);
        if (instance == null && to.isPrivate()) {
            wishes.seat().warn("The server cannot open a private copy of that map just now. Try again in a while.");
            arrive(visit, traveller.turnedBack(edition));
            return;
        }
        if (instance == null) {
            end(visit, Code.UNAVAILABLE, "The map that you are on is not working just now. Try again in a while.");
            return;
        }
        visit.instance = instance;
        bots.moved(wishes.seat(), terrain);
        instance.zone.admit(wishes.join(), traveller);
        wishes.debug().ifPresent(instance.zone::send);
        if (wishes.isAway()) {
            instance.zone.send(new ZoneMessage.Away(wishes.seat()));
        }
        Visit.Recovery recovery = visit.recovery;
        if (recovery != null) {
            visit.recovery = null;
            visit.wishes
                    .seat()
                    .warn(recovery.news() + " "
                            + (visit.identity.hasAccount()
                                    ? "You are as you were last saved."
                                    : "Guests are not saved, so you start afresh."));
        }
    }

    private Optional<Instance> partyOn(String map, Visit visit) {
        return parts.parties().of(visit.identity).stream()
                .flatMap(party -> party.members().stream())
                .flatMap(name -> visits.called(name).stream())
                .flatMap(mate -> Stream.ofNullable(mate.instance))
                .filter(instance -> instance.isPublic() && instance.map.equals(map))
                .findFirst();
    }

    private void end(Visit visit, Code code, String reason) {
        visits.end(visit);
        if (!visit.wishes.hasLeft()) {
            visit.wishes.seat().release(code, reason);
        }
    }

    /** Returns whether it had been told to go. */
    private boolean takeOut(Visit visit) {
        instances.leave(Objects.requireNonNull(visit.instance));
        visit.instance = null;
        visit.departures++;
        boolean told = visit.leaving;
        visit.leaving = false;
        return told;
    }

    public CompletableFuture<List<Item>> itemsOf(String player) {
        return messenger.itemsOf(player);
    }

    /** The start map and the maps that have players, with their numbers. The names of the others may be secret. */
    public List<Wire.Welcome.Place> places() {
        return instances.edition().terrains().keySet().stream()
                .map(map -> Wire.Welcome.Place.newBuilder()
                        .setName(map)
                        .setPlayers(instances.of(map).stream()
                                .mapToInt(instance -> instance.players)
                                .sum())
                        .build())
                .filter(place -> place.getPlayers() > 0
                        || place.getName().equals(instances.edition().start()))
                .toList();
    }

    public Map<ZoneHandle, Integer> playersByZone() {
        return instances.all().stream()
                .collect(Collectors.toMap(instance -> instance.zone, instance -> instance.players));
    }

    /** Takes the zones' calls over to the loop. */
    private final class Border implements Outside {
        @Override
        public void gone(Identity player, Seat seat, Code code, String reason) {
            onLoop(player, visit -> {
                if (!takeOut(visit) && visit.wishes.seat().equals(seat)) {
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
        public void announceMail(String player) {
            parts.loop().execute(() -> messenger.announceMail(player));
        }

        @Override
        public CompletableFuture<Boolean> deliverToGuest(String player, String body) {
            return CompletableFuture.completedFuture(player)
                    .thenComposeAsync(name -> messenger.deliver(name, body), parts.loop());
        }

        private void onLoop(Identity player, Consumer<Visit> task) {
            parts.loop().execute(() -> task.accept(Objects.requireNonNull(visits.of(player))));
        }

        @Override
        public CompletableFuture<List<Rank>> ranking(String attribute) {
            return CompletableFuture.completedFuture(attribute).thenComposeAsync(rankings::by, parts.loop());
        }
    }
}
