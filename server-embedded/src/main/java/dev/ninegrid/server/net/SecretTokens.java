package dev.ninegrid.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;

/** Generates and compares the random tokens used as tickets and session keys. Thread-safe. */
public final class SecretTokens {
    private static final int BYTES = 32;

    private final SecureRandom random = new SecureRandom();

    public ByteString next() {
        byte[] secret = new byte[BYTES];
        random.nextBytes(secret);
        return ByteString.copyFrom(secret);
    }

    /** The token's hash, which is safe to store in its place. */
    public static String digest(ByteString secret) {
        return HexFormat.of().formatHex(ContentHash.of(secret).toByteArray());
    }

    /** Compares in constant time, so that timing reveals nothing about the expected text. */
    public static boolean match(String given, String expected) {
        return MessageDigest.isEqual(normalized(given), normalized(expected));
    }

    private static byte[] normalized(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).getBytes(UTF_8);
    }
}
