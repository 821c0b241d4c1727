package dev.ninegrid.server.cluster.coordinator;

import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire.Closed.Code;
import dev.ninegrid.server.cluster.NodeCodec;
import dev.ninegrid.server.cluster.NodeInfo;
import dev.ninegrid.server.cluster.RemoteGate;
import dev.ninegrid.server.directory.WorldServices;
import dev.ninegrid.server.link.SessionState;
import dev.ninegrid.server.link.ZoneMessage;
import dev.ninegrid.server.link.ZoneMessage.ConnectionRef;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Tells a new head how things stand, from the nodes' surveys. Whatever the last head had in hand is made up for from the database. */
final class CoordinatorFailover {
    private final WorldServices world;
    private final WorldRoster roster;
    private final RemoteZoneOpener zones;
    private final NodeCodec codec;

    CoordinatorFailover(WorldServices world, WorldRoster roster, RemoteZoneOpener zones, NodeCodec codec) {
        this.world = world;
        this.roster = roster;
        this.zones = zones;
        this.codec = codec;
    }

    /** @param surveys of every node that there is */
    void takeOver(Map<Long, Nodes.NodeState> nodeStates) {
        nodeStates.forEach((node, state) -> state.getZonesList().forEach(zone -> adopt(node, zone)));
        List<SessionState> sessions = roster.all();
        List<Nodes.NodeState.Player> players = nodeStates.values().stream()
                .flatMap(state -> state.getPlayersList().stream())
                // Of two seats for one player, the one that the zone does not know is the newer, and must win.
                .sorted(Comparator.comparing(
                        player -> roster.at(connectionOf(player)).isEmpty()))
                .toList();
        players.forEach(this::restore);
        Set<ConnectionRef> taken = players.stream().map(this::connectionOf).collect(Collectors.toSet());
        for (SessionState session : sessions) {
            ConnectionRef connection = session.connection();
            if (!taken.contains(connection) && roster.at(connection).isPresent()) {
                long gate = RemoteGate.nodeOf(connection.gate());
                if (gate == NodeInfo.NONE || nodeStates.containsKey(gate)) {
                    roster.take(new ZoneMessage.Leave(connection));
                } else if (!session.isAway()) {
                    roster.take(new ZoneMessage.Away(connection));
                }
            }
        }
    }

    private void adopt(long node, Nodes.NodeState.Zone running) {
        RemoteZone zone = zones.add(running.getId(), running.getMap(), running.getInstance(), running.getKey());
        zone.adoptOn(node, running.getPacking());
        world.directory.adopt(
                zone,
                running.getMap(),
                running.getInstance(),
                running.getKey(),
                running.getSessionsList().stream().map(codec::decode).toList());
        running.getSessionsList().stream()
                .filter(session -> !session.getLeft())
                .map(codec::decode)
                .forEach(roster::add);
    }

    private ConnectionRef connectionOf(Nodes.NodeState.Player player) {
        return codec.decode(player.getSession().getJoin().getConnection());
    }

    /** Brings the world into line with what a gate wants for one of its seats. */
    void restore(Nodes.NodeState.Player player) {
        SessionState wanted = codec.decode(player.getSession());
        ConnectionRef connection = wanted.connection();
        Optional<SessionState> known = roster.at(connection);
        if (known.isPresent()) {
            roster.enterChat(wanted.join(), player.getChatTicket());
            roster.take(new ZoneMessage.Sync(connection, wanted.join().sync()));
        } else if (wanted.isAway()) {
            connection.release(Code.SILENT, "");
        } else if (roster.connectionId(wanted.join(), player.getChatTicket())) {
            world.directory.recover(wanted.join(), player.getMap());
        }
        wanted.debug().ifPresent(roster::take);
        if (wanted.isAway() && known.filter(session -> !session.isAway()).isPresent()) {
            roster.take(new ZoneMessage.Away(connection));
        }
        if (player.hasMoved()) {
            world.social.moved(
                    wanted.identity(),
                    player.getMoved().getTitle(),
                    WorldCodec.decodeCell(player.getMoved().getCell()));
        }
    }
}
