package dev.ninegrid.bench.hosting;

import dev.ninegrid.bench.harness.ChildProcess;
import dev.ninegrid.bench.harness.ServerTarget;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** Times world chat to a full server, and a bystander's frames meanwhile, on loopback. It prints a Markdown table. */
public final class ChatReport {
    private static final int MEMBERS = 2_000;
    private static final int WARM_UP_SECONDS = 20;
    private static final int SECONDS = 30;
    private static final String SECRET = "only for this benchmark";

    private ChatReport() {}

    /** Takes the game's jar, and an empty folder. */
    public static void main(String[] arguments) throws Exception {
        String jar = arguments[0];
        Path scratch = Path.of(arguments[1]);
        Path map = Files.writeString(scratch.resolve("plain.tmx"), """
<map orientation="orthogonal" width="%1$d" height="%1$d" tilewidth="1" tileheight="1">
<properties><property name="walls" value="none"/></properties>
<objectgroup name="Spawn"><object x="0" y="0" width="%1$d" height="%1$d"/></objectgroup></map>""".formatted(ChatLoadProcess.MAP_TILES));
        System.out.println(
                "| Chat service | Walking | Delivered | Lost | Out of order | Delivery, ms: median | 99% | worst | Frames late by, ms: median | 99% | worst | Missed | Game server's CPU, % |\n"
                        + "|---".repeat(13) + "|");
        Path chatConfig =
                Files.writeString(scratch.resolve("chat.json"), "{\"game_servers\": {\"game\": \"" + SECRET + "\"}}");
        Path gameConfig = Files.writeString(scratch.resolve("game.json"), """
{"map": "%s", "grace_seconds": 3600, "chat_name": "game", "chat_secret": "%s"}""".formatted(map.getFileName(), SECRET));
        for (int playing : List.of(MEMBERS / 4, MEMBERS)) {
            try (ChildProcess game =
                    ChildProcess.service(jar, "512m", "server", scratch, "--config", gameConfig.toString())) {
                int port = game.port();
                measure("Inside", playing, game, port, port);
            }
            try (ChildProcess chat =
                    ChildProcess.service(jar, "256m", "chat-server", scratch, "--config", chatConfig.toString())) {
                int chatPort = chat.port();
                try (ChildProcess game = ChildProcess.service(
                        jar,
                        "512m",
                        "server",
                        scratch,
                        "--config",
                        gameConfig.toString(),
                        "--chat-server",
                        "127.0.0.1:" + chatPort)) {
                    measure("Apart", playing, game, game.port(), chatPort);
                }
            }
        }
    }

    private static void measure(String where, int playing, ChildProcess game, int gamePort, int chatPort)
            throws IOException {
        var observer = new FrameLatenessObserver(ServerTarget.of(gamePort, false));
        try (ChildProcess audience =
                ChildProcess.load(ChatLoadProcess.class, 0, gamePort, chatPort, MEMBERS, playing)) {
            audience.ask(Integer.toString(WARM_UP_SECONDS));
            var unused = observer.takeLateness();
            Duration cpu = game.cpu();
            long start = System.nanoTime();
            String delivery = audience.ask(Integer.toString(SECONDS));
            System.out.printf(
                    "| %s | %d | %s | %s | %d |%n",
                    where,
                    playing,
                    delivery,
                    observer.takeLateness(),
                    100 * game.cpu().minus(cpu).toNanos() / (System.nanoTime() - start));
        }
    }
}
