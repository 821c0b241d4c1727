package dev.ninegrid.fx.audio;

import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The thread that feeds a device from the mixer. While there is no device, it keeps trying to open one. */
final class AudioOutput {
    private static final Logger LOG = LoggerFactory.getLogger(AudioOutput.class);
    private static final int BLOCKS_PER_SECOND = Mixer.SAMPLE_RATE / Mixer.BLOCK_FRAMES;

    /** ALSA's null device takes samples as fast as they come, and would otherwise keep a core busy. */
    private static final long MIN_NANOS_PER_SECOND_MIXED =
            Duration.ofMillis(250).toNanos();

    private final Mixer mixer;
    private final AudioDevice device;
    private final Duration retryDelay;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean playing;
    private boolean started;

    AudioOutput(Mixer mixer, AudioDevice device, Duration retryDelay) {
        this.mixer = mixer;
        this.device = device;
        this.retryDelay = retryDelay;
    }

    /** Only the first call does anything. */
    void start() {
        if (!started) {
            started = true;
            var thread = new Thread(this::run, "ninegrid-audio");
            thread.setDaemon(true);
            thread.start();
        }
    }

    /** Whether a device is open. */
    boolean isPlaying() {
        return playing;
    }

    /** Does not wait for the device, which can hang. */
    void close() {
        closed.countDown();
    }

    private void run() {
        boolean reported = false;
        try {
            do {
                try (OutputStream out = device.open()) {
                    feed(out);
                } catch (IOException | RuntimeException failure) {
                    if (!reported) {
                        reported = true;
                        LOG.info("The game is silent until a sound device can be opened ({}).", failure.getMessage());
                    }
                }
            } while (!closed.await(retryDelay.toMillis(), TimeUnit.MILLISECONDS));
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    private void feed(OutputStream out) throws IOException, InterruptedException {
        var block = new byte[Mixer.BLOCK_BYTES];
        mixer.dropWaitingEffects();
        playing = true;
        try {
            long earliestNanos;
            do {
                earliestNanos = System.nanoTime() + MIN_NANOS_PER_SECOND_MIXED;
                for (int count = 0; count < BLOCKS_PER_SECOND && closed.getCount() > 0; count++) {
                    mixer.mix(block);
                    out.write(block);
                }
            } while (!closed.await(earliestNanos - System.nanoTime(), TimeUnit.NANOSECONDS));
        } finally {
            playing = false;
        }
    }
}
