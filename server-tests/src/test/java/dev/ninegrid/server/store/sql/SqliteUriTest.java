package dev.ninegrid.server.store.sql;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.net.URI;
import org.junit.jupiter.api.Test;

class SqliteUriTest {
    @Test
    void serverOfAWindowsShareIsPartOfThePath() {
        assertEquals("file:////nas/share/a%20b.db", SqliteBackend.uriOf(URI.create("file://nas/share/a%20b.db")));
        assertEquals("file:///C:/a%20b.db", SqliteBackend.uriOf(URI.create("file:///C:/a%20b.db")));
    }
}
