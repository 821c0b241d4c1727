package dev.ninegrid.server.social;

import io.netty.util.NetUtil;

/**
 * A chat service that runs apart, and who this game server is there.
 *
 * @param fingerprint of the one certificate to accept; empty for any that the system trusts
 */
public record RemoteChatConfig(String host, int port, String name, String secret, String fingerprint) {
    @Override
    public String toString() {
        return NetUtil.toSocketAddressString(host, port);
    }
}
