package dev.ninegrid.simulation.world;

import dev.ninegrid.protocol.FrameUnpacker;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The messages, effects and sounds that one simulated player has been sent, oldest first. */
public final class PlayerTranscript {
    private final List<String> messages = new ArrayList<>();
    private final List<String> effects = new ArrayList<>();
    private final List<String> sounds = new ArrayList<>();

    public List<String> messages() {
        return List.copyOf(messages);
    }

    public List<String> effects() {
        return List.copyOf(effects);
    }

    public List<String> sounds() {
        return List.copyOf(sounds);
    }

    /** Reads the batch and not the client's frame, so that what happens in the player's first frame counts too. */
    void addShows(FrameBatch batch, int connectionId, Cell centre) {
        var grid = new CellGrid(batch.map().info().getCellSize());
        Stream.concat(
                        Stream.of(batch.shared()),
                        Stream.ofNullable(batch.hidden().get(connectionId)))
                .forEach(layer -> layer.blocks().forEach((cell, block) -> {
                    if (centre.sees(cell)) {
                        FrameUnpacker.unpack(block.common(), cell, grid, Wire.Frame.getDefaultInstance())
                                .blocks()
                                .forEach(unpacked -> unpacked.commands().forEach(this::see));
                    }
                }));
    }

    private void see(Command command) {
        if (command instanceof Command.Show show) {
            if (show.effect().isEmpty()) {
                messages.add(show.text());
            } else {
                effects.add(show.effect());
            }
        }
    }

    void add(Wire.ServerMessage message) {
        if (message.hasSound()) {
            sounds.add(message.getSound());
        } else if (message.hasNotice()) {
            Wire.Notice notice = message.getNotice();
            messages.add(notice.getTitle().isEmpty() ? notice.getText() : notice.getTitle() + "\n" + notice.getText());
        }
    }
}
