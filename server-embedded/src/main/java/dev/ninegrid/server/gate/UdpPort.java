package dev.ninegrid.server.gate;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.DatagramCipher;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.DatagramSender;
import dev.ninegrid.server.net.RateLimit;
import io.github.bucket4j.Bucket;
import io.netty.util.collection.IntObjectHashMap;
import io.netty.util.collection.IntObjectMap;
import io.netty.util.concurrent.Ticker;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The gate's UDP endpoint. A datagram that no player's key decrypts is dropped with no answer and no log entry. */
final class UdpPort {
    private static final RateLimit DATAGRAMS = RateLimit.perSecond(400, 200);

    private final DatagramSender socket;
    private final Ticker ticker;
    private final int gateIndex;
    private final int gateCount;
    private final byte[] scratch = new byte[Protocol.MAX_DATAGRAM_BYTES];
    private final SecureRandom random = new SecureRandom();
    private final IntObjectMap<UdpLink> links = new IntObjectHashMap<>();
    private final byte[] sealed = new byte[Protocol.MAX_DATAGRAM_BYTES];

    UdpPort(DatagramSender socket, Ticker ticker, int gateIndex, int gateCount) {
        this.gateIndex = gateIndex;
        this.gateCount = gateCount;
        this.socket = socket;
        this.ticker = ticker;
    }

    /** @param receiver gets the messages that come from the link's verified address */
    UdpLink open(Consumer<Wire.ClientMessage> receiver) {
        int number = random.nextInt();
        // The remainder tells the thread that reads the socket which gate a datagram is for.
        while (Math.floorMod(number, gateCount) != gateIndex || links.containsKey(number)) {
            number = random.nextInt();
        }
        byte[] key = new byte[DatagramCipher.KEY_BYTES];
        random.nextBytes(key);
        var link = new UdpLink(
                Wire.UdpKey.newBuilder()
                        .setLink(number)
                        .setKey(ByteString.copyFrom(key))
                        .build(),
                receiver);
        links.put(number, link);
        return link;
    }

    void receive(byte[] datagram, InetSocketAddress from) {
        OptionalInt number = DatagramCipher.linkOf(datagram);
        UdpLink link = number.isPresent() ? links.get(number.getAsInt()) : null;
        if (link != null) {
            link.receive(datagram, from);
        }
    }

    /**
     * One player's UDP link. Source addresses can be forged, so each must first echo a challenge that is sent to it.
     */
    final class UdpLink {
        private final Wire.UdpKey key;
        private final DatagramCipher cipher;
        private final Consumer<Wire.ClientMessage> receiver;
        private final Bucket allowance = DATAGRAMS.newBucket(ticker);
        private @Nullable InetSocketAddress verified;
        private @Nullable InetSocketAddress challenged;
        private long challenge;

        private UdpLink(Wire.UdpKey key, Consumer<Wire.ClientMessage> receiver) {
            this.key = key;
            this.receiver = receiver;
            cipher = DatagramCipher.atServer(key);
        }

        Wire.UdpKey key() {
            return key;
        }

        private void receive(byte[] datagram, InetSocketAddress from) {
            Wire.ClientMessage message =
                    cipher.open(datagram, Wire.ClientMessage.parser()).orElse(null);
            if (message == null || !allowance.tryConsume(1)) {
                return;
            }
            if (from.equals(verified)) {
                receiver.accept(message);
            } else if (from.equals(challenged) && message.hasProof() && message.getProof() == challenge) {
                verified = from;
                challenged = null;
            } else {
                challenge(from, datagram.length);
            }
        }

        private void challenge(InetSocketAddress address, int bytesReceived) {
            if (!address.equals(challenged)) {
                challenged = address;
                challenge = random.nextLong();
            }
            cipher.seal(Wire.ServerMessage.newBuilder()
                            .setChallenge(challenge)
                            .build()
                            .toByteArray())
                    .filter(answer -> answer.length <= bytesReceived)
                    .ifPresent(answer -> socket.send(answer, answer.length, address));
        }

        /** Returns false if there is no verified address to send to, or the key is used up. */
        boolean send(byte[] message) {
            return send(message, message.length);
        }

        /** The caller may reuse the array at once. */
        boolean send(byte[] message, int length) {
            InetSocketAddress address = verified;
            int sealedLength = address == null ? -1 : cipher.seal(message, length, sealed);
            if (address == null || sealedLength < 0) {
                return false;
            }
            socket.send(sealed, sealedLength, address);
            return true;
        }

        boolean isVerified() {
            return verified != null;
        }

        /** Space in which to build a datagram's plaintext. All links share it. */
        byte[] scratch() {
            return scratch;
        }

        void close() {
            links.remove(key.getLink());
        }
    }
}
