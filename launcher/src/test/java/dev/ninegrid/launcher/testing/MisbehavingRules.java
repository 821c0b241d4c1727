package dev.ninegrid.launcher.testing;

import dev.ninegrid.api.Game;
import dev.ninegrid.api.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;

/** A game for a real server, whose commands do what rules must not, such as hanging or exiting. */
public final class MisbehavingRules implements Game {
    private final List<long[]> kept = new ArrayList<>();

    @Override
    @SuppressWarnings("SystemExitOutsideMain")
    public void define(Rules rules) {
        rules.command("earn", "Gives a coin.", (player, none) -> player.give("coin", 1));
        rules.command("leak", "Fills the heap for good.", (player, none) -> {
            while (kept.add(new long[1_000])) {}
        });
        rules.command("splurge", "Asks for more than the heap.", (player, none) -> kept.add(new long[1 << 30]));
        rules.command("quit", "Ends the process.", (player, none) -> System.exit(0));
        rules.command(
                "quit_later",
                "Ends the process from another thread.",
                (player, none) -> new Thread(() -> System.exit(7)).start());
        rules.command("hang", "Never returns.", (player, none) -> new Semaphore(0).acquireUninterruptibly());
    }
}
