package dev.ninegrid.server.store.account;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.password4j.Argon2Function;
import com.password4j.types.Argon2;
import java.security.SecureRandom;
import java.text.Normalizer;

/** Hashes passwords with Argon2id. Each call holds 19 MiB and a core while it runs. */
public final class PasswordHasher {
    private static final int MEMORY_KIB = 19 * 1024;
    private static final int PASSES = 2;
    private static final int LANES = 1;
    private static final int HASH_BYTES = 32;
    private static final int SALT_BYTES = 16;

    private final SecureRandom random = new SecureRandom();

    /** A PHC string, which holds the salt and the parameters. */
    public String hash(String password) {
        byte[] salt = new byte[SALT_BYTES];
        random.nextBytes(salt);
        return Argon2Function.getInstance(MEMORY_KIB, PASSES, LANES, HASH_BYTES, Argon2.ID)
                .hash(bytesOf(password), salt)
                .getResult();
    }

    /** No password matches a hash that cannot be read. */
    public boolean matches(String password, String hash) {
        try {
            return Argon2Function.getInstanceFromHash(hash).check(bytesOf(password), hash.getBytes(UTF_8));
        } catch (IllegalArgumentException | IndexOutOfBoundsException unreadable) {
            return false;
        }
    }

    // Keyboards and systems differ in how they compose the same letters.
    private static byte[] bytesOf(String password) {
        return Normalizer.normalize(password, Normalizer.Form.NFKC).getBytes(UTF_8);
    }
}
