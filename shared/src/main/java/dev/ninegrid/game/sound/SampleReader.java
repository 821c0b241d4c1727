package dev.ninegrid.game.sound;

/** Decodes a sound piece by piece, at its own sample rate. */
public interface SampleReader {
    /**
     * Reads the next frames as pairs of left and right samples, from -1 to 1. A mono sound has the same in both.
     *
     * @return the number of frames read, which is 0 only at the end
     */
    int read(float[] stereo);

    /** Goes back to the first frame. */
    void rewind();
}
