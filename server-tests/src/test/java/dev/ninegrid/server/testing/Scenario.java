package dev.ninegrid.server.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.client.View;
import dev.ninegrid.map.GameMap;
import dev.ninegrid.map.PortalEntries;
import dev.ninegrid.nav.NavMesh;
import dev.ninegrid.nav.sight.SightMap;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerComponents;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.game.LoadedGame;
import dev.ninegrid.server.game.MapNavigation;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.gate.GateGroup;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.net.DatagramSender;
import dev.ninegrid.server.realm.Realm;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.server.store.sql.StoreException;
import dev.ninegrid.server.zone.ManualZoneScheduler;
import dev.ninegrid.server.zone.ZoneSimulation;
import dev.ninegrid.server.zone.ZoneWorkers;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Shape;
import dev.ninegrid.world.Unit;
import io.netty.channel.EventLoop;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.concurrent.MockTicker;
import io.netty.util.concurrent.Ticker;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/** A real realm, gate, zone, codec and clients, with only the clock and the wire faked. */
public final class Scenario {
    /** For the many scenarios that have only guests, and so store nothing. */
    private static final Database GUESTS_ONLY = newDatabase();

    private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(2);
    private static final Comparator<Unit> BY_ID = Comparator.comparingInt(Unit::id);

    public final MockTicker clock;

    /** Null unless the chat service runs apart. */
    final FakeChatHost chatHost;

    /** Null unless it is a node of a cluster. */
    public final SimulatedCluster cluster;

    public final ServerComponents components;
    public final ZoneSimulation zone;
    public final GateGroup gate;
    public Duration searchTime = Duration.ZERO;
    public Executor tracer = Runnable::run;
    public Executor saving = Runnable::run;
    public Executor reading = Runnable::run;
    public Executor slowWork = Runnable::run;
    public boolean gateIsBusy;
    public boolean paused;
    public boolean crashed;

    /** Where the next player comes from, and keeps downloads. */
    public InetAddress nextAddress = InetAddress.getLoopbackAddress();

    public Path downloads;
    public DatagramSender network = this::sendDatagram;
    public BiConsumer<byte[], InetSocketAddress> onDatagramSent = (datagram, to) -> {};

    public final ManualZoneScheduler zones = new ManualZoneScheduler();
    private final EmbeddedChannel gateThread;
    private final List<EmbeddedChannel> separateGates = new ArrayList<>();
    private final List<EventLoop> stalledGates = new ArrayList<>();
    private final Queue<Search> searches = new ArrayDeque<>();
    private final Queue<Position> spawnPoints = new ArrayDeque<>();
    private final List<FakeConnection> cables = new ArrayList<>();
    private final List<ScenarioPlayer> players = new ArrayList<>();
    private final Map<Moment, List<Unit>> history;
    private List<Scenario> neighbours = new ArrayList<>(List.of(this));
    private int revision;
    private int lastPort;

    public record Moment(int zone, long frame) {}

    private record Search(Runnable task, long doneNanos) {}

    public static Scenario openField() {
        return new Scenario(square(100), 32, List.of());
    }

    /** From minus to plus so many tiles. */
    public static Bounds square(int tiles) {
        return rectangle(-tiles, -tiles, tiles, tiles);
    }

    public static Bounds rectangle(int left, int top, int right, int bottom) {
        return new Bounds(left * 1_000, top * 1_000, right * 1_000, bottom * 1_000);
    }

    public static Shape wall(int left, int top, int right, int bottom) {
        return Shape.rectangle(rectangle(left, top, right, bottom));
    }

    public static Position at(double x, double y) {
        return Position.ofTiles(x, y);
    }

    public static Database newDatabase() {
        try {
            return Database.inMemory();
        } catch (StoreException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Scenario with(ServerSetup setup, Database database) {
        return new Scenario(Ticker.newMockTicker(), null, setup, database, Scenario::field);
    }

    public static Scenario sharing(FakeChatHost station, ServerSetup setup, Database database) {
        return new Scenario(station.clock, station, setup, database, Scenario::field);
    }

    static InstantSource calendarOf(Ticker clock) {
        return () -> Instant.parse("2030-01-01T00:00:00Z").plusNanos(clock.nanoTime());
    }

    public static Scenario with(ServerSetup setup) {
        return with(setup, GUESTS_ONLY);
    }

    public Scenario(Bounds bounds, int cellTiles, List<Shape> walls) {
        this(
                Ticker.newMockTicker(),
                null,
                new ServerSetup().sandbox(true),
                GUESTS_ONLY,
                world -> LoadedGame.of(world.buildZoneMap(bounds, cellTiles, walls)));
    }

    private LoadedGame field() {
        return LoadedGame.of(buildZoneMap(square(100), 32, List.of()));
    }

    public static Scenario playing(LoadedGame game, Database database) {
        return new Scenario(Ticker.newMockTicker(), null, new ServerSetup().sandbox(true), database, world -> game);
    }

    private Scenario(
            MockTicker clock,
            FakeChatHost chatHost,
            ServerSetup setup,
            Database database,
            Function<Scenario, LoadedGame> loader) {
        this(clock, chatHost, null, setup, database, loader);
    }

    public Scenario(
            MockTicker clock,
            FakeChatHost chatHost,
            SimulatedCluster.SimulatedNode node,
            ServerSetup setup,
            Database database,
            Function<Scenario, LoadedGame> loader) {
        cluster = node == null ? null : node.cluster();
        history = cluster == null ? new HashMap<>() : cluster.history;
        this.chatHost = chatHost;
        if (chatHost != null) {
            chatHost.games.add(this);
        }
        this.clock = clock;
        gateThread = EmbeddedChannel.builder().ticker(clock).build();
        if (node != null) {
            saving = node::later;
        }
        var threads = new ServerComponents.ServerThreads(
                new GateGroup.GateThreads(gateThread.eventLoop(), gateLoops(setup.gateThreads())),
                gateThread.eventLoop(),
                new Realm.RealmWorkers(task -> reading.execute(task), Runnable::run),
                task -> saving.execute(task),
                Runnable::run,
                (delay, task) -> {
                    var unused = gateThread.eventLoop().schedule(task, delay.toNanos(), TimeUnit.NANOSECONDS);
                },
                calendarOf(clock));
        LoadedGame game = loader.apply(this);
        Executor searchers = task -> searches.add(new Search(task, clock.nanoTime() + searchTime.toNanos()));
        components = new ServerComponents(
                setup,
                database,
                null,
                game,
                new ServerComponents.ZoneRuntime(
                        zones,
                        new ZoneWorkers(
                                searchers::execute,
                                Duration.ZERO,
                                task -> tracer.execute(task),
                                task -> slowWork.execute(task)),
                        Runnable::run,
                        1),
                threads,
                new ServerComponents.NetworkAccess(
                        thread -> (datagram, length, to) -> network.send(datagram, length, to),
                        service -> tls -> chatHost.dialFor(this),
                        node));
        var unused = components.topology.open(node == null ? FakeUdpPath.loopback(0) : node.address(), "");
        gate = components.gate;
        components.play(game);
        zone = node == null ? zones.zones().get(0) : null;
    }

    private List<EventLoop> gateLoops(int count) {
        if (count == 1) {
            return List.of(gateThread.eventLoop());
        }
        while (separateGates.size() < count) {
            separateGates.add(EmbeddedChannel.builder().ticker(clock).build());
        }
        return separateGates.stream().map(EmbeddedChannel::eventLoop).toList();
    }

    private void changeZoneMap(ZoneMap zoneMap) {
        components.play(LoadedGame.of(zoneMap));
    }

    /** Another server that runs alone, on the same clock. Both work whenever either is run. */
    public Scenario beside(LoadedGame game, Database database) {
        var other = new Scenario(clock, null, new ServerSetup().sandbox(true), database, world -> game);
        other.neighbours = neighbours;
        neighbours.add(other);
        return other;
    }

    /** Ends this server abruptly, as kill -9 would. */
    public void crash() {
        crashed = true;
        for (FakeConnection cable : cables) {
            var unused = cable.clientEnd.close();
        }
        cables.clear();
        if (chatHost != null) {
            chatHost.hangUpOn(this);
        }
    }

    /** Gives this server's players to a new one. */
    public Scenario crashAndRestart(ServerSetup setup, Database database) {
        crash();
        var next = new Scenario(clock, chatHost, setup, database, Scenario::field);
        for (ScenarioPlayer player : players) {
            player.world = next;
            player.onFrame = view -> {};
            next.players.add(player);
        }
        players.clear();
        return next;
    }

    /** A map that clients can download, and so predict on. */
    public static Scenario on(GameMap map) {
        var world = openField();
        world.changeMap(map);
        return world;
    }

    public void changeMap(GameMap map) {
        changeZoneMap(buildZoneMap(PublishedMap.of(map, ++revision), map.walls()));
    }

    private void sendDatagram(byte[] buffer, int length, InetSocketAddress to) {
        byte[] datagram = Arrays.copyOf(buffer, length);
        onDatagramSent.accept(datagram, to);
        for (FakeConnection cable : cables) {
            if (cable.udp.address.equals(to)) {
                cable.udp.onDown.accept(datagram);
            }
        }
    }

    public void changeMap(Bounds newBounds, int cellTiles, List<Shape> walls) {
        changeZoneMap(buildZoneMap(newBounds, cellTiles, walls));
    }

    public void changeMap(PublishedMap map) {
        changeZoneMap(buildZoneMap(map, List.of()));
    }

    public ZoneMap buildZoneMap(Bounds area, int cellTiles, List<Shape> walls) {
        var info = Wire.MapInfo.newBuilder()
                .setRevision(++revision)
                .setName("field")
                .setMin(WorldCodec.encode(new Position(area.minX(), area.minY())))
                .setMax(WorldCodec.encode(new Position(area.maxX(), area.maxY())))
                .setCellSize(cellTiles * Position.PER_TILE);
        return buildZoneMap(new PublishedMap(info.build(), List.of()), walls);
    }

    private ZoneMap buildZoneMap(PublishedMap map, List<Shape> walls) {
        Wire.MapInfo info = map.info();
        var bounds = new Bounds(
                info.getMin().getX(),
                info.getMin().getY(),
                info.getMax().getX(),
                info.getMax().getY());

        NavMesh mesh = NavMesh.bake(bounds, walls, 300);

        return new ZoneMap(
                map,
                new MapNavigation(mesh, bounds, walls, List.of(), List.of()),
                new SightMap(bounds, walls),
                random -> spawnPoints.isEmpty() ? at(1, 1) : spawnPoints.remove(),
                List.of(),
                List.of(),
                PortalEntries.NONE,
                List.of(),
                Map.of());
    }

    /** A connection with nothing at the client's end. */
    public FakeConnection plugIn() {
        return plugIn(newCable(), nextAddress);
    }

    FakeConnection newCable() {
        return new FakeConnection(clock, new FakeUdpPath(gate, ++lastPort));
    }

    FakeConnection plugIn(FakeConnection cable, InetAddress from) {
        components.acceptor.serve(cable.serverEnd, new InetSocketAddress(from, lastPort));
        cables.add(cable);
        return cable;
    }

    public ScenarioPlayer beginJoining(String name, Position where) {
        return beginJoining(name, where, ClientOptions.PLAIN);
    }

    /**
     * Joins without chat, whose traffic would consume the network simulator's seeded random numbers and so change the
     * test.
     */
    public ScenarioPlayer beginJoining(String name, Position where, ClientOptions options) {
        return beginJoining(Login.guest(name), where, options.withChat(false));
    }

    public ScenarioPlayer beginJoining(Login login, Position where, ClientOptions options) {
        spawnPoints.add(where);
        return beginJoining(login, options);
    }

    /** Returns once the player is in, or has been refused. */
    public ScenarioPlayer tryJoining(Login login, ClientOptions options) {
        ScenarioPlayer player = beginJoining(login, options);
        runUntil(() -> player.client.view().isPresent()
                || !player.isConnected()
                || !player.heard(ClientEvent.InLobby.class).isEmpty());
        return player;
    }

    /** Connects without waiting. Each frame that the player plays in frame sync is checked against the server's. */
    public ScenarioPlayer beginJoining(Login login, ClientOptions options) {
        var player = new ScenarioPlayer(this, login, options);
        player.onFrame = view -> {
            if (view.sync() == SyncMode.FRAMES) {
                assertMatchesServer(view);
            }
        };
        players.add(player);
        return player;
    }

    public ScenarioPlayer join(String name, Position where) {
        return join(name, where, ClientOptions.PLAIN);
    }

    /** Waits for prediction to begin too, if it is on. */
    public ScenarioPlayer join(String name, Position where, ClientOptions options) {
        ScenarioPlayer player = beginJoining(name, where, options);
        runUntil(() -> player.client
                .own()
                .filter(own -> own.isPredicted() == options.predicting())
                .isPresent());
        return player;
    }

    /** Walks a player somewhere, and waits until all have seen it stop. */
    public void walk(ScenarioPlayer player, Position goal) {
        int input = player.client.walkTo(goal);
        runUntil(() -> player.view().lastInput() == input && !player.self().isMoving());
        runFor(Duration.ofMillis(200));
    }

    public void assertMatchesServer(View view) {
        List<Unit> all = history.get(new Moment(view.map().zone(), view.frame()));
        Cell centre = all.stream()
                .filter(unit -> unit.id() == view.self().id())
                .findAny()
                .orElseThrow()
                .cell();
        var visible = new ArrayList<>(all);
        // The history has no parties, so the tests of hidden units check who gets those.
        visible.removeIf(unit -> !centre.sees(unit.cell())
                || (unit.hidden() && view.unit(unit.id()).isEmpty()));
        visible.sort(BY_ID);
        var held = new ArrayList<>(view.units());
        held.sort(BY_ID);
        assertEquals(centre, view.centre(), "centre in frame " + view.frame());
        assertEquals(visible, held, "units in frame " + view.frame());
    }

    /** Every unit on the server at the end of a frame. */
    public List<Unit> unitsAt(long frame) {
        return history.getOrDefault(new Moment(zone.id(), frame), List.of());
    }

    public List<Unit> units() {
        return unitsAt(zone.frame());
    }

    public void runUntil(BooleanSupplier condition) {
        long limit = clock.nanoTime() + TimeUnit.MINUTES.toNanos(5);
        while (!condition.getAsBoolean()) {
            assertTrue(clock.nanoTime() < limit, "The condition did not come true in five minutes of play");
            tick();
        }
    }

    public void runFor(Duration duration) {
        long end = clock.nanoTime() + duration.toNanos();
        runUntil(() -> clock.nanoTime() >= end);
    }

    private void tick() {
        clock.advance(TICK_NANOS, TimeUnit.NANOSECONDS);
        if (cluster != null) {
            cluster.work();
        } else if (chatHost == null) {
            neighbours.forEach(Scenario::work);
        } else {
            chatHost.work();
        }
    }

    /** Runs only what waits for the gates' threads. */
    public void runGates() {
        gateThread.runPendingTasks();
        separateGates.stream().filter(this::isRunning).forEach(EmbeddedChannel::runPendingTasks);
    }

    /** Stops the thread of one of several gates, until {@link #resumeGates}. */
    public void stallGate(int index) {
        stalledGates.add(separateGates.get(index).eventLoop());
    }

    public void resumeGates() {
        stalledGates.clear();
    }

    private boolean isRunning(EmbeddedChannel channel) {
        return stalledGates.isEmpty() || !stalledGates.contains(channel.eventLoop());
    }

    private List<FakeConnection> servedCables() {
        return cables.stream().filter(cable -> isRunning(cable.serverEnd)).toList();
    }

    public void work() {
        players.forEach(player -> player.thread.runPendingTasks());
        if (crashed || paused) {
            return;
        }
        servedCables().forEach(FakeConnection::pump);
        players.forEach(ScenarioPlayer::checkFrames);
        zones.runTasks();
        while (!searches.isEmpty() && searches.peek().doneNanos() <= clock.nanoTime()) {
            searches.remove().task().run();
        }
        zones.runTasks();
        if (clock.nanoTime() % FrameRate.PERIOD.toNanos() == 0) {
            zones.runFrame(played -> history.put(new Moment(played.id(), played.frame()), played.units()));
        }
        if (!gateIsBusy) {
            runGates();
        }
        servedCables().forEach(FakeConnection::collect);
        cables.removeIf(cable -> !cable.clientEnd.isOpen() && !cable.serverEnd.isOpen());
    }
}
