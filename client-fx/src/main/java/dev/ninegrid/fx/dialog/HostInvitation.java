package dev.ninegrid.fx.dialog;

import dev.ninegrid.client.ServerAddress;
import java.util.List;

/**
 * What friends need to join a game that is hosted here.
 *
 * @param addresses of this computer, the likeliest first
 * @param password empty for none
 */
public record HostInvitation(List<ServerAddress> addresses, int port, String password, String fingerprint) {}
