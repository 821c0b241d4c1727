package dev.ninegrid.server;

import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Nodes.NodeMessage;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.cluster.ClusterMembers;
import dev.ninegrid.server.cluster.ClusterTransport;
import dev.ninegrid.server.cluster.NodeRole;
import dev.ninegrid.server.cluster.NodeRpc;
import dev.ninegrid.server.cluster.gate.GateNode;
import dev.ninegrid.server.gate.GateGroup;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends this node's status to all nodes, once a second and on changes that they must know sooner. */
final class NodeStatusPublisher {
    private static final Logger LOG = LoggerFactory.getLogger(NodeStatusPublisher.class);

    private final NodeRpc rpc;
    private final ClusterTransport transport;
    private final GateNode gateNode;
    private final String publicAddress;
    private final Nodes.Status.Builder status = Nodes.Status.newBuilder();
    private boolean up;

    /** @param publicAddress the address that players connect to; empty for the one that this node listens on */
    NodeStatusPublisher(NodeRpc rpc, GateNode gateNode, String publicAddress) {
        this.rpc = rpc;
        this.gateNode = gateNode;
        this.publicAddress = publicAddress;
        transport = rpc.transport();
    }

    void listensAt(InetSocketAddress port, String fingerprint) {
        status.setFingerprint(fingerprint);
        if (!transport.self().roles().equals(Set.of(NodeRole.ZONE))) {
            status.setAddress(publicAddress.isEmpty() ? addressOf(port) : publicAddress);
        }
    }

    /** A node that listens on all interfaces advertises the host of its cluster address. */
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

    /** No status is published before this call. */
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
        rpc.members().all().forEach(this::checkChannelTo);
        publish();
    }

    private void checkChannelTo(ClusterMembers.ClusterMember member) {
        boolean backedUp = transport.isBackedUp(member.id());
        if (backedUp != member.isBackedUp() && member.isReachable()) {
            LOG.warn(
                    "The channel to the node {} {}", member.node().name(), backedUp ? "is backed up" : "has caught up");
        }
        member.setBackedUp(backedUp);
    }

    void publish() {
        if (up) {
            GateGroup gate = gateNode.gate();
            status.setOpen(gateNode.isOpen())
                    .setPlayers(gate.population())
                    .setLoad(gate.load())
                    .setCapacity(gate.capacity())
                    .setOverloaded(gate.isFull());
            rpc.sendToAll(
                    rpc.members().all().stream()
                            .filter(member -> !member.isBackedUp())
                            .toList(),
                    NodeMessage.newBuilder().setStatus(status));
        }
    }
}
