package dev.ninegrid.server.directory;

import dev.ninegrid.api.Rank;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.saving.PlayerLocation;
import dev.ninegrid.server.saving.WorldStore;
import dev.ninegrid.server.store.world.DamagedRowException;
import dev.ninegrid.server.store.world.PlayerClaim;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.world.Facing;
import dev.ninegrid.world.LinkableItem;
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
public final class PlayerDirectory implements ZoneRouter {
    /** How long a question waits for a zone, before it does without that zone's answer. */
    static final Duration ZONE_TIMEOUT = Duration.ofSeconds(3);

    private static final Logger LOG = LoggerFactory.getLogger(PlayerDirectory.class);
    private static final String NODE_LOST = "This map's server was lost, and the map starts again on another.";
    private static final String ZONE_FAILED = "This map has stopped working, and starts again.";
    private static final String TRANSFER_LOST = "The server lost track of you, and has brought you back.";
    private static final String CANNOT_LOAD = "The server cannot load your character just now. Try again in a while.";

    private final DirectoryParts parts;
    private final ZoneCallbacks zoneCallbacks = new ZoneCallbacks();
    private final ZoneInstances instances;
    private final PlayerRankings rankings;
    private final DebugBots bots;
    private final OnlinePlayers onlinePlayers = new OnlinePlayers();
    private final PlayerMessenger messenger;
    private final ZoneMonitor monitor;
    private boolean polling;

    /**
     * What an atlas works with.
     *
     * @param timer runs a task on the loop after a delay
     * @param seed for a game that names none
     *
     */
    public record DirectoryParts(
            Executor loop,
            BiConsumer<Duration, Runnable> timer,
            ZoneOpener opener,
            WorldStore worldStore,
            long seed,
            PartyLookup parties) {

        /** The answer, or the fallback if the zone fails or takes too long. */
        <T> CompletableFuture<T> awaitZone(CompletableFuture<T> answer, T fallback) {
            CompletableFuture<T> inTime = answer.exceptionally(lost -> fallback);
            timer.accept(ZONE_TIMEOUT, () -> inTime.complete(fallback));
            return inTime;
        }
    }

    public PlayerDirectory(DirectoryParts parts, GameVersion gameVersion) {
        this.parts = parts;
        instances = new ZoneInstances(parts, zoneCallbacks, gameVersion, zone -> lose(List.of(zone), ZONE_FAILED));
        monitor = new ZoneMonitor(
                instances,
                onlinePlayers,
                parts.loop(),
                online -> end(online, Code.UNAVAILABLE, CANNOT_LOAD),
                online -> reload(online, TRANSFER_LOST));
        bots = new DebugBots(this, parts);
        messenger = new PlayerMessenger(onlinePlayers, parts);
        rankings = new PlayerRankings(instances, parts);
    }

    /** Call once a second, to find players who are stuck, and to hear what other servers on the database want. */
    public void tick() {
        monitor.tick();
        if (!polling) {
            polling = true;
            var unused = parts.worldStore()
                    .poll(instances.gameVersion().data().id())
                    .whenCompleteAsync(
                            (requests, failure) -> {
                                polling = false;
                                if (failure == null && !requests.equals(ServerTable.ServerRequests.NONE)) {
                                    onlinePlayers.all().forEach(online -> serve(requests, online));
                                }
                            },
                            parts.loop());
        }
    }

    private void serve(ServerTable.ServerRequests requests, OnlinePlayer online) {
        long account = online.identity.account();
        if (online.instance == null || online.leaving) {
            return;
        }
        if (requests.wanted().contains(account)) {
            ConnectionRef connection = online.session.connection();
            send(new ZoneMessage.Leave(connection));
            connection.release(Code.TAKEN_OVER, ZoneMessage.PLAYS_ELSEWHERE);
        } else if (requests.withMail().contains(account)) {
            online.instance.zone.announceMail(online.identity);
        }
    }

    /** The player of that name has joined or left a party. */
    public void partyChanged(String player) {
        onlinePlayers.called(player).ifPresent(online -> {
            if (online.instance != null) {
                online.instance.zone.setParty(online.identity, partyIdOf(online));
            }
        });
    }

    private String partyIdOf(OnlinePlayer online) {
        return parts.parties()
                .of(online.identity)
                .map(PartyLookup.PartyInfo::id)
                .orElse("");
    }

    /** Running zones take it up between two of their frames. */
    public void play(GameVersion gameVersion) {
        instances.change(gameVersion);
    }

    /** What its zones call. */
    public DirectoryLink callbacks() {
        return zoneCallbacks;
    }

    /** The gate of the bots that debuggers add. */
    public GateLink botsGate() {
        return bots;
    }

    @Override
    public void send(ZoneMessage message) {
        OnlinePlayer online = message instanceof ZoneMessage.Join join
                ? onlinePlayers.seat(join)
                : onlinePlayers.at(message.connection());
        if (online == null) {
            return;
        }
        if (message instanceof ZoneMessage.Order order) {
            execute(order, online.instance);
            return;
        }
        online.session.apply(message);
        if (message instanceof ZoneMessage.Leave) {
            onlinePlayers.unseat(message.connection());
        }
        if (online.instance != null && !online.leaving) {
            online.leaving = message instanceof ZoneMessage.Leave;
            online.instance.zone.send(message);
        } else if (onlinePlayers.begin(online)) {
            load(online);
        }
    }

    /** Takes the orders that reach beyond one zone, and passes the rest on. */
    private void execute(ZoneMessage.Order message, @Nullable ZoneInstance here) {
        Wire.DebugOrder order = message.order();
        Optional<String> elsewhere = Stream.of(
                        order.getSight().getViewer(), order.getSight().getSeen())
                .flatMap(name -> onlinePlayers.called(name).stream())
                .flatMap(other -> Stream.ofNullable(other.instance)
                        .filter(there -> !there.equals(here))
                        .map(there -> "%s is in another zone, %s, and no view reaches from one zone into another."
                                .formatted(other.identity.name(), there.title())))
                .findFirst();
        if (here == null) {
            message.reject(ZoneMessage.WHILE_LEAVING);
        } else if (order.hasBots()) {
            instances
                    .gameVersion()
                    .map(here.map)
                    .ifPresentOrElse(
                            zoneMap -> bots.execute(message, here, zoneMap),
                            () -> message.refuse("This map has been taken out of the game. Add bots on another."));
        } else {
            elsewhere.ifPresentOrElse(message::grant, () -> here.zone.send(message));
        }
    }

    /** Puts a guest into a zone, full or not. Nobody can find them by name. */
    void place(ZoneMessage.Join join, ZoneInstance instance, Position position) {
        enter(new OnlinePlayer(new SessionState(join)), instance);
        instance.zone.admit(
                join,
                PlayerTransfer.loggingIn(instances.gameVersion(), null)
                        .divertedTo(new PlayerLocation(instance.map, position, Facing.SOUTH, instance.key, 0)));
    }

    private void enter(OnlinePlayer online, ZoneInstance instance) {
        online.instance = instance.enter();
        online.leaving = online.session.hasLeft();
        onlinePlayers.add(online);
    }

    /** Takes over a zone that an earlier atlas has opened, with the players in it. */
    public void adopt(ZoneHandle zone, String map, int number, String key, List<SessionState> residents) {
        var instance = new ZoneInstance(number, map, key, zone);
        for (SessionState resident : residents) {
            var online = new OnlinePlayer(resident);
            enter(online, instance);
            onlinePlayers.listByName(online);
        }
        instances.adopt(instance);
    }

    /** As a join, for one who may have been playing in a zone that no longer is. The map is empty if they were not. */
    public void recover(ZoneMessage.Join join, String map) {
        if (!map.isEmpty() && onlinePlayers.of(join.identity()) == null) {
            OnlinePlayer online = onlinePlayers.seat(join);
            onlinePlayers.add(online);
            online.recovery = new OnlinePlayer.Recovery(PlayerLocation.on(map, null, Facing.SOUTH), NODE_LOST);
            load(online);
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
        zones.stream()
                .flatMap(zone -> onlinePlayers.in(zone).stream())
                .toList()
                .forEach(online -> reload(online, news));
    }

    private void reload(OnlinePlayer online, String news) {
        ZoneInstance lost = Objects.requireNonNull(online.instance);
        online.recovery =
                new OnlinePlayer.Recovery(new PlayerLocation(lost.map, null, Facing.SOUTH, lost.key, 0), news);
        takeOut(online);
        load(online);
    }

    private void load(OnlinePlayer online) {
        if (!online.isWanted()) {
            end(online, Code.SILENT, "");
        } else if (online.identity.hasAccount()) {
            var unused = parts.worldStore()
                    .claim(online.identity.account())
                    .whenCompleteAsync(
                            (claim, failure) -> claimed(online, failure == null ? claim.orElse(null) : null, failure),
                            parts.loop());
        } else {
            PlayerTransfer guest = PlayerTransfer.loggingIn(instances.gameVersion(), null);
            arrive(online, online.recovery == null ? guest : guest.divertedTo(online.recovery.place()));
        }
    }

    private void claimed(OnlinePlayer online, @Nullable PlayerClaim claim, @Nullable Throwable failure) {
        boolean failed = failure != null;
        if (failure instanceof DamagedRowException) {
            LOG.error("{}", failure.getMessage());
        }
        if (!online.equals(onlinePlayers.of(online.identity))) {
            // It has been turned away meanwhile.
            return;
        }
        if (!online.isWanted()) {
            end(online, Code.SILENT, "");
        } else if (failure instanceof DamagedRowException) {
            end(
                    online,
                    Code.KICKED,
                    "Your character's saved data is damaged. Ask the server's host to repair it; its log says how.");
        } else if (claim == null && !online.session.identity().owner()) {
            end(
                    online,
                    failed ? Code.UNAVAILABLE : Code.KICKED,
                    failed ? CANNOT_LOAD : "Your account has been deleted. Ask the server's host why.");
        } else {
            if (claim == null) {
                online.session
                        .connection()
                        .warn("Your character could not be loaded, so this visit will not be saved. The log says why.");
            }
            arrive(online, PlayerTransfer.loggingIn(instances.gameVersion(), claim));
        }
    }

    private void arrive(OnlinePlayer online, PlayerTransfer planned) {
        GameVersion gameVersion = instances.gameVersion();
        PlayerTransfer transfer = (gameVersion.map(planned.to().map()).isPresent()
                        ? planned
                        : planned.turnedBack(gameVersion))
                .inParty(partyIdOf(online));
        PlayerLocation to = transfer.to();
        ZoneMap zoneMap = gameVersion.map(to.map()).orElseThrow();
        SessionState session = online.session;
        ZoneInstance instance = (to.isPrivate()
                        ? instances.enterPrivate(zoneMap, to.key())
                        : instances.enter(zoneMap, partyOn(zoneMap.name(), online)))
                .orElse(null);
        if (instance == null && to.isPrivate()) {
            session.connection()
                    .warn("The server cannot open a private copy of that map just now. Try again in a while.");
            arrive(online, transfer.turnedBack(gameVersion));
            return;
        }
        if (instance == null) {
            end(online, Code.UNAVAILABLE, "The map that you are on is not working just now. Try again in a while.");
            return;
        }
        online.instance = instance;
        bots.moved(session.connection(), zoneMap);
        instance.zone.admit(session.join(), transfer);
        session.debug().ifPresent(instance.zone::send);
        if (session.isAway()) {
            instance.zone.send(new ZoneMessage.Away(session.connection()));
        }
        OnlinePlayer.Recovery recovery = online.recovery;
        if (recovery != null) {
            online.recovery = null;
            online.session
                    .connection()
                    .warn(recovery.news() + " "
                            + (online.identity.hasAccount()
                                    ? "You are as you were last saved."
                                    : "Guests are not saved, so you start afresh."));
        }
    }

    private Optional<ZoneInstance> partyOn(String map, OnlinePlayer online) {
        return parts.parties().of(online.identity).stream()
                .flatMap(party -> party.members().stream())
                .flatMap(name -> onlinePlayers.called(name).stream())
                .flatMap(mate -> Stream.ofNullable(mate.instance))
                .filter(instance -> instance.isPublic() && instance.map.equals(map))
                .findFirst();
    }

    private void end(OnlinePlayer online, Code code, String reason) {
        onlinePlayers.end(online);
        if (!online.session.hasLeft()) {
            online.session.connection().release(code, reason);
        }
    }

    /** Returns whether it had been told to go. */
    private boolean takeOut(OnlinePlayer online) {
        instances.leave(Objects.requireNonNull(online.instance));
        online.instance = null;
        online.departures++;
        boolean told = online.leaving;
        online.leaving = false;
        return told;
    }

    public CompletableFuture<List<LinkableItem>> itemsOf(String player) {
        return messenger.itemsOf(player);
    }

    /** The start map and the maps that have players, with their numbers. The names of the others may be secret. */
    public List<Wire.Welcome.Place> places() {
        return instances.gameVersion().maps().keySet().stream()
                .map(map -> Wire.Welcome.Place.newBuilder()
                        .setName(map)
                        .setPlayers(instances.of(map).stream()
                                .mapToInt(instance -> instance.players)
                                .sum())
                        .build())
                .filter(place -> place.getPlayers() > 0
                        || place.getName().equals(instances.gameVersion().start()))
                .toList();
    }

    public Map<ZoneHandle, Integer> playersByZone() {
        return instances.all().stream()
                .collect(Collectors.toMap(instance -> instance.zone, instance -> instance.players));
    }

    /** Takes the zones' calls over to the loop. */
    private final class ZoneCallbacks implements DirectoryLink {
        @Override
        public void playerLeft(Identity player, ConnectionRef connection, Code code, String reason) {
            onLoop(player, online -> {
                if (!takeOut(online) && online.session.connection().equals(connection)) {
                    end(online, code, reason);
                } else {
                    load(online);
                }
            });
        }

        @Override
        public void transfer(Identity player, PlayerTransfer transfer) {
            onLoop(player, online -> {
                if (takeOut(online)) {
                    load(online);
                } else {
                    arrive(online, transfer);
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

        private void onLoop(Identity player, Consumer<OnlinePlayer> task) {
            parts.loop().execute(() -> task.accept(Objects.requireNonNull(onlinePlayers.of(player))));
        }

        @Override
        public CompletableFuture<List<Rank>> ranking(String attribute) {
            return CompletableFuture.completedFuture(attribute).thenComposeAsync(rankings::by, parts.loop());
        }
    }
}
