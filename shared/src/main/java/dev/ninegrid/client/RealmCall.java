package dev.ninegrid.client;

import dev.ninegrid.protocol.Handshake;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.handler.ssl.SslHandler;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** One question to the realm, on a connection of its own. */
final class RealmCall {
    private final Uplink uplink;
    private final Consumer<ClientException> onFailure;
    private final BiConsumer<Connection, Wire.ServerMessage> script;
    private Connection connection;

    private RealmCall(
            Uplink uplink, Consumer<ClientException> onFailure, BiConsumer<Connection, Wire.ServerMessage> script) {
        this.uplink = uplink;
        this.onFailure = onFailure;
        this.script = script;
        connection = new Connection(uplink, this::receive, onFailure);
    }

    /** The request waits for the realm's first word, which shows that it wants no TLS beyond what is in use. */
    static RealmCall ask(
            Uplink uplink,
            Wire.RealmRequest request,
            Consumer<Wire.Ticket> onTicket,
            Consumer<ClientException> onFailure) {
        return new RealmCall(uplink, onFailure, (connection, message) -> {
                    if (message.hasServerInfo()) {
                        connection.send(Wire.ClientMessage.newBuilder().setRealmRequest(request));
                    } else if (message.hasTicket()) {
                        onTicket.accept(message.getTicket());
                        connection.hangUp();
                    }
                })
                .open();
    }

    static void probe(Uplink uplink, CompletableFuture<ServerStatus> result) {
        var info = Wire.ServerInfo.newBuilder();
        new RealmCall(uplink, result::completeExceptionally, (connection, message) -> {
                    if (message.hasServerInfo()) {
                        info.mergeFrom(message.getServerInfo());
                        connection.ping();
                    } else if (message.hasPong()) {
                        var ping = Duration.ofNanos(
                                uplink.now() - message.getPong().getToken());
                        result.complete(ServerStatus.of(info.build(), ping, fingerprintOf(connection.channel())));
                        connection.hangUp();
                    }
                })
                .open();
    }

    private static Optional<String> fingerprintOf(Channel channel) {
        return Optional.ofNullable(channel.pipeline().get(SslHandler.class)).flatMap(Handshake::fingerprintShownTo);
    }

    private RealmCall open() {
        connection.open(Wire.Hello.newBuilder().setService(Wire.Hello.Service.REALM));
        return this;
    }

    private void receive(Wire.ServerMessage message) {
        if (message.getClosed().getCode() == Wire.Closed.Code.TLS_REQUIRED
                && uplink.dialer().switchToTls()) {
            connection.hangUp();
            connection = new Connection(uplink, this::receive, onFailure);
            open();
        } else {
            script.accept(connection, message);
        }
    }

    void cancel() {
        connection.hangUp();
    }
}
