package dev.ninegrid.bench.harness;

import dev.ninegrid.world.Position;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import java.net.InetSocketAddress;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** A TCP client that keeps no replica, so that thousands cost little and frames can be timed as they arrive. */
public abstract class LoadClient implements LoadPlayer {
    protected final ServerTarget target;
    protected final LoadBehavior behavior;
    private volatile @Nullable Channel link;

    protected LoadClient(ServerTarget target, LoadBehavior behavior) {
        this.target = target;
        this.behavior = behavior;
    }

    @Override
    public abstract CompletableFuture<Channel> join();

    protected abstract void click(Channel channel, Position goal);

    @Override
    public final void cut() {
        var unused = Objects.requireNonNull(link).close();
    }

    @Override
    public final boolean isConnected() {
        Channel channel = link;
        return channel != null && channel.isOpen();
    }

    public final int localPort() {
        return ((InetSocketAddress) link().localAddress()).getPort();
    }

    protected final Channel link() {
        return Objects.requireNonNull(link);
    }

    /** Starts reading and clicking. Call it once the player is in the world. */
    protected final void play(Channel channel, CompletableFuture<Channel> joined) {
        link = channel;
        channel.pipeline().addFirst(new ChannelInboundHandlerAdapter() {
            @Override
            public void channelReadComplete(ChannelHandlerContext context) {
                context.fireChannelReadComplete();
                if (!behavior.readsAtOnce()) {
                    channel.config().setAutoRead(false);
                }
            }
        });
        if (!behavior.readsAtOnce()) {
            repeat(channel, () -> 1_000, () -> channel.config().setAutoRead(true));
        }
        repeat(channel, behavior::millisToNextClick, () -> click(channel, behavior.nextGoal()));
        joined.complete(channel);
    }

    protected static void repeat(Channel channel, LongSupplier millis, Runnable task) {
        var unused = channel.eventLoop()
                .schedule(
                        () -> {
                            if (channel.isOpen()) {
                                task.run();
                                repeat(channel, millis, task);
                            }
                        },
                        millis.getAsLong(),
                        TimeUnit.MILLISECONDS);
    }

    /** A failure ends the connection, and the join if that is under way. */
    protected abstract static class JoinHandler<T> extends SimpleChannelInboundHandler<T> {
        protected final CompletableFuture<Channel> joined;

        protected JoinHandler(CompletableFuture<Channel> joined) {
            this.joined = joined;
        }

        @Override
        public final void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            joined.completeExceptionally(cause);
            var unused = context.close();
        }
    }
}
