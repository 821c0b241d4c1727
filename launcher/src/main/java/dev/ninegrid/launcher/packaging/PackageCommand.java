package dev.ninegrid.launcher.packaging;

import dev.ninegrid.client.ServerAddress;
import dev.ninegrid.game.GameException;
import dev.ninegrid.launcher.cli.FingerprintFlag;
import dev.ninegrid.launcher.cli.FlagRanges;
import dev.ninegrid.launcher.cli.Terminal;
import dev.ninegrid.launcher.product.Product;
import dev.ninegrid.launcher.product.ProductOptions;
import dev.ninegrid.launcher.product.ProductWriter;
import dev.ninegrid.text.UntrustedText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "package",
        sortOptions = false,
        description = "Builds a game's own app for this system, a zip for every system with Java, and a server's zip.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class PackageCommand implements Callable<Integer> {
    /** The names that are taken beside a zip's script. */
    private static final Set<String> RESERVED = Set.of("javafx", "dockerfile", Product.FOLDER);

    private final Terminal terminal;
    private final List<Path> classPath;

    @Spec
    private CommandSpec spec;

    @Parameters(paramLabel = "DIR", description = "The game's folder. Build its rules first.")
    private Path folder;

    @Option(
            names = "--out",
            paramLabel = "FOLDER",
            description = "Where the packages go. Default: DIR/target/packages.")
    private @Nullable Path out;

    @Option(
            names = "--only",
            paramLabel = "KIND",
            split = ",",
            description = "Builds only these of app, zip and server.")
    private @Nullable Set<PackageKind> only;

    @Option(
            names = "--app-version",
            paramLabel = "VERSION",
            description = "The game's version, such as 1.2.0. Default: that of the rules' jar, or 1.0.")
    private @Nullable String version;

    @Option(
            names = "--server",
            paramLabel = "HOST[:PORT]",
            description = "The server that the start screen offers first.")
    private @Nullable ServerAddress server;

    @Mixin
    private final FingerprintFlag fingerprint = new FingerprintFlag();

    @Option(
            names = "--client-only",
            description =
                    "Leaves the game's rules, maps and data out of the app and the zip, which then only join servers.")
    private boolean clientOnly;

    @Option(names = "--workbench", description = "Keeps the workbench and the other developer's tools in the window.")
    private boolean workbench;

    @Option(names = "--bots", paramLabel = "N", description = "How many bots join a local game. Default: 0.")
    private int bots;

    public PackageCommand(Terminal terminal) {
        this(terminal, EngineJar.runningClassPath());
    }

    PackageCommand(Terminal terminal, List<Path> classPath) {
        this.terminal = terminal;
        this.classPath = classPath;
    }

    @Override
    public Integer call() throws GameException, IOException {
        FlagRanges.require(spec, "--bots", bots, 0, ProductOptions.MAX_BOTS);
        if (server == null && fingerprint.value() != null) {
            throw usageError("--fingerprint is that of the default server. Give --server too.");
        }
        var game = new GameCopy(folder);
        String gameVersion = version != null ? version : game.version().orElse("1.0");
        if (!PackageIdentity.VERSION.matcher(gameVersion).matches()) {
            throw usageError(
                    "Installers do not accept the version '" + gameVersion + "'. Give --app-version up to three"
                            + " numbers, at most 249.249.9999, and perhaps a suffix, as in 1.2.0-beta.");
        }
        game.warnings().forEach(this::warn);
        try (var output = new OutputFolder(out != null ? out : folder.resolve("target/packages"))) {
            Path common = output.work("common");
            Path productFolder = Files.createDirectories(common.resolve(Product.FOLDER));
            Product product = ProductWriter.write(
                    folder,
                    productFolder,
                    new ProductOptions(gameVersion, server, fingerprint.value(), workbench, bots));
            if (RESERVED.contains(product.command())) {
                throw new GameException("A packaged game cannot have the \"id\" '" + product.id()
                        + "', which is the name of one of Ninegrid's files. Change it in game.json.");
            }
            Optional<Path> licence = game.licence();
            if (licence.isPresent()) {
                Files.write(common.resolve(PackageBuilder.LICENCE), Files.readAllBytes(licence.get()));
            }
            Path rules = output.work("game");
            game.writeTo(rules.resolve(Product.FOLDER).resolve(Product.GAME_FOLDER));

            var identity = new PackageIdentity(product.command(), product.title(), gameVersion);
            terminal.err().println(UntrustedText.clean("Packaging " + identity.title() + " " + gameVersion + "..."));
            List<Path> whole = List.of(common, rules);
            var contents = new PackageBuilder.Contents(
                    productFolder.resolve(Product.ICON), clientOnly ? List.of(common) : whole, whole);
            Set<PackageKind> kinds = only != null ? only : EnumSet.allOf(PackageKind.class);
            List<Path> built = new PackageBuilder(identity, contents, output, this::warn).build(classPath, kinds);
            built.forEach(terminal.out()::println);
            if (clientOnly) {
                warnOfWholeGame(kinds, output.packagesOtherThan(built));
            }
        }
        return ExitCode.OK;
    }

    /** A package's name does not say whether it is only a client, so the wrong one is easily published. */
    private void warnOfWholeGame(Set<PackageKind> kinds, List<Path> earlier) {
        if (kinds.contains(PackageKind.SERVER)) {
            terminal.err().println("The server's zip holds the whole game. Do not give it to players.");
        }
        earlier.forEach(path -> warn(path + " is from an earlier run, and may hold the whole game."));
    }

    private void warn(String text) {
        text.lines()
                .map(UntrustedText::clean)
                .reduce((first, next) -> first + System.lineSeparator() + next)
                .ifPresent(lines -> terminal.err().println("Warning: " + lines));
    }

    private ParameterException usageError(String message) {
        return new ParameterException(spec.commandLine(), message);
    }
}
