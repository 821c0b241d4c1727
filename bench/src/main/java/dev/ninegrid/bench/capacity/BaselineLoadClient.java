package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.harness.LoadBehavior;
import dev.ninegrid.bench.harness.LoadClient;
import dev.ninegrid.bench.harness.ServerTarget;
import dev.ninegrid.world.Position;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.FixedLengthFrameDecoder;
import java.util.concurrent.CompletableFuture;

/** A load client for the {@link BaselineServer}, which accepts no clicks. */
final class BaselineLoadClient extends LoadClient {
    BaselineLoadClient(ServerTarget target, LoadBehavior behavior) {
        super(target, behavior);
    }

    @Override
    public CompletableFuture<Channel> join() {
        var outcome = new CompletableFuture<Channel>();
        target.dial(
                outcome, new FixedLengthFrameDecoder(BaselineServer.PACKET_BYTES), new JoinHandler<ByteBuf>(outcome) {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, ByteBuf packet) {
                        if (!joined.isDone()) {
                            play(context.channel(), joined);
                        }
                        behavior.sawFrame(packet.readLong());
                    }
                });
        return outcome;
    }

    @Override
    protected void click(Channel channel, Position goal) {}
}
