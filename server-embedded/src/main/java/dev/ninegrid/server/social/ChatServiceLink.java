package dev.ninegrid.server.social;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The way to the chat service, in this process or another. It calls back on the gate's thread. */
public interface ChatServiceLink {
    interface LinkListener {
        /** The way is open. The pass says where players find the service, and has no ticket. */
        void up(Wire.ChatPass door, List<Inner.Order> holdings, Consumer<Inner.FromGame> out);

        void receive(Inner.FromChat message);

        void down();
    }

    /** Keeps the way open from now on. It completes when the first try has succeeded or failed. */
    CompletableFuture<Void> open(LinkListener listener);

    /** Nothing more reaches a service that is apart. Any thread may call it. */
    default void close() {}
}
