package dev.ninegrid.server.testing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.Protocol;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.List;
import java.util.function.Predicate;

/** Speaks the protocol by hand, to send what the real client never would. */
public final class RawClient {
    public final FakeConnection cable;
    private final Scenario world;

    public RawClient(Scenario world) {
        this(world, world.plugIn());
    }

    public RawClient(Scenario world, FakeConnection cable) {
        this.world = world;
        this.cable = cable;
        cable.clientEnd.pipeline().addLast(new MessageDecoder(Wire.ServerMessage.parser(), 1 << 20));
    }

    public static Wire.Hello.Builder hello(Wire.Hello.Service service) {
        return Wire.Hello.newBuilder().setVersion(Protocol.VERSION).setService(service);
    }

    public static ByteString ticketFor(Scenario world, String guest) {
        var raw = new RawClient(world);
        raw.askRealmAsGuest(guest);
        ByteString ticket = raw.await(Wire.ServerMessage::hasTicket).getTicket().getTicket();
        var unused = raw.cable.clientEnd.close();
        return ticket;
    }

    public void askRealmAsGuest(String name) {
        send(hello(Wire.Hello.Service.REALM));
        send(Wire.ClientMessage.newBuilder()
                .setRealmRequest(Wire.RealmRequest.newBuilder().setName(name).setKind(Wire.RealmRequest.Kind.GUEST)));
    }

    public void joinAs(String guest) {
        send(hello(Wire.Hello.Service.GATE).setTicket(ticketFor(world, guest)));
    }

    /** A second connection, to the chat service, for the player who has joined over this one. */
    public RawClient openChat() {
        var chat = new RawClient(world);
        chat.send(hello(Wire.Hello.Service.CHAT)
                .setTicket(await(Wire.ServerMessage::hasChatPass).getChatPass().getTicket()));
        chat.await(Wire.ServerMessage::hasChatChannels);
        return chat;
    }

    public static Wire.ClientMessage.Builder saying(String channel, String text) {
        return Wire.ClientMessage.newBuilder()
                .setChat(Wire.ChatRequest.newBuilder()
                        .setSay(Wire.Say.newBuilder().setChannel(channel).setText(text)));
    }

    public List<Wire.ChatLine> lines() {
        return received().stream()
                .filter(Wire.ServerMessage::hasChat)
                .map(Wire.ServerMessage::getChat)
                .toList();
    }

    public void send(Wire.Hello.Builder hello) {
        send(Wire.ClientMessage.newBuilder().setHello(hello));
    }

    public void send(Wire.ClientMessage.Builder message) {
        sendBytes(MessageEncoder.encode(ByteBufAllocator.DEFAULT, message.build()));
    }

    public void sendBytes(ByteBuf bytes) {
        cable.clientEnd.writeOutbound(bytes);
    }

    public List<Wire.ServerMessage> received() {
        return cable.clientEnd.inboundMessages().stream()
                .map(Wire.ServerMessage.class::cast)
                .toList();
    }

    public Wire.ServerMessage await(Predicate<Wire.ServerMessage> wanted) {
        world.runUntil(() -> received().stream().anyMatch(wanted));
        return received().stream().filter(wanted).findFirst().orElseThrow();
    }

    /** Waits for the server to hang up, and returns the reason that it gave. */
    public String closedWith(Wire.Closed.Code code) {
        world.runUntil(() -> !cable.clientEnd.isOpen());
        Wire.Closed closed = received().get(received().size() - 1).getClosed();
        assertEquals(code, closed.getCode(), closed.getReason());
        return closed.getReason();
    }
}
