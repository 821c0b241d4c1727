package dev.ninegrid.protocol.net;

/**
 * GHASH, the authenticator of AES-GCM (NIST SP 800-38D). It has no tables and no branches, so its time does not depend
 * on the key or the data.
 *
 * <p>A block is two big-endian longs. GCM puts the coefficient of x^0 in the highest bit, so a shift to the right
 * multiplies by x.
 */
final class GaloisHash {
    private static final long BITS_0 = 0x1111_1111_1111_1111L;
    private static final long BITS_1 = BITS_0 << 1;
    private static final long BITS_2 = BITS_0 << 2;
    private static final long BITS_3 = BITS_0 << 3;

    private long keyHigh;
    private long keyLow;
    private long reversedKeyHigh;
    private long reversedKeyLow;
    private long high;
    private long low;

    void begin(long keyHigh, long keyLow) {
        this.keyHigh = keyHigh;
        this.keyLow = keyLow;
        reversedKeyHigh = Long.reverse(keyHigh);
        reversedKeyLow = Long.reverse(keyLow);
        high = 0;
        low = 0;
    }

    /** Adds a block to the hash, and multiplies the sum by the key. */
    void update(long blockHigh, long blockLow) {
        long a = high ^ blockHigh;
        long b = low ^ blockLow;
        long reversedA = Long.reverse(a);
        long reversedB = Long.reverse(b);

        // Karatsuba's three products. The upper half of each is the lower half of the reversed factors' product.
        long highsLower = multiply(a, keyHigh);
        long lowsLower = multiply(b, keyLow);
        long crossLower = multiply(a ^ b, keyHigh ^ keyLow) ^ highsLower ^ lowsLower;
        long highsUpper = Long.reverse(multiply(reversedA, reversedKeyHigh)) >>> 1;
        long lowsUpper = Long.reverse(multiply(reversedB, reversedKeyLow)) >>> 1;
        long crossUpper = (Long.reverse(multiply(reversedA ^ reversedB, reversedKeyHigh ^ reversedKeyLow)) >>> 1)
                ^ highsUpper
                ^ lowsUpper;
        long second = highsLower ^ crossUpper;
        long third = lowsUpper ^ crossLower;

        // The product has 255 bits, so one shift aligns it. Each word is named after the power of x that begins it.
        long from0 = (highsUpper << 1) | (second >>> 63);
        long from64 = (second << 1) | (third >>> 63);
        long from192 = lowsLower << 1;
        long from128 = ((third << 1) | (lowsLower >>> 63)) ^ reductionCarry(from192);
        high = from0 ^ reduction(from128);
        low = from64 ^ reduction(from192) ^ reductionCarry(from128);
    }

    long high() {
        return high;
    }

    long low() {
        return low;
    }

    /** Multiplies by 1 + x + x^2 + x^7, which equals x^128 in GCM's field. */
    private static long reduction(long word) {
        return word ^ (word >>> 1) ^ (word >>> 2) ^ (word >>> 7);
    }

    /** The bits that {@link #reduction} shifts into the next word. */
    private static long reductionCarry(long word) {
        return (word << 63) ^ (word << 62) ^ (word << 57);
    }

    /**
     * The lower half of a carry-less product. Each integer multiplication takes every fourth bit of its factors, so
     * that its carries fall into the gaps, where they are masked out.
     */
    private static long multiply(long x, long y) {
        long x0 = x & BITS_0;
        long x1 = x & BITS_1;
        long x2 = x & BITS_2;
        long x3 = x & BITS_3;
        long y0 = y & BITS_0;
        long y1 = y & BITS_1;
        long y2 = y & BITS_2;
        long y3 = y & BITS_3;
        return (((x0 * y0) ^ (x1 * y3) ^ (x2 * y2) ^ (x3 * y1)) & BITS_0)
                | (((x0 * y1) ^ (x1 * y0) ^ (x2 * y3) ^ (x3 * y2)) & BITS_1)
                | (((x0 * y2) ^ (x1 * y1) ^ (x2 * y0) ^ (x3 * y3)) & BITS_2)
                | (((x0 * y3) ^ (x1 * y2) ^ (x2 * y1) ^ (x3 * y0)) & BITS_3);
    }
}
