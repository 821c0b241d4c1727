package dev.ninegrid.client.status;

import java.time.Duration;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * The state of the connection at one moment.
 *
 * @param roundTrip of the last ping
 * @param loss the share of datagrams lost each way, from 0 to 1, over the last 20 seconds; empty without UDP
 * @param bytesIn since connecting, without TCP, UDP and IP headers; a kind that has not come is left out
 */
public record NetworkStatus(
        Duration roundTrip,
        OptionalDouble loss,
        Udp udp,
        Map<MessageKind, Long> bytesIn,
        Map<MessageKind, Long> bytesOut) {

    /** Unless UDP is {@code WORKING}, everything goes over TCP. */
    public enum Udp {
        UNUSED,
        TRYING,
        WORKING,
        BLOCKED
    }
}
