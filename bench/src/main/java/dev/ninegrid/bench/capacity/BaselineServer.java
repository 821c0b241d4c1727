package dev.ninegrid.bench.capacity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ninegrid.world.FrameRate;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.epoll.EpollIoHandler;
import io.netty.channel.epoll.EpollServerSocketChannel;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The upper bound for any server: it does one 60-byte write to each client in each frame, and nothing else. It answers
 * each line of input with its frame counts.
 */
public final class BaselineServer {
    static final int PACKET_BYTES = 60;

    private final EventLoop loop = new MultiThreadIoEventLoopGroup(
                    1, new DefaultThreadFactory("bare", true), EpollIoHandler.newFactory())
            .next();
    private final List<Channel> clients = new ArrayList<>();
    private final long start = System.nanoTime();
    private long frames;
    private long lateFrames;

    private BaselineServer() {}

    public static void main(String[] arguments) throws Exception {
        var server = new BaselineServer();
        System.out.println("listening on 127.0.0.1:" + server.listen());
        var orders = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        while (orders.readLine() != null) {
            System.out.println(server.loop
                    .submit(() -> server.frames + " " + server.lateFrames)
                    .get());
        }
    }

    private int listen() throws InterruptedException {
        loop.execute(this::tick);
        Channel port = new ServerBootstrap()
                .group(loop)
                .channel(EpollServerSocketChannel.class)
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel client) {
                        clients.add(client);
                        client.pipeline().addLast(new ChannelInboundHandlerAdapter() {
                            @Override
                            public void exceptionCaught(ChannelHandlerContext context, Throwable reset) {
                                var unused = context.close();
                            }
                        });
                    }
                })
                .bind(InetAddress.getLoopbackAddress(), 0)
                .sync()
                .channel();
        return ((InetSocketAddress) port.localAddress()).getPort();
    }

    private void tick() {
        long frame = (System.nanoTime() - start) / FrameRate.PERIOD.toNanos();
        if (frame > frames) {
            lateFrames += frame - frames - 1;
            frames = frame;
            ByteBuf packet =
                    ByteBufAllocator.DEFAULT.directBuffer().writeLong(frame).writeZero(PACKET_BYTES - Long.BYTES);
            for (Channel client : clients) {
                var unused = client.writeAndFlush(packet.retainedDuplicate(), client.voidPromise());
            }
            packet.release();
        }
        var unused = loop.schedule(
                this::tick, start + (frame + 1) * FrameRate.PERIOD.toNanos() - System.nanoTime(), TimeUnit.NANOSECONDS);
    }
}
