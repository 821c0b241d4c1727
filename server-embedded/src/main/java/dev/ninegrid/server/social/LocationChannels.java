package dev.ninegrid.server.social;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.world.Cell;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Maintains the chat groups for the world, map and nearby channels as players move.
 *
 * <p>The world's group contains maps, a map's contains its occupied cells, and a cell's contains members. A line said
 * in a cell goes to a group of the nine cells that can see it, so crossing a cell border takes only two changes.
 *
 * <p>A cell has a second group for its hidden members, which hears the same lines but has no channel to speak in. They
 * speak through {@link HiddenSpeakers}.
 */
final class LocationChannels {
    private static final Pattern CELL_ID = Pattern.compile("(cell|hidden):(-?[0-9]{1,9}),(-?[0-9]{1,9}):map:(.*)");

    private final DesiredChatState chatState;

    /** Where a member is, which decides the one cell group that they are in. */
    record MapCell(String map, Cell cell, boolean hidden) {
        MapCell withHidden(boolean on) {
            return new MapCell(map, cell, on);
        }

        boolean sees(MapCell other) {
            return map.equals(other.map) && cell.sees(other.cell);
        }

        private String groupId() {
            return id(hidden ? "hidden" : "cell");
        }

        private String id(String kind) {
            return kind + ":" + cell + ":" + mapId();
        }

        // A map's name may contain a slash, which an id may not.
        private String mapId() {
            return "map:" + URLEncoder.encode(map, UTF_8);
        }
    }

    LocationChannels(DesiredChatState chatState) {
        this.chatState = chatState;
    }

    void enter(String member, MapCell location) {
        String cell = location.groupId();
        if (!chatState.has(cell)) {
            occupy(location);
        }
        chatState.add(cell, member);
    }

    /** Creates the groups of a newly occupied cell. A map's group is kept even when empty, to preserve its history. */
    private void occupy(MapCell location) {
        chatState.declare(Inner.Group.newBuilder()
                .setId(location.mapId())
                .setChannel(ChannelNames.MAP)
                .setTitle(location.map())
                .setKeepsHistory(true));
        chatState.add(DesiredChatState.WORLD, location.mapId());
        var group = Inner.Group.newBuilder().setId(location.groupId());
        if (!location.hidden()) {
            chatState.declare(Inner.Group.newBuilder().setId(location.id("near")));
            group.setChannel(ChannelNames.NEARBY).setAudience(location.id("near"));
        }
        chatState.declare(group);
        chatState.add(location.mapId(), location.groupId());
        for (Cell cell : location.cell().view()) {
            for (boolean hidden : List.of(false, true)) {
                var neighbour = new MapCell(location.map(), cell, hidden);
                if (chatState.has(neighbour.groupId())) {
                    letHear(location, neighbour);
                    letHear(neighbour, location);
                }
            }
        }
    }

    private void letHear(MapCell listeners, MapCell speakers) {
        if (!speakers.hidden()) {
            chatState.add(speakers.id("near"), listeners.groupId());
        }
    }

    void leave(String member, MapCell location) {
        String cell = location.groupId();
        chatState.remove(cell, member);
        if (chatState.isEmpty(cell)) {
            chatState.delete(cell);
            if (!location.hidden()) {
                chatState.delete(location.id("near"));
            }
        }
    }

    /** The cell that a group id stands for, or empty if it is not a cell's group. */
    static Optional<MapCell> locationOf(String group) {
        Matcher id = CELL_ID.matcher(group);
        return id.matches()
                ? Optional.of(new MapCell(
                        URLDecoder.decode(id.group(4), UTF_8),
                        new Cell(Integer.parseInt(id.group(2)), Integer.parseInt(id.group(3))),
                        id.group(1).equals("hidden")))
                : Optional.empty();
    }
}
