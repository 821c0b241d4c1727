package dev.ninegrid.client.net;

import io.netty.channel.Channel;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;

/** The implementations of TLS and UDP that a {@link SocketDialer} uses. */
public interface SocketBackend {
    /** The JDK's TLS, and UDP sockets that wake their thread for each datagram. */
    SocketBackend STANDARD = new SocketBackend() {
        @Override
        public SslContextBuilder tls() {
            return SslContextBuilder.forClient().sslProvider(SslProvider.JDK);
        }

        @Override
        public UdpSocket udpBeside(Channel tcp) {
            return UdpSocket.beside(tcp);
        }
    };

    /** The dialer adds the protocol version and the trust manager. */
    SslContextBuilder tls();

    UdpSocket udpBeside(Channel tcp);
}
