package dev.ninegrid.launcher.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Builds a product's packages: the app on the calling thread, and meanwhile the zips on another. */
final class PackageBuilder {
    static final String LICENCE = "LICENSE.txt";

    private static final String TRAINING_RUN = "dev.ninegrid.launcher.CdsTrainingRun";

    private final PackageIdentity identity;
    private final Contents contents;
    private final OutputFolder out;
    private final Consumer<String> warnings;

    /**
     * What goes beside the engine's jar.
     *
     * @param player folders whose contents go into the app and the player's zip
     * @param server folders whose contents go into the server's zip
     */
    record Contents(Path icon, List<Path> player, List<Path> server) {}

    PackageBuilder(PackageIdentity identity, Contents contents, OutputFolder out, Consumer<String> warnings) {
        this.identity = identity;
        this.contents = contents;
        this.out = out;
        this.warnings = warnings;
    }

    /** Returns the packages. If one fails, the output folder stays as it was. */
    List<Path> build(List<Path> classPath, Set<PackageKind> kinds) throws IOException {
        if (kinds.contains(PackageKind.APP)) {
            JdkTool.find("jlink");
            JdkTool.find("jpackage");
            out.requireReplaceable(NativeApp.imageName(identity));
        }
        EngineJar engine = EngineJar.of(classPath, identity, out.work("engine"));
        check(engine, kinds);
        Path legal = out.work("legal");
        Files.writeString(legal.resolve(ThirdPartyNotices.FILE_NAME), ThirdPartyNotices.fullText(engine.file()));
        List<Path> player =
                Stream.concat(Stream.of(legal), contents.player().stream()).toList();
        List<Path> server =
                Stream.concat(Stream.of(legal), contents.server().stream()).toList();
        Path finished = out.work("finished");
        var maven = MavenArtifacts.ofThisUser(out.work("maven"));

        var zips = new ZipPackages(identity, engine, out.work("zips"));
        var zipping = new FutureTask<>(() -> {
            if (kinds.contains(PackageKind.ZIP)) {
                zips.writePlayerTo(finished, player, maven);
            }
            if (kinds.contains(PackageKind.SERVER)) {
                zips.writeServerTo(finished, server);
            }
            return finished;
        });
        new Thread(zipping, "zips").start();
        try {
            if (kinds.contains(PackageKind.APP)) {
                buildApp(engine, player, maven, finished);
            }
        } finally {
            await(zipping);
        }
        return out.publish(finished);
    }

    /** A package's own jar lacks parts of the engine, so not everything can be made from it. */
    private void check(EngineJar engine, Set<PackageKind> kinds) throws IOException {
        String remedy = " Run the 'ninegrid' script in the game's project, or in a checkout of Ninegrid.";
        if (!engine.hasWindow() && !kinds.equals(Set.of(PackageKind.SERVER))) {
            throw new IOException("This Ninegrid has no JavaFX, so it can package only a server." + remedy);
        }
        if (!engine.runsOnEverySystem() && !kinds.equals(Set.of(PackageKind.APP))) {
            throw new IOException("This Ninegrid has only this system's libraries, and the zips need all." + remedy);
        }
        if (!engine.hasCluster() && kinds.contains(PackageKind.SERVER)) {
            warnings.accept("This Ninegrid has no cluster, so the server will run only as one process." + remedy);
        }
    }

    private void buildApp(EngineJar engine, List<Path> player, MavenArtifacts maven, Path finished) throws IOException {
        Path work = out.work("app");
        var app = new NativeApp(identity, EngineJar.MAIN_CLASS, contents.icon(), work);
        engine.writeAppJar(app.jar());
        for (Path folder : player) {
            app.include(folder);
        }
        app.optimize(new CdsClassList(TRAINING_RUN, maven, warnings));
        Path image = app.writeImageTo(finished);
        if (BuildPlatform.current() != BuildPlatform.LINUX) {
            if (!app.writeInstallerTo(finished, image)) {
                warnings.accept(
                        "There is no installer, because jpackage did not find WiX. Install WiX 3 to get an .msi.");
            }
        } else if (DebianPackage.canBeBuilt()) {
            new DebianPackage(identity, app.icon(), work).writeTo(finished, image);
        } else {
            warnings.accept(
                    "There is no installer, because this system has no dpkg. Package on Debian or Ubuntu to get a .deb.");
        }
    }

    private static void await(FutureTask<Path> task) throws IOException {
        try {
            task.get();
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new IOException("Packaging was interrupted.", stopped);
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof IOException cause) {
                throw cause;
            }
            throw new IllegalStateException(failed);
        }
    }
}
