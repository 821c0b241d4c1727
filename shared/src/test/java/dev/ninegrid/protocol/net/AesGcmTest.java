package dev.ninegrid.protocol.net;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.wire.Wire;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.Random;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.junit.jupiter.api.Test;

class AesGcmTest {
    private final Random random = new Random(1);

    @Test
    void agreesWithTheJdkAtEveryLength() throws GeneralSecurityException {
        for (int round = 0; round < 5_000; round++) {
            byte[] key = randomBytes(16);
            byte[] nonce = randomBytes(12);
            byte[] message = randomBytes(round % (AesGcm.MAX_SHORT_BYTES + 40));
            long nonceHigh = ByteBuffer.wrap(nonce).getLong();
            int nonceLow = ByteBuffer.wrap(nonce).getInt(8);
            int offset = random.nextInt(9);
            var cipher = new AesGcm(key);
            byte[] sealed = new byte[offset + message.length + AesGcm.TAG_BYTES];
            byte[] opened = new byte[message.length];

            cipher.seal(nonceHigh, nonceLow, message, message.length, sealed, offset);

            assertArrayEquals(sealedByJdk(key, nonce, message), Arrays.copyOfRange(sealed, offset, sealed.length));
            assertTrue(cipher.open(nonceHigh, nonceLow, sealed, offset, message.length, opened));
            assertArrayEquals(message, opened);
        }
    }

    @Test
    void agreesWithTheJdkOverRunsOfNoncesUnderOneKey() throws GeneralSecurityException {
        byte[] key = randomBytes(16);
        var cipher = new AesGcm(key);
        int link = 0;
        int counter = -100;
        for (int round = 0; round < 2_000; round++) {
            link += random.nextInt(30) == 0 ? 1 : 0;
            counter += random.nextInt(20) == 0 ? random.nextInt(-12, 12) : 1;
            byte[] message = randomBytes(random.nextInt(70));
            byte[] sealed = new byte[message.length + AesGcm.TAG_BYTES];

            cipher.seal(link, counter, message, message.length, sealed, 0);

            assertArrayEquals(sealedByJdk(key, ints(0, link, counter), message), sealed);
        }
    }

    @Test
    void anyFlippedBitIsRejected() {
        var cipher = new AesGcm(randomBytes(16));
        for (int length : new int[] {0, 1, 16, 41, AesGcm.MAX_SHORT_BYTES, AesGcm.MAX_SHORT_BYTES + 1}) {
            byte[] sealed = new byte[length + AesGcm.TAG_BYTES];
            byte[] opened = new byte[length];
            cipher.seal(1, length, randomBytes(length), length, sealed, 0);
            for (int bit = 0; bit < sealed.length * 8; bit++) {
                byte[] damaged = sealed.clone();
                damaged[bit / 8] ^= (byte) (1 << bit % 8);
                assertFalse(cipher.open(1, length, damaged, 0, length, opened), "bit " + bit + " of " + length);
            }
            assertFalse(cipher.open(2, length, sealed, 0, length, opened));
            assertTrue(cipher.open(1, length, sealed, 0, length, opened));
        }
    }

    /** Random factors almost never have the long runs of ones that make the most carries. */
    @Test
    void hashAgreesWithBitwiseMultiplicationForDenseFactors() {
        long[] words = {0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, 0x1111_1111_1111_1111L, 0x8888_8888_8888_8888L};
        var hash = new GaloisHash();
        for (int round = 0; round < 20_000; round++) {
            long[] factors = random.ints(4, 0, words.length)
                    .mapToLong(index -> words[index])
                    .toArray();
            hash.begin(factors[0], factors[1]);
            hash.update(factors[2], factors[3]);

            long high = 0;
            long low = 0;
            for (int bit = 0; bit < 128; bit++) {
                if (factors[2 + bit / 64] << bit % 64 < 0) {
                    high ^= factors[0];
                    low ^= factors[1];
                }
                long overflow = (factors[1] & 1) == 0 ? 0 : 0xE1L << 56;
                factors[1] = (factors[1] >>> 1) | (factors[0] << 63);
                factors[0] = (factors[0] >>> 1) ^ overflow;
            }
            assertEquals(high, hash.high());
            assertEquals(low, hash.low());
        }
    }

    @Test
    void datagramsUseTheDocumentedNonce() throws GeneralSecurityException {
        byte[] key = randomBytes(16);
        byte[] message = randomBytes(30);
        var secret = Wire.UdpKey.newBuilder()
                .setLink(-7)
                .setKey(ByteString.copyFrom(key))
                .build();

        byte[] up = DatagramCipher.atClient(secret).seal(message).orElseThrow();
        byte[] down = DatagramCipher.atServer(secret).seal(message).orElseThrow();

        assertArrayEquals(ints(-7, 1), Arrays.copyOf(up, 8));
        assertArrayEquals(sealedByJdk(key, ints(1, -7, 1), message), Arrays.copyOfRange(up, 8, up.length));
        assertArrayEquals(sealedByJdk(key, ints(0, -7, 1), message), Arrays.copyOfRange(down, 4, down.length));
    }

    private static byte[] ints(int... values) {
        ByteBuffer bytes = ByteBuffer.allocate(4 * values.length);
        bytes.asIntBuffer().put(values);
        return bytes.array();
    }

    private static byte[] sealedByJdk(byte[] key, byte[] nonce, byte[] message) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(96, nonce));
        return cipher.doFinal(message);
    }

    private byte[] randomBytes(int length) {
        byte[] bytes = new byte[length];
        random.nextBytes(bytes);
        return bytes;
    }
}
