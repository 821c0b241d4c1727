package dev.ninegrid.server.social;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The link to the chat service, in this process or another. It calls its listener on the control thread. */
public interface ChatServiceLink {
    interface LinkListener {
        /**
         * The link is up.
         *
         * @param endpoint where players connect to the service; it has no ticket
         * @param state what the service still has of the members and groups that this server created
         */
        void up(Wire.ChatPass endpoint, List<Inner.Order> state, Consumer<Inner.FromGame> out);

        void receive(Inner.FromChat message);

        void down();
    }

    /** Connects, and reconnects whenever the link is lost. Completes when the first attempt has succeeded or failed. */
    CompletableFuture<Void> open(LinkListener listener);

    /** Stops sending to a service in another process. Any thread may call it. */
    default void close() {}
}
