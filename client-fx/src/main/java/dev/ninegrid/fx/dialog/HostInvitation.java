package dev.ninegrid.fx.dialog;

import dev.ninegrid.client.ServerAddress;
import java.util.List;

/**
 * What friends need to join a game that is hosted on this computer.
 *
 * @param addresses this computer's addresses, with the one most likely to work first
 * @param password empty if none is required
 */
public record HostInvitation(List<ServerAddress> addresses, int port, String password, String fingerprint) {}
