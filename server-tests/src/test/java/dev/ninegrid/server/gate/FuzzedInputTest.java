package dev.ninegrid.server.gate;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A short, seeded turn of the fuzzer's checks, without Jazzer. */
@Tag("slow")
class FuzzedInputTest {
    @Test
    void seedsAndTheirMutationsHarmNobody() {
        var fuzzer = new DecoderFuzzer();
        var random = new SplittableRandom(3);
        DecoderFuzzer.seeds().forEach(input -> {
            for (int mutation = 0; mutation < 4; mutation++) {
                fuzzer.tcp(input);
                fuzzer.udp(input);
                input[random.nextInt(1, input.length)] = (byte) random.nextInt();
            }
        });
    }
}
