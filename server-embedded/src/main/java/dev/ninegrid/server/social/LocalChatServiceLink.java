package dev.ninegrid.server.social;

import dev.ninegrid.protocol.wire.Inner;
import dev.ninegrid.protocol.wire.Wire;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * A link to a chat service in this process.
 *
 * @param connector takes the consumer of the service's messages, and returns the consumer of the game server's
 */
public record LocalChatServiceLink(
        Executor loop, Executor serviceLoop, Function<Consumer<Inner.FromChat>, Consumer<Inner.FromGame>> connector)
        implements ChatServiceLink {
    @Override
    public CompletableFuture<Void> open(LinkListener listener) {
        return CompletableFuture.supplyAsync(
                        () -> connector.apply(message -> loop.execute(() -> listener.receive(message))), serviceLoop)
                .thenAcceptAsync(
                        service -> listener.up(
                                Wire.ChatPass.getDefaultInstance(),
                                List.of(),
                                orders -> serviceLoop.execute(() -> service.accept(orders))),
                        loop);
    }
}
