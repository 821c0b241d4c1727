package dev.ninegrid.bench.start;

import dev.ninegrid.packaging.App;
import dev.ninegrid.packaging.Checkout;
import dev.ninegrid.packaging.Folders;
import dev.ninegrid.packaging.Jars;
import dev.ninegrid.packaging.Library;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Packages the game and the bare window by the same code: runtime, launcher, options and class archive. */
public final class StartApps {
    private StartApps() {}

    /** Takes the checkout, and a folder for the two app images. */
    public static void main(String[] arguments) throws IOException {
        var checkout = new Checkout(Path.of(arguments[0]));
        Path out = Folders.emptied(Path.of(arguments[1]));
        Path bareJar = out.resolve("bare.jar");
        Jars.add(bareJar, Library.jarsOf(checkout, "org.openjfx"), name -> true);
        Jars.add(
                bareJar,
                List.of(checkout.root().resolve("bench/target/bench.jar")),
                name -> name.contains("/BareWindow"));
        for (App.Program program : List.of(
                App.Program.ninegrid(checkout),
                new App.Program("Bare", bareJar, BareWindow.class.getName(), BareWindow.Rehearsal.class.getName()))) {
            var app = new App(checkout, program, Folders.emptied(out.resolve("work")));
            app.install(app.writeImageTo(out));
        }
    }
}
