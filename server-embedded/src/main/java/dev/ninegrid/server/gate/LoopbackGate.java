package dev.ninegrid.server.gate;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.ExtensionRegistryLite;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.link.FrameBatch;
import dev.ninegrid.server.link.NoOpGateLink;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.server.link.ZoneRouter;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Cell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A gate for clients on the zones' own thread, as in a simulation. It assembles each client's frames with the same code
 * as a real gate, and hands them over at once.
 */
public final class LoopbackGate extends NoOpGateLink {
    private final Map<Integer, Connection> connections = new LinkedHashMap<>();
    private final FrameAssembler assembler = new FrameAssembler();
    private final ZoneRouter router;
    private int lastId;

    /** The other end of a connection. */
    public interface Client {
        void receive(Wire.ServerMessage message);

        /** Follows the client's frame, with the batch that it was assembled from. */
        void delivered(FrameBatch batch);

        /** The server has closed the connection. */
        void closed();
    }

    private final class Connection implements FrameStream.FrameSink {
        final int id;
        final Client client;
        final FrameStream stream;
        int zone;

        Connection(int id, Client client) {
            this.id = id;
            this.client = client;
            var ref = new ConnectionRef(LoopbackGate.this, id);
            stream = new FrameStream(id, this, poses -> {}, () -> router.send(new ZoneMessage.Refresh(ref)));
        }

        @Override
        public boolean isBackedUp() {
            return false;
        }

        @Override
        public void hold(MessageBuffer message) {
            try {
                var in = CodedInputStream.newInstance(message.array(), message.start(), message.length());
                client.receive(in.readMessage(Wire.ServerMessage.parser(), ExtensionRegistryLite.getEmptyRegistry()));
            } catch (IOException malformed) {
                throw new UncheckedIOException("The gate has assembled a frame that cannot be parsed.", malformed);
            }
        }
    }

    public LoopbackGate(ZoneRouter router) {
        this.router = router;
    }

    /** Opens a connection, which gets frames once a zone has admitted its player. */
    public ConnectionRef connect(Client client) {
        connections.put(++lastId, new Connection(lastId, client));
        return new ConnectionRef(this, lastId);
    }

    @Override
    public void attach(int connectionId, int zone) {
        Connection connection = connections.get(connectionId);
        if (connection != null) {
            connection.zone = zone;
            connection.stream.awaitZone();
        }
    }

    @Override
    public void detach(int connectionId) {
        attach(connectionId, 0);
    }

    @Override
    public void deliver(FrameBatch batch) {
        assembler.begin(batch);
        int zone = batch.map().info().getZone();
        for (Connection connection : connections.values()) {
            if (connection.zone == zone) {
                Wire.Frame header = batch.headers().get(connection.id);
                Cell centre = header != null && header.hasCentre() ? WorldCodec.decodeCell(header.getCentre()) : null;
                connection.stream.feed(assembler, header, centre);
                connection.client.delivered(batch);
            }
        }
    }

    @Override
    public void tell(int connectionId, Wire.ServerMessage message) {
        Connection connection = connections.get(connectionId);
        if (connection != null) {
            connection.client.receive(message);
        }
    }

    @Override
    public void release(int connectionId, Code code, UserMessage reason) {
        dropConnection(connectionId);
    }

    @Override
    public void dropConnection(int connectionId) {
        Connection connection = connections.remove(connectionId);
        if (connection != null) {
            connection.client.closed();
        }
    }
}
