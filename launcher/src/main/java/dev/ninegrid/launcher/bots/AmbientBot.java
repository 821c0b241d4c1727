package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.text.ChannelNames;
import dev.ninegrid.world.FrameRate;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A bot that makes a local game look inhabited: it walks, pauses, and now and then says something. */
public final class AmbientBot implements BotBehavior {
    private static final List<String> NAMES = List.of(
            "Alder", "Bramble", "Clover", "Dill", "Elm", "Fennel", "Gorse", "Hazel", "Iris", "Juniper", "Kestrel",
            "Linnet", "Moss", "Nettle", "Olive", "Poppy", "Quince", "Rowan", "Sorrel", "Thistle", "Umber", "Vetch",
            "Wren", "Yarrow");
    private static final List<String> REMARKS = List.of(
            "Fine day for a walk.",
            "I always take the shortest way.",
            "I can see nine cells from here.",
            "Has anyone been to the far corner?",
            "Click on a wall. You'll stop right beside it.",
            "We're all bots here. Except you.",
            "Forty milliseconds, and another, and another.",
            "Hello, neighbour!");

    /** The mean time between remarks from all bots together, however many there are. */
    private static final int FRAMES_BETWEEN_REMARKS = 25 * FrameRate.PER_SECOND;

    private static final int LONGEST_PAUSE_FRAMES = 6 * FrameRate.PER_SECOND;

    private final LoadScenario scenario;
    private final int botCount;
    private final RandomGenerator random;
    private @Nullable Position home;
    private int pauseFrames;

    private AmbientBot(LoadScenario scenario, int botCount, RandomGenerator random) {
        this.scenario = scenario;
        this.botCount = botCount;
        this.random = random;
    }

    /**
     * Starts the bots. They stay until the server stops or the connector closes. Half stay near the spawn, and half
     * roam.
     */
    public static void start(Connector connector, ServerAddress address, int count, SplittableRandom random) {
        for (int index = 0; index < count; index++) {
            int round = index / NAMES.size();
            String name = NAMES.get(index % NAMES.size()) + (round == 0 ? "" : " " + (round + 1));
            new AmbientBot(index % 2 == 0 ? LoadScenario.CROWD : LoadScenario.TOWN, count, random.split())
                    .join(connector, address, Login.guest(name), ClientOptions.PLAIN);
        }
    }

    @Override
    public void react(GameClient client, ClientEvent event) {
        if (event instanceof ClientEvent.MapChanged) {
            home = null;
        }
        if (!(event instanceof ClientEvent.Played played)) {
            return;
        }
        View view = played.view();
        if (home == null) {
            home = view.self().position();
        }
        if (!view.self().isMoving() && pauseFrames-- <= 0) {
            scenario.pickGoal(view.map().bounds(), home, random).ifPresent(client::walkTo);
            pauseFrames = random.nextInt(FrameRate.PER_SECOND, LONGEST_PAUSE_FRAMES);
        }
        if (random.nextInt(FRAMES_BETWEEN_REMARKS * botCount) == 0) {
            var unused =
                    client.chat(new ChatCommand.Say(ChannelNames.NEARBY, REMARKS.get(random.nextInt(REMARKS.size()))));
        }
    }
}
