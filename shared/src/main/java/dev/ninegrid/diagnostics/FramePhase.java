package dev.ninegrid.diagnostics;

import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import java.util.function.ToIntFunction;

/** The phases of a server's work on one frame. */
public enum FramePhase {
    INPUTS("Inputs", Timing::getInputs),
    PATHS("Paths", Timing::getPaths),
    RULES("Rules", Timing::getRules),
    STEP("Step", Timing::getStep),
    AOI("AOI", Timing::getAoi),
    ENCODE("Encode", Timing::getEncode),
    SEND("Send", Timing::getSend);

    private final String title;

    @SuppressWarnings("ImmutableEnumChecker") // A getter has no state.
    private final ToIntFunction<Timing> reading;

    FramePhase(String title, ToIntFunction<Timing> reading) {
        this.title = title;
        this.reading = reading;
    }

    public String title() {
        return title;
    }

    public long micros(Timing timing) {
        return Integer.toUnsignedLong(reading.applyAsInt(timing));
    }
}
