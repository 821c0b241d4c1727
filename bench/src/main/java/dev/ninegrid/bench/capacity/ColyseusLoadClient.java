package dev.ninegrid.bench.capacity;

import com.google.gson.Gson;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.ninegrid.bench.harness.LoadClient;
import dev.ninegrid.bench.harness.ServerTarget;
import dev.ninegrid.world.Position;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;

/** A load client for Colyseus: it reserves a seat over HTTP, and plays over a WebSocket. */
final class ColyseusLoadClient extends LoadClient {
    private static final int JOIN_ROOM = 10;
    private static final int ROOM_STATE = 14;
    private static final int ROOM_DATA_BYTES = 17;
    private static final int MAX_MESSAGE_BYTES = 16 * 1024 * 1024;
    private static final Pattern STAMP = Pattern.compile("<<([0-9]{1,9})>>");

    private final HttpClient http;
    private final String name;
    private final Position start;

    ColyseusLoadClient(ServerTarget target, HttpClient http, String name, RandomWalkBehavior habits) {
        super(target, habits);
        this.http = http;
        this.name = name;
        start = habits.here();
    }

    @Override
    public CompletableFuture<Channel> join() {
        String options = new Gson()
                .toJson(Map.of(
                        "name", name, "x", start.tileX(), "y", start.tileY(), "timesFrames", behavior.readsAtOnce()));
        return http.sendAsync(
                        HttpRequest.newBuilder(URI.create(
                                        "http://127.0.0.1:" + target.port() + "/matchmake/joinOrCreate/town"))
                                .header("Content-Type", "application/json")
                                .POST(HttpRequest.BodyPublishers.ofString(options))
                                .build(),
                        HttpResponse.BodyHandlers.ofString())
                .thenCompose(seat -> enter(JsonParser.parseString(seat.body()).getAsJsonObject()));
    }

    private CompletableFuture<Channel> enter(JsonObject seat) {
        var outcome = new CompletableFuture<Channel>();
        var socket = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri("ws://127.0.0.1:%d/%s/%s?sessionId=%s"
                        .formatted(
                                target.port(),
                                seat.get("processId").getAsString(),
                                seat.get("roomId").getAsString(),
                                seat.get("sessionId").getAsString()))
                .maxFramePayloadLength(MAX_MESSAGE_BYTES)
                .build();
        target.dial(
                outcome,
                new HttpClientCodec(),
                new HttpObjectAggregator(MAX_MESSAGE_BYTES),
                new WebSocketClientProtocolHandler(socket),
                new JoinHandler<BinaryWebSocketFrame>(outcome) {
                    @Override
                    protected void channelRead0(ChannelHandlerContext context, BinaryWebSocketFrame message) {
                        take(context.channel(), message.content(), joined);
                    }
                });
        return outcome;
    }

    private void take(Channel channel, ByteBuf message, CompletableFuture<Channel> joined) {
        int code = message.readUnsignedByte();
        if (code == JOIN_ROOM) {
            send(channel, Unpooled.buffer().writeByte(JOIN_ROOM));
        } else if (code == ROOM_STATE) {
            play(channel, joined);
        } else if (behavior.readsAtOnce()) {
            STAMP.matcher(message.toString(StandardCharsets.ISO_8859_1))
                    .results()
                    .forEach(stamp -> behavior.sawFrame(Long.parseLong(stamp.group(1))));
        }
    }

    @Override
    protected void click(Channel channel, Position goal) {
        send(
                channel,
                Unpooled.buffer()
                        .writeByte(ROOM_DATA_BYTES)
                        .writeByte(0)
                        .writeInt(goal.x())
                        .writeInt(goal.y()));
    }

    private static void send(Channel channel, ByteBuf message) {
        var unused = channel.writeAndFlush(new BinaryWebSocketFrame(message));
    }
}
