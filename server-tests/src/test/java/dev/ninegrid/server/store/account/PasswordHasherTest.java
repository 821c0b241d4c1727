package dev.ninegrid.server.store.account;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordHasherTest {
    private final PasswordHasher passwords = new PasswordHasher();

    @Test
    void hashIsSaltedArgon2idAndIgnoresHowLettersAreComposed() {
        String hash = passwords.hash("caf\u00E9 au lait");

        assertTrue(hash.matches("\\$argon2id\\$v=19\\$m=19456,t=2,p=1\\$[A-Za-z0-9+/]{22}\\$[A-Za-z0-9+/]{43}"), hash);
        assertTrue(passwords.matches("cafe\u0301 au lait", hash));
        assertFalse(passwords.matches("cafe au lait", hash));
        assertNotEquals(hash, passwords.hash("caf\u00E9 au lait"));
    }

    @Test
    void parametersAreReadFromTheHash() {
        // A test vector of Argon2's reference implementation.
        assertTrue(passwords.matches(
                "password", "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "password", "$argon2id$v=19$m=x$$", "$argon2id$v=19$m=256,t=2,p=1$!$!"})
    void unreadableHashMatchesNothing(String hash) {
        assertFalse(passwords.matches("password", hash));
    }
}
