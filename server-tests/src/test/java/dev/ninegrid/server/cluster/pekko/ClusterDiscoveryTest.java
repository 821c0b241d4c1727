package dev.ninegrid.server.cluster.pekko;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.server.store.Database;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class ClusterDiscoveryTest {
    @Test
    void ofTwoThatStartTogetherTheLaterJoinsTheEarlier() throws Exception {
        try (Database database = Database.inMemory()) {
            assertEquals(Optional.empty(), new ClusterDiscovery(database.orders()).otherNode("a:1"));
            assertEquals(Optional.of("a:1"), new ClusterDiscovery(database.orders()).otherNode("b:1"));
        }
    }
}
