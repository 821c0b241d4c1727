package dev.ninegrid.fx.cards;

import dev.ninegrid.client.ServerAddress;
import java.util.List;

/**
 * What friends need to join a game that is hosted here.
 *
 * @param addresses of this computer, the likeliest first
 * @param password empty for none
 */
public record Invitation(List<ServerAddress> addresses, int port, String password, String fingerprint) {}
