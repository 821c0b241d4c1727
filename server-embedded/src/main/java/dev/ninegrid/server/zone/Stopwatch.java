package dev.ninegrid.server.zone;

import dev.ninegrid.journal.Journal;
import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.why.Phase;
import java.util.Arrays;
import java.util.function.LongSupplier;

/** Times the phases of a zone's frames. While it is off, it reads no clock. */
final class Stopwatch {
    private final LongSupplier clock;
    private final long[] nanos = new long[Phase.values().length];
    private boolean on;
    private long mark;
    private int messages;
    private int deepestInbox;

    Stopwatch(LongSupplier clock) {
        this.clock = clock;
    }

    /** Call between frames, and not within a lap. */
    void turn(boolean wanted) {
        if (wanted && !on) {
            reset();
        }
        on = wanted;
    }

    boolean isOn() {
        return on;
    }

    void start() {
        if (on) {
            mark = clock.getAsLong();
        }
    }

    /** Counts the time since the start or the last lap. */
    void lap(Phase phase) {
        if (on) {
            long last = mark;
            start();
            add(phase, mark - last);
        }
    }

    @SuppressWarnings("EnumOrdinal") // Only an index, which is stored nowhere.
    void add(Phase phase, long time) {
        nanos[phase.ordinal()] += time;
    }

    void countMessage(int waiting) {
        messages++;
        deepestInbox = Math.max(deepestInbox, waiting);
    }

    /** All since the last call. Sending is the gate's to time. */
    Timing take(long frame) {
        Timing timing = Timing.newBuilder()
                .setFrame(frame)
                .setInputs(micros(Phase.INPUTS))
                .setPaths(micros(Phase.PATHS))
                .setRules(micros(Phase.RULES))
                .setStep(micros(Phase.STEP))
                .setAoi(micros(Phase.AOI))
                .setEncode(micros(Phase.ENCODE))
                .setMessages(messages)
                .setInbox(deepestInbox)
                .build();
        reset();
        return timing;
    }

    @SuppressWarnings("EnumOrdinal")
    private int micros(Phase phase) {
        return Journal.shortMicros(nanos[phase.ordinal()]);
    }

    void reset() {
        Arrays.fill(nanos, 0);
        messages = 0;
        deepestInbox = 0;
    }
}
