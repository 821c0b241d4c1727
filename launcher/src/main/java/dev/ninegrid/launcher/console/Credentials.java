package dev.ninegrid.launcher.console;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Where a console's login comes from. */
@FunctionalInterface
public interface Credentials {
    Login login();

    /** Tries to find what the server has said is missing, and tells whether the login is worth another try. */
    default boolean askForMissing(Trouble refusal) {
        return false;
    }

    /** Makes an account of a guest's name. An exception's message is a sentence for the player. */
    default CompletableFuture<Void> register(GameClient client) throws IOException {
        throw new IOException("Local play needs no account: it is saved without one.");
    }

    /** An exception's message is a sentence for the player. */
    default CompletableFuture<Void> changePassword(GameClient client) throws IOException {
        throw new IOException("Local play has no password to change.");
    }
}
