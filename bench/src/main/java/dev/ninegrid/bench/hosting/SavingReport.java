package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.NinegridLoadClient;
import dev.ninegrid.bench.harness.ServerTarget;
import dev.ninegrid.server.store.Database;
import dev.ninegrid.world.Bounds;
import dev.ninegrid.world.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.ExecutionException;

/** Times a real server's frames while it saves 1,000 walking accounts and 10,000 changing units, and while it saves neither. */
public final class SavingReport {
    private static final int PLAYERS = 1_000;
    private static final int MAX_REFUSALS = 60;
    private static final Duration WARM_UP = Duration.ofSeconds(30);
    private static final Duration MEASURED = Duration.ofSeconds(60);

    private SavingReport() {}

    /** Takes the game's jar, and an empty folder. */
    public static void main(String[] arguments) throws Exception {
        System.out.println(
                "| Players and chests | Server's CPU, % of a core | The saving thread's | Frames late by, ms: median | 99% | worst | Missed |\n|---|---|---|---|---|---|---|");
        for (boolean saved : List.of(false, true)) {
            measure(arguments[0], Files.createDirectories(Path.of(arguments[1], saved ? "saved" : "unsaved")), saved);
        }
        System.exit(0);
    }

    private static void measure(String jar, Path folder, boolean saved) throws Exception {
        writeGame(folder, saved);
        try (ChildProcess server =
                ChildProcess.service(jar, "1g", "server", folder.resolve("data"), "--game", folder.toString())) {
            ServerTarget target = ServerTarget.of(server.port(), false);
            join(target, saved);
            var observer = new FrameLatenessObserver(target);
            Thread.sleep(WARM_UP.toMillis());
            var unused = observer.takeLateness();
            Duration before = server.cpu();
            Duration savingBefore = server.cpuOfThreads("saves.*");
            Thread.sleep(MEASURED.toMillis());
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %d | %d | %s |%n",
                    saved ? "Accounts, and a saved kind" : "Guests, and an unsaved kind",
                    100 * server.cpu().minus(before).toMillis() / MEASURED.toMillis(),
                    100 * server.cpuOfThreads("saves.*").minus(savingBefore).toMillis() / MEASURED.toMillis(),
                    observer.takeLateness());
        }
        try (Database database = Database.existingInFolder(folder.resolve("data"))) {
            int holders = database.saves().valuesOf("game.item.coin").size();
            if (holders != (saved ? PLAYERS : 0)) {
                throw new IOException(holders + " accounts were saved with coins.");
            }
        }
    }

    /**
     * Joins the players one by one. A server that is still warming up may refuse a join, which is then retried under
     * another name.
     */
    private static void join(ServerTarget target, boolean withAccounts) throws IOException, InterruptedException {
        var everywhere = new Bounds(
                0, 0, ChestUpdateRules.TILES * Position.PER_TILE, ChestUpdateRules.TILES * Position.PER_TILE);
        int refused = 0;
        for (int index = 0; index < PLAYERS + refused; index++) {
            try {
                new NinegridLoadClient(
                                target,
                                "Bot " + index,
                                withAccounts ? "benchmark" : "",
                                new AreaWalkBehavior(everywhere, index))
                        .join()
                        .get();
            } catch (ExecutionException failure) {
                if (++refused > MAX_REFUSALS) {
                    throw new IOException("The server does not admit " + PLAYERS + " players.", failure);
                }
                Thread.sleep(1_000);
            }
        }
    }

    private static void writeGame(Path folder, boolean saved) throws IOException {
        Files.writeString(Files.createDirectories(folder.resolve("maps")).resolve("field.tmx"), """
                <map orientation='orthogonal' width='%1$d' height='%1$d' tilewidth='1' tileheight='1'>
                <properties><property name='walls' value='none'/></properties>
                <objectgroup name='Spawn'><object x='0' y='0' width='%1$d' height='%1$d'/></objectgroup>
                </map>""".formatted(
                        ChestUpdateRules.TILES));
        Files.writeString(folder.resolve("game.json"), """
                {"seed": 1, "units": {"chest": {"speed": 0, "saved": %b}}, "items": {"coin": {}}}""".formatted(saved));
        RulesJar.write(ChestUpdateRules.class, folder);
    }
}
