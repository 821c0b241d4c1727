package dev.ninegrid.server.store.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import dev.ninegrid.server.store.StoreContract;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JdbcUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            postgres://ada:hunter2@localhost/game                        | no known kind
            jdbc:mysql://localhost/game?password=hunter2                 | no known kind
            jdbc:postgresql://ada:hunter2@localhost/game                 | malformed
            jdbc:postgresql://localhost?password=hunter2                 | malformed
            jdbc:postgresql://localhost:99999/game?password=hunter2      | malformed
            jdbc:postgresql://localhost/game;password=hunter2            | malformed
            jdbc:postgresql://localhost/game&password=hunter2            | malformed
            jdbc:postgresql://localhost/game?user=ada;password=hunter2   | put & between
            jdbc:postgresql://localhost/game?password=a&hunter2          | %26
            jdbc:postgresql://localhost/game?password=hunter2%           | %25
            jdbc:sqlite:game.db?password=hunter2                         | no option but
            jdbc:sqlite:                                                 | names no file
            """)
    void wrongUrlIsExplainedWithoutItsPassword(String url, String expected) {
        assertFalse(StoreContract.assertFails(expected, () -> JdbcUrl.backendOf(url))
                .contains("hunter2"));
    }

    @Test
    void nameLeavesTheOptionsOut() throws Exception {
        assertEquals(
                "database jdbc:postgresql://[::1]:5433/game",
                JdbcUrl.backendOf(" jdbc:postgresql://[::1]:5433/game?user=ada&password=hunter2&sslpassword=x ")
                        .name());
    }
}
