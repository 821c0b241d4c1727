package dev.ninegrid.server.zone;

import static dev.ninegrid.server.testing.Scenario.at;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.ninegrid.server.testing.Scenario;
import dev.ninegrid.server.testing.ScenarioPlayer;
import dev.ninegrid.world.CellChecksum;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DeterminismTest {
    @Test
    void removingFiftyUnitsInOneFrameGivesTheSameChecksumsInTwoFreshJvms() throws Exception {
        List<String> first = playInFreshJvm("-XX:hashCode=5");
        // Other identity hashes give another order to any set that depends on them.
        List<String> second = playInFreshJvm("-XX:hashCode=3");

        assertEquals(first, second);
        int drop = first.stream().map(line -> line.split(" ", -1)[2]).toList().lastIndexOf("60");
        assertTrue(first.get(drop + 1).matches("frame \\d+ 10 .*"), first.get(drop + 1));
    }

    private static List<String> playInFreshJvm(String option) throws Exception {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UnlockExperimentalVMOptions",
                        option,
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Story.class.getName())
                .redirectErrorStream(true)
                .start();
        String output = new String(jvm.getInputStream().readAllBytes(), UTF_8);
        assertEquals(0, jvm.waitFor(), output);
        return output.lines().filter(line -> line.startsWith("frame ")).toList();
    }

    static final class Story {
        private Story() {}

        public static void main(String[] arguments) {
            var random = new SplittableRandom(3);
            var world = new Scenario(Scenario.square(20), 8, List.of(Scenario.wall(2, 2, 6, 9)));
            var players = new ArrayList<ScenarioPlayer>();
            for (int index = 0; index < 60; index++) {
                players.add(world.beginJoining("P" + index, at(random.nextInt(-15, 15), -3)));
            }
            players.forEach(player -> player.client.walkTo(at(random.nextInt(-15, 15), 15)));
            world.runFor(Duration.ofSeconds(1));
            players.subList(5, 55).forEach(player -> player.client.close());
            world.runFor(Duration.ofSeconds(2));
            for (long frame = 1; frame <= world.zone.frame(); frame++) {
                System.out.println("frame " + frame + " " + world.unitsAt(frame).size() + " "
                        + CellChecksum.of(world.unitsAt(frame)));
            }
            players.forEach(player -> assertEquals(0, player.client.stats().desyncs()));
        }
    }
}
