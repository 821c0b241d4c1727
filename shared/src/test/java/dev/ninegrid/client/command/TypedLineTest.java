package dev.ninegrid.client.command;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.SyncMode;
import dev.ninegrid.world.Position;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedLineTest {
    @ParameterizedTest
    @CsvSource({
        "example.org, example.org, 7777",
        "' example.org:80 ', example.org, 80",
        "::1, ::1, 7777",
        "[::1], ::1, 7777",
        "[::1]:9, ::1, 9"
    })
    void addressIsReadAsTyped(String typed, String host, int port) {
        assertEquals(new ServerAddress(host, port), ServerAddress.parse(typed));
        assertEquals(ServerAddress.parse(typed), ServerAddress.parse(new ServerAddress(host, port).toString()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "host:", ":80", "host:0", "host:65536", "host:99999999999", "a b", "http://host"})
    void badAddressIsRefused(String typed) {
        assertThrows(IllegalArgumentException.class, () -> ServerAddress.parse(typed));
    }

    @Test
    void commandsIgnoreCaseAndSpacing() {
        assertEquals(new TypedLine.Goto(new Position(-1_500, 2_000)), TypedLine.parse(" /GoTo\t-1.5\u00A0 2 "));
        assertEquals(new TypedLine.Wait(Duration.ofMillis(500)), TypedLine.parse("/wait .5"));
        assertEquals(new TypedLine.Knock(270, 2_500), TypedLine.parse("/knock -90 2.5"));
        assertEquals(new TypedLine.Sync(SyncMode.STATE), TypedLine.parse("/sync  State"));
        assertEquals(new TypedLine.Say("/shrug"), TypedLine.parse("//shrug"));
        assertEquals(new TypedLine.Blank(), TypedLine.parse(" \t"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/",
                "/goto",
                "/goto 1",
                "/goto 1 2 3",
                "/goto NaN 1",
                "/goto 1,5 2",
                "/wait -1",
                "/fly",
                "/steer east",
                "/run fast",
                "/face",
                "/knock 0",
                "/sync"
            })
    void badCommandIsNeverSentAsChat(String typed) {
        assertInstanceOf(TypedLine.Invalid.class, TypedLine.parse(typed));
    }
}
