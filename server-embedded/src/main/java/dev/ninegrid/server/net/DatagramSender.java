package dev.ninegrid.server.net;

import java.net.InetSocketAddress;

/** Sends one thread's datagrams. They may wait for a batch until that thread has run the tasks that it has queued. */
@FunctionalInterface
public interface DatagramSender {
    /**
     * Sends the first {@code length} bytes.
     *
     * @param datagram the caller may reuse it at once
     * @param to the address object of a received datagram, which also records the local address to reply from
     */
    void send(byte[] datagram, int length, InetSocketAddress to);
}
