package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.MessageEncoder;
import dev.ninegrid.protocol.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.ChatLink;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.GateDoor;
import dev.ninegrid.server.link.GateLink;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.PublishedGame;
import dev.ninegrid.server.link.RealmLink;
import dev.ninegrid.server.link.Unwanted;
import dev.ninegrid.server.link.WorldLink;
import dev.ninegrid.server.link.ZoneLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.net.Conversation;
import dev.ninegrid.server.net.Denial;
import dev.ninegrid.server.net.Peer;
import dev.ninegrid.server.net.Refusal;
import dev.ninegrid.server.net.Service;
import dev.ninegrid.server.store.Target;
import dev.ninegrid.world.Frames;
import io.netty.util.concurrent.EventExecutor;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Stands between players and zones. It computes no views: it copies a zone's blocks to those who watch them. */
public final class Gate implements Service, GateLink, GateDoor {
    /** For each zone. */
    private static final int MAX_WAITING_BATCHES = 2 * Frames.PER_SECOND;

    private final ZoneLink zone;
    private final RealmLink realm;
    private final ChatLink chat;
    private final WorldLink world;
    private final EventExecutor loop;
    private final Rules rules;
    private final UdpPort udp;
    private final Tickets tickets;
    private final Lobby lobby;
    private final Roster roster;
    private final FileService files;
    private final Strain strain;
    private final LongAdder heldFrames = new LongAdder();
    private final LongAdder lateSends = new LongAdder();
    private final Map<Integer, Integer> waitingBatches = new ConcurrentHashMap<>();
    private final Map<Integer, Audience> audiences = new HashMap<>();
    private Wire.ServerMessage game = messageOf(PublishedGame.NONE);
    private int lastSeat;

    /**
     * How a gate is to run.
     *
     * @param address as the realm hands it out; empty for wherever the player reached the realm
     * @param sandbox lets players knock their own units back, which anywhere else is cheating
     */
    public record Rules(String serverName, String address, int maxPlayers, int maxPerAddress, boolean sandbox) {}

    /**
     * @param loop the thread of every channel that this gate serves
     * @param udpSocket sends a datagram
     */
    public Gate(
            ZoneLink zone,
            RealmLink realm,
            ChatLink chat,
            WorldLink world,
            EventExecutor loop,
            BiConsumer<byte[], InetSocketAddress> udpSocket,
            Rules rules) {
        this.zone = zone;
        this.realm = realm;
        this.chat = chat;
        this.world = world;
        this.loop = loop;
        this.rules = rules;
        udp = new UdpPort(udpSocket, loop.ticker());
        tickets = new Tickets(loop.ticker());
        files = new FileService(loop.ticker());
        lobby = new Lobby(loop, () -> world.describe().setServer(rules.serverName()));
        strain = new Strain(loop.ticker().nanoTime());
        roster = new Roster(zone, chat, rules, strain, lobby::changed);
    }

    @Override
    public CompletableFuture<String> expect(ByteString ticket, Identity identity) {
        tickets.expect(ticket, identity);
        return CompletableFuture.completedFuture(rules.address());
    }

    @Override
    public Conversation greet(Peer peer, Wire.Hello hello) throws Refusal {
        Identity identity = tickets.redeem(hello.getTicket());
        peer.setName(identity.name());
        peer.awaitLogin(false);
        peer.outbox().takeShortcut();
        judgeStrain();
        roster.checkRoomFor(identity);
        var join = new ZoneMessage.Join(
                new ZoneMessage.Seat(this, ++lastSeat), identity, hello.getSync(), Math.max(0, hello.getLastInput()));
        var player = new Player(this, zone, peer, join, loop.ticker());
        if (hello.getLobby()) {
            lobby.add(player);
        } else {
            player.welcome(Wire.Welcome.newBuilder());
            player.enter();
        }
        return player;
    }

    /** Call on the gate's thread. */
    public void receiveDatagram(byte[] datagram, InetSocketAddress from) {
        udp.receive(datagram, from);
    }

    @Override
    public void deliver(FrameBatch batch) {
        int from = batch.map().info().getZone();
        if (waitingBatches.getOrDefault(from, 0) < MAX_WAITING_BATCHES) {
            waitingBatches.merge(from, 1, Integer::sum);
            long dueNanos = loop.ticker().nanoTime() - batch.ageNanos();
            loop.execute(() -> {
                waitingBatches.computeIfPresent(from, (same, count) -> count == 1 ? null : count - 1);
                files.offer(batch.map());
                Optional.ofNullable(audiences.get(from)).ifPresent(audience -> fanOut(batch, audience, dueNanos));
                files.afterFrame();
            });
        }
    }

    private void fanOut(FrameBatch batch, Audience audience, long dueNanos) {
        long start = loop.ticker().nanoTime();
        if (start - dueNanos > Frames.PERIOD.toNanos()) {
            lateSends.increment();
        }
        heldFrames.add(audience.fanOut(batch, strain.framesInWrite()));
        long end = loop.ticker().nanoTime();
        strain.note(audience.players.size(), end - dueNanos, end - start);
        judgeStrain();
    }

    @Override
    public boolean isFull() {
        judgeStrain();
        return population() >= capacity() || !strain.admits();
    }

    /** Not only after frames: with everyone gone, none would come to end a strain. */
    private void judgeStrain() {
        strain.judgeIfDue(loop.ticker().nanoTime(), roster.size() - roster.away());
    }

    /** Any thread may call this and the next two. */
    public int strain() {
        return strain.stage();
    }

    public long lateSends() {
        return lateSends.sum();
    }

    /** The frames that have waited to share a write with a later one, counted for each player. */
    public long heldFrames() {
        return heldFrames.sum();
    }

    @Override
    public void attach(int seat, int zoneId) {
        withPlayer(seat, player -> {
            unseat(player);
            Audience audience = audiences.computeIfAbsent(zoneId, id -> new Audience(id, loop.ticker()));
            audience.players.put(player, player);
            player.watch(audience);
            lobby.changed();
        });
    }

    @Override
    public void detach(int seat) {
        withPlayer(seat, player -> {
            unseat(player);
            player.leaveTempoBehind();
        });
    }

    void unseat(Player player) {
        Audience audience = player.watch(null);
        if (audience != null && audience.players.remove(player) != null && audience.players.size() == 0) {
            audiences.remove(audience.zone);
        }
    }

    @Override
    public void release(int seat, Code code, String reason) {
        loop.execute(() -> roster.release(seat, code, reason));
    }

    @Override
    public void tell(int seat, Wire.ServerMessage message) {
        withPlayer(seat, player -> player.tell(message));
    }

    @Override
    public void report(int seat, Wire.ZoneReport report, List<Seat> seats) {
        withPlayer(seat, player -> player.report(withOwnLinks(report, seats)));
    }

    /** Call on the gate's thread. It adds what it knows of those of a report's clients that are its own. */
    public Wire.ZoneReport.Builder withOwnLinks(Wire.ZoneReport report, List<Seat> seats) {
        Wire.ZoneReport.Builder whole = report.toBuilder();
        for (int index = 0; index < seats.size(); index++) {
            Wire.ZoneReport.Client.Builder client = whole.getClientsBuilder(index);
            if (seats.get(index).gate().equals(this)) {
                roster.at(seats.get(index).number()).ifPresent(other -> other.describeLink(client));
            }
        }
        return whole;
    }

    @Override
    public void trace(int seat, Wire.ClickTrace trace, long arrivedNanos) {
        withPlayer(
                seat,
                player -> player.tell(Wire.ServerMessage.newBuilder()
                        .setClickTrace(trace.toBuilder()
                                .setWhole(Journal.shortMicros(loop.ticker().nanoTime() - arrivedNanos)))
                        .build()));
    }

    @Override
    public void cut(int seat) {
        withPlayer(seat, player -> player.peer().cut());
    }

    private void withPlayer(int seat, Consumer<Player> task) {
        loop.execute(() -> roster.at(seat).ifPresent(task));
    }

    /** Tells every player something. Any thread may call it. */
    public void announce(String text, boolean warning) {
        loop.execute(() ->
                broadcast(notice(text, warning).build(), player -> player.feed().hasBegun()));
    }

    private static Wire.ServerMessage.Builder notice(String text, boolean warning) {
        return Wire.ServerMessage.newBuilder()
                .setNotice(Wire.Notice.newBuilder().setText(text).setWarning(warning));
    }

    /** Call on the gate's thread, before any zone plays by it. */
    public void publish(PublishedGame next) {
        files.offer(next);
        Wire.ServerMessage message = messageOf(next);
        if (!message.equals(game)) {
            game = message;
            broadcast(message, player -> true);
        }
        lobby.changed();
    }

    private static Wire.ServerMessage messageOf(PublishedGame game) {
        return Wire.ServerMessage.newBuilder().setGame(game.info()).build();
    }

    Wire.ServerMessage game() {
        return game;
    }

    @Override
    public CompletableFuture<List<String>> expel(Unwanted unwanted, Code code, String reason) {
        return CompletableFuture.supplyAsync(() -> expelNow(unwanted, code, reason), loop);
    }

    /** Call on the gate's thread. All connections end as if their links had dropped, so their units wait for them. */
    public void sendEveryoneAway(String reason) {
        tickets.voidIf(anyone -> true);
        var unused = lobby.expel(anyone -> true, Code.UNAVAILABLE, reason);
        roster.connected().forEach(player -> player.peer().closeUntilLater(Code.UNAVAILABLE, reason));
    }

    private List<String> expelNow(Unwanted unwanted, Code code, String reason) {
        tickets.voidIf(unwanted);
        return Stream.concat(
                        lobby.expel(unwanted, code, reason).stream(), roster.expel(unwanted, code, reason).stream())
                .distinct()
                .toList();
    }

    /** Completes on the gate's thread, with a sentence for the moderator or a {@link Denial}. */
    CompletableFuture<String> moderate(Identity moderator, Wire.Moderate request) {
        return realm.authorize(moderator, request)
                .thenComposeAsync(
                        granted -> {
                            String name = PlayerText.clean(request.getName());
                            if (request.getKind() == Wire.Moderate.Kind.MUTE) {
                                return chat.muteChanged(name)
                                        .thenApply(isOn -> muteNews(name, request.getMinutes(), isOn));
                            }
                            boolean ban = request.getKind() == Wire.Moderate.Kind.BAN;
                            String reason = "%s has %s you from this server."
                                    .formatted(moderator.name(), ban ? "banned" : "kicked");
                            return world.expel(
                                            Unwanted.anyone(Target.name(name)), ban ? Code.BANNED : Code.KICKED, reason)
                                    .thenApply(gone -> {
                                        if (gone.isEmpty() && !ban) {
                                            throw Denial.invalid("Nobody who can be kicked is called '" + name
                                                    + "'. Check the spelling.");
                                        }
                                        return "";
                                    });
                        },
                        loop)
                .whenCompleteAsync((sentence, failure) -> {}, loop);
    }

    /** Completes on the gate's thread. */
    CompletableFuture<Void> requireDebugger(Identity player) {
        return realm.requireDebugger(player).whenCompleteAsync((granted, failure) -> {}, loop);
    }

    private static String muteNews(String name, int minutes, boolean isOn) {
        String span = minutes + (minutes == 1 ? " minute." : " minutes.");
        if (minutes == 0) {
            return name + " may speak again.";
        }
        return isOn
                ? "Muted " + name + " for " + span
                : "Nobody called '" + name + "' is on this game server, but that name is muted here for " + span
                        + (name.contains("@")
                                ? " Give a name without its @SERVER; other servers' players are for their moderators."
                                : "");
    }

    /** Call on the gate's thread, as the next two. */
    public Stream<Wire.Welcome.Member> members() {
        return roster.members();
    }

    /** Those who are connected, or about to be. */
    public int load() {
        return roster.size() - roster.away() + lobby.size() + tickets.size();
    }

    public void worldChanged() {
        lobby.changed();
    }

    @Override
    public int capacity() {
        return rules.maxPlayers();
    }

    @Override
    public int population() {
        return roster.size();
    }

    public int away() {
        return roster.away();
    }

    public Service fileService() {
        return files;
    }

    private void broadcast(Wire.ServerMessage message, Predicate<Player> wanted) {
        byte[] bytes = MessageEncoder.delimited(message);
        for (Player player : roster.connected()) {
            if (wanted.test(player)) {
                player.peer().outbox().sendDelimited(bytes);
            }
        }
    }

    ChatLink chat() {
        return chat;
    }

    Lobby lobby() {
        return lobby;
    }

    Roster roster() {
        return roster;
    }

    FileService files() {
        return files;
    }

    UdpPort udp() {
        return udp;
    }

    boolean isSandbox() {
        return rules.sandbox();
    }
}
