package dev.ninegrid.server.net;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.haproxy.HAProxyCommand;
import io.netty.handler.codec.haproxy.HAProxyMessage;
import io.netty.handler.codec.haproxy.HAProxyMessageDecoder;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** Reads the PROXY protocol header, version 1 or 2, with which a trusted proxy must begin each connection. */
final class ProxyHeaderReader extends SimpleChannelInboundHandler<HAProxyMessage> {
    private static final int TIMEOUT_SECONDS = 5;

    /** For version 2's optional fields. The protocol itself limits the rest of a header to 232 bytes. */
    private static final int MAX_TLV_BYTES = 2_048;

    private final InetSocketAddress proxy;
    private final Consumer<InetSocketAddress> onClient;
    private final Consumer<String> onFault;
    private final Future<?> timeout;

    private ProxyHeaderReader(
            Channel channel, InetSocketAddress proxy, Consumer<InetSocketAddress> onClient, Consumer<String> onFault) {
        this.proxy = proxy;
        this.onClient = onClient;
        this.onFault = onFault;
        timeout = channel.eventLoop()
                .schedule(
                        () -> {
                            onFault.accept("no PROXY header within " + TIMEOUT_SECONDS + " s");
                            var unused = channel.close();
                        },
                        TIMEOUT_SECONDS,
                        TimeUnit.SECONDS);
    }

    /**
     * @param onClient gets the client's address, and adds the handlers for the bytes that follow the header
     * @param onFault is told what the proxy sent instead of a header; the connection is closed
     */
    static void addTo(
            Channel channel, InetSocketAddress proxy, Consumer<InetSocketAddress> onClient, Consumer<String> onFault) {
        channel.pipeline()
                .addLast(
                        new HAProxyMessageDecoder(MAX_TLV_BYTES, true),
                        new ProxyHeaderReader(channel, proxy, onClient, onFault));
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, HAProxyMessage header) {
        onClient.accept(clientIn(header));
        context.pipeline().remove(this);
    }

    private InetSocketAddress clientIn(HAProxyMessage header) {
        InetAddress source = header.command() == HAProxyCommand.LOCAL || header.sourceAddress() == null
                ? null
                : NetUtil.createInetAddressFromIpAddressString(header.sourceAddress());
        // A health check names no client. A loopback address means the proxy's machine, which must not gain the
        // exemptions of the server's own.
        if (source == null || (source.isLoopbackAddress() && !proxy.getAddress().isLoopbackAddress())) {
            return proxy;
        }
        return new InetSocketAddress(source, header.sourcePort());
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (!(cause instanceof IOException)) {
            onFault.accept("no valid PROXY header");
        }
        var unused = context.close();
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        timeout.cancel(false);
    }
}
