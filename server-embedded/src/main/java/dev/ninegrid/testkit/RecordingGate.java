package dev.ninegrid.testkit;

import dev.ninegrid.protocol.FrameUnpacker;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Command;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;

/** Stands in for one test player's gate, and records what the player is sent. */
final class RecordingGate extends NoOpGateLink {
    private final List<String> messages = new ArrayList<>();
    private final List<String> effects = new ArrayList<>();
    private final List<String> sounds = new ArrayList<>();
    private final Queue<Wire.Answer> answers = new ArrayDeque<>();
    private Wire.Quests quests = Wire.Quests.getDefaultInstance();

    List<Wire.Quest> quests() {
        return quests.getListList();
    }

    List<String> messages() {
        return List.copyOf(messages);
    }

    List<String> effects() {
        return List.copyOf(effects);
    }

    List<String> sounds() {
        return List.copyOf(sounds);
    }

    boolean hasAnswer() {
        return !answers.isEmpty();
    }

    Wire.Answer takeAnswer() {
        return answers.remove();
    }

    @Override
    public void deliver(FrameBatch batch) {
        batch.headers().values().stream()
                .filter(header -> header.hasEpoch() || header.hasQuests())
                .forEach(header -> quests = header.getQuests());
        var grid = new CellGrid(batch.map().info().getCellSize());
        Stream.concat(Stream.of(batch.shared()), batch.hidden().values().stream())
                .forEach(layer -> layer.blocks()
                        .forEach((cell, block) -> FrameUnpacker.unpack(
                                        block.common(), cell, grid, Wire.Frame.getDefaultInstance())
                                .blocks()
                                .forEach(unpacked -> unpacked.commands().forEach(this::see))));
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

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {
        if (message.hasAnswer()) {
            answers.add(message.getAnswer());
        } else if (message.hasSound()) {
            sounds.add(message.getSound());
        } else if (message.hasNotice()) {
            Wire.Notice notice = message.getNotice();
            messages.add(notice.getTitle().isEmpty() ? notice.getText() : notice.getTitle() + "\n" + notice.getText());
        }
    }
}
