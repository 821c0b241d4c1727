package dev.ninegrid.launcher.testing;

import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.View;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A real client over real sockets, whose events a test can wait for. */
public final class SocketPlayer {
    public final GameClient client;
    private final BlockingQueue<ClientEvent> heard = new LinkedBlockingQueue<>();
    private volatile Consumer<View> onFrame = view -> {};

    public SocketPlayer(Connector connector, ServerAddress address, Login login, ClientOptions options) {
        client = connector.connect(address, login, options, event -> {
            if (event instanceof ClientEvent.Played played) {
                onFrame.accept(played.view());
            } else if (!(event instanceof ClientEvent.Arrived || event instanceof ClientEvent.Left)) {
                heard.add(event);
            }
        });
    }

    public <T extends ClientEvent> T next(Class<T> kind) throws InterruptedException {
        ClientEvent event = heard.take();
        while (!kind.isInstance(event)) {
            assertFalse(event instanceof ClientEvent.Closed, event.toString());
            event = heard.take();
        }
        return kind.cast(event);
    }

    /** Removes and returns the events that have arrived so far. */
    public List<ClientEvent> news() {
        var news = new ArrayList<ClientEvent>();
        heard.drainTo(news);
        return news;
    }

    public View awaitView(Predicate<View> condition) throws Exception {
        var found = new CompletableFuture<View>();
        onFrame = view -> {
            if (condition.test(view)) {
                found.complete(view);
            }
        };
        return found.get();
    }

    public View walkTo(Position goal) throws Exception {
        int input = client.walkTo(goal);
        return awaitView(view -> view.lastInput() >= input && !view.self().isMoving());
    }
}
