package dev.ninegrid.server.net;

import dev.ninegrid.text.UntrustedText;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;

/** The load balancers that may state a client's address with the PROXY protocol. */
public final class TrustedProxies {
    private final List<IpSubnetFilterRule> networks;

    private TrustedProxies(List<IpSubnetFilterRule> networks) {
        this.networks = networks;
    }

    /**
     * Each entry is an IP address, or a network such as {@code 10.0.0.0/24}. Host names are not looked up.
     *
     * @throws IllegalArgumentException with a message that is meant to follow the setting's name
     */
    public static TrustedProxies of(List<String> entries) {
        return new TrustedProxies(entries.stream().map(TrustedProxies::parse).toList());
    }

    private static IpSubnetFilterRule parse(String entry) {
        String[] parts = entry.split("/", 2);
        InetAddress address = NetUtil.createInetAddressFromIpAddressString(parts[0]);
        if (address == null) {
            throw invalid(entry, "is no IP address or network");
        }
        int bits = address.getAddress().length * Byte.SIZE;
        String length = parts.length == 2 ? parts[1] : Integer.toString(bits);
        if (address.isAnyLocalAddress() || length.matches("0+")) {
            throw invalid(entry, "would let any client choose its own address");
        }
        if (!length.matches("[0-9]{1,3}") || Integer.parseInt(length) > bits) {
            throw invalid(entry, "needs a prefix length from 1 to " + bits);
        }
        return new IpSubnetFilterRule(address, Integer.parseInt(length), IpFilterRuleType.ACCEPT);
    }

    private static IllegalArgumentException invalid(String entry, String fault) {
        return new IllegalArgumentException(
                "has '%s', which %s. Give the balancer's address or network, such as 10.0.0.5 or 10.0.0.0/24."
                        .formatted(UntrustedText.excerpt(entry), fault));
    }

    public boolean isEmpty() {
        return networks.isEmpty();
    }

    boolean contains(InetSocketAddress address) {
        return networks.stream().anyMatch(network -> network.matches(address));
    }
}
