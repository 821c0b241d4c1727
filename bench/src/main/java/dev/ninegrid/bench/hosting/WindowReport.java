package dev.ninegrid.bench.hosting;
import dev.ninegrid.bench.rig.Child;
import dev.ninegrid.bench.rig.Target;
import java.util.stream.IntStream;
import dev.ninegrid.bench.rig.BarePlayer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.io.File;

/** Times the real window on the software pipeline, in a crowd. */
public final class WindowReport {
    /** A few are always out of view. */
private static final int CROWD = 1_040;
    private static final int JOINING_AT_ONCE = 20;

    private WindowReport() {}

    /** Takes the product's jar and an empty folder. */
    public static void main(String[] arguments) throws IOException {
        String jar = arguments[0];
        try (Child server = Child.service(jar, "256m", "server", Path.of(arguments[1], "server"), "--max-players", "2000")) {
            int port = server.port();
            gather(Target.of(port, false));
            try (var window = new Child(List.of(Child.tool("java"), "-Dprism.order=sw", "-cp", jar + File.pathSeparator + System.getProperty("java.class.path"), TimedWindow.class.getName(), "connect", "127.0.0.1:" + port, "--name", "Watcher"))) {
                System.out.println("| | Units in view | Window | Frames a second | 99% of frames within, ms |\n|---|---|---|---|---|");
                System.out.println("| Playing | " + window.ask("ESCAPE") + " |");
                System.out.println("| AOI, Queue, Navmesh and Network on | " + window.ask("F2 F3 F4 F5") + " |");
            }
        }
        System.exit(0);
    }

    private static void gather(Target target) {
        for (int first = 0; first < CROWD; first += JOINING_AT_ONCE) {
            IntStream.range(first, first + JOINING_AT_ONCE)
                .mapToObj(number -> new BarePlayer(target, "Bot " + number, "", new Loiterer(Loiterer.TOWN_SQUARE, number) {
                    @Override
                    public boolean readsAtOnce() { return false; }
                }).join())
                .toList()
                .forEach(CompletableFuture::join);
        }
    }
}
