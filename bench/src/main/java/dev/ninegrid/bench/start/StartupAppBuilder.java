package dev.ninegrid.bench.start;

import dev.ninegrid.packaging.Checkout;
import dev.ninegrid.packaging.FileTrees;
import dev.ninegrid.packaging.JarEditor;
import dev.ninegrid.packaging.NativeApp;
import dev.ninegrid.packaging.ThirdPartyLibrary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Packages the game and the bare window by the same code: runtime, launcher, options and class archive. */
public final class StartupAppBuilder {
    private StartupAppBuilder() {}

    /** Takes the checkout, and a folder for the two app images. */
    public static void main(String[] arguments) throws IOException {
        var checkout = new Checkout(Path.of(arguments[0]));
        Path out = FileTrees.emptied(Path.of(arguments[1]));
        Path bareJar = out.resolve("bare.jar");
        JarEditor.add(bareJar, ThirdPartyLibrary.jarsOf(checkout, "org.openjfx"), name -> true);
        JarEditor.add(
                bareJar,
                List.of(checkout.root().resolve("bench/target/bench.jar")),
                name -> name.contains("/BareWindow"));
        for (NativeApp.ProgramSpec program : List.of(
                NativeApp.ProgramSpec.ninegrid(checkout),
                new NativeApp.ProgramSpec(
                        "Bare",
                        bareJar,
                        BaselineWindow.class.getName(),
                        BaselineWindow.BaselineTrainingRun.class.getName()))) {
            var app = new NativeApp(checkout, program, FileTrees.emptied(out.resolve("work")));
            app.install(app.writeImageTo(out));
        }
    }
}
