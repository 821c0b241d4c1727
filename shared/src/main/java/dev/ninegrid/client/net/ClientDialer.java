package dev.ninegrid.client.net;

import dev.ninegrid.client.ClientException;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.protocol.wire.Wire;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandler;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Opens one client's sockets. Its futures complete on the client's thread, and fail with a {@link ClientException}. */
public interface ClientDialer {
    /** Connects to a service. The given simulator handler goes first in the pipeline, below any TLS. */
    CompletableFuture<Channel> dial(Wire.Hello.Service service, ChannelHandler link);

    /** Sets the gate's address from the realm's ticket. Null means the realm's own address. */
    void useGate(@Nullable ServerAddress gate);

    /** Returns a dialer for a chat service that runs separately from the game server. */
    ClientDialer toChat(Wire.ChatPass pass);

    /** Uses TLS from now on, because the server requires it. Returns false if TLS was already in use. */
    boolean switchToTls();

    UdpSocket udpBeside(Channel gate);
}
