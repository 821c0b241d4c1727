package dev.ninegrid.move;

/**
 * An intent on its way to the zone.
 *
 * @param sequence rises with each input of one client
 * @param frame the one that it is meant for, or {@link #NEXT_FRAME}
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
