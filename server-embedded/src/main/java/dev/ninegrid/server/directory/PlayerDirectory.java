package dev.ninegrid.server.directory;

import com.google.protobuf.ByteString;
import dev.ninegrid.api.Rank;
import dev.ninegrid.game.GameData;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.game.GameVersion;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.KickFilter;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.Takeover;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.server.store.world.ServerTable;
import dev.ninegrid.server.zone.ZoneHandle;
import dev.ninegrid.server.zone.player.DirectoryLink;
import dev.ninegrid.server.zone.state.PlayerTransfer;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.LinkableItem;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The one authority on who is online and in which zone. It gives each name to one player and each unit to one
 * connection, and routes a gate's messages to the player's zone. A single server runs it beside its gate, and a cluster
 * runs it on the coordinator. Call it on its loop, which is the control thread.
 */
public final class PlayerDirectory implements ZoneRouter {
    private final DirectoryDependencies dependencies;
    private final ZoneCallbacks callbacks = new ZoneCallbacks();
    private final OnlinePlayers players;
    private final ZoneInstances instances;
    private final PlayerPlacement placement;
    private final PlayerRankings rankings;
    private final PlayerMessenger messenger;
    private final PartyRosters rosters;
    private final DebugBots bots;
    private final ZoneMonitor monitor;
    private boolean polling;

    public PlayerDirectory(DirectoryDependencies dependencies, GameVersion gameVersion) {
        this.dependencies = dependencies;
        players = new OnlinePlayers(dependencies.chat());
        instances = new ZoneInstances(dependencies, callbacks, gameVersion, this::zoneFailed);
        bots = new DebugBots(this, dependencies);
        placement = new PlayerPlacement(dependencies, players, instances, bots::moved);
        monitor = new ZoneMonitor(
                instances, players, dependencies.loop(), placement::loadTimedOut, placement::transferLost);
        messenger = new PlayerMessenger(players, dependencies);
        rosters = new PartyRosters(players, dependencies.parties());
        rankings = new PlayerRankings(instances, dependencies);
    }

    /** Switches to a new game version. Running zones take it up between two frames. */
    public void play(GameVersion gameVersion) {
        instances.change(gameVersion);
        players.loggedIn().forEach(this::tellChatIfHidden);
    }

    @Override
    public void send(ZoneMessage message) {
        if (message instanceof ZoneMessage.Join join) {
            join(join, ByteString.EMPTY, "");
            return;
        }
        OnlinePlayer player = players.at(message.connection());
        if (player == null) {
            return;
        }
        if (message instanceof ZoneMessage.Order order) {
            execute(order, player.instance);
            return;
        }
        player.session.apply(message);
        if (message instanceof ZoneMessage.Leave) {
            players.logOut(player);
        }
        sendToZone(player, message);
    }

    /** For a player who is between zones, the message takes effect through their session when they arrive. */
    private static void sendToZone(OnlinePlayer player, ZoneMessage message) {
        if (player.instance != null && !player.leaving) {
            player.leaving = message instanceof ZoneMessage.Leave;
            player.instance.zone.send(message);
        }
    }

    @Override
    public Takeover previewJoin(Identity joining) {
        return TakeoverRule.decide(
                joining,
                players.holderOf(joining.name()).map(holder -> holder.session).orElse(null));
    }

    /**
     * Gives the connection the player's unit, loading the player if they are not online. A new coordinator calls this
     * directly, for each connection that a gate has and no zone knows.
     *
     * @param chatTicket the ticket that the connection has from a previous coordinator; else empty
     * @param lostMap the map that the player was on in a zone that no longer runs; else empty
     */
    public void join(ZoneMessage.Join join, ByteString chatTicket, String lostMap) {
        if (!takeName(join)) {
            return;
        }
        OnlinePlayer known = players.of(join.identity());
        if (known != null) {
            players.reconnect(known, join);
            enterChat(join, chatTicket);
            sendToZone(known, join);
            return;
        }
        OnlinePlayer player = players.add(new SessionState(join));
        // Until their zone reports, a player who may be hidden counts as hidden.
        player.session.setHidden(playersCanHide());
        enterChat(join, chatTicket);
        if (lostMap.isEmpty()) {
            placement.load(player);
        } else {
            placement.loadAfterNodeLoss(player, lostMap);
        }
    }

    /** Applies the {@link TakeoverRule}, and closes the connection that loses. Returns whether the join may go on. */
    private boolean takeName(ZoneMessage.Join join) {
        OnlinePlayer holder = players.holderOf(join.identity().name()).orElse(null);
        if (holder == null) {
            return true;
        }
        Takeover takeover = TakeoverRule.decide(join.identity(), holder.session);
        switch (takeover.kind()) {
            // The zone and the chat get only the join, so that nobody sees the player leave.
            case SAME_PLAYER -> holder.connection().release(Code.TAKEN_OVER, takeover.reason());
            case DISPLACES_HOLDER -> logOut(holder, Code.NAME_TAKEN, takeover.reason());
            case REFUSED -> join.connection().release(Code.NAME_TAKEN, takeover.reason());
            case NO_CONFLICT -> {}
        }
        return takeover.kind() != Takeover.TakeoverKind.REFUSED;
    }

    /** Registers the joining connection with the chat. A new coordinator calls this for each adopted player. */
    public void enterChat(ZoneMessage.Join join, ByteString chatTicket) {
        rosters.watch(join.identity().name());
        ConnectionRef connection = join.connection();
        dependencies
                .chat()
                .entered(
                        join.identity(),
                        pass -> connection.tell(Wire.ServerMessage.newBuilder()
                                .setChatPass(pass)
                                .build()),
                        chatTicket);
        Optional.ofNullable(players.of(join.identity())).ifPresent(this::tellChatIfHidden);
    }

    private boolean playersCanHide() {
        return !instances.gameVersion().data().kind(Unit.PLAYER).hiddenWhen().isEmpty();
    }

    private void tellChatIfHidden(OnlinePlayer player) {
        dependencies.chat().setCanHide(player.identity(), playersCanHide());
        dependencies.chat().setHidden(player.identity(), player.session.isHidden());
    }

    private void logOut(OnlinePlayer player, Code code, UserMessage reason) {
        ConnectionRef connection = player.connection();
        send(new ZoneMessage.Leave(connection));
        connection.release(code, reason);
    }

    /** Logs the matching players out, and returns their names. */
    public List<String> kick(KickFilter filter, Code code, UserMessage reason) {
        List<OnlinePlayer> found = players.loggedIn().stream()
                .filter(player -> filter.test(player.identity()))
                .toList();
        found.forEach(player -> logOut(player, code, reason));
        return found.stream().map(player -> player.identity().name()).toList();
    }

    @Override
    public void moved(ConnectionRef connection, String zoneTitle, Cell cell) {
        OnlinePlayer player = players.at(connection);
        if (player != null) {
            dependencies.chat().moved(player.identity(), zoneTitle, cell);
        }
    }

    /** Executes the debug orders that reach beyond one zone, and passes the rest on. */
    private void execute(ZoneMessage.Order message, @Nullable ZoneInstance here) {
        Wire.DebugOrder order = message.order();
        Optional<UserMessage> elsewhere = Stream.of(
                        order.getSight().getViewer(), order.getSight().getSeen())
                .flatMap(name -> players.named(name).stream())
                .flatMap(other -> Stream.ofNullable(other.instance)
                        .filter(there -> !there.equals(here))
                        .map(there -> UserMessage.of(
                                "%s is in another zone, %s, and no view reaches from one zone into another.",
                                other.identity().name(), there.title())))
                .findFirst();
        if (here == null) {
            message.reject(ZoneMessage.WHILE_LEAVING);
        } else if (order.hasBots()) {
            instances
                    .gameVersion()
                    .map(here.map)
                    .ifPresentOrElse(
                            map -> bots.execute(message, here, map),
                            () -> message.refuse(
                                    UserMessage.of("This map has been taken out of the game. Add bots on another.")));
        } else {
            elsewhere.ifPresentOrElse(message::grant, () -> here.zone.send(message));
        }
    }

    void placeBot(ZoneMessage.Join join, ZoneInstance instance, Position position) {
        placement.placeBot(join, instance, position);
    }

    /** Call once a second. It finds stuck players, and serves the requests of other servers on the same database. */
    public void tick() {
        monitor.tick();
        rosters.update(instances.gameVersion().data());
        if (!polling) {
            polling = true;
            var unused = dependencies
                    .worldStore()
                    .poll(instances.gameVersion().data().id())
                    .whenCompleteAsync(
                            (requests, failure) -> {
                                polling = false;
                                if (failure == null && !requests.equals(ServerTable.ServerRequests.NONE)) {
                                    players.all().forEach(player -> serve(requests, player));
                                }
                            },
                            dependencies.loop());
        }
    }

    private void serve(ServerTable.ServerRequests requests, OnlinePlayer player) {
        long account = player.identity().account();
        if (player.instance == null || player.leaving) {
            return;
        }
        if (requests.wanted().contains(account)) {
            logOut(player, Code.TAKEN_OVER, ZoneMessage.PLAYS_ELSEWHERE);
        } else if (requests.withMail().contains(account)) {
            player.instance.zone.announceMail(player.identity());
        }
    }

    /** Call when the player of that name has joined or left a party. */
    public void partyChanged(String name) {
        rosters.watch(name);
        players.named(name).ifPresent(player -> {
            if (player.instance != null) {
                player.instance.zone.setParty(player.identity(), placement.partyIdOf(player));
            }
        });
    }

    /** Takes over a zone that a previous coordinator opened, with the players in it. */
    public void adopt(ZoneHandle zone, String map, int number, String key, List<SessionState> sessions) {
        var instance = new ZoneInstance(number, map, key, zone);
        for (SessionState session : sessions) {
            OnlinePlayer player = players.add(session);
            player.instance = instance.enter();
            player.leaving = session.hasLeft();
        }
        instances.adopt(instance);
    }

    /** The zones were lost with their node. Their players are loaded again, into other zones. */
    public void zonesLost(List<? extends ZoneHandle> zones) {
        placement.nodeLost(zones);
    }

    private void zoneFailed(ZoneHandle zone) {
        placement.zoneFailed(zone);
    }

    /** The gate was lost with its node. Its players' units stay for the grace period. */
    public void gateLost(GateLink gate) {
        sessions().stream()
                .filter(session -> session.connection().gate().equals(gate) && !session.isAway())
                .forEach(session -> send(new ZoneMessage.Away(session.connection())));
    }

    /** The online player who has the name, or else a guest whose name looks like it. */
    public Optional<Identity> holderOf(String name) {
        return players.holderOf(name).map(OnlinePlayer::identity);
    }

    public Optional<SessionState> sessionAt(ConnectionRef connection) {
        return Optional.ofNullable(players.at(connection)).map(player -> player.session);
    }

    /** Of all who are online, including those who are away. */
    public List<SessionState> sessions() {
        return players.loggedIn().stream().map(player -> player.session).toList();
    }

    /** All who are online, including those who are away. */
    public Stream<Wire.Welcome.Member> members() {
        return players.loggedIn().stream().map(PlayerDirectory::memberOf);
    }

    private static Wire.Welcome.Member memberOf(OnlinePlayer player) {
        return Wire.Welcome.Member.newBuilder()
                .setName(player.identity().name())
                .setAway(player.session.isAway())
                .build();
    }

    /**
     * What the lobby shows. It leaves out hidden players, and lists only the start map and maps with players, since
     * other names may be secret.
     */
    public Wire.Welcome.Builder describe() {
        Map<ZoneInstance, Long> hidden = players.all().stream()
                .filter(player -> player.session.isHidden())
                .flatMap(player -> Stream.ofNullable(player.instance))
                .collect(Collectors.groupingBy(instance -> instance, Collectors.counting()));
        var welcome = Wire.Welcome.newBuilder();
        for (String map : instances.gameVersion().maps().keySet()) {
            int count = instances.of(map).stream()
                    .mapToInt(instance ->
                            instance.players - hidden.getOrDefault(instance, 0L).intValue())
                    .sum();
            if (count > 0 || map.equals(instances.gameVersion().start())) {
                welcome.addMaps(placeOf(map).setPlayers(count));
            }
        }
        return welcome.addAllMembers(players.loggedIn().stream()
                .filter(player -> !player.session.isHidden())
                .limit(WorldLink.MAX_MEMBERS_LISTED)
                .map(PlayerDirectory::memberOf)
                .toList());
    }

    private Wire.Welcome.Place.Builder placeOf(String map) {
        GameData data = instances.gameVersion().data();
        var place = Wire.Welcome.Place.newBuilder()
                .setName(map)
                .setTitle(data.map(map).title());
        data.translations()
                .forEach((language, texts) -> Optional.ofNullable(texts.get(data.titleOf(map)))
                        .ifPresent(translation -> place.putTranslations(language, translation)));
        return place;
    }

    public Map<ZoneHandle, Integer> playersByZone() {
        return instances.all().stream()
                .collect(Collectors.toMap(instance -> instance.zone, instance -> instance.players));
    }

    CompletableFuture<List<LinkableItem>> itemsOf(String player) {
        return messenger.itemsOf(player);
    }

    CompletableFuture<Boolean> confirmHiding(String player) {
        return messenger.confirmHiding(player);
    }

    /** What zones call. A coordinator passes the calls of remote zones to it. */
    public DirectoryLink callbacks() {
        return callbacks;
    }

    /** The gate of the bots that debuggers add. */
    public GateLink botsGate() {
        return bots;
    }

    /** Moves the zones' calls from their threads to the loop. */
    private final class ZoneCallbacks implements DirectoryLink {
        @Override
        public void playerLeft(Identity player, ConnectionRef connection, Code code, UserMessage reason) {
            onLoop(player, online -> placement.unitRemoved(online, connection, code, reason));
        }

        @Override
        public void transfer(Identity player, PlayerTransfer transfer) {
            onLoop(player, online -> placement.transfer(online, transfer));
        }

        private void onLoop(Identity player, Consumer<OnlinePlayer> task) {
            dependencies.loop().execute(() -> task.accept(Objects.requireNonNull(players.of(player))));
        }

        @Override
        public void setHidden(Identity player, boolean hidden) {
            dependencies.loop().execute(() -> {
                OnlinePlayer online = players.of(player);
                if (online != null) {
                    online.session.setHidden(hidden);
                    tellChatIfHidden(online);
                }
            });
        }

        @Override
        public void announceTradeRequest(String from, String to) {
            dependencies.loop().execute(() -> messenger.announceTradeRequest(from, to));
        }

        @Override
        public void announceMail(String player) {
            dependencies.loop().execute(() -> messenger.announceMail(player));
        }

        @Override
        public CompletableFuture<Boolean> deliverToGuest(String player, String body) {
            return CompletableFuture.completedFuture(player)
                    .thenComposeAsync(name -> messenger.deliver(name, body), dependencies.loop());
        }

        @Override
        public CompletableFuture<List<Rank>> ranking(String attribute) {
            return CompletableFuture.completedFuture(attribute).thenComposeAsync(rankings::by, dependencies.loop());
        }
    }
}
