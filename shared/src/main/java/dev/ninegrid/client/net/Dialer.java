package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Opens one client's sockets. Its futures complete on the client's thread, and fail with a {@link ClientException}. */
public interface Dialer {
    /** The link goes next to the socket, below any TLS. */
    CompletableFuture<Channel> dial(Wire.Hello.Service service, ChannelHandler link);

    /** The realm has named the gate's address, or null for its own. */
    void useGate(@Nullable ServerAddress gate);

    /** One for a chat service that is apart from the game server. */
    Dialer toChat(Wire.ChatPass pass);

    /** The server has asked for TLS. False if it was in use already. */
    boolean switchToTls();

    UdpSocket udpBeside(Channel gate);
}
