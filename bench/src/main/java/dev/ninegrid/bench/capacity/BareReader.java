package dev.ninegrid.bench.capacity;

import dev.ninegrid.bench.rig.Habits;
import dev.ninegrid.bench.rig.Puppet;
import dev.ninegrid.bench.rig.Target;
import dev.ninegrid.server.net.Listener;
import dev.ninegrid.world.Position;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.FixedLengthFrameDecoder;
import java.util.concurrent.CompletableFuture;

/** A puppet for the bare server, which takes no clicks. */
final class BareReader extends Puppet {
    BareReader(Target target, Habits habits) {
        super(target, habits);
    }

    @Override
    public CompletableFuture<Channel> join() {
        var outcome = new CompletableFuture<Channel>();
        target.dial(outcome, new FixedLengthFrameDecoder(BareServer.PACKET_BYTES), new Listener<ByteBuf>(outcome) {
            @Override
            protected void channelRead0(ChannelHandlerContext context, ByteBuf packet) {
                if (!joined.isDone()) {
                    play(context.channel(), joined);
                }
                habits.sawFrame(packet.readLong());
            }
        });
        return outcome;
    }

    @Override
    protected void click(Channel channel, Position goal) {}
}
