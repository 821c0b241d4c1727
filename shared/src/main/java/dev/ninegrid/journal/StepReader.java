package dev.ninegrid.journal;

import dev.ninegrid.journal.RecordingIndex.PartLocation;
import dev.ninegrid.protocol.wire.Tape;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the steps of a zone's recording in order, one part of the file at a time. It passes over checkpoints. */
public final class StepReader {
    private final Recording recording;
    private final Iterator<PartLocation> parts;
    private Iterator<Tape.Step> steps = Collections.emptyIterator();
    private int nextCheckpoint;

    /** @param parts those that follow a checkpoint */
    StepReader(Recording recording, List<PartLocation> parts, int nextCheckpoint) {
        this.recording = recording;
        this.parts = parts.iterator();
        this.nextCheckpoint = nextCheckpoint;
    }

    /** Null at the end of the recording. */
    public Tape.@Nullable Step next() throws RecordingException {
        while (!steps.hasNext() && parts.hasNext()) {
            PartLocation part = parts.next();
            if (part.head().getCheckpoint()) {
                nextCheckpoint++;
            } else {
                steps = recording.parse(part, Tape.Steps.parser()).getListList().iterator();
            }
        }
        return steps.hasNext() ? steps.next() : null;
    }

    /** The index of the first checkpoint after the last step that was read, whether or not there is one. */
    public int nextCheckpoint() {
        return nextCheckpoint;
    }
}
