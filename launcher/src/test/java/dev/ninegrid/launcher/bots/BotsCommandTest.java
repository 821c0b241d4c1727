package dev.ninegrid.launcher.bots;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import dev.ninegrid.launcher.testing.CommandRun;
import dev.ninegrid.launcher.testing.EmbeddedServerFixture;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BotsCommandTest extends EmbeddedServerFixture {
    @Test
    void botsInStateSyncFeelTheSimulatedLatency() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                5,
                "--seconds",
                3,
                "--sync",
                "state",
                "--latency",
                200,
                "--jitter",
                10,
                "--loss",
                2,
                "--json");

        assertEquals(0, run.exitCode(), run.err());
        assertEquals(0, run.json().get("checksums_verified").getAsInt());
        assertTrue(run.json().get("click_to_move_ms_p50").getAsDouble() >= 180, run.out());
    }

    @Test
    void botsWithAccountsComeBackFromACutOnlyIfTold() {
        Map<String, String> password = Map.of("NINEGRID_PASSWORD", "long enough");
        CommandRun back = CommandRun.withVariables(
                password,
                "",
                "bots",
                address,
                "--count",
                3,
                "--seconds",
                3,
                "--register",
                "--full-clients",
                1,
                "--cut-after",
                0.5,
                "--reconnect",
                9,
                "--json");
        CommandRun lost = CommandRun.withVariables(
                password, "", "bots", address, "--count", 3, "--seconds", 60, "--cut-after", 0.5, "--json");

        assertEquals(
                List.of(0, 3),
                List.of(back.exitCode(), back.json().get("reconnects").getAsInt()),
                back.err());
        assertEquals(
                List.of(1, 3),
                List.of(lost.exitCode(), lost.json().get("disconnects").getAsInt()));
    }

    @Test
    void botsReportWhatTheyMeasured() {
        CommandRun run = CommandRun.of("bots", address, "--count", 10, "--seconds", 2, "--json");

        JsonObject report = run.json();
        assertEquals(0, run.exitCode());
        assertEquals(10, report.get("connected").getAsInt());
        assertEquals(10, report.get("full_clients").getAsInt());
        assertEquals(
                0, report.get("disconnects").getAsInt() + report.get("desyncs").getAsInt());
        for (String figure : List.of(
                "frames",
                "checksums_verified",
                "bytes_in_per_client_per_second",
                "click_to_move_ms_p50",
                "click_to_move_ms_p99")) {
            assertTrue(report.get(figure).getAsDouble() > 0, figure);
        }
    }

    @Test
    void lightBotsClickAndFeelTheSimulatedLatency() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                12,
                "--full-clients",
                2,
                "--seconds",
                2.5,
                "--scenario",
                "crowd",
                "--latency",
                200,
                "--json");

        JsonObject report = run.json();
        assertEquals(0, run.exitCode(), run.err());
        assertEquals(2, report.get("full_clients").getAsInt());
        assertTrue(report.get("udp_clients").getAsInt() > 2, run.out());
        assertTrue(report.get("checksums_verified").getAsInt() > 0, run.out());
        // Two bots could not click so often.
        assertTrue(report.get("clicks").getAsInt() > 6, run.out());
        assertTrue(report.get("click_to_move_ms_p50").getAsDouble() >= 180, run.out());
    }

    @Test
    void botsThatGetNoUdpAreCounted() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                2,
                "--full-clients",
                1,
                "--seconds",
                0.5,
                "--block-udp",
                "--min",
                "udp_clients=2");

        assertEquals(1, run.exitCode(), run.err());
        assertTrue(run.out().contains("to 0 of 2 bots"), run.out());
    }

    @Test
    void aWrongNumberOfFullClientsIsExplained() {
        CommandRun none = CommandRun.of("bots", address, "--count", 5, "--seconds", 1, "--full-clients", 0);
        CommandRun inGame =
                CommandRun.of("bots", address, "--count", 5, "--seconds", 1, "--full-clients", 2, "--scenario", "game");

        assertEquals(List.of(2, 2), List.of(none.exitCode(), inGame.exitCode()));
        assertTrue(none.err().contains("a number from 1, or all"), none.err());
        assertTrue(inGame.err().contains("every bot is a full client"), inGame.err());
    }

    @Test
    void botsFailOnEachThresholdThatIsMissedOrWasNotMeasured() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                2,
                "--seconds",
                0.5,
                "--scenario",
                "idle",
                "--min",
                "Frames=1",
                "--max",
                "connected=1",
                "--max",
                "connected = 5",
                "--max",
                "click_to_move_ms_p99=100");

        assertEquals(1, run.exitCode(), run.err());
        assertEquals(
                List.of(
                        "Failed: connected must be at most 1, but is 2.",
                        "Failed: click_to_move_ms_p99 must be at most 100, but was not measured."),
                run.out().lines().filter(line -> line.startsWith("Failed")).toList());
    }

    @Test
    void botsCountAStallThatLastsPastTheEnd() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                1,
                "--seconds",
                4.5,
                "--stall",
                2_900,
                "--stall-every",
                3,
                "--max",
                "frame_gap_ms_max=1000");

        assertEquals(1, run.exitCode(), run.out() + run.err());
        assertTrue(run.out().contains("Failed: frame_gap_ms_max must be at most 1000, but is"), run.out());
    }

    @Test
    void botsRampUpAndAllComeBackFromAStorm() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                5,
                "--seconds",
                0.5,
                "--full-clients",
                1,
                "--ramp-up",
                0.5,
                "--scenario",
                "reconnect-storm",
                "--json");

        assertEquals(0, run.exitCode(), run.out());
        assertEquals(5, run.json().get("reconnects").getAsInt());
        assertTrue(run.json().get("reconnect_ms_p99").getAsDouble() > 0);
    }

    @Test
    void botsHearEachOthersChat() {
        CommandRun run = CommandRun.of(
                "bots",
                address,
                "--count",
                10,
                "--seconds",
                3,
                "--scenario",
                "chat",
                "--full-clients",
                1,
                "--min",
                "lines_heard=10",
                "--min",
                "lines_said=5",
                "--min",
                "chat_ms_max=0");

        assertEquals(0, run.exitCode(), run.out());
    }
}
