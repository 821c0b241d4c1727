package dev.ninegrid.server.realm;

/**
 * Which kinds of login the server accepts.
 *
 * @param password the server password that every player must give; empty for none
 * @param ownerKey the secret with which the program that started the server logs in
 */
public record LoginPolicy(String serverName, boolean guests, boolean registration, String password, String ownerKey) {

    @Override
    public String toString() {
        return "The policy of " + serverName;
    }
}
