package dev.ninegrid.server.net;

import java.net.InetAddress;
import java.net.InetSocketAddress;

/** A sender's address that also holds the local address to which it sent. */
final class ReplyAddress extends InetSocketAddress {
    private static final long serialVersionUID = 1;

    final InetAddress local;

    ReplyAddress(InetSocketAddress sender, InetAddress local) {
        super(sender.getAddress(), sender.getPort());
        this.local = local;
    }
}
