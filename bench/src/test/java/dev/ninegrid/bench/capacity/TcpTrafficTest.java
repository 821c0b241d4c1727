package dev.ninegrid.bench.capacity;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Set;
import org.junit.jupiter.api.Test;

class TcpTrafficTest {
    private static String socket(int port, int bytes, int segments) {
        return ("0  0  127.0.0.1:%d  127.0.0.1:7777 cubic rto:204 bytes_acked:9 bytes_received:%d segs_out:3 segs_in:%d"
                        + " data_segs_out:1 data_segs_in:1\n")
                .formatted(port, bytes, segments);
    }

    @Test
    void countsHeadersOnlyForTheChosenSocketsThatStayedOpen() {
        TcpTraffic before = TcpTraffic.parse(0, socket(1, 100, 5) + socket(2, 100, 5) + socket(3, 100, 5));
        TcpTraffic after =
                TcpTraffic.parse(2_000_000_000, socket(1, 300, 15) + socket(2, 9_000, 99) + socket(4, 9_000, 99));

        assertEquals((200 + 10 * 52) / 2.0, after.bytesPerSecondSince(before, Set.of(2)));
    }
}
