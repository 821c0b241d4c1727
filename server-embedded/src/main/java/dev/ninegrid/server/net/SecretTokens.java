package dev.ninegrid.server.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.ContentHash;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.util.HexFormat;

/** Makes and compares the random keys that stand for a login. Any thread may use it. */
public final class SecretTokens {
    private static final int BYTES = 32;

    private final SecureRandom random = new SecureRandom();

    public ByteString next() {
        byte[] secret = new byte[BYTES];
        random.nextBytes(secret);
        return ByteString.copyFrom(secret);
    }

    /** What may be stored in a secret's place. */
    public static String digest(ByteString secret) {
        return HexFormat.of().formatHex(ContentHash.of(secret).toByteArray());
    }

    /** How long it takes tells nothing of the expected text. */
    public static boolean match(String given, String expected) {
        return MessageDigest.isEqual(normal(given), normal(expected));
    }

    private static byte[] normal(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).getBytes(UTF_8);
    }
}
