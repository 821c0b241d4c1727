package dev.ninegrid.client.net;

import dev.ninegrid.protocol.net.DatagramReader;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import java.util.function.Consumer;

/** A UDP socket that is connected to the server. It runs on the TCP connection's thread and closes with it. */
@FunctionalInterface
public interface UdpSocket {
    /** Opens the socket, and returns the function that sends a datagram. */
    Consumer<byte[]> open(Consumer<byte[]> receiver);

    /** A socket to the address and port that the TCP channel is connected to. */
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
