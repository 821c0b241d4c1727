package dev.ninegrid.server.testing.crash;

import com.google.protobuf.ByteString;
import dev.ninegrid.protocol.net.MessageDecoder;
import dev.ninegrid.protocol.net.MessageEncoder;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.link.Identity;
import dev.ninegrid.server.testing.RawClient;
import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.simulation.world.SimulatedPlayer;
import io.netty.buffer.UnpooledByteBufAllocator;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** A connection to a real gate that sends requests and ignores its frames. It gets its ticket as a realm would, with no password. */
final class CrashClient {
    final String name;

    private final Identity identity;
    private final Consumer<String> trace;
    private Scenario server;
    private EmbeddedChannel channel;
    private CompletableFuture<String> gateAddress;
    private ByteString ticket;
    private int requests;

    CrashClient(String name, long account, Consumer<String> trace) {
        this.trace = trace;
        this.name = name;
        identity = new Identity(name, account, "session of " + name, InetAddress.getLoopbackAddress(), false);
    }

    /** Whether it is neither connected nor waiting for its ticket. */
    boolean isOff() {
        return server == null;
    }

    /** A connection that it has is left to the servers to end, as when a player logs in on a second machine. */
    void logIn(Scenario realm) {
        if (channel != null) {
            channel.releaseOutbound();
        }
        channel = null;
        server = realm;
        ticket = ByteString.copyFromUtf8("%-32s".formatted(name + " " + ++requests));
        gateAddress = realm.components.topology.admission().registerTicket(ticket, identity);
    }

    /** Call in each step. */
    void work() {
        if (server == null) {
            return;
        }
        if (channel != null && !channel.isOpen()) {
            traceDismissal();
        } else if (channel != null) {
            channel.releaseOutbound();
        }
        if (server.crashed || gateAddress.isCompletedExceptionally() || (channel != null && !channel.isOpen())) {
            server = null;
            channel = null;
        } else if (!server.paused && channel != null) {
            channel.runPendingTasks();
        } else if (!server.paused && gateAddress.isDone()) {
            connect(gateAddress.join());
        }
    }

    private void traceDismissal() {
        var decoder = new EmbeddedChannel(new MessageDecoder(Wire.ServerMessage.parser(), 1 << 20));
        for (Object bytes = channel.readOutbound(); bytes != null; bytes = channel.readOutbound()) {
            decoder.writeInbound(bytes);
        }
        for (Wire.ServerMessage message = decoder.readInbound(); message != null; message = decoder.readInbound()) {
            if (message.hasClosed()) {
                trace.accept("    " + name + " is out: " + message.getClosed().getReason());
            }
        }
    }

    private void connect(String address) {
        if (!address.isEmpty()) {
            server = server.cluster.at(Integer.parseInt(address.substring(address.lastIndexOf(':') + 1)));
        }
        if (server.crashed || server.paused) {
            server = null;
            return;
        }
        channel = EmbeddedChannel.builder().ticker(server.clock).build();
        channel.config().setAllocator(UnpooledByteBufAllocator.DEFAULT);
        server.components.acceptor.serve(channel, new InetSocketAddress(identity.address(), 1));
        send(Wire.ClientMessage.newBuilder()
                .setHello(RawClient.hello(Wire.Hello.Service.GATE).setTicket(ticket)));
    }

    void command(String command) {
        request(SimulatedPlayer.action(command).setArguments(""));
    }

    void request(Wire.Act.Builder act) {
        send(Wire.ClientMessage.newBuilder().setAct(act.setRequest(++requests)));
    }

    void logOut() {
        send(Wire.ClientMessage.newBuilder().setLogout(Wire.Logout.getDefaultInstance()));
    }

    /** The unit stays for the grace period. */
    void dropLink() {
        if (isHeard()) {
            var unused = channel.close();
        }
    }

    private boolean isHeard() {
        return channel != null && channel.isOpen() && !server.paused && !server.crashed;
    }

    private void send(Wire.ClientMessage.Builder message) {
        if (isHeard()) {
            channel.writeInbound(MessageEncoder.encode(UnpooledByteBufAllocator.DEFAULT, message.build()));
        }
    }
}
