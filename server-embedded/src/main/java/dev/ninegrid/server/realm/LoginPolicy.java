package dev.ninegrid.server.realm;

/**
 * Who may come in.
 *
 * @param password what everyone must know; empty for none
 * @param ownerKey what the program that started the server logs in with
 */
public record LoginPolicy(String serverName, boolean guests, boolean registration, String password, String ownerKey) {

    @Override
    public String toString() {
        return "The policy of " + serverName;
    }
}
