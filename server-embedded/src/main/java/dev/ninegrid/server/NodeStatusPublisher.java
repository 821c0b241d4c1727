package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.Note;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.gate.GateNode;
import dev.ninegrid.server.gate.Gate;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What this node tells the others of itself, once a second and whenever they must know sooner. */
final class NodeStatusPublisher {
    private static final Logger LOG = LoggerFactory.getLogger(NodeStatusPublisher.class);

    private final NodeRpc rpc;
    private final ClusterTransport transport;
    private final GateNode gateNode;
    private final String publicAddress;
    private final Nodes.Status.Builder status = Nodes.Status.newBuilder();
    private boolean up;

    /** @param publicAddress where players are to find this node; empty for where it listens */
    NodeStatusPublisher(NodeRpc rpc, GateNode gateNode, String publicAddress) {
        this.rpc = rpc;
        this.gateNode = gateNode;
        this.publicAddress = publicAddress;
        transport = rpc.transport;
    }

    void listensAt(InetSocketAddress port, String fingerprint) {
        status.setFingerprint(fingerprint);
        if (!transport.self().roles().equals(Set.of(NodeRole.ZONE))) {
            status.setAddress(publicAddress.isEmpty() ? addressOf(port) : publicAddress);
        }
    }

    /** One that listens on all of its addresses is taken to be where the other nodes reach it. */
    private String addressOf(InetSocketAddress port) {
        InetAddress host = (port.getAddress().isAnyLocalAddress() ? transport.address() : port).getAddress();
        return NetUtil.toSocketAddressString(NetUtil.toAddressString(host), port.getPort());
    }

    /** Where players find this node's chat service. */
    Wire.ChatPass chatEndpoint() {
        String address = status.getAddress();
        int colon = address.lastIndexOf(':');
        return Wire.ChatPass.newBuilder()
                .setHost(StringUtils.strip(address.substring(0, colon), "[]"))
                .setPort(Integer.parseInt(address.substring(colon + 1)))
                .setFingerprint(status.getFingerprint())
                .build();
    }

    /** Nothing is told before this. */
    void nodeIsUp() {
        up = true;
    }

    void drain() {
        status.setDraining(true);
    }

    boolean isDraining() {
        return status.getDraining();
    }

    /** Call once a second. */
    void tick(List<Integer> stalledZones) {
        status.clearStalledZones().addAllStalledZones(stalledZones);
        rpc.members.all().forEach(this::watchLineTo);
        publish();
    }

    private void watchLineTo(ClusterMembers.ClusterMember member) {
        boolean backedUp = transport.isBackedUp(member.id());
        if (backedUp != member.backedUp && member.reachable) {
            LOG.warn("The line to the node {} {}", member.node.name(), backedUp ? "is backed up" : "flows again");
        }
        member.backedUp = backedUp;
    }

    void publish() {
        if (up) {
            Gate gate = gateNode.gate;
            status.setOpen(gateNode.isOpen())
                    .setPlayers(gate.population())
                    .setLoad(gate.load())
                    .setCapacity(gate.capacity())
                    .setOverloaded(gate.isFull());
            rpc.sendToAll(
                    rpc.members.all().stream()
                            .filter(member -> !member.backedUp)
                            .toList(),
                    Note.newBuilder().setStatus(status));
        }
    }
}
