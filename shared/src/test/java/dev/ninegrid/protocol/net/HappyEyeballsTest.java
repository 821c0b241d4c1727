package dev.ninegrid.protocol.net;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.InetSocketAddress;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The order of attempts. {@code SocketDialerTest} has the attempts themselves. */
class HappyEyeballsTest {
    @Test
    void familiesTakeTurnsBeginningWithThePreferred() {
        assertEquals(
                addresses("2001:db8::1", "192.0.2.1", "2001:db8::2", "2001:db8::3"),
                order(addresses("2001:db8::1", "2001:db8::2", "2001:db8::3", "192.0.2.1")));
    }

    @Test
    void manyAddressesOfOneFamilyDoNotCrowdOutTheOther() {
        List<InetSocketAddress> tried = order(addresses(
                Stream.concat(IntStream.range(1, 40).mapToObj(host -> "192.0.2." + host), Stream.of("2001:db8::1"))
                        .toArray(String[]::new)));

        assertEquals(16, tried.size());
        assertEquals(addresses("192.0.2.1", "2001:db8::1"), tried.subList(0, 2));
    }

    private static List<InetSocketAddress> order(List<InetSocketAddress> addresses) {
        return List.copyOf(HappyEyeballs.alternateFamilies(addresses));
    }

    private static List<InetSocketAddress> addresses(String... literals) {
        return Stream.of(literals).map(host -> new InetSocketAddress(host, 1)).toList();
    }
}
