package dev.ninegrid.protocol.net;

import io.netty.util.concurrent.FastThreadLocal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * AES-GCM under one key, with a 96-bit nonce, a 96-bit tag and no associated data. One thread at a time may use it.
 *
 * <p>The JDK's GCM builds its whole state anew for each nonce, which costs far more than encrypting a few dozen bytes.
 * So short messages use only the JDK's AES, and this class adds the counter mode and the tag without allocating.
 */
final class AesGcm {
    static final int TAG_BYTES = 12;

    /** Beyond this length the JDK's GCM is worth its garbage, since it hashes with the processor's carry-less multiplication. */
    static final int MAX_SHORT_BYTES = 128;

    private static final int NONCE_BYTES = 12;
    private static final int BLOCK_BYTES = 16;

    /**
     * A gate seals for thousands of keys in turn, and reaching each one's JDK cipher misses the CPU's cache several
     * times. So one call computes the key streams of this many consecutive nonces.
     */
    private static final int NONCES_AHEAD = 8;

    /** For each of those nonces: the tag's block, and enough for most datagrams of frames. */
    private static final int BYTES_AHEAD = 4 * BLOCK_BYTES;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    /** Shared by all keys of a thread, so that it stays in the CPU's cache. */
    private static final FastThreadLocal<Scratch> SCRATCH = new FastThreadLocal<>() {
        @Override
        protected Scratch initialValue() {
            return new Scratch();
        }
    };

    private static final class Scratch {
        final byte[] counters = new byte[Math.max(BLOCK_BYTES + MAX_SHORT_BYTES, NONCES_AHEAD * BYTES_AHEAD)];

        /** The block that masks the tag, and then those that mask the message. */
        final byte[] keyStream = new byte[BLOCK_BYTES + MAX_SHORT_BYTES];

        final byte[] lastBlock = new byte[BLOCK_BYTES];
        final GaloisHash hash = new GaloisHash();
    }

    private final SecretKeySpec key;
    private final Cipher aes;
    private final long hashKeyHigh;
    private final long hashKeyLow;
    private final byte[] keyStreamsAhead = new byte[NONCES_AHEAD * BYTES_AHEAD];
    private boolean hasKeyStreamsAhead;
    private long aheadNonceHigh;
    private int firstAheadNonceLow;
    private @Nullable Cipher jdkGcm;

    // ECB is the JDK's name for the bare block cipher. It encrypts only counters here, never a message.
    @SuppressWarnings("InsecureCryptoUsage")
    AesGcm(byte[] secret) {
        key = new SecretKeySpec(secret, "AES");
        try {
            aes = Cipher.getInstance("AES/ECB/NoPadding");
            aes.init(Cipher.ENCRYPT_MODE, key);
        } catch (GeneralSecurityException e) {
            throw unavailable(e);
        }
        ByteBuffer hashKey = ByteBuffer.wrap(aes.update(new byte[BLOCK_BYTES]));
        hashKeyHigh = hashKey.getLong();
        hashKeyLow = hashKey.getLong();
    }

    /** Writes the ciphertext and its tag to {@code sealed} at {@code offset}. A nonce must never be used twice. */
    void seal(long nonceHigh, int nonceLow, byte[] message, int length, byte[] sealed, int offset) {
        try {
            if (length > MAX_SHORT_BYTES) {
                jdkGcm(Cipher.ENCRYPT_MODE, nonceHigh, nonceLow).doFinal(message, 0, length, sealed, offset);
                return;
            }
            Scratch scratch = SCRATCH.get();
            if (BLOCK_BYTES + length <= BYTES_AHEAD) {
                takeKeyStreamAhead(scratch, nonceHigh, nonceLow);
            } else {
                fillKeyStream(scratch, nonceHigh, nonceLow, length);
            }
            mask(scratch.keyStream, message, 0, length, sealed, offset);
            hash(scratch, sealed, offset, length);
            LONGS.set(sealed, offset + length, tagHigh(scratch));
            INTS.set(sealed, offset + length + Long.BYTES, tagLow(scratch));
        } catch (GeneralSecurityException e) {
            throw unavailable(e);
        }
    }

    /**
     * Decrypts into {@code message}, or returns false if the tag is wrong.
     *
     * @param length of the ciphertext, without the tag that follows it
     */
    boolean open(long nonceHigh, int nonceLow, byte[] sealed, int offset, int length, byte[] message) {
        try {
            if (length > MAX_SHORT_BYTES) {
                jdkGcm(Cipher.DECRYPT_MODE, nonceHigh, nonceLow)
                        .doFinal(sealed, offset, length + TAG_BYTES, message, 0);
                return true;
            }
            Scratch scratch = SCRATCH.get();
            fillKeyStream(scratch, nonceHigh, nonceLow, length);
            hash(scratch, sealed, offset, length);
            // One comparison for the whole tag, so that its time does not tell which part was wrong.
            long difference = (tagHigh(scratch) ^ (long) LONGS.get(sealed, offset + length))
                    | (tagLow(scratch) ^ (int) INTS.get(sealed, offset + length + Long.BYTES));
            if (difference != 0) {
                return false;
            }
            mask(scratch.keyStream, sealed, offset, length, message, 0);
            return true;
        } catch (AEADBadTagException forged) {
            return false;
        } catch (GeneralSecurityException e) {
            throw unavailable(e);
        }
    }

    private void fillKeyStream(Scratch scratch, long nonceHigh, int nonceLow, int length)
            throws GeneralSecurityException {
        encryptCounters(
                scratch, writeCounters(scratch, 0, nonceHigh, nonceLow, BLOCK_BYTES + length), scratch.keyStream);
    }

    private void takeKeyStreamAhead(Scratch scratch, long nonceHigh, int nonceLow) throws GeneralSecurityException {
        int index = nonceLow - firstAheadNonceLow;
        if (!hasKeyStreamsAhead || nonceHigh != aheadNonceHigh || index < 0 || index >= NONCES_AHEAD) {
            int end = 0;
            for (int next = 0; next < NONCES_AHEAD; next++) {
                end = writeCounters(scratch, end, nonceHigh, nonceLow + next, BYTES_AHEAD);
            }
            encryptCounters(scratch, end, keyStreamsAhead);
            hasKeyStreamsAhead = true;
            aheadNonceHigh = nonceHigh;
            firstAheadNonceLow = nonceLow;
            index = 0;
        }
        System.arraycopy(keyStreamsAhead, index * BYTES_AHEAD, scratch.keyStream, 0, BYTES_AHEAD);
    }

    /** Writes one nonce's counter blocks for at least so many bytes, and returns where they end. */
    private static int writeCounters(Scratch scratch, int start, long nonceHigh, int nonceLow, int bytes) {
        int end = start;
        for (int counter = 1; end < start + bytes; counter++, end += BLOCK_BYTES) {
            LONGS.set(scratch.counters, end, nonceHigh);
            LONGS.set(scratch.counters, end + Long.BYTES, ((long) nonceLow << Integer.SIZE) | counter);
        }
        return end;
    }

    private void encryptCounters(Scratch scratch, int end, byte[] keyStream) throws GeneralSecurityException {
        // A provider that kept blocks back would leave another message's key stream in the array.
        if (aes.update(scratch.counters, 0, end, keyStream, 0) != end) {
            throw new GeneralSecurityException(aes.getProvider() + " did not encrypt whole blocks at once");
        }
    }

    private static void mask(byte[] keyStream, byte[] from, int fromOffset, int length, byte[] to, int toOffset) {
        int done = 0;
        for (; done + Long.BYTES <= length; done += Long.BYTES) {
            long word = (long) LONGS.get(from, fromOffset + done) ^ (long) LONGS.get(keyStream, BLOCK_BYTES + done);
            LONGS.set(to, toOffset + done, word);
        }
        for (; done < length; done++) {
            to[toOffset + done] = (byte) (from[fromOffset + done] ^ keyStream[BLOCK_BYTES + done]);
        }
    }

    private void hash(Scratch scratch, byte[] ciphertext, int offset, int length) {
        GaloisHash hash = scratch.hash;
        hash.begin(hashKeyHigh, hashKeyLow);
        int rest = length % BLOCK_BYTES;
        int end = offset + length - rest;
        for (int at = offset; at < end; at += BLOCK_BYTES) {
            hash.update((long) LONGS.get(ciphertext, at), (long) LONGS.get(ciphertext, at + Long.BYTES));
        }
        if (rest > 0) {
            byte[] padded = scratch.lastBlock;
            LONGS.set(padded, 0, 0L);
            LONGS.set(padded, Long.BYTES, 0L);
            System.arraycopy(ciphertext, end, padded, 0, rest);
            hash.update((long) LONGS.get(padded, 0), (long) LONGS.get(padded, Long.BYTES));
        }
        hash.update(0, (long) length * Byte.SIZE);
    }

    private static long tagHigh(Scratch scratch) {
        return scratch.hash.high() ^ (long) LONGS.get(scratch.keyStream, 0);
    }

    private static int tagLow(Scratch scratch) {
        return (int) (scratch.hash.low() >>> Integer.SIZE) ^ (int) INTS.get(scratch.keyStream, Long.BYTES);
    }

    private Cipher jdkGcm(int mode, long nonceHigh, int nonceLow) throws GeneralSecurityException {
        Cipher cipher = jdkGcm;
        if (cipher == null) {
            cipher = Cipher.getInstance("AES/GCM/NoPadding");
            jdkGcm = cipher;
        }
        byte[] nonce = ByteBuffer.allocate(NONCE_BYTES)
                .putLong(nonceHigh)
                .putInt(nonceLow)
                .array();
        cipher.init(mode, key, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        return cipher;
    }

    private static IllegalStateException unavailable(GeneralSecurityException cause) {
        return new IllegalStateException("This Java runtime's AES failed. Use its default security providers.", cause);
    }
}
