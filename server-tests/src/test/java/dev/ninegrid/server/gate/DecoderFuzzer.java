package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.ServerSetup;
import dev.ninegrid.server.link.PublishedMap;
import dev.ninegrid.server.testing.ObstacleMap;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import io.netty.buffer.Unpooled;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Whatever a client sends, by TCP or UDP, the server does not fail and a bystander plays on. docs/protocol.md has the
 * command.
 *
 * <p>The name keeps it out of ordinary builds, where Jazzer's agent would watch every other test too. {@link
 * FuzzedInputTest} runs the seeds and their mutations there.
 */
class DecoderFuzzer {
    /** An input's first byte says how far the client has honestly come. */
    private enum Stage {
        STRANGER,
        AT_REALM,
        IN_LOBBY,
        PLAYING,
        AT_FILES,
        AT_CHAT
    }

    private static final int INPUTS_FOR_ONE_WORLD = 200;
    private static final Duration SETTLING = Duration.ofMillis(90);

    private static Scenario world;
    private static ScenarioPlayer bystander;
    private static int inputs;

    static Stream<byte[]> seeds() {
        var point = Wire.Point.newBuilder().setX(9_000).setY(9_000);
        Wire.MapInfo.File file = PublishedMap.of(ObstacleMap.map(), 1).info().getFiles(0);
        List<Wire.ClientMessage.Builder> messages = List.of(
                message().setHello(RawClient.hello(Wire.Hello.Service.REALM)),
                message()
                        .setRealmRequest(Wire.RealmRequest.newBuilder()
                                .setKind(Wire.RealmRequest.Kind.GUEST)
                                .setName("Zoë")
                                .setSession(ByteString.copyFromUtf8("s"))),
                message().setEnter(Wire.Enter.getDefaultInstance()),
                message()
                        .setInputs(Wire.Inputs.newBuilder()
                                .addList(Wire.Input.newBuilder().setSequence(1).setWalkTo(point))
                                .addList(Wire.Input.newBuilder()
                                        .setSequence(2)
                                        .setFrame(3)
                                        .setSteer(90))),
                RawClient.saying("nearby", "hello [item:Lantern] [place:1,2]"),
                message()
                        .setChat(Wire.ChatRequest.newBuilder()
                                .setSay(Wire.Say.newBuilder()
                                        .setPlayer("Ada")
                                        .setText("hello")
                                        .setUnquoted(true))),
                message()
                        .setChat(Wire.ChatRequest.newBuilder()
                                .setCircle(Wire.Circle.newBuilder()
                                        .setVerb(Wire.Circle.Verb.INVITE)
                                        .setName("x")
                                        .setPlayer("Ada"))),
                message().setChatHeard(3),
                message()
                        .setAck(Wire.Ack.newBuilder()
                                .setReceived(1)
                                .setMissing(300)
                                .setRepeats(4)),
                message().setSync(Wire.Sync.newBuilder().setUdp(true).setFramesByUdp(true)),
                message()
                        .setSync(Wire.Sync.newBuilder()
                                .setStreams(Wire.Streams.BOTH)
                                .setPredict(true)
                                .setUdp(true)),
                message().setKnock(Wire.Knock.newBuilder().setHeading(45).setDistance(3_000)),
                message().setDebug(Wire.Debug.newBuilder().setTraceSearches(true)),
                message().setModerate(Wire.Moderate.newBuilder().setName("Ada").setKind(Wire.Moderate.Kind.BAN)),
                message()
                        .setFetch(Wire.Fetch.newBuilder()
                                .setSha256(file.getSha256())
                                .setOffset(1)
                                .setLength(9)),
                message().setPing(Wire.Ping.newBuilder().setToken(1)));
        return Stream.of(Stage.values())
                .flatMap(stage -> messages.stream().map(message -> {
                    byte[] body = message.build().toByteArray();
                    return ByteBuffer.allocate(2 + body.length)
                            .put((byte) List.of(Stage.values()).indexOf(stage))
                            .put((byte) body.length)
                            .put(body)
                            .array();
                }));
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "3m")
    @Timeout(value = 10, unit = TimeUnit.MINUTES) // The whole run is one test, and outlasts the usual limit.
    void tcp(byte[] input) {
        RawClient client =
                clientAt(Stage.values()[input.length == 0 ? 0 : Math.floorMod(input[0], Stage.values().length)]);
        client.sendBytes(Unpooled.wrappedBuffer(after(1, input)));
        checkAfter(client);
    }

    /** Both as it is, and sealed with a player's key, without which no input would get past the envelope. */
    @MethodSource("seeds")
    @FuzzTest(maxDuration = "3m")
    @Timeout(value = 10, unit = TimeUnit.MINUTES)
    void udp(byte[] input) {
        RawClient client = clientAt(Stage.PLAYING);
        Wire.UdpKey key = client.await(Wire.ServerMessage::hasUdpKey).getUdpKey();
        DatagramCipher cipher = DatagramCipher.atClient(key);
        InetSocketAddress from = client.cable.udp.address;
        Consumer<byte[]> send =
                message -> world.gate.receiveDatagram(cipher.seal(message).orElseThrow(), from);
        var answers = new ArrayList<Wire.ServerMessage>();
        client.cable.udp.onDown = datagram ->
                answers.add(cipher.open(datagram, Wire.ServerMessage.parser()).orElseThrow());
        send.accept(
                message().setPing(Wire.Ping.newBuilder().setToken(1)).build().toByteArray());
        send.accept(message().setProof(answers.get(0).getChallenge()).build().toByteArray());
        // An ack has an effect only once frames go by UDP.
        var segments = new ArrayList<byte[]>();
        client.cable.udp.onDown = segments::add;
        client.send(message().setSync(Wire.Sync.newBuilder().setUdp(true).setFramesByUdp(true)));
        world.runUntil(() -> segments.size() >= 2);

        world.gate.receiveDatagram(input, from);
        world.gate.receiveDatagram(
                ByteBuffer.allocate(Integer.BYTES + input.length)
                        .putInt(key.getLink())
                        .put(input)
                        .array(),
                from);
        send.accept(after(2, input));
        checkAfter(client);
    }

    private static RawClient clientAt(Stage stage) {
        if (inputs++ % INPUTS_FOR_ONE_WORLD == 0) {
            world = Scenario.with(
                    new ServerSetup().sandbox(true).registration(false).grace(Duration.ZERO));
            world.changeMap(ObstacleMap.map());
            bystander = world.join("Ada", at(4, 44));
        }
        var client = new RawClient(world);
        if (stage == Stage.AT_REALM) {
            client.send(RawClient.hello(Wire.Hello.Service.REALM));
        } else if (stage != Stage.STRANGER) {
            client.send(RawClient.hello(Wire.Hello.Service.GATE)
                    .setTicket(RawClient.ticketFor(world, "P" + inputs))
                    .setLobby(stage == Stage.IN_LOBBY)
                    .setSync(Wire.Sync.newBuilder().setUdp(true)));
            client.await(stage == Stage.IN_LOBBY ? Wire.ServerMessage::hasWelcome : Wire.ServerMessage::hasFrame);
        }
        if (stage == Stage.AT_CHAT) {
            return client.openChat();
        }
        if (stage != Stage.AT_FILES) {
            return client;
        }
        var files = new RawClient(world);
        files.send(RawClient.hello(Wire.Hello.Service.FILES)
                .setTicket(client.await(Wire.ServerMessage::hasWelcome)
                        .getWelcome()
                        .getFilesKey()));
        return files;
    }

    private static void checkAfter(RawClient client) {
        world.runFor(SETTLING);
        assertTrue(client.received().stream()
                .noneMatch(message -> message.getClosed().getCode() == Wire.Closed.Code.SERVER_FAULT));
        assertTrue(bystander.isConnected() && bystander.view().frame() >= world.zone.frame() - 3);
        var unused = client.cable.clientEnd.close();
    }

    private static byte[] after(int skipped, byte[] input) {
        return Arrays.copyOfRange(input, Math.min(skipped, input.length), input.length);
    }

    private static Wire.ClientMessage.Builder message() {
        return Wire.ClientMessage.newBuilder();
    }
}
