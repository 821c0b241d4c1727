package dev.ninegrid.server.chat;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.net.ConnectionHandler;
import dev.ninegrid.server.net.DisconnectException;
import dev.ninegrid.server.net.NetworkService;
import dev.ninegrid.server.net.PeerConnection;
import dev.ninegrid.server.net.SecretTokens;
import dev.ninegrid.text.UntrustedText;
import java.util.Map;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Accepts connections from game servers that present their secret, and relays their messages. */
final class GameServerEndpoint implements NetworkService {
    private static final Logger LOG = LoggerFactory.getLogger(GameServerEndpoint.class);

    private final ChatService service;
    private final Map<String, String> secrets;

    GameServerEndpoint(ChatService service, Map<String, String> secrets) {
        this.service = service;
        this.secrets = Map.copyOf(secrets);
    }

    @Override
    public ConnectionHandler accept(PeerConnection peer, Wire.Hello hello) throws DisconnectException {
        String name = hello.getGameServer();
        String secret = secrets.get(name);
        if (secret == null || !SecretTokens.match(hello.getTicket().toStringUtf8(), secret)) {
            throw new DisconnectException(
                    Code.FORBIDDEN,
                    "The chat service knows no game server '" + UntrustedText.excerpt(name)
                            + "' with that secret. Make chat_name and chat_secret agree with its game_servers.");
        }
        // If the newer connection replaced the older, two servers with the same name would displace each other forever.
        if (service.gameServer(name).isConnected()) {
            throw new DisconnectException(
                    Code.NAME_TAKEN,
                    "A game server called '" + name + "' is connected already. Give each a name of its own.");
        }
        peer.trust();
        peer.setName(name);
        LOG.info("The game server {} has connected", peer);
        Consumer<Inner.FromGame> gameServer = service.connectGameServer(
                name,
                message -> peer.writer().send(Wire.ServerMessage.newBuilder().setInner(message.toByteString())));
        return new ConnectionHandler() {
            @Override
            public void receive(Wire.ClientMessage message) throws DisconnectException {
                if (message.hasPing()) {
                    peer.answer(message.getPing());
                } else if (message.hasInner()) {
                    gameServer.accept(parse(message.getInner()));
                }
            }

            @Override
            public void ended(boolean linkLost) {
                service.gameServer(name).disconnect();
            }
        };
    }

    private static Inner.FromGame parse(ByteString bytes) throws DisconnectException {
        try {
            return Inner.FromGame.parseFrom(bytes);
        } catch (InvalidProtocolBufferException malformed) {
            throw new DisconnectException(
                    Code.MALFORMED,
                    "The chat service could not read a game server's message. Update the older of the two.");
        }
    }
}
