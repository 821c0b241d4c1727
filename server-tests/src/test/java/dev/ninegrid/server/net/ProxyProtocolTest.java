package dev.ninegrid.server.net;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.util.NetUtil;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No socket is opened here; the addresses are only labels. */
class ProxyProtocolTest {
    private static final String PROXY = "10.0.0.5";
    private static final String V2 = "0d0a0d0a000d0a515549540a";

    private final List<String> greeted = new ArrayList<>();
    private final ConnectionAcceptor acceptor = new ConnectionAcceptor(
            Map.<Wire.Hello.Service, NetworkService>of(Wire.Hello.Service.REALM, (peer, hello) -> {
                greeted.add(NetUtil.toAddressString(peer.address()));
                return new ConnectionHandler() {
                    @Override
                    public void receive(Wire.ClientMessage message) {}

                    @Override
                    public void ended(boolean linkLost) {}
                };
            }),
            new ConnectionAcceptor.ConnectionLimits(10, 2, TrustedProxies.of(List.of("10.0.0.0/24", "127.0.0.1"))),
            null);

    @ParameterizedTest
    @CsvSource({
        "10.0.0.5, TCP4 203.0.113.7 10.0.0.1 5000 7777, 203.0.113.7",
        "10.0.0.5, TCP6 2001:db8::7 2001:db8::1 5000 7777, 2001:db8::7",
        "10.0.0.5, TCP6 ::ffff:203.0.113.7 ::ffff:10.0.0.1 5000 7777, 203.0.113.7",
        "10.0.0.5, UNKNOWN, 10.0.0.5",
        "10.0.0.5, TCP4 127.0.0.1 127.0.0.1 5000 7777, 10.0.0.5",
        "10.0.0.5, TCP6 ::1 ::1 5000 7777, 10.0.0.5",
        "127.0.0.1, TCP4 203.0.113.7 10.0.0.1 5000 7777, 203.0.113.7"
    })
    void versionOneNamesTheClient(String proxy, String header, String client) throws IOException {
        send(connectFrom(proxy), text(header), hello());

        assertEquals(List.of(client), greeted);
    }

    @ParameterizedTest
    @CsvSource({
        "2111000c cb007107 0a000001 1388 1e61, 203.0.113.7",
        "21110012 cb007107 0a000001 1388 1e61 ea0003010203, 203.0.113.7",
        "21210024 20010db8000000000000000000000007 20010db8000000000000000000000001 1388 1e61, 2001:db8::7",
        "20000000, 10.0.0.5"
    })
    void versionTwoNamesTheClientEvenAByteAtATime(String header, String client) throws IOException {
        EmbeddedChannel channel = connectFrom(PROXY);
        for (byte next : binary(header)) {
            send(channel, new byte[] {next});
        }
        send(channel, hello());

        assertEquals(List.of(client), greeted);
    }

    @ParameterizedTest
    @ValueSource(strings = {PROXY, "127.0.0.1"})
    void eachClientHasItsOwnLimitAndNoneIsExempt(String proxy) throws IOException {
        for (int host : new int[] {7, 7, 7, 8}) {
            send(connectFrom(proxy), text("TCP4 203.0.113." + host + " 10.0.0.1 5000 7777"), hello());
        }

        assertEquals(List.of("203.0.113.7", "203.0.113.7", "203.0.113.8"), greeted);
    }

    @Test
    void othersConnectDirectlyAndCannotSendAHeader() throws IOException {
        send(connectFrom("10.0.1.5"), binary("2111000c cb007107 0a000001 1388 1e61"), hello());
        send(connectFrom("10.0.1.6"), hello());

        assertEquals(List.of("10.0.1.6"), greeted);
    }

    @Test
    void clientCannotAddASecondHeader() throws IOException {
        byte[] forged = binary("2111000c 7f000001 0a000001 1388 1e61");
        EmbeddedChannel channel = connectFrom("127.0.0.1");

        send(channel, text("TCP4 203.0.113.7 10.0.0.1 5000 7777"), forged, hello());

        assertEquals(List.of(), greeted);
    }

    @Test
    void malformedOrOversizedHeaderClosesTheConnectionAtOnce() {
        for (byte[] header : List.of(
                text("TCP4 example.org 10.0.0.1 5000 7777"), new byte[200], binary("2111ffff" + "00".repeat(3_000)))) {
            EmbeddedChannel channel = connectFrom(PROXY);
            send(channel, header);
            assertFalse(channel.isOpen());
        }
    }

    @Test
    void proxyHasFiveSecondsForTheHeader() throws IOException {
        EmbeddedChannel headless = connectFrom(PROXY);
        EmbeddedChannel prompt = connectFrom(PROXY);
        send(headless, hello());
        send(prompt, text("UNKNOWN"), hello());

        for (EmbeddedChannel channel : List.of(headless, prompt)) {
            channel.advanceTimeBy(5, TimeUnit.SECONDS);
            channel.runPendingTasks();
        }

        assertFalse(headless.isOpen());
        assertTrue(prompt.isOpen());
        assertEquals(List.of(PROXY), greeted);
    }

    @Test
    void connectionsThatAwaitAHeaderCountTowardsTheTotal() {
        EmbeddedChannel first = connectFrom(PROXY);
        for (int count = 1; count < 10 + 64; count++) {
            assertTrue(connectFrom(PROXY).isOpen());
        }
        assertFalse(connectFrom(PROXY).isOpen());

        var unused = first.close();
        assertTrue(connectFrom(PROXY).isOpen());
    }

    @ParameterizedTest
    @CsvSource({
        "10.0.0.5, 10.0.0.5, 10.0.0.4",
        "192.168.4.9/22, 192.168.7.255, 192.168.8.0",
        "10.0.0.0/8, 10.255.0.1, ::a00:1",
        "fd00:1::/64, fd00:1::ffff, fd00:1:0:1::",
        "2001:db8::5, 2001:db8::5, 2001:db8::4",
        "::1, ::1, 127.0.0.1"
    })
    void networkHoldsItsAddressesAndNoOthers(String entry, String inside, String outside) {
        TrustedProxies proxies = TrustedProxies.of(List.of(entry));

        assertTrue(proxies.contains(new InetSocketAddress(inside, 1)));
        assertFalse(proxies.contains(new InetSocketAddress(outside, 1)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"localhost", "10.0.0.5:80", "10.0.0.0/33", "10.0.0.0/", "10.0.0.0/0", "0.0.0.0", "::/0", "*"})
    void entryThatIsNoNetworkOrIsEveryoneIsRefused(String entry) {
        String message = assertThrows(IllegalArgumentException.class, () -> TrustedProxies.of(List.of(entry)))
                .getMessage();

        assertTrue(message.contains("'" + entry + "'") && message.contains("such as"), message);
    }

    private EmbeddedChannel connectFrom(String address) {
        var channel = new EmbeddedChannel();
        channel.freezeTime();
        acceptor.serve(channel, new InetSocketAddress(address, 40_000));
        return channel;
    }

    private static void send(EmbeddedChannel channel, byte[]... parts) {
        channel.writeInbound(Unpooled.copiedBuffer(parts));
    }

    private static byte[] text(String header) {
        return ("PROXY " + header + "\r\n").getBytes(US_ASCII);
    }

    private static byte[] binary(String afterSignature) {
        return HexFormat.of().parseHex(V2 + afterSignature.replace(" ", ""));
    }

    private static byte[] hello() throws IOException {
        var bytes = new ByteArrayOutputStream();
        Wire.ClientMessage.newBuilder()
                .setHello(Wire.Hello.newBuilder().setVersion(Protocol.VERSION).setService(Wire.Hello.Service.REALM))
                .build()
                .writeDelimitedTo(bytes);
        return bytes.toByteArray();
    }
}
