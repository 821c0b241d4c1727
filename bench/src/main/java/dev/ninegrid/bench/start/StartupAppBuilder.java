package dev.ninegrid.bench.start;

import dev.ninegrid.launcher.CdsTrainingRun;
import dev.ninegrid.launcher.Main;
import dev.ninegrid.launcher.packaging.CdsClassList;
import dev.ninegrid.launcher.packaging.EngineJar;
import dev.ninegrid.launcher.packaging.FileTrees;
import dev.ninegrid.launcher.packaging.JarEditor;
import dev.ninegrid.launcher.packaging.MavenArtifacts;
import dev.ninegrid.launcher.packaging.NativeApp;
import dev.ninegrid.launcher.packaging.NinegridPackager;
import dev.ninegrid.launcher.packaging.PackageIdentity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Packages the game and the bare window by the same code: runtime, launcher, options and class archive. */
public final class StartupAppBuilder {
    private StartupAppBuilder() {}

    /** Takes the checkout, and a folder for the two app images. */
    public static void main(String[] arguments) throws IOException {
        Path checkout = Path.of(arguments[0]);
        Path out = FileTrees.emptied(Path.of(arguments[1]).toAbsolutePath());
        Path icon = NinegridPackager.writeIcon(out);
        var identity = new PackageIdentity("ninegrid", "Ninegrid", "1.0");
        EngineJar engine = EngineJar.of(List.of(checkout.resolve("launcher/target/ninegrid.jar")), identity, out);

        var game = new NativeApp(identity, Main.class.getName(), icon, FileTrees.emptied(out.resolve("work")));
        engine.writeAppJar(game.jar());
        finish(game, CdsTrainingRun.class, out);

        var bare = new NativeApp(
                new PackageIdentity("bare", "Bare", "1.0"),
                BaselineWindow.class.getName(),
                icon,
                FileTrees.emptied(out.resolve("work")));
        engine.addJavaFxTo(bare.jar());
        JarEditor.add(
                bare.jar(),
                List.of(checkout.resolve("bench/target/bench.jar")),
                name -> name.contains("/BaselineWindow"));
        finish(bare, BaselineWindow.BaselineTrainingRun.class, out);
    }

    private static void finish(NativeApp app, Class<?> trainingRun, Path out) throws IOException {
        app.optimize(new CdsClassList(trainingRun.getName(), MavenArtifacts.ofThisUser(out), System.err::println));
        app.install(app.writeImageTo(out));
    }
}
