package dev.ninegrid.client.net;

import dev.ninegrid.protocol.net.DatagramReader;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.util.function.Consumer;

/** A UDP socket that talks only to the server. It lives on the connection's thread, and ends with the connection. */
@FunctionalInterface
public interface UdpSocket {
    /** Opens it, and returns what sends a datagram. */
    Consumer<byte[]> open(Consumer<byte[]> receiver);

    /** To the address and port that the TCP channel is connected to. */
    static UdpSocket beside(Channel tcp) {
        return receiver -> {
            Channel udp = new Bootstrap()
                    .group(tcp.eventLoop())
                    .channel(NioDatagramChannel.class)
                    .handler(new DatagramReader((datagram, from) -> receiver.accept(datagram)))
                    .connect(tcp.remoteAddress())
                    .channel();
            var unusedListener = tcp.closeFuture().addListener(closed -> {
                if (udp.isRegistered()) {
                    var unused = udp.close();
                }
            });
            return datagram -> {
                if (udp.isActive() && udp.isWritable()) {
                    var unused = udp.writeAndFlush(Unpooled.wrappedBuffer(datagram));
                }
            };
        };
    }
}
