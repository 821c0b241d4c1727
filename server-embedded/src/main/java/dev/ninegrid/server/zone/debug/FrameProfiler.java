package dev.ninegrid.server.zone.debug;

import dev.ninegrid.diagnostics.FramePhase;
import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Times the phases of a zone's frames. While it is off, it reads no clock. */
public final class FrameProfiler {
    private final LongSupplier clock;
    private final long[] nanos = new long[FramePhase.values().length];
    private boolean on;
    private long mark;
    private int messages;
    private int deepestInbox;

    public FrameProfiler(LongSupplier clock) {
        this.clock = clock;
    }

    /** Call between frames, and not within a lap. */
    void setOn(boolean wanted) {
        if (wanted && !on) {
            reset();
        }
        on = wanted;
    }

    boolean isOn() {
        return on;
    }

    public void start() {
        if (on) {
            mark = clock.getAsLong();
        }
    }

    /** Adds the time since the start or the last lap to a phase. */
    public void lap(FramePhase phase) {
        if (on) {
            long last = mark;
            start();
            add(phase, mark - last);
        }
    }

    @SuppressWarnings("EnumOrdinal") // Only an array index, which is never stored.
    public void add(FramePhase phase, long time) {
        nanos[phase.ordinal()] += time;
    }

    public void countMessage(int waiting) {
        messages++;
        deepestInbox = Math.max(deepestInbox, waiting);
    }

    /** Returns the times since the last call, and resets them. The gate adds the time for sending. */
    Timing take(long frame) {
        Timing timing = Timing.newBuilder()
                .setFrame(frame)
                .setInputs(micros(FramePhase.INPUTS))
                .setPaths(micros(FramePhase.PATHS))
                .setRules(micros(FramePhase.RULES))
                .setStep(micros(FramePhase.STEP))
                .setAoi(micros(FramePhase.AOI))
                .setEncode(micros(FramePhase.ENCODE))
                .setMessages(messages)
                .setInbox(deepestInbox)
                .build();
        reset();
        return timing;
    }

    @SuppressWarnings("EnumOrdinal")
    private int micros(FramePhase phase) {
        return Journal.shortMicros(nanos[phase.ordinal()]);
    }

    public void reset() {
        Arrays.fill(nanos, 0);
        messages = 0;
        deepestInbox = 0;
    }
}
