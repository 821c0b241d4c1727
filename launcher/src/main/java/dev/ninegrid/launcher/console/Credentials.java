package dev.ninegrid.launcher.console;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.Trouble;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** Supplies a console session's login and passwords. */
@FunctionalInterface
public interface Credentials {
    Login login();

    /** Tries to obtain the password that the server asked for. Returns whether to try the login again. */
    default boolean askForMissing(Trouble refusal) {
        return false;
    }

    /** Registers the guest's name as an account. An exception's message is meant for the player. */
    default CompletableFuture<Void> register(GameClient client) throws IOException {
        throw new IOException("Local play needs no account: it is saved without one.");
    }

    /** An exception's message is meant for the player. */
    default CompletableFuture<Void> changePassword(GameClient client) throws IOException {
        throw new IOException("Local play has no password to change.");
    }
}
