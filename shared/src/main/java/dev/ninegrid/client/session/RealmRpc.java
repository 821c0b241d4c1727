package dev.ninegrid.client.session;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.net.ClientConnection;
import dev.ninegrid.client.net.NetworkContext;
import dev.ninegrid.protocol.net.TlsHandshake;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One request to the realm and its response, on a connection of its own. */
public final class RealmRpc {
    private final NetworkContext net;
    private final Consumer<ClientException> onFailure;
    private final BiConsumer<ClientConnection, Wire.ServerMessage> handler;
    private ClientConnection connection;

    private RealmRpc(
            NetworkContext net,
            Consumer<ClientException> onFailure,
            BiConsumer<ClientConnection, Wire.ServerMessage> handler) {
        this.net = net;
        this.onFailure = onFailure;
        this.handler = handler;
        connection = new ClientConnection(net, this::receive, onFailure);
    }

    /**
     * Requests a ticket. The credentials are sent only after the realm's first message, which shows that it does not
     * require a switch to TLS.
     */
    static RealmRpc ask(
            NetworkContext net,
            Wire.RealmRequest request,
            Consumer<Wire.Ticket> onTicket,
            Consumer<ClientException> onFailure) {
        return new RealmRpc(net, onFailure, (connection, message) -> {
                    if (message.hasServerInfo()) {
                        connection.send(Wire.ClientMessage.newBuilder().setRealmRequest(request));
                    } else if (message.hasTicket()) {
                        onTicket.accept(message.getTicket());
                        connection.close();
                    }
                })
                .open();
    }

    public static void probe(NetworkContext net, CompletableFuture<ServerStatus> result) {
        var info = Wire.ServerInfo.newBuilder();
        new RealmRpc(net, result::completeExceptionally, (connection, message) -> {
                    if (message.hasServerInfo()) {
                        info.mergeFrom(message.getServerInfo());
                        connection.ping();
                    } else if (message.hasPong()) {
                        var ping =
                                Duration.ofNanos(net.now() - message.getPong().getToken());
                        result.complete(ServerStatus.of(info.build(), ping, fingerprintOf(connection.channel())));
                        connection.close();
                    }
                })
                .open();
    }

    private static Optional<String> fingerprintOf(Channel channel) {
        return Optional.ofNullable(channel.pipeline().get(SslHandler.class)).flatMap(TlsHandshake::fingerprintShownTo);
    }

    private RealmRpc open() {
        connection.open(Wire.Hello.newBuilder().setService(Wire.Hello.Service.REALM));
        return this;
    }

    private void receive(Wire.ServerMessage message) {
        if (message.getClosed().getCode() == Wire.Closed.Code.TLS_REQUIRED
                && net.dialer().switchToTls()) {
            connection.close();
            connection = new ClientConnection(net, this::receive, onFailure);
            open();
        } else {
            handler.accept(connection, message);
        }
    }

    void cancel() {
        connection.close();
    }
}
