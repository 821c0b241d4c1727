package dev.ninegrid.server.realm;

/**
 * Who may come in.
 *
 * @param password what everyone must know; empty for none
 * @param ownerKey what the program that started the server logs in with
 * @param gateAddress empty for wherever the player reached the realm
 */
public record Policy(
        String serverName,
        int maxPlayers,
        boolean guests,
        boolean registration,
        String password,
        String ownerKey,
        String gateAddress) {
    @Override
    public String toString() {
        return "The policy of " + serverName;
    }
}
