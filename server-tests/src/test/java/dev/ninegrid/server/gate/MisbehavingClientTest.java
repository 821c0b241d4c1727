package dev.ninegrid.server.gate;

import static dev.ninegrid.server.testing.Scenario.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.protobuf.ByteString;
import com.google.protobuf.UnknownFieldSet;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test misbehaves on one connection, while a bystander plays on. */
class MisbehavingClientTest {
    private final Scenario world = Scenario.openField();
    private final ScenarioPlayer bystander = world.join("Ada", at(1, 1));
    private final RawClient raw = new RawClient(world);

    @AfterEach
    void bystanderWasNotDisturbed() {
        world.walk(bystander, at(3, 3));
        assertTrue(bystander.isConnected());
        assertEquals(bystander.view().frame(), bystander.client.stats().frames());
    }

    @Test
    void wrongVersionIsToldBothVersions() {
        raw.send(RawClient.hello(Wire.Hello.Service.REALM).setVersion(99));

        assertTrue(raw.closedWith(Code.WRONG_VERSION).matches(".*version 1.*99.*"));
    }

    @ParameterizedTest
    @CsvSource({
        "818001, OVERSIZED", // One byte over, with none of the bytes sent.
        "ffffffff0f, OVERSIZED",
        "ffffffffffff, MALFORMED",
        "03ffffff, MALFORMED",
        "00, MALFORMED",
        "022a00, MALFORMED", // A ping before the hello.
        "040a020801, MALFORMED", // A hello that names no service.
    })
    void badBytesAreRefusedAtOnce(String hex, Code code) {
        raw.sendBytes(Unpooled.wrappedBuffer(HexFormat.of().parseHex(hex)));

        raw.closedWith(code);
        assertTrue(world.clock.nanoTime() < Duration.ofSeconds(1).toNanos());
    }

    @Test
    void webBrowserIsTurnedAway() {
        raw.sendBytes(Unpooled.copiedBuffer("GET / HTTP/1.1\r\n" + "Accept: text/html\r\n".repeat(9), UTF_8));

        raw.closedWith(Code.MALFORMED);
    }

    @Test
    void playerWhoSendsRubbishLeavesTheWorld() {
        raw.joinAs("Bo");
        world.runUntil(() -> world.units().size() == 2);
        raw.sendBytes(Unpooled.wrappedBuffer(new byte[] {3, -1, -1, -1}));

        raw.closedWith(Code.MALFORMED);
        world.runUntil(() -> world.units().size() == 1);
    }

    @Test
    void messageSplitIntoSingleBytesIsUnderstood() {
        ByteBuf bytes = MessageEncoder.encode(
                ByteBufAllocator.DEFAULT,
                Wire.ClientMessage.newBuilder()
                        .setHello(RawClient.hello(Wire.Hello.Service.GATE).setTicket(RawClient.ticketFor(world, "Bo")))
                        .build());
        while (bytes.isReadable()) {
            raw.sendBytes(bytes.readBytes(1));
            world.runFor(Duration.ofMillis(10));
        }
        bytes.release();

        world.runUntil(() -> bystander.view().units().size() == 2);
        assertEquals(
                "Bo", bystander.heard(ClientEvent.Arrived.class).get(0).unit().name());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void silenceIsClosedAfterTenSeconds(boolean greeted) {
        if (greeted) {
            raw.joinAs("Bo");
        }
        world.runFor(Duration.ofSeconds(9));
        assertTrue(raw.cable.serverEnd.isOpen());

        raw.closedWith(Code.SILENT);
        assertTrue(world.clock.nanoTime() < Duration.ofSeconds(11).toNanos());
    }

    @Test
    void drippingAnEndlessMessageCountsAsSilence() {
        raw.sendBytes(Unpooled.wrappedBuffer(new byte[] {100}));
        for (int second = 0; second < 9; second++) {
            world.runFor(Duration.ofSeconds(1));
            raw.sendBytes(Unpooled.wrappedBuffer(new byte[] {0}));
        }

        raw.closedWith(Code.SILENT);
        assertTrue(world.clock.nanoTime() < Duration.ofSeconds(11).toNanos());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " \t", "\u200B", "\u3164", "a name that is far too long to show"})
    void badNameIsRefused(String name) {
        raw.askRealmAsGuest(name);

        assertTrue(raw.closedWith(Code.BAD_NAME).contains("24"));
    }

    @Test
    void floodIsClosed() {
        raw.joinAs("Bo");
        for (int message = 0; message < 2_000; message++) {
            raw.send(Wire.ClientMessage.newBuilder().setPing(Wire.Ping.getDefaultInstance()));
        }

        raw.closedWith(Code.FLOODING);
    }

    @Test
    void controlCharactersAndLongLinesReachNobody() {
        raw.joinAs("B\u001Bo\n");
        RawClient chat = raw.openChat();
        chat.send(RawClient.saying("world", "a\u001B[2J\r\nb\u202E\u0085c\u009B"));
        chat.send(RawClient.saying("world", "x".repeat(501)));
        world.runFor(Duration.ofSeconds(1));

        assertEquals(
                List.of("Bo: a[2J  b c"),
                chat.lines().stream()
                        .map(line -> line.getFrom().getName() + ": "
                                + line.getParts(0).getText())
                        .toList());
    }

    @Test
    void inputMeantForTheFarFutureIsClamped() {
        raw.joinAs("Bo");
        raw.send(Wire.ClientMessage.newBuilder()
                .setInputs(Wire.Inputs.newBuilder()
                        .addList(Wire.Input.newBuilder()
                                .setSequence(1)
                                .setFrame(Long.MAX_VALUE)
                                .setWalkTo(Wire.Point.newBuilder().setX(20_000)))));

        world.runFor(Duration.ofMillis(500));
        assertFalse(world.units().stream().anyMatch(unit -> unit.isMoving()));
        world.runFor(Duration.ofMillis(300));
        assertTrue(world.units().stream().anyMatch(unit -> unit.isMoving()));
    }

    @Test
    void clientThatStaysBackedUpIsDropped() {
        var slow = world.join("Bo", at(2, 2));
        slow.cable.setBackedUp(true);

        world.runUntil(() -> !slow.isConnected());

        assertTrue(slow.heard(ClientEvent.Closed.class).get(0).reason().contains("too slow"));
    }

    @Test
    void clientThatWritesButNoLongerReadsIsDropped() {
        raw.joinAs("Bo");
        for (int second = 0; second < 16; second += 2) {
            raw.send(Wire.ClientMessage.newBuilder().setPing(Wire.Ping.getDefaultInstance()));
            world.runFor(Duration.ofSeconds(2));
        }

        raw.closedWith(Code.TOO_SLOW);
        assertEquals(1, world.components.acceptor.slowClientsDropped());
    }

    @Test
    void pingsDoNotBuyMoreTimeToLogIn() {
        raw.send(RawClient.hello(Wire.Hello.Service.REALM));
        for (int second = 0; second < 9; second++) {
            world.runFor(Duration.ofSeconds(1));
            raw.send(Wire.ClientMessage.newBuilder().setPing(Wire.Ping.getDefaultInstance()));
        }

        assertTrue(raw.closedWith(Code.SILENT).contains("No login"));
        assertTrue(world.clock.nanoTime() < Duration.ofSeconds(11).toNanos());
    }

    @Test
    void innerMessageIsRefused() {
        raw.joinAs("Bo");
        var inner = UnknownFieldSet.Field.newBuilder()
                .addLengthDelimited(ByteString.EMPTY)
                .build();
        raw.send(Wire.ClientMessage.newBuilder()
                .setUnknownFields(
                        UnknownFieldSet.newBuilder().addField(1_000, inner).build()));

        raw.closedWith(Code.FORBIDDEN);
    }

    @Test
    void ticketOpensTheGateOnce() {
        ByteString ticket = RawClient.ticketFor(world, "Bo");
        var first = new RawClient(world);
        first.send(RawClient.hello(Wire.Hello.Service.GATE).setTicket(ticket));
        first.await(Wire.ServerMessage::hasFrame);
        raw.send(RawClient.hello(Wire.Hello.Service.GATE).setTicket(ticket));

        raw.closedWith(Code.BAD_TICKET);
        assertTrue(first.cable.serverEnd.isOpen());
    }

    @Test
    void ticketExpires() {
        ByteString ticket = RawClient.ticketFor(world, "Bo");
        world.runFor(Duration.ofSeconds(30));
        var late = new RawClient(world);
        late.send(RawClient.hello(Wire.Hello.Service.GATE).setTicket(ticket));

        late.closedWith(Code.BAD_TICKET);
    }

    @ParameterizedTest
    @EnumSource(names = {"GATE", "FILES"})
    void nothingOpensWithoutALogin(Wire.Hello.Service service) {
        raw.send(RawClient.hello(service));

        raw.closedWith(Code.BAD_TICKET);
    }

    @Test
    void realmTakesNoOrders() {
        raw.send(RawClient.hello(Wire.Hello.Service.REALM));
        raw.send(Wire.ClientMessage.newBuilder()
                .setModerate(Wire.Moderate.newBuilder().setName("Ada")));

        raw.closedWith(Code.FORBIDDEN);
    }

    @Test
    void clientGivesUpOnASilentServer() {
        var bo = world.join("Bo", at(2, 2));
        bo.cable.delayNanos = () -> Duration.ofHours(1).toNanos();

        world.runUntil(() -> !bo.isConnected());

        assertTrue(bo.heard(ClientEvent.Closed.class).get(0).reason().startsWith("Nothing has come"));
    }
}
