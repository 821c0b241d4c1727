package dev.ninegrid.launcher.testing;

import static dev.ninegrid.launcher.testing.TinyMap.wall;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.fx.LocalServerProvider;
import dev.ninegrid.launcher.embedded.EmbeddedServerManager;
import dev.ninegrid.map.geometry.WallNames;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a real embedded server on loopback, with a {@link TinyMap} that has one wall. */
@Tag("slow")
public abstract class EmbeddedServerFixture {
    protected final Connector connector = new Connector(1);

    protected final BlockingQueue<ClientEvent> heard = new LinkedBlockingQueue<>();

    protected EmbeddedServerManager world;

    protected LocalServerProvider.LocalEndpoint endpoint;

    protected Path map;

    protected ServerAddress address;

    @BeforeEach
    void startServer(@TempDir Path folder) throws Exception {
        map = TinyMap.write(folder.resolve("tiny.tmx"), wall(30, 0, 20, 20));
        world = new EmbeddedServerManager(
                connector, null, WallNames.NONE, 0, folder.resolve("data"), InetAddress.getLoopbackAddress());
        endpoint = world.open(map);
        address = endpoint.address();
    }

    @AfterEach
    void stop() {
        world.close();
        connector.close();
    }

    protected GameClient join(String name) throws InterruptedException {
        GameClient client = connector.connect(address, name, heard::add);
        next(ClientEvent.Joined.class);
        return client;
    }

    protected <T extends ClientEvent> T next(Class<T> kind) throws InterruptedException {
        ClientEvent event = heard.take();
        while (!kind.isInstance(event)) {
            assertFalse(event instanceof ClientEvent.Closed, event.toString());
            event = heard.take();
        }
        return kind.cast(event);
    }
}
