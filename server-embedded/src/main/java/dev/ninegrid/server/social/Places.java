package dev.ninegrid.server.social;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.protocol.Channels;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.world.Cell;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The groups that follow where units stand. The world holds maps, a map holds its occupied cells, and a cell holds
 * members. What is said in a cell goes to a group of the nine cells that see it, so crossing a border is two changes.
 */
final class Places {
    private static final Pattern CELL_ID = Pattern.compile("cell:(-?[0-9]{1,9}),(-?[0-9]{1,9}):map:(.*)");

    private final Directory directory;

    record Spot(String map, Cell cell) {
        private String id(String kind) {
            return kind + ":" + cell + ":" + mapId();
        }

        // A map's name may hold a slash, which an id may not.
        private String mapId() {
            return "map:" + URLEncoder.encode(map, UTF_8);
        }
    }

    Places(Directory directory) {
        this.directory = directory;
    }

    void enter(String member, Spot spot) {
        String cell = spot.id("cell");
        if (!directory.has(cell)) {
            occupy(spot);
        }
        directory.add(cell, member);
    }

    /** A map's group stays when it is empty, for its history. */
    private void occupy(Spot spot) {
        directory.declare(Inner.Group.newBuilder()
                .setId(spot.mapId())
                .setChannel(Channels.MAP)
                .setTitle(spot.map())
                .setKeepsHistory(true));
        directory.add(Directory.WORLD, spot.mapId());
        directory.declare(Inner.Group.newBuilder().setId(spot.id("near")));
        directory.declare(Inner.Group.newBuilder()
                .setId(spot.id("cell"))
                .setChannel(Channels.NEARBY)
                .setAudience(spot.id("near")));
        directory.add(spot.mapId(), spot.id("cell"));
        for (Cell cell : spot.cell().view()) {
            var neighbour = new Spot(spot.map(), cell);
            if (directory.has(neighbour.id("cell"))) {
                directory.add(spot.id("near"), neighbour.id("cell"));
                directory.add(neighbour.id("near"), spot.id("cell"));
            }
        }
    }

    void leave(String member, Spot spot) {
        String cell = spot.id("cell");
        directory.remove(cell, member);
        if (directory.isEmpty(cell)) {
            directory.delete(cell);
            directory.delete(spot.id("near"));
        }
    }

    /** The spot whose members a group holds, if it is such a group. */
    static Optional<Spot> spotOf(String group) {
        Matcher id = CELL_ID.matcher(group);
        return id.matches()
                ? Optional.of(new Spot(
                        URLDecoder.decode(id.group(3), UTF_8),
                        new Cell(Integer.parseInt(id.group(1)), Integer.parseInt(id.group(2)))))
                : Optional.empty();
    }
}
