package dev.ninegrid.server.atlas;

import dev.ninegrid.move.Input;
import dev.ninegrid.move.Intent;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.DeafGate;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.Seat;
import dev.ninegrid.server.zone.Terrain;
import dev.ninegrid.why.Words;
import dev.ninegrid.world.Position;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;

/** The players that debuggers have added. They stroll about, and cost a zone what a player does, but have no connection. */
final class Bots extends DeafGate {
    private static final int MAX_BOTS = 1_000;
    private static final double RANGE_TILES = 10;
    private static final int LONGEST_REST_MILLIS = 5_000;

    private final Atlas atlas;
    private final Atlas.Parts parts;
    private final RandomGenerator random;

    /** By seat, where each strolls round. */
    private final NavigableMap<Integer, Position> homes = new TreeMap<>();

    private int lastSeat;

    Bots(Atlas atlas, Atlas.Parts parts) {
        this.atlas = atlas;
        this.parts = parts;
        random = new SplittableRandom(parts.seed());
    }

    void obey(ZoneMessage.Order order, Instance zone, Terrain terrain) {
        Wire.DebugOrder.Bots wanted = order.order().getBots();
        long count = wanted.getCount();
        if (homes.size() + count > MAX_BOTS) {
            order.refuse("A server takes %d of these bots, and has %d. For more, use 'ninegrid bots'."
                    .formatted(MAX_BOTS, homes.size()));
            return;
        }
        for (; count > 0; count--) {
            add(zone, wanted.hasNear() ? WorldCodec.decodePosition(wanted.getNear()) : terrain.spawnPoint(random));
        }
        for (; count < 0 && !homes.isEmpty(); count++) {
            atlas.send(
                    new ZoneMessage.Leave(new Seat(this, homes.pollLastEntry().getKey())));
        }
        order.grant("The server has " + Words.count(homes.size(), "added bot") + " now.");
    }

    private void add(Instance zone, Position home) {
        var seat = new Seat(this, ++lastSeat);
        homes.put(seat.number(), home);
        var identity = new Identity("Extra " + seat.number(), 0, "bot", InetAddress.getLoopbackAddress(), false);
        atlas.place(new ZoneMessage.Join(seat, identity, Wire.Sync.getDefaultInstance(), 0), zone, near(home));
        stroll(seat, 1);
    }

    private void stroll(Seat seat, int sequence) {
        parts.timer().accept(Duration.ofMillis(random.nextInt(LONGEST_REST_MILLIS)), () -> {
            Position home = homes.get(seat.number());
            if (home != null) {
                atlas.send(new ZoneMessage.Inputs(
                        seat, List.of(new Input(sequence, Input.NEXT_FRAME, new Intent.WalkTo(near(home)))), 0));
                stroll(seat, sequence + 1);
            }
        });
    }

    private Position near(Position home) {
        return Position.ofTiles(
                home.tileX() + random.nextDouble(-RANGE_TILES, RANGE_TILES),
                home.tileY() + random.nextDouble(-RANGE_TILES, RANGE_TILES));
    }

    /** One that has strayed through a portal strolls on there. */
    void moved(Seat seat, Terrain there) {
        if (seat.gate().equals(this)) {
            homes.computeIfPresent(seat.number(), (same, before) -> there.spawnPoint(random));
        }
    }
}
