package dev.ninegrid.server.watchdog;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;

/**
 * Detects a heap that stays full, and reserves enough memory to save the players and stop.
 *
 * <p>An {@link OutOfMemoryError} can be thrown on any thread, and many threads swallow it. But the JVM clears all soft
 * references before it throws one, so a cleared reference signals when to check. The error alone proves nothing, since
 * a single oversized array causes it too.
 */
final class HeapGuard {
    static final String FULL =
            "The Java heap is full. Give the server more memory with -Xmx, or find what the game's rules keep in fields.";

    private static final long MAX_RESERVE_BYTES = 32 << 20;
    private static final int CHUNK_BYTES = 128 << 10;

    /** Code that is still filling the heap would consume the reserve too, so it is given time to fail first. */
    private static final int CHECKS_UNTIL_FULL = 3;

    private final int chunks =
            (int) (Math.min(MAX_RESERVE_BYTES, Runtime.getRuntime().maxMemory() / 16) / CHUNK_BYTES);
    private SoftReference<Object> sentinel = new SoftReference<>(new Object());
    private int checksFull;

    @SuppressWarnings("UnusedVariable") // It is only there to be dropped.
    private volatile byte @Nullable [][] reserve;

    void takeReserve() {
        reserve = new byte[chunks][CHUNK_BYTES];
    }

    void releaseReserve() {
        reserve = null;
    }

    /** Call once a second. When it returns true, the reserve has been released. */
    boolean staysFull() {
        checksFull = isFull() ? checksFull + 1 : 0;
        if (checksFull < CHECKS_UNTIL_FULL) {
            return false;
        }
        releaseReserve();
        return true;
    }

    synchronized boolean isFull() {
        if (sentinel.get() != null) {
            return false;
        }
        try {
            // There is room if a second reserve fits beside the first.
            takeReserve();
            sentinel = new SoftReference<>(new Object());
            return false;
        } catch (OutOfMemoryError full) {
            return true;
        }
    }
}
