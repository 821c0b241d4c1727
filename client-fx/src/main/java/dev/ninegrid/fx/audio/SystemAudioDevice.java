package dev.ninegrid.fx.audio;

import java.io.IOException;
import java.io.OutputStream;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;

/** The computer's default output, through Java Sound. */
final class SystemAudioDevice implements AudioDevice {
    /** About 70 ms: enough to bridge a garbage collection, and little enough that a hit is heard as it is seen. */
    private static final int BUFFER_BYTES = 12 * Mixer.BLOCK_BYTES;

    @Override
    public OutputStream open() throws IOException {
        var format = new AudioFormat(Mixer.SAMPLE_RATE, Short.SIZE, 2, true, false);
        try {
            SourceDataLine line = AudioSystem.getSourceDataLine(format);
            line.open(format, BUFFER_BYTES);
            line.start();
            return new LineStream(line);
        } catch (LineUnavailableException | RuntimeException | LinkageError absent) {
            // With no device there is an IllegalArgumentException, and without ALSA there can be a LinkageError.
            throw new IOException(absent.getMessage(), absent);
        }
    }

    private static final class LineStream extends OutputStream {
        private final SourceDataLine line;

        LineStream(SourceDataLine line) {
            this.line = line;
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (line.write(bytes, offset, length) < length) {
                throw new IOException("The device takes no more samples.");
            }
        }

        @Override
        public void write(int value) throws IOException {
            throw new IOException("The device takes only whole frames.");
        }

        @Override
        public void close() {
            line.close();
        }
    }
}
