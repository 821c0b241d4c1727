package dev.ninegrid.server.testing;

import dev.ninegrid.client.GameClient;
import java.util.random.RandomGenerator;

/** Random clicks and keys, as a busy player gives about once a second. */
public final class RandomInputs {
    private RandomInputs() {}

    public static void act(GameClient client, RandomGenerator random) {
        int choice = random.nextInt(20);
        if (choice < 6) {
            click(client, random);
        } else if (choice < 13) {
            client.steer(random.nextBoolean() ? 45 * random.nextInt(8) : random.nextInt(360));
        } else if (choice < 16) {
            client.stop();
        } else if (choice < 19) {
            client.run(random.nextBoolean());
        } else {
            client.face(random.nextInt(360));
        }
    }

    /** Clicks anywhere on the {@link ObstacleMap}, or just outside it. */
    public static void click(GameClient client, RandomGenerator random) {
        client.walkTo(Scenario.at(random.nextDouble(-2, 50), random.nextDouble(-2, 50)));
    }
}
