package dev.ninegrid.server.social;

import io.netty.util.NetUtil;

/**
 * The address of a chat service in another process, and this game server's credentials there.
 *
 * @param fingerprint of the only certificate to accept; empty to accept any that the system trusts
 */
public record RemoteChatConfig(String host, int port, String name, String secret, String fingerprint) {
    @Override
    public String toString() {
        return NetUtil.toSocketAddressString(host, port);
    }
}
