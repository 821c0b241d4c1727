package dev.ninegrid.server.gate;

import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.reliable.ReliableSender;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.net.ConnectionWriter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes one player's frames, and every message whose order among them matters, by TCP or by UDP. A message that is
 * written to the {@link ConnectionWriter} directly may overtake these.
 */
final class OrderedWriter implements ReliableSender.Carrier, FrameStream.FrameSink {
    private final ConnectionWriter tcp;
    private final ReliableSender sender = new ReliableSender(this);
    private UdpPort.@Nullable UdpLink udp;

    OrderedWriter(ConnectionWriter tcp) {
        this.tcp = tcp;
    }

    void useUdp(UdpPort.UdpLink link) {
        udp = link;
        sender.useUdp(true);
    }

    /** Also sends by TCP whatever the client has not acknowledged. */
    void useTcp() {
        sender.useUdp(false);
    }

    void acknowledge(Wire.Ack ack, boolean byUdp) {
        sender.acknowledge(ack, byUdp);
    }

    void send(Wire.ServerMessage message) {
        sendDelimited(MessageEncoder.delimited(message));
    }

    void sendDelimited(byte[] messages) {
        sender.write(messages, 0, messages.length);
        flush();
    }

    /** Buffers length-delimited messages until the next flush. */
    @Override
    public void hold(MessageBuffer messages) {
        sender.write(messages.array(), messages.start(), messages.length());
    }

    void flush() {
        sender.flush();
    }

    boolean isStreaming() {
        return sender.isStreaming();
    }

    @Override
    public boolean isBackedUp() {
        return tcp.isBackedUp();
    }

    @Override
    public byte[] datagramBuffer() {
        return Objects.requireNonNull(udp).scratch();
    }

    @Override
    public void sendDatagram(int length) {
        Objects.requireNonNull(udp).send(datagramBuffer(), length);
    }

    @Override
    public void holdForTcp(byte[] messages, int from, int length) {
        tcp.hold(messages, from, length);
    }

    @Override
    public void flushTcp() {
        tcp.flush();
    }
}
