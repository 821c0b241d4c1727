package dev.ninegrid.bench.harness;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.CellGrid;
import dev.ninegrid.world.Position;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.channel.ChannelHandlerContext;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/**
 * A Ninegrid client on a bare TCP channel, for the hosting benchmarks, whose loads do what the real client never would:
 * they stop reading, reconnect with no back-off, or keep chat without the game.
 */
public final class NinegridLoadClient extends LoadClient {
    private Wire.RealmRequest request;
    private int lastInput;

    /** With an empty password it is a guest, and otherwise it registers. */
    public NinegridLoadClient(ServerTarget target, String name, String password, LoadBehavior behavior) {
        super(target, behavior);
        request = Wire.RealmRequest.newBuilder()
                .setKind(password.isEmpty() ? Wire.RealmRequest.Kind.GUEST : Wire.RealmRequest.Kind.REGISTER)
                .setName(name)
                .setPassword(password)
                .build();
    }

    @Override
    public CompletableFuture<Channel> join() {
        var joined = new CompletableFuture<Channel>();
        dial(target, Wire.Hello.newBuilder().setService(Wire.Hello.Service.REALM), joined);
        return joined;
    }

    @Override
    protected void click(Channel channel, Position goal) {
        send(
                channel,
                Wire.ClientMessage.newBuilder()
                        .setInputs(Wire.Inputs.newBuilder()
                                .addList(Wire.Input.newBuilder()
                                        .setSequence(++lastInput)
                                        .setWalkTo(WorldCodec.encode(goal)))));
    }

    private void dial(ServerTarget at, Wire.Hello.Builder hello, CompletableFuture<Channel> joined) {
        at.dial(new ProtocolHandler(hello, joined), joined);
    }

    private static void send(Channel channel, Wire.ClientMessage.Builder message) {
        var unused = channel.writeAndFlush(MessageEncoder.encode(channel.alloc(), message.build()))
                .addListener(ChannelFutureListener.CLOSE_ON_FAILURE);
    }

    private final class ProtocolHandler extends JoinHandler<Wire.ServerMessage> {
        private final Wire.Hello.Builder hello;
        private int pongsHeard;
        private long frame;

        ProtocolHandler(Wire.Hello.Builder hello, CompletableFuture<Channel> joined) {
            super(joined);
            this.hello = hello;
        }

        @Override
        public void channelActive(ChannelHandlerContext context) {
            send(context.channel(), Wire.ClientMessage.newBuilder().setHello(hello.setVersion(Protocol.VERSION)));
            repeat(
                    context.channel(),
                    Protocol.PING_PERIOD::toMillis,
                    () -> send(
                            context.channel(),
                            Wire.ClientMessage.newBuilder()
                                    .setPing(Wire.Ping.newBuilder()
                                            .setToken(System.nanoTime())
                                            .setPongsHeard(pongsHeard))));
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, Wire.ServerMessage message) {
            switch (message.getKindCase()) {
                case SERVER_INFO ->
                    send(context.channel(), Wire.ClientMessage.newBuilder().setRealmRequest(request));
                case TICKET -> {
                    Wire.RealmRequest.Builder again =
                            request.toBuilder().setSession(message.getTicket().getSession());
                    request = (request.getPassword().isEmpty()
                                    ? again
                                    : again.setKind(Wire.RealmRequest.Kind.LOG_IN)
                                            .clearPassword())
                            .build();
                    var unused = context.close();
                    String gate = message.getTicket().getGate();
                    dial(
                            gate.isEmpty()
                                    ? target
                                    : new ServerTarget(
                                            target.loop(),
                                            ServerAddress.parse(gate).port(),
                                            target.tls()),
                            Wire.Hello.newBuilder()
                                    .setService(Wire.Hello.Service.GATE)
                                    .setTicket(message.getTicket().getTicket()),
                            joined);
                }
                case FRAME, PACKED_FRAME -> take(context.channel(), message.getFrame());
                case CHAT_PASS -> behavior.gotChatPass(message.getChatPass());
                case PONG -> pongsHeard++;
                case CLOSED ->
                    exceptionCaught(context, new IOException(message.getClosed().getReason()));
                default -> {}
            }
        }

        private void take(Channel channel, Wire.Frame next) {
            if (frame == 0) {
                behavior.appeared(
                        new CellGrid(next.getMap().getCellSize()).boundsOf(WorldCodec.decodeCell(next.getCentre())));
                play(channel, joined);
            }
            frame = next.hasEpoch() ? next.getNumber() : frame + 1;
            behavior.sawFrame(frame);
        }
    }
}
