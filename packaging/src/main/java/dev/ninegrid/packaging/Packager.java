package dev.ninegrid.packaging;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Builds every package that this system can, into {@code target/packages}. Run it at the root, after Maven's {@code package}. */
public final class Packager {
    private Packager() {}

    public static void main(String[] arguments) throws IOException, InterruptedException, ExecutionException {
        var checkout = new Checkout(Path.of("").toAbsolutePath());
        Path out = FileTrees.emptied(checkout.root().resolve("target/packages"));
        Path work = FileTrees.emptied(checkout.root().resolve("packaging/target/work"));
        Path legalFiles = Files.createDirectories(work.resolve("papers"));
        Files.copy(checkout.root().resolve("LICENSE"), legalFiles.resolve("LICENSE.txt"));
        Files.writeString(legalFiles.resolve(ThirdPartyNotices.FILE_NAME), new ThirdPartyNotices(checkout).fullText());

        var archives = new FutureTask<>(() -> new ZipPackages(checkout, legalFiles, work).writeTo(out));
        new Thread(archives).start();

        var app = new NativeApp(checkout, NativeApp.ProgramSpec.ninegrid(checkout), work);
        app.include(legalFiles);
        Path image = app.writeImageTo(out);
        Path installer = BuildPlatform.current() == BuildPlatform.LINUX
                ? new DebianPackage(checkout, legalFiles, work).writeTo(out, image)
                : app.writeInstallerTo(out);

        System.out.println(image);
        System.out.println(installer);
        archives.get().forEach(System.out::println);
    }
}
