package dev.ninegrid.launcher.bots;

import dev.ninegrid.client.ChatCommand;
import dev.ninegrid.client.ClientEvent;
import dev.ninegrid.client.ClientOptions;
import dev.ninegrid.client.Connector;
import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.Login;
import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.client.View;
import dev.ninegrid.protocol.Channels;
import dev.ninegrid.world.Frames;
import dev.ninegrid.world.Position;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** The bots that keep a local game alive: they stroll, pause, and now and then say something. */
public final class Townsfolk implements Bot {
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

    /** Among all of them together, however many they are. */
    private static final int FRAMES_BETWEEN_REMARKS = 25 * Frames.PER_SECOND;

    private static final int LONGEST_PAUSE_FRAMES = 6 * Frames.PER_SECOND;

    private final Scenario habit;
    private final int neighbours;
    private final RandomGenerator random;
    private @Nullable Position home;
    private int pauseFrames;

    private Townsfolk(Scenario habit, int neighbours, RandomGenerator random) {
        this.habit = habit;
        this.neighbours = neighbours;
        this.random = random;
    }

    /** They stay until the server stops or the connector closes. Half keep to the spawn, and half roam. */
    public static void moveIn(Connector connector, ServerAddress address, int count, SplittableRandom random) {
        for (int index = 0; index < count; index++) {
            int round = index / NAMES.size();
            String name = NAMES.get(index % NAMES.size()) + (round == 0 ? "" : " " + (round + 1));
            new Townsfolk(index % 2 == 0 ? Scenario.CROWD : Scenario.TOWN, count, random.split())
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
            habit.pickGoal(view, home, random).ifPresent(client::walkTo);
            pauseFrames = random.nextInt(Frames.PER_SECOND, LONGEST_PAUSE_FRAMES);
        }
        if (random.nextInt(FRAMES_BETWEEN_REMARKS * neighbours) == 0) {
            var unused = client.chat(new ChatCommand.Say(Channels.NEARBY, REMARKS.get(random.nextInt(REMARKS.size()))));
        }
    }
}
