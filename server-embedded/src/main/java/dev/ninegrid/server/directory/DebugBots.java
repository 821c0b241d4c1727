package dev.ninegrid.server.directory;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.ZoneMap;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/** The bots that debuggers add. They wander about and cost a zone as much as a player, but have no connection. */
final class DebugBots extends NoOpGateLink {
    private static final int MAX_BOTS = 1_000;
    private static final double RANGE_TILES = 10;
    private static final int LONGEST_REST_MILLIS = 5_000;

    private final PlayerDirectory directory;
    private final DirectoryDependencies dependencies;
    private final RandomGenerator random;

    /** The point that each bot wanders around, by connection id. */
    private final NavigableMap<Integer, Position> homes = new TreeMap<>();

    private int lastConnectionId;

    DebugBots(PlayerDirectory directory, DirectoryDependencies dependencies) {
        this.directory = directory;
        this.dependencies = dependencies;
        random = new SplittableRandom(dependencies.seed());
    }

    void execute(ZoneMessage.Order order, ZoneInstance zone, ZoneMap zoneMap) {
        Wire.DebugOrder.Bots wanted = order.order().getBots();
        long count = wanted.getCount();
        if (homes.size() + count > MAX_BOTS) {
            order.refuse(UserMessage.of(
                    "A server takes %d of these bots, and has %d. For more, use 'ninegrid bots'.",
                    MAX_BOTS, homes.size()));
            return;
        }
        for (; count > 0; count--) {
            add(zone, wanted.hasNear() ? WorldCodec.decodePosition(wanted.getNear()) : zoneMap.spawnPoint(random));
        }
        for (; count < 0 && !homes.isEmpty(); count++) {
            directory.send(new ZoneMessage.Leave(
                    new ConnectionRef(this, homes.pollLastEntry().getKey())));
        }
        order.grant(
                homes.size() == 1
                        ? UserMessage.of("The server has 1 added bot now.")
                        : UserMessage.of("The server has %,d added bots now.", homes.size()));
    }

    private void add(ZoneInstance zone, Position home) {
        var connection = new ConnectionRef(this, ++lastConnectionId);
        homes.put(connection.id(), home);
        var identity = new Identity("Extra " + connection.id(), 0, "bot", InetAddress.getLoopbackAddress(), false);
        directory.placeBot(
                new ZoneMessage.Join(connection, identity, Wire.Sync.getDefaultInstance(), 0), zone, near(home));
        wander(connection, 1);
    }

    private void wander(ConnectionRef connection, int sequence) {
        dependencies.timer().accept(Duration.ofMillis(random.nextInt(LONGEST_REST_MILLIS)), () -> {
            Position home = homes.get(connection.id());
            if (home != null) {
                directory.send(new ZoneMessage.Inputs(
                        connection, List.of(new Input(sequence, Input.NEXT_FRAME, new Intent.WalkTo(near(home)))), 0));
                wander(connection, sequence + 1);
            }
        });
    }

    private Position near(Position home) {
        return Position.ofTiles(
                home.tileX() + random.nextDouble(-RANGE_TILES, RANGE_TILES),
                home.tileY() + random.nextDouble(-RANGE_TILES, RANGE_TILES));
    }

    /** A bot that has walked through a portal gets a new home on that map. */
    void moved(ConnectionRef connection, ZoneMap there) {
        if (connection.gate().equals(this)) {
            homes.computeIfPresent(connection.id(), (same, before) -> there.spawnPoint(random));
        }
    }
}
