package dev.ninegrid.server.realm;

import dev.ninegrid.game.GameData;

/**
 * Which kinds of login the server accepts.
 *
 * @param game the game that it runs, whose identity it tells anyone who connects
 * @param password the server password that every player must give; empty for none
 * @param ownerKey the secret with which the program that started the server logs in
 */
public record LoginPolicy(
        String serverName, GameData game, boolean guests, boolean registration, String password, String ownerKey) {

    @Override
    public String toString() {
        return "The policy of " + serverName;
    }
}
