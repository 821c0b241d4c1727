package dev.ninegrid.move;

/**
 * A numbered intent that a client sends to the zone.
 *
 * @param sequence rises with each input of one client
 * @param frame the frame in which it should take effect, or {@link #NEXT_FRAME}
 */
public record Input(int sequence, long frame, Intent intent) {
    public static final long NEXT_FRAME = 0;

    public Input inFrame(long other) {
        return new Input(sequence, other, intent);
    }

    public boolean replaces(Input earlier) {
        return frame == earlier.frame && intent.control() == earlier.intent.control();
    }
}
