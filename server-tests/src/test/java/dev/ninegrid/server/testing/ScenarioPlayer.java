package dev.ninegrid.server.testing;

import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Correction;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.View;
import dev.ninegrid.client.session.TestClients;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import io.netty.channel.Channel;
import io.netty.channel.embedded.EmbeddedChannel;
import java.net.InetAddress;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A real client on fake cables, and all that it has heard. */
public final class ScenarioPlayer implements TestClients.FakeNetwork {
    /** Its channel is only there for its event loop, which is the client's thread. */
    public final EmbeddedChannel thread;

    final InetAddress address;

    /** The latest to the gate, to the files service and to the chat. */
    public FakeConnection cable;

    public FakeConnection filesCable;
    public FakeConnection chatCable;
    Scenario world;
    public boolean offline;
    public final GameClient client;
    public Consumer<View> onFrame = view -> {};

    private final Queue<View> unchecked = new ArrayDeque<>();
    private final List<ClientEvent> events = new ArrayList<>();

    private final Map<Wire.Hello.Service, Integer> ports = new EnumMap<>(Wire.Hello.Service.class);
    private FakeConnection spare;

    ScenarioPlayer(Scenario world, Login login, ClientOptions options) {
        this.world = world;
        address = world.nextAddress;
        thread = EmbeddedChannel.builder().ticker(world.clock).build();
        // Made ahead, so that a test can set it up before the client dials.
        spare = world.cluster == null ? world.newCable() : null;
        cable = spare;
        client = TestClients.over(thread.eventLoop(), this, login, options, world.downloads, event -> {
            if (event instanceof ClientEvent.Played played) {
                unchecked.add(played.view());
            } else {
                events.add(event);
            }
        });
    }

    @Override
    public Channel connect(Wire.Hello.Service service) {
        if (offline) {
            return null;
        }
        if (service == Wire.Hello.Service.CHAT && world.chatHost != null) {
            chatCable = world.chatHost.plugIn();
            return chatCable == null ? null : chatCable.clientEnd;
        }
        Scenario server = serverOf(service == Wire.Hello.Service.FILES ? Wire.Hello.Service.GATE : service);
        if (server.crashed) {
            return null;
        }
        FakeConnection next = service == Wire.Hello.Service.GATE && spare != null ? spare : server.newCable();
        if (service == Wire.Hello.Service.GATE) {
            spare = null;
            cable = next;
        } else if (service == Wire.Hello.Service.FILES) {
            filesCable = next;
        } else if (service == Wire.Hello.Service.CHAT) {
            chatCable = next;
        }
        return server.plugIn(next, address).clientEnd;
    }

    @Override
    public void direct(Wire.Hello.Service service, int port) {
        ports.put(service, port);
    }

    Scenario serverOf(Wire.Hello.Service service) {
        return world.cluster == null || !ports.containsKey(service) ? world : world.cluster.at(ports.get(service));
    }

    @Override
    public Consumer<byte[]> openUdp(Consumer<byte[]> receiver) {
        return cable.udp.open(receiver);
    }

    public ClientEvent.Closed awaitEnd() {
        world.runUntil(() -> !isConnected());
        return heard(ClientEvent.Closed.class).get(0);
    }

    // Not done in the listener, where the client would catch a failed assertion.
    void checkFrames() {
        while (!unchecked.isEmpty()) {
            onFrame.accept(unchecked.remove());
        }
    }

    public View view() {
        return client.view().orElseThrow();
    }

    public Unit self() {
        return view().self();
    }

    public Position drawn() {
        return client.own().orElseThrow().drawnPosition(client.clockNanos());
    }

    public void configure(UnaryOperator<ClientOptions> change) {
        client.configure(change.apply(client.options()));
    }

    public List<Correction> corrections() {
        return heard(ClientEvent.Corrected.class).stream()
                .map(ClientEvent.Corrected::correction)
                .toList();
    }

    public int id() {
        return self().id();
    }

    public boolean sees(ScenarioPlayer other) {
        return view().unit(other.id()).isPresent();
    }

    public Position positionOf(ScenarioPlayer other) {
        return view().unit(other.id()).orElseThrow().position();
    }

    public <T extends ClientEvent> List<T> heard(Class<T> kind) {
        return events.stream().filter(kind::isInstance).map(kind::cast).toList();
    }

    public boolean isConnected() {
        return heard(ClientEvent.Closed.class).isEmpty();
    }
}
