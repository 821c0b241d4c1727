package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.RemoteGate;
import dev.ninegrid.server.directory.PlayerDirectory;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import dev.ninegrid.text.UserMessage;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Rebuilds the directory on a new coordinator from the state that each node reports. Zones report their players, and
 * gates their connections. A player whom the previous coordinator was transferring is loaded from the database.
 */
final class CoordinatorFailover {
    private final PlayerDirectory directory;
    private final RemoteZoneOpener zones;
    private final NodeCodec codec;

    CoordinatorFailover(PlayerDirectory directory, RemoteZoneOpener zones, NodeCodec codec) {
        this.directory = directory;
        this.zones = zones;
        this.codec = codec;
    }

    /** @param nodeStates of every node in the cluster */
    void takeOver(Map<Long, Nodes.NodeState> nodeStates) {
        nodeStates.forEach((node, state) -> state.getZonesList().forEach(zone -> adopt(node, zone)));
        List<SessionState> inZones = directory.sessions();
        List<Nodes.NodeState.Player> atGates = nodeStates.values().stream()
                .flatMap(state -> state.getPlayersList().stream())
                // Of two connections for one player, the one that the zone does not know is newer, and must win.
                .sorted(Comparator.comparing(
                        player -> directory.sessionAt(connectionOf(player)).isEmpty()))
                .toList();
        atGates.forEach(this::restore);
        Set<ConnectionRef> reported = atGates.stream().map(this::connectionOf).collect(Collectors.toSet());
        for (SessionState session : inZones) {
            ConnectionRef connection = session.connection();
            if (!reported.contains(connection)
                    && directory.sessionAt(connection).isPresent()) {
                // A gate that runs and does not report the connection has logged it out. A lost gate's may come back.
                long gate = RemoteGate.nodeOf(connection.gate());
                if (gate == NodeInfo.NONE || nodeStates.containsKey(gate)) {
                    directory.send(new ZoneMessage.Leave(connection));
                } else if (!session.isAway()) {
                    directory.send(new ZoneMessage.Away(connection));
                }
            }
        }
    }

    private void adopt(long node, Nodes.NodeState.Zone running) {
        RemoteZone zone = zones.add(running.getId(), running.getMap(), running.getInstance(), running.getKey());
        zone.adoptOn(node, running.getPacking());
        directory.adopt(
                zone,
                running.getMap(),
                running.getInstance(),
                running.getKey(),
                running.getSessionsList().stream().map(codec::decode).toList());
    }

    private ConnectionRef connectionOf(Nodes.NodeState.Player player) {
        return codec.decode(player.getSession().getJoin().getConnection());
    }

    /** Makes the directory agree with what a gate reports for one of its connections. */
    void restore(Nodes.NodeState.Player player) {
        SessionState reported = codec.decode(player.getSession());
        ConnectionRef connection = reported.connection();
        Optional<SessionState> known = directory.sessionAt(connection);
        if (known.isPresent()) {
            directory.enterChat(reported.join(), player.getChatTicket());
            // Their party may have been lost with the chat service.
            directory.partyChanged(reported.identity().name());
            directory.send(new ZoneMessage.Sync(connection, reported.join().sync()));
        } else if (reported.isAway()) {
            connection.release(Code.SILENT, UserMessage.EMPTY);
        } else {
            directory.join(reported.join(), player.getChatTicket(), player.getMap());
        }
        reported.debug().ifPresent(directory::send);
        if (reported.isAway() && known.filter(session -> !session.isAway()).isPresent()) {
            directory.send(new ZoneMessage.Away(connection));
        }
        if (player.hasMoved()) {
            directory.moved(
                    connection,
                    player.getMoved().getTitle(),
                    WorldCodec.decodeCell(player.getMoved().getCell()));
        }
    }
}
