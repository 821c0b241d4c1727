package dev.ninegrid.server.cluster;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.ninegrid.server.store.Database;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class RollCallTest {
    @Test
    void ofTwoThatStartTogetherTheLaterJoinsTheEarlier() throws Exception {
        try (Database database = Database.inMemory()) {
            assertEquals(Optional.empty(), new RollCall(database.orders()).otherNode("a:1"));
            assertEquals(Optional.of("a:1"), new RollCall(database.orders()).otherNode("b:1"));
        }
    }
}
