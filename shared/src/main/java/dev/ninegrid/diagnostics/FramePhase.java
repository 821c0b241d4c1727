package dev.ninegrid.diagnostics;

import dev.ninegrid.protocol.wire.Wire.ZoneReport.Timing;
import dev.ninegrid.text.UserMessage;
import java.util.function.ToIntFunction;

/** The phases of a server's work on one frame. */
public enum FramePhase {
    INPUTS(UserMessage.of("Inputs"), Timing::getInputs),
    PATHS(UserMessage.of("Paths"), Timing::getPaths),
    RULES(UserMessage.of("Rules"), Timing::getRules),
    STEP(UserMessage.of("Step"), Timing::getStep),
    AOI(UserMessage.plain("AOI"), Timing::getAoi),
    ENCODE(UserMessage.of("Encode"), Timing::getEncode),
    SEND(UserMessage.of("Send"), Timing::getSend);

    @SuppressWarnings("ImmutableEnumChecker") // Messages are immutable.
    private final UserMessage title;

    @SuppressWarnings("ImmutableEnumChecker") // A getter has no state.
    private final ToIntFunction<Timing> reading;

    FramePhase(UserMessage title, ToIntFunction<Timing> reading) {
        this.title = title;
        this.reading = reading;
    }

    public UserMessage title() {
        return title;
    }

    public long micros(Timing timing) {
        return Integer.toUnsignedLong(reading.applyAsInt(timing));
    }
}
