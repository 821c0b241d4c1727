package dev.ninegrid.journal;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.protocol.DecodedFrame;
import dev.ninegrid.protocol.FrameStepper;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Tape.Entry;
import dev.ninegrid.protocol.wire.Tape.Played;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Cell;
import dev.ninegrid.world.CellBlock;
import dev.ninegrid.world.Command;
import dev.ninegrid.world.Unit;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Replays journal entries, and holds the world as of the latest one. Malformed entries throw
 * {@link IllegalArgumentException}.
 */
public final class ReplayedWorld {
    private Map<Integer, Unit> units = Map.of();
    private Map<Integer, Unit> before = Map.of();
    private Wire.Frame.Builder header = Wire.Frame.newBuilder();
    private Wire.GameInfo game = Wire.GameInfo.getDefaultInstance();
    private DecodedFrame frame = DecodedFrame.of(Wire.Frame.getDefaultInstance());
    private Entry last = Entry.getDefaultInstance();
    private boolean followed;

    public static Wire.Frame parse(ByteString frame) {
        try {
            return Wire.Frame.parseFrom(frame);
        } catch (InvalidProtocolBufferException malformed) {
            throw new IllegalArgumentException("a frame that cannot be decoded", malformed);
        }
    }

    /** The world at the frame with an index, replayed from the last keyframe before it. */
    public static ReplayedWorld upTo(List<Entry> entries, long index) {
        List<Entry> frames = entries.stream()
                .filter(entry -> entry.hasPlayed() && entry.getPlayed().getIndex() <= index)
                .toList();
        int start = frames.size() - 2;
        while (start > 0 && !Journal.isKeyframe(frames.get(start))) {
            start--;
        }
        var replayed = new ReplayedWorld();
        frames.subList(Math.max(0, start), frames.size()).forEach(replayed::take);
        return replayed;
    }

    /** Applies an entry, and returns whether it was a frame. The first frame must be a keyframe. */
    public boolean take(Entry entry) {
        if (!entry.hasPlayed()) {
            return false;
        }
        Played played = entry.getPlayed();
        followed = last.hasPlayed()
                && !played.getFresh()
                && played.getIndex() == last.getPlayed().getIndex() + 1;
        frame = DecodedFrame.of(parse(played.getFrame()));
        before = units;
        last = entry;
        if (followed) {
            FrameStepper.mergeHeader(header, frame.header());
            Cell centre = header.hasCentre() ? WorldCodec.decodeCell(header.getCentre()) : null;
            units = played.getState()
                    ? FrameStepper.withArrivalsAndLeaves(units, blocks())
                    : FrameStepper.withSnapshots(FrameStepper.stepped(units, centre, blocks()), frame);
        } else if (played.hasMap()) {
            DecodedFrame keyframe = DecodedFrame.of(parse(played.getKeyframe()));
            units = FrameStepper.withSnapshots(Map.of(), keyframe);
            header = keyframe.header().toBuilder().setMap(played.getMap());
        } else {
            throw new IllegalArgumentException("a frame that follows from nothing");
        }
        header.setNumber(played.getNumber());
        game = played.hasMap() ? played.getGame() : game;
        return true;
    }

    public long number() {
        return played().getNumber();
    }

    public Played played() {
        return last.getPlayed();
    }

    public long playedAt() {
        return last.getAt();
    }

    /** The units by id. The returned map is never modified afterward. */
    public Map<Integer, Unit> units() {
        return units;
    }

    public Map<Integer, Unit> before() {
        return before;
    }

    /** False if the units came from a keyframe. */
    public boolean followed() {
        return followed;
    }

    public DecodedFrame frame() {
        return frame;
    }

    public List<CellBlock> blocks() {
        return frame.blocks();
    }

    /** The accumulated header of all frames so far, including the map. */
    public Wire.Frame header() {
        return header.build();
    }

    public Wire.MapInfo map() {
        return header.getMap();
    }

    public Wire.GameInfo game() {
        return game;
    }

    /** The unit whose view was recorded; 0 in a recording of a zone. */
    public int viewer() {
        return header.getEpoch().getUnit();
    }

    public int lastInput() {
        return header.getInput().getSequence();
    }

    public Stream<Command> commandsFor(int unitId) {
        return blocks().stream()
                .flatMap(block -> block.commands().stream())
                .filter(command -> command.unitId() == unitId);
    }
}
